"""Changing one expansion's marks, and nothing else on a square."""

from collections.abc import Iterable, Mapping

from scorer.rules.kingdom import Mark, Position
from webapp.games.stored import place_key, short_id
from webapp.kingdomino.boards import MendedBoard
from webapp.kingdomino.stored import Edit


def marks_edit(
    layout: MendedBoard, replaced: Iterable[Mark], marks: Mapping[Position, Iterable[Mark]]
) -> Edit:
    """At each of these places, its `marks` take the place of any of `replaced`."""
    gone = set(replaced)
    names = {}
    for place, added in marks.items():
        kept = [mark for mark in layout.squares[place].marks if mark not in gone]
        names[place_key(place)] = [mark.name for mark in (*kept, *added)]
    return Edit(id=short_id(), marks=names)
