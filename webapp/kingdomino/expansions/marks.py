"""Changing one expansion's marks, and nothing else on a square."""

from collections.abc import Iterable, Mapping

from scorer.rules.expansions.giants import without_idle_giants
from scorer.rules.kingdom import Mark, Position
from webapp.games.stored import place_key, short_id
from webapp.kingdomino.boards import MendedBoard
from webapp.kingdomino.stored import Edit


def marks_edit(
    layout: MendedBoard, replaced: Iterable[Mark], marks: Mapping[Position, Iterable[Mark]]
) -> Edit:
    """An edit that, at each place in `marks`, takes off any of `replaced` and lays those given."""
    gone = set(replaced)
    names = {}
    for place, added in marks.items():
        kept = [mark for mark in layout.squares[place].marks if mark.kind not in gone]
        square = layout.squares[place].with_marks([*kept, *added])
        names[place_key(place)] = list(map(str, without_idle_giants(square).marks))
    return Edit(id=short_id(), marks=names)
