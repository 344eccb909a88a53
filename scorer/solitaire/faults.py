"""Finds the solitaire's broken rules, by comparing the tables at the end of each era."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from scorer.common.messages import Message
from scorer.rules.dominoes import BASE_BOX
from scorer.rules.expansions.giants import GIANT
from scorer.rules.kingdom import Kingdom, Position, Square, sides
from scorer.rules.labels import places_label
from scorer.rules.legality import check_kingdom
from scorer.rules.pose import Pose
from scorer.rules.problems import Problem, ProblemCode, with_places
from scorer.rules.regions import connected_regions
from scorer.solitaire.rules import PILE

Squares = Mapping[Position, Square]

MAX_SQUARES = 2 * len(BASE_BOX) + 1


class FaultCode(StrEnum):
    ABOVE_ITS_ERA = "above_its_era"
    VANISHED = "vanished"
    SANK = "sank"
    CHANGED = "changed"
    TOO_MANY_DOMINOES = "too_many_dominoes"
    NOT_LEVEL = "not_level"
    MISMATCHED = "mismatched"
    GIANTS = "giants"
    PIECES = "pieces"


_MESSAGES = {
    FaultCode.ABOVE_ITS_ERA: Message(
        "A square is above this era's layer, so its crowns do not count."
    ),
    FaultCode.VANISHED: Message("A square has vanished since the era before."),
    FaultCode.SANK: Message("A square is on a lower layer than in the era before."),
    FaultCode.CHANGED: Message("A square has changed since the era before, but is no higher."),
    FaultCode.TOO_MANY_DOMINOES: Message(
        "This table needs more than the era's {pile} new dominoes.", pile=PILE
    ),
    FaultCode.NOT_LEVEL: Message("The new squares cannot be paired into dominoes that lie level."),
    FaultCode.MISMATCHED: Message("A stacked domino has neither half on its own terrain."),
    FaultCode.GIANTS: Message("The solitaire has no giants, so they were ignored."),
    FaultCode.PIECES: Message("The solitaire has no expansions, so their pieces were ignored."),
}
# Some of the ordinary game's rules hold for every table, and others only for a flat first era.
_PROBLEMS_OF_ANY_TABLE = {
    ProblemCode.MANY_CASTLES,
    ProblemCode.DISCONNECTED,
    ProblemCode.NO_SUCH_SQUARE,
    ProblemCode.EXPANSION_SQUARE,
    ProblemCode.TOO_MANY_SQUARES,
}
_PROBLEMS_OF_FLAT_TABLE = {
    ProblemCode.NO_CASTLE,
    ProblemCode.NOT_DOMINOES,
    ProblemCode.TOO_MANY_DOMINOES,
    ProblemCode.PLACEMENT,
}


@dataclass(frozen=True)
class Fault:
    code: FaultCode
    positions: tuple[Position, ...] = ()
    """The squares at fault in this era's table, or for `VANISHED` in the table before."""

    @property
    def summary(self) -> Message:
        return _MESSAGES[self.code]

    @property
    def message(self) -> Message:
        if self.code is FaultCode.VANISHED and self.positions:
            template = Message("{summary} There, see {places}.")
            return template.filled(summary=self.summary, places=places_label(self.positions))
        return with_places(self.summary, self.positions)


def check_era(
    table: Kingdom, era: int, before: Kingdom | None, *, layers_known: bool = True
) -> list[Fault | Problem]:
    """Every rule that this table breaks, alone or after the one before.

    The two grids may be shifted or turned. Without `layers_known`, heights are not compared.
    """
    squares = dict(table.squares())
    is_flat = era == 1 and all(square.layer == 1 for square in squares.values())
    codes = _PROBLEMS_OF_ANY_TABLE | _PROBLEMS_OF_FLAT_TABLE if is_flat else _PROBLEMS_OF_ANY_TABLE
    faces = table.mapped(lambda square: square.face)
    found: list[Fault | Problem] = [p for p in check_kingdom(faces) if p.code in codes]
    found += _at(FaultCode.ABOVE_ITS_ERA, [p for p, s in squares.items() if s.layer > era])
    found += _at(FaultCode.GIANTS, [p for p, s in squares.items() if GIANT in s.marks])
    found += _at(FaultCode.PIECES, [p for p, s in squares.items() if set(s.marks) - {GIANT}])
    old = dict(before.squares()) if before else {}
    if before is None:
        if sum(square.layer for square in squares.values() if square.terrain) > 2 * PILE:
            found.append(Fault(FaultCode.TOO_MANY_DOMINOES))
    # A table with more squares than one box already has a warning, and would be slow to line up.
    elif old and squares and max(len(old), len(squares)) <= MAX_SQUARES:
        faults = _check_step(old, squares)
        found += [fault for fault in faults if layers_known or fault.code is FaultCode.VANISHED]
    return found


def _at(code: FaultCode, positions: list[Position]) -> list[Fault]:
    return [Fault(code, tuple(sorted(positions)))] if positions else []


def _line_up(old: Squares, new: Squares) -> Pose:
    """Find the turn and shift that best lay the old table on the new. Ties go to the smallest."""
    # A table has few kinds of square, and how well two agree does not depend on the turn.
    agreements = {
        was: [(*place, _agreement(was, now)) for place, now in new.items()]
        for was in set(old.values())
    }
    votes: defaultdict[tuple[int, int, int], int] = defaultdict(int)
    for turns in range(4):
        for place, was in old.items():
            row, col = Pose(turns).apply(place)
            for new_row, new_col, agreement in agreements[was]:
                votes[turns, new_row - row, new_col - col] += agreement
    most = max(votes.values())
    best = (pose for pose, count in votes.items() if count == most)
    turns, down, right = min(best, key=lambda pose: (pose[0], abs(pose[1]) + abs(pose[2])))
    return Pose(turns, (down, right))


def _agreement(was: Square, now: Square) -> int:
    anchor = 3 * MAX_SQUARES if was.is_castle and now.is_castle else 0
    return anchor + (3 if now == was else 2 if now.layer > was.layer else 1)


def _check_step(before: Squares, new: Squares) -> list[Fault]:
    pose = _line_up(before, new)
    old = {pose.apply(place): square for place, square in before.items()}
    kept = [(place, was, new[place]) for place, was in old.items() if place in new]
    faults = [
        *_at(FaultCode.VANISHED, [pose.undo(place) for place in old if place not in new]),
        *_at(FaultCode.SANK, [place for place, was, now in kept if now.layer < was.layer]),
        *_at(
            FaultCode.CHANGED,
            [p for p, was, now in kept if now.layer == was.layer and now.face != was.face]
            + [place for place, now in new.items() if now.is_castle and place not in old],
        ),
    ]
    if faults:
        return faults
    # The layers that this era filled at each place.
    added = {p: range(old[p].layer + 1 if p in old else 1, s.layer + 1) for p, s in new.items()}
    if sum(map(len, added.values())) > 2 * PILE:
        return [Fault(FaultCode.TOO_MANY_DOMINOES)]
    return _at(FaultCode.NOT_LEVEL, list(set(_unpaired(added)))) or _at(
        FaultCode.MISMATCHED, list(_mismatched(old, new, added))
    )


def _unpaired(added: Mapping[Position, range]) -> Iterator[Position]:
    """The new squares that cannot be paired into dominoes.

    Coloured like a chessboard, each group on a layer needs as many light squares as dark ones.
    """
    for layer in {layer for layers in added.values() for layer in layers}:
        filled = (place for place, layers in added.items() if layer in layers)
        for region in connected_regions(filled, sides):
            if sum((row + col) % 2 for row, col in region) * 2 != len(region):
                yield from region


def _mismatched(old: Squares, new: Squares, added: Mapping[Position, range]) -> Iterator[Position]:
    """The new squares whose domino has neither half on its own terrain."""

    def may_match(place: Position) -> bool:
        # A place that rose by two layers hides a half, which may have had any terrain.
        if place not in old or len(added[place]) > 1:
            return True
        return old[place].terrain in (None, new[place].terrain)

    for place, square in new.items():
        partners = [side for side in sides(place) if square.layer in added.get(side, ())]
        if added[place] and not any(map(may_match, [place, *partners])):
            yield place
