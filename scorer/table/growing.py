"""A kingdom that has grown since its last photo is the same player's, with their answers."""

import dataclasses
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from functools import cached_property
from statistics import fmean

from msgspec.structs import replace

from scorer.game.progress import dominoes_in
from scorer.game.settling import settle_inputs
from scorer.game.stages import Stage, grown_into, later_stages
from scorer.game.twins import align
from scorer.notation.grids import parse_square
from scorer.rules.dominoes import Domino
from scorer.rules.kingdom import Kingdom, Position
from scorer.rules.legality import same_kingdom
from scorer.rules.options import Options
from scorer.rules.pose import Pose
from scorer.rules.scoring import score_kingdom
from scorer.table.boards import MendedBoard, layout_of, placed_photos, read_squares
from scorer.table.model import Board, Edit, Table
from scorer.table.pieces.parts import pieces_carried
from scorer.table.places import notation, parse_place, place_key
from scorer.table.readings import reading_of
from scorer.table.refusals import Malformed
from scorer.table.sightings import ReadPhoto, Sighting
from scorer.vision.reading import Reading

_A_DOMINO = 2


@dataclasses.dataclass(frozen=True)
class _Known:
    """One kingdom at one moment: as each photo shows it, and as the players have it if they do."""

    shown: Sequence[Stage]
    layout: MendedBoard | None = None
    colour: str | None = None
    out_of_frame: Set[Position] = frozenset()

    @classmethod
    def of(cls, board: Board) -> "_Known":
        shown = [Stage.of(reading_of(view)) for view in board.views]
        colour = board.seen.colour if board.seen else None
        return cls(shown, layout_of(board), colour, _out_of_frame(board))

    @cached_property
    def stages(self) -> list[Stage]:
        """A doubt with no bound, such as a cut-off edge, leaves only the photos to go by."""
        layout = self.layout
        if not (layout and layout.squares) or (layout.causes and not layout.allowed.bounded):
            return [*self.shown]
        places = layout.doubts | (self.out_of_frame - layout.squares.keys())
        unsure = {(row - layout.frame.top, col - layout.frame.left) for row, col in places}
        return [*self.shown, Stage(layout.kingdom(Options()), unsure, self.colour)]

    @property
    def most_squares(self) -> int:
        return max((_size(one.kingdom) for one in self.stages), default=0)

    @property
    def fewest_squares(self) -> int:
        """Without a domino that may be a discard."""
        if not self.layout:
            return self.most_squares
        allowed = self.layout.allowed
        loose = [place for place in self.layout.doubts if None in allowed.answers_at(place)]
        return len(self.layout.squares.keys() - loose)

    def grew_into(self, later: "_Known", at_least: int = _A_DOMINO) -> bool:
        return self.most_squares + at_least <= later.fewest_squares and any(
            grown_into(one, other) for one in self.stages for other in later.stages
        )


def without_earlier_stages(
    table: Table, boards: Sequence[Board], photos: Sequence[ReadPhoto], view_of: Board | None
) -> tuple[list[ReadPhoto], list[Kingdom]]:
    """The photos without the kingdoms that are known at a later stage, and those kingdoms.

    A view that was asked for may lack one domino, since players take a discard away for it.
    """
    outgrown = later_stages([photo.found for photo in photos])
    held = [(_Known.of(one), _A_DOMINO + (one == view_of)) for one in boards]

    def is_outgrown(reading: Reading) -> bool:
        new = _Known([Stage.of(reading)])
        is_smaller = any(new.grew_into(known, least) for known, least in held)
        return is_smaller and not _is_among(new, [known for known, _least in held])

    kept, earlier = [], []
    for index, photo in enumerate(photos):
        found = photo.found
        old = [
            n for n, one in enumerate(found.readings) if (index, n) in outgrown or is_outgrown(one)
        ]
        if old:
            alone = settle_inputs([found], table.rules.options)
            earlier += [one.settled.kingdom for one in alone if one.views[0].kingdom in old]
            readings = tuple(one for n, one in enumerate(found.readings) if n not in old)
            found = dataclasses.replace(found, readings=readings, left_out=(), spares=())
        kept += [photo._replace(found=found)] if found.readings else []
    return kept, earlier


def with_earlier_stages(table: Table, kingdoms: Iterable[Kingdom]) -> tuple[Table, list[str]]:
    """Note each with the board that it grew into. Also returns the seats of those boards."""
    seats = []
    for kingdom in kingdoms:
        later = [(one, Kingdom.from_squares(layout_of(one).faces)) for one in table.boards]
        if later := [both for both in later if _size(both[1]) > _size(kingdom)]:
            board = max(later, key=lambda both: align(kingdom, both[1])[0])[0]
            table = table.with_board(_noting(board, kingdom, table.rules.options))
            seats.append(table.holder(board.id).id)
    return table, list(dict.fromkeys(seats))


def outgrown_boards(boards: Sequence[Board], photos: Sequence[ReadPhoto]) -> list[Board]:
    """Those that these photos show with more dominoes, the fullest first."""
    held = [_Known.of(board) for board in boards]
    shown = [_Known([Stage.of(one)]) for photo in photos for one in photo.found.readings]
    pairs = sorted(zip(held, boards, strict=True), key=lambda both: -both[0].most_squares)
    return [
        board
        for known, board in pairs
        if any(known.grew_into(new) and not _is_among(new, held) for new in shown)
    ]


def move_on(
    table: Table, outgrown: Sequence[Board], sightings: Sequence[Sighting]
) -> tuple[Table, list[Sighting], list[str]]:
    """Give those boards their later stage. Also returns the other sightings, and those seats."""
    rest, grown = [*sightings], []
    for board in outgrown:
        known, seat = _Known.of(board), table.holder(board.id)
        later = (
            s for s in rest if not s.held and known.grew_into(_Known(_Known.of(s.board).shown))
        )
        if own := min(later, key=lambda one: one.board.colour != board.colour, default=None):
            table = with_later_stage(
                table, seat.id, grown_board(board, own.board, table.rules.options)
            )
            rest = [one for one in rest if one is not own]
            grown.append(seat.id)
    return table, rest, grown


def with_later_stage(table: Table, seat_id: str, board: Board) -> Table:
    """A game that has gone on had not finished after all, and has other dominoes lying about."""
    table = replace(table.with_seat(seat_id, board=board), spares=())
    return replace(table, stage="unknown") if table.stage == "finished" else table


def without_old_omissions(table: Table, before: Table) -> Table:
    """What an outgrown photo left out matters only while it may be one more player."""
    players = Counter(view.picture for board in before.boards for view in board.views)
    outgrown = players.keys() - {view.picture for board in table.boards for view in board.views}
    players.update(one.picture for one in table.left_out if one.needs_review)
    answered = {picture for picture in outgrown if players[picture] <= len(table.boards)}
    return replace(table, left_out=tuple(o for o in table.left_out if o.picture not in answered))


def has_grown(earlier: Board, later: Board, *, joins: bool) -> bool:
    """Of two boards that the players say are one kingdom. `joins` is whether their views merge."""
    one, other = _Known.of(earlier), _Known.of(later)
    is_fuller = one.most_squares + _A_DOMINO <= other.fewest_squares
    colourless = [dataclasses.replace(stage, castle_colour=None) for stage in one.stages]
    return is_fuller and (not joins or _Known(colourless).grew_into(other))


def grown_board(earlier: Board, later: Board, options: Options) -> Board:
    """`later`, with all that the players said of `earlier`. Its own edits come last."""
    old, new = layout_of(earlier), layout_of(replace(later, edits=()))
    pose = _pose_of(old, new)
    said = {parse_place(key) for edit in earlier.edits for key in edit.put}
    was_read, put, disputed = read_squares(earlier), {}, []
    for place, face in old.faces.items():
        now = pose.apply(place)
        is_asked = now in new.doubts
        if (place in said or (old.confirmed and is_asked)) and now in new.frame.places:
            if is_asked or new.faces.get(now) != face:
                put[place_key(now)] = notation(face)
            # A misreading that comes again needs no second answer.
            if not is_asked and new.faces.get(now) not in (face, was_read.get(place)):
                disputed.append(place_key(now))
    answers = [Edit(put=put, disputed=tuple(disputed))] if put else []
    pieces = pieces_carried(old, pose, layout_of(replace(later, edits=tuple(answers))))
    board = replace(
        later,
        edits=(*answers, *[pieces] * bool(pieces.marks or pieces.pieces), *later.edits),
        total=earlier.total if later.total is None else later.total,
        castle=earlier.colour or later.castle,
        earlier=tuple(sorted(dict([*earlier.earlier, *later.earlier]).items())),
    )
    return _noting(board, old.kingdom(options), options)


def with_spares(table: Table, photos: Sequence[ReadPhoto]) -> Table:
    """Two photos of one moment may show the same dominoes, so each counts once."""
    spares = Counter(table.spares)
    for photo in photos:
        spares |= Counter((str(one), str(other)) for one, other in photo.found.spares)
    return replace(table, spares=tuple(spares.elements()))


def spares_of(table: Table) -> list[Domino]:
    spares = []
    for one, other in (map(parse_square, halves) for halves in table.spares):
        if not (one and other):
            raise Malformed
        spares.append((one, other))
    return spares


def _noting(board: Board, earlier: Kingdom, options: Options) -> Board:
    stages = {dominoes_in(earlier): score_kingdom(earlier.trimmed(), options).total}
    return replace(board, earlier=tuple(sorted((stages | dict(board.earlier)).items())))


def _pose_of(old: MendedBoard, new: MendedBoard) -> Pose:
    """From the places of one layout to those of another."""
    pose = align(old.kingdom(Options()), new.kingdom(Options()))[1]
    return Pose(pose.turns, new.place_of(pose.apply((-old.frame.top, -old.frame.left))))


def _is_among(new: _Known, held: Iterable[_Known]) -> bool:
    """Whether somebody has just this kingdom, and with no other castle."""
    (one,) = new.shown
    return any(
        same_kingdom(one.kingdom, other.kingdom)
        and len({one.castle_colour, other.castle_colour} - {None}) < 2
        for known in held
        for other in known.stages
    )


def _out_of_frame(board: Board) -> set[Position]:
    """The places in and around a kingdom that none of its photos shows."""
    places = [both for photo in placed_photos(board) for both in photo.places.items()]
    shown = {
        key
        for key, one in places
        if all(0 <= fmean(axis) <= 1 for axis in zip(*one.corners, strict=True))
    }
    return {parse_place(key) for key, _one in places if key not in shown}


def _size(kingdom: Kingdom) -> int:
    return sum(1 for _ in kingdom.squares())
