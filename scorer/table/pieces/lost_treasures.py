"""The gems that were tapped in: their quarters are marks on squares, beside their colours."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from scorer.common.messages import Message
from scorer.rules.expansions.lost_treasures import (
    FACES,
    LOST_TREASURES,
    QUARTERS,
    Gem,
    squares_at,
    takes_gem,
    wins_outright,
)
from scorer.rules.kingdom import Mark, Position
from scorer.rules.options import Options
from scorer.rules.pose import Pose
from scorer.table.boards import MendedBoard, layout_of
from scorer.table.model import Edit, Table
from scorer.table.pieces.marks import marks_edit
from scorer.table.places import parse_place, place_key
from scorer.table.refusals import Malformed, Refused

Quarters = Counter[tuple[Position, Mark]]


def gems_of(layout: MendedBoard) -> dict[Position, Gem]:
    """By corner. A gem is gone once one of its quarters is, as after editing the text."""
    quarters, gems = _quarters(layout), {}
    for corner, colour, turns in layout.pieces.get(LOST_TREASURES.name, []):
        gem = Gem(parse_place(corner), colour, turns)
        if (own := Counter(gem.quarters.items())) <= quarters:
            quarters -= own
            gems[gem.corner] = gem
    return gems


def loose_quarters(layout: MendedBoard) -> Quarters:
    """Those that were typed, and so belong to no gem of known colour."""
    return _quarters(layout) - _quarters_of(gems_of(layout).values())


def lay_gem(table: Table, seat_id: str, corner: Position, colour: str, turns: int = 0) -> Table:
    """Put a gem of this colour on a corner, turned further by `turns`. No colour takes it away."""
    layout = layout_of(table.board(seat_id))
    gems = gems_of(layout)
    old = gems.pop(corner, None)
    if colour not in ("", *FACES):
        raise Malformed
    if colour and corner not in gem_corners(layout):
        message = Message("Four different terrains do not meet at this corner. Check its squares.")
        raise Refused(message)
    new = Gem(corner, colour, ((old.turns if old else 0) + turns) % 4) if colour else None
    edit = _gems_edit(layout, [*gems.values(), *filter(None, [new])], loose_quarters(layout))
    return table if new == old else table.edited(seat_id, edit)


def remove_loose_quarters(table: Table, seat_id: str) -> Table:
    layout = layout_of(table.board(seat_id))
    return table.edited(seat_id, _gems_edit(layout, list(gems_of(layout).values()), Counter()))


def _gems_edit(layout: MendedBoard, gems: list[Gem], loose: Quarters) -> Edit:
    """These gems and loose quarters, in place of all that the board has."""
    marks: dict[Position, list[Mark]] = {place: [] for place, _mark in _quarters(layout)}
    for place, mark in (_quarters_of(gems) + loose).elements():
        marks.setdefault(place, []).append(mark)
    stored = [[place_key(gem.corner), gem.colour, gem.turns] for gem in gems]
    return marks_edit(layout, QUARTERS, marks, pieces={LOST_TREASURES.name: stored})


def carried(layout: MendedBoard, pose: Pose) -> dict[str, Any]:
    moved = [
        [place_key(min(map(pose.apply, squares_at(at)))), gem.colour, (gem.turns + pose.turns) % 4]
        for at, gem in gems_of(layout).items()
    ]
    return {LOST_TREASURES.name: moved} if moved else {}


def gem_corners(layout: MendedBoard) -> list[Position]:
    """Where a gem may lie, whether or not one does."""
    kingdom = layout.kingdom(Options())
    return [layout.place_of(at) for at, _square in kingdom.squares() if takes_gem(kingdom, at)]


def places_under_gems(layout: MendedBoard) -> set[Position]:
    return {place for corner in gems_of(layout) for place in squares_at(corner)}


def outright_win(layout: MendedBoard) -> Message | None:
    corners = gem_corners(layout)
    colours = (gem.colour for corner, gem in gems_of(layout).items() if corner in corners)
    return Message("Five different gems win at once.") if wins_outright(colours) else None


def _quarters(layout: MendedBoard) -> Quarters:
    squares = layout.squares.items()
    return Counter(
        (place, mark) for place, one in squares for mark in one.marks if mark in QUARTERS
    )


def _quarters_of(gems: Iterable[Gem]) -> Quarters:
    return Counter(quarter for gem in gems for quarter in gem.quarters.items())
