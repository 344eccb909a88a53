"""Squares and places in words."""

from collections import Counter
from collections.abc import Sequence

from scorer.common.messages import Message, counted, joined
from scorer.rules.kingdom import Position, Square

_MOST_PLACES_NAMED = 4


def square_label(square: Square | None) -> Message:
    """What a square is, with all that lies on it.

    >>> from scorer.notation.grids import parse_square
    >>> square_label(parse_square("M3gg"))
    'Mine, 3 crowns, Giant × 2'
    """
    if square is None:
        return Message("Empty")
    parts = [square.terrain.label if square.terrain else Message("Castle")]
    if square.crowns:
        parts.append(crowns_label(square.crowns))
    for mark, count in Counter(square.marks).items():
        parts.append(joined(" × ", [mark.label, count]) if count > 1 else mark.label)
    return joined(", ", parts)


def quoted_label(square: Square) -> Message:
    """For the middle of a sentence."""
    return Message("“{name}”", name=square_label(square))


def crowns_label(crowns: int) -> Message:
    return counted("{count} crown", "{count} crowns", crowns)


def places_label(positions: Sequence[Position]) -> Message:
    """The first few, with rows and columns counted from 1."""
    named = [
        Message("row {row}, column {column}", row=row + 1, column=col + 1)
        for row, col in positions[:_MOST_PLACES_NAMED]
    ]
    if others := len(positions) - len(named):
        named.append(Message("and {count} more", count=others))
    return joined("; ", named)
