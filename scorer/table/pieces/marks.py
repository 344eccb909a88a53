"""Changing one rulebook's marks, and nothing else on a square."""

from collections.abc import Iterable, Mapping
from typing import Any

from scorer.rules.expansions.giants import GIANT, without_idle_giants
from scorer.rules.kingdom import Mark, Position, Square
from scorer.table.boards import MendedBoard, layout_of
from scorer.table.model import Edit, Table
from scorer.table.places import place_key
from scorer.table.refusals import Malformed


def marks_edit(
    layout: MendedBoard,
    replaced: Iterable[Mark],
    marks: Mapping[Position, Iterable[Mark]],
    **fields: Any,
) -> Edit:
    """An edit that, at each place in `marks`, takes off any of `replaced` and lays those given."""
    gone = set(replaced)
    names = {}
    for place, added in marks.items():
        kept = [mark for mark in layout.squares[place].marks if mark.kind not in gone]
        square = layout.squares[place].with_marks([*kept, *added])
        names[place_key(place)] = list(map(str, without_idle_giants(square).marks))
    return Edit(marks=names, **fields)


def with_giants(square: Square) -> list[Square]:
    """The square with no giant, with one, and so on up to one on each crown."""
    others = [mark for mark in square.marks if mark != GIANT]
    crowns = square.with_marks(others).crowns_in_view
    return [square.with_marks(others + [GIANT] * count) for count in range(crowns + 1)]


def stand_giants(table: Table, seat_id: str, place: Position, count: int) -> Table:
    layout = layout_of(table.board(seat_id))
    if count not in range(len(with_giants(layout.squares[place]))):
        raise Malformed
    return table.edited(seat_id, marks_edit(layout, [GIANT], {place: [GIANT] * count}))
