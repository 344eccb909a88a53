"""One player's kingdom: what the camera read, with the player's edits played over it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msgspec.structs import replace

from scorer.game.possibilities import Faces, Possibilities
from scorer.notation.grids import parse_mark, parse_square
from scorer.rules.kingdom import Kingdom, Mark, Position, Square, longest_span
from scorer.rules.options import Options
from scorer.rules.territories import Territory
from scorer.table.model import Board, Edit, PlacedPhoto, Sides
from scorer.table.places import grid_of, notation, parse_place, place_key
from scorer.table.refusals import Malformed
from scorer.vision.review.causes import ABOUT_SQUARES, Cause, is_blinded

MAX_SIDE = 15
_MOST_CHECKED = 64, 2000
"""The longest side and the most edits of a board from a file. No game comes near them."""


class EditorFrame(NamedTuple):
    """The places that the editor shows. `bottom` and `right` are exclusive."""

    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def around(cls, places: Iterable[Position]) -> "EditorFrame":
        rows, cols = zip(*places, strict=True)
        return cls(min(rows), min(cols), max(rows) + 1, max(cols) + 1)

    @property
    def rows(self) -> range:
        return range(self.top, self.bottom)

    @property
    def cols(self) -> range:
        return range(self.left, self.right)

    @property
    def places(self) -> list[Position]:
        return [(row, col) for row in self.rows for col in self.cols]

    def including(self, places: Iterable[Position]) -> "EditorFrame":
        corners = (self.top, self.left), (self.bottom - 1, self.right - 1)
        return self.around([*corners, *places])

    def moved(self, side: str, step: int) -> "EditorFrame":
        """The frame with one side moved outwards by `step`."""
        outwards = -step if side in ("top", "left") else step
        return self._replace(**{side: getattr(self, side) + outwards})


@dataclass
class MendedBoard:
    """A board after all its edits."""

    frame: EditorFrame
    squares: dict[Position, Square] = field(default_factory=dict)
    allowed: Possibilities = field(default_factory=Possibilities)
    """What the photos allow at the places that are not answered yet."""
    causes: list[str] = field(default_factory=list)
    """Why a person should still look."""
    blanks: set[Position] = field(default_factory=set)
    """The places still to be entered by hand."""
    guessed: set[Position] = field(default_factory=set)
    """The places that were filled in by their looks, and are still to be checked."""
    confirmed: bool = False
    """Whether a player has said that it is right, and not changed it since."""
    distinct: bool = False
    """Whether a player has said that it is not the kingdom that it looks like."""
    pieces: dict[str, Any] = field(default_factory=dict)
    implied: dict[Position, list[Mark]] = field(default_factory=dict)
    """The pieces that nobody taps in, since the rules place them. The standings fill this in."""
    shared_questions: list[str] = field(default_factory=list)
    """What is still open about pieces that depend on the other kingdoms."""

    @property
    def doubts(self) -> set[Position]:
        """The places that may still be asked about. Some lie just outside the frame."""
        return set(self.allowed.likeliest)

    @property
    def is_unfinished(self) -> bool:
        return bool(self.blanks or self.guessed) or not self.squares

    @property
    def is_blinded(self) -> bool:
        return is_blinded(self.causes, self.allowed.details)

    @property
    def faces(self) -> dict[Position, Square]:
        """The squares as they are printed, without the pieces that lie on them."""
        return {place: square.face for place, square in self.squares.items()}

    def kingdom(self, options: Options) -> Kingdom:
        """The frame's grid. Marks are remembered, but show only while their expansion is on."""
        shown = {place: options.shown(square) for place, square in self.squares.items()}
        for place, marks in self.implied.items():
            shown[place] = shown[place].with_marks([*shown[place].marks, *marks])
        return Kingdom(
            tuple(
                tuple(shown.get((row, col)) for col in self.frame.cols) for row in self.frame.rows
            )
        )

    def place_of(self, position: Position) -> Position:
        """The place for a position in `kingdom`'s grid."""
        return position[0] + self.frame.top, position[1] + self.frame.left

    def places_of(self, territory: Territory) -> list[Position]:
        return [self.place_of(position) for position in territory.positions]


def read_squares(board: Board) -> dict[Position, Square]:
    """The squares as the camera read them, by place."""
    if board.seen is None:
        return {}
    top, left = board.seen.offset
    squares = grid_of(board.seen.grid).squares()
    return {(row + top, col + left): square for (row, col), square in squares}


def read_and_mended(board: Board) -> tuple[Kingdom, Kingdom]:
    """The kingdom as the camera read it and as the player has mended it, without any pieces."""
    return Kingdom.from_squares(read_squares(board)), Kingdom.from_squares(layout_of(board).faces)


def widened(board: Board, needed: EditorFrame) -> Board:
    """Make room for a new reading, on each side but those that a player has cut back."""

    def grown(frame: Sides) -> Sides:
        sides = zip((min, min, max, max), frame, board.frame, needed, strict=True)
        return EditorFrame(
            *(f(own, new) if f(own, old) == own else own for f, own, old, new in sides)
        )

    edits = (replace(one, frame=grown(one.frame)) if one.frame else one for one in board.edits)
    return replace(board, frame=grown(board.frame), edits=tuple(edits))


def layout_of(board: Board) -> MendedBoard:
    """Play the board's edits over its reading."""
    layout = MendedBoard(EditorFrame(*board.frame), read_squares(board))
    if seen := board.seen:
        layout.causes = list(seen.causes)
        if seen.allowed:
            layout.allowed = Possibilities.from_dict(seen.allowed)
        elif layout.causes:
            doubts = {parse_place(k): list(map(parse_square, v)) for k, v in seen.doubts.items()}
            layout.allowed = Possibilities.of_doubts(layout.squares, doubts)
    else:
        layout.blanks = set(layout.frame.places)
    for edit in board.edits:
        _apply(edit, layout)
        if edit.disputed:
            _dispute(layout, map(parse_place, edit.disputed), read_squares(board))
    guesses = {parse_place(key): parse_square(token) for key, token in board.guesses.items()}
    layout.guessed = layout.blanks & guesses.keys()
    layout.blanks -= layout.guessed
    _lay(layout, {place: guesses[place] for place in layout.guessed})
    return layout


def check_board(board: Board) -> MendedBoard:
    """The layout of a board from a file. Raises an error of some kind if no play could make it."""
    seen, photos = board.seen, placed_photos(board)
    keys = {key for one in photos for key in one.places}
    keys.update(key for edit in board.edits for key in (*edit.put, *edit.disputed))
    places = [*map(parse_place, keys.union(seen.doubts if seen else ())), *covered_places(board)]
    for frame in filter(None, (board.frame, *(edit.frame for edit in board.edits))):
        places += [frame[:2], frame[2:]]
    if seen:
        places += [seen.offset, board.anchor or (0, 0)]
        places += [*map(tuple, seen.allowed["places"] if seen.allowed else ())]
        tokens = {
            token for one in photos for place in one.places.values() for token in place.chances
        }
        list(map(parse_square, tokens.union(*seen.doubts.values())))
    if longest_span(places) > _MOST_CHECKED[0] or len(board.edits) > _MOST_CHECKED[1]:
        raise Malformed
    return layout_of(board)


def _apply(edit: Edit, layout: MendedBoard) -> None:
    answers = {parse_place(key): parse_square(token) for key, token in edit.put.items()}
    _lay(layout, answers)
    layout.blanks -= answers.keys()
    for key, names in edit.marks.items():
        if square := layout.squares.get(place := parse_place(key)):
            layout.squares[place] = square.with_marks(
                parse_mark(name, square.is_castle) for name in names
            )
    layout.pieces |= edit.pieces
    if edit.frame:
        before, layout.frame = set(layout.frame.places), EditorFrame(*edit.frame)
        inside = set(layout.frame.places)
        if layout.blanks:
            layout.blanks = inside - (before - layout.blanks)
        layout.squares = {p: square for p, square in layout.squares.items() if p in inside}
        answers |= dict.fromkeys(before - inside)
    if layout.doubts.intersection(answers):
        _narrow(layout, answers)
    if edit.checked:
        layout.allowed = Possibilities()
        layout.causes.clear()
        layout.blanks.clear()
    if edit.distinct:
        layout.distinct = True
        layout.causes = [cause for cause in layout.causes if cause != Cause.SEEN_TWICE]
    if edit.put or edit.frame or edit.disputed:
        layout.confirmed = False
    elif edit.checked is not None:
        layout.confirmed = edit.checked


def _lay(layout: MendedBoard, squares: Faces) -> None:
    for place, square in squares.items():
        layout.squares.pop(place, None)
        if square:
            layout.squares[place] = square


def _narrow(layout: MendedBoard, answers: Faces) -> None:
    """Take in a player's answers, and what follows from them, such as a domino's other half."""
    layout.allowed = layout.allowed.given(answers)
    if not layout.doubts:
        layout.causes = [cause for cause in layout.causes if cause not in ABOUT_SQUARES]
    faces = layout.faces
    for place, face in layout.allowed.likeliest.items():
        if layout.allowed.bounded and face != faces.get(place):
            _lay(layout, {place: with_marks_of(layout.squares.get(place), face)})
    layout.frame = layout.frame.including(layout.doubts.intersection(layout.squares))


def _dispute(layout: MendedBoard, places: Iterable[Position], read: Faces) -> None:
    """Ask again about answered places where the photos now show something else."""
    doubts = {place: layout.allowed.answers_at(place) for place in layout.doubts}
    doubts |= {place: (read.get(place),) for place in places}
    layout.allowed = Possibilities.of_doubts(layout.faces, doubts)
    layout.causes = list(dict.fromkeys([Cause.VIEWS_DIFFER, *layout.causes]))


def with_marks_of(current: Square | None, chosen: Square | None) -> Square | None:
    """Correcting a square's face leaves what lies on it, where that can still lie there."""
    if not current or not chosen or chosen.marks or chosen.is_castle:
        return chosen
    kept = chosen.with_marks(current.marks)
    if is_overloaded(kept):
        return chosen.with_marks(mark for mark in current.marks if mark.crowns >= 0)
    return kept


def is_overloaded(square: Square) -> bool:
    """Whether its marks cover more crowns than it has."""
    return square.crowns + sum(mark.crowns for mark in square.marks) < 0


def placed_photos(board: Board) -> list[PlacedPhoto]:
    """The board's photos, starting with the one that the page shows."""
    return [board.seen, *board.seen.others] if board.seen else [*filter(None, [board.tracing])]


def covered_places(board: Board) -> list[Position]:
    """Where something seems to lie on a square in the photo, likeliest first."""
    return list(map(parse_place, board.seen.covered)) if board.seen else []


def likeliest(board: Board, place: Position, options: Options) -> list[Square | None]:
    """What the photo may show at a place: its reading, the box's alternatives, then the rest."""
    seen, key = board.seen, place_key(place)
    places = [photo.places[key] for photo in placed_photos(board) if key in photo.places]
    if seen is None or not places:
        return []
    read = notation(read_squares(board).get(place))
    tokens = [read, *seen.doubts.get(key, []), *places[0].chances]
    return of_this_game(map(parse_square, dict.fromkeys(tokens)), options)


def of_this_game(squares: Iterable[Square | None], options: Options) -> list[Square | None]:
    """Without another game's squares, such as a town in Kingdomino."""
    terrains = (None, *options.ruleset.terrains)
    return [one for one in squares if one is None or one.terrain in terrains]
