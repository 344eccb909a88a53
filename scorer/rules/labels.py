"""Squares and places in words."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from scorer.common.messages import Message, counted, joined
from scorer.rules.kingdom import Position, Square

_MOST_PLACES_NAMED = 4


def crowns_label(crowns: int) -> Message:
    return counted("{count} crown", "{count} crowns", crowns)


def _printed_crowns(square: Square) -> Message:
    return crowns_label(square.crowns)


class SquareWords(NamedTuple):
    """What a game's players call the things on its squares."""

    castle: Message = Message("Castle")
    crowns: Callable[[int], Message] = crowns_label
    printed: Callable[[Square], Message] = _printed_crowns


_USUAL_WORDS = SquareWords()


def square_label(square: Square | None, words: SquareWords = _USUAL_WORDS) -> Message:
    """Name a square, with all that lies on it.

    >>> from scorer.rules.kingdom import Terrain
    >>> square_label(Square(Terrain.MINE, 3))
    'Mine, 3 crowns'
    """
    if square is None:
        return Message("Empty")
    parts = [square.terrain.label if square.terrain else words.castle]
    if square.crowns:
        parts.append(words.printed(square))
    for mark, count in Counter(square.marks).items():
        many = count if mark.amount is None else count * mark.amount
        parts.append(mark.label if many == 1 else joined(" × ", [mark.label, many]))
    return joined(", ", parts)


def quoted_label(square: Square) -> Message:
    """A square's label in quotation marks, for the middle of a sentence."""
    return Message("“{name}”", name=square_label(square))


def places_label(positions: Sequence[Position]) -> Message:
    """Name the first few places, with rows and columns counted from 1."""
    named = [
        Message("row {row}, column {column}", row=row + 1, column=col + 1)
        for row, col in positions[:_MOST_PLACES_NAMED]
    ]
    if others := len(positions) - len(named):
        named.append(Message("and {count} more", count=others))
    return joined("; ", named)
