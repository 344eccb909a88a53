"""Whether Harmony and Middle Kingdom can still be earned. `False` is always proved."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from scorer.rules.kingdom import Position
from scorer.rules.room import Room, Stock, beside, bits_in, rectangle

_FEW_PLACES = 6
"""With no more than these to fill, every order of the dominoes that are left is tried."""


def can_be_full(room: Room, stock: Stock) -> bool:
    return any(
        2 * stock.total() >= framed.free.bit_count()
        and _pairs_up(framed.free)
        and (framed.free.bit_count() > _FEW_PLACES or _can_be_laid(framed, stock))
        for framed in _in_each_frame(room)
    )


def can_be_centred(room: Room, castle: Position, stock: Stock) -> bool:
    """Whether each side that is short of the one across from it can still be built out."""
    (top, left, bottom, right), (row, col) = room.bounds, castle
    down, across = max(row - top, bottom - row), max(col - left, right - col)
    if max(down, across) > (half := room.size // 2):
        return False
    framed = replace(room, frame=rectangle(row - half, col - half, row + half, col + half))
    rows = (rectangle(at, col - half, at, col + half) for at in (row - down, row + down))
    cols = (rectangle(row - half, at, row + half, at) for at in (col - across, col + across))
    now = room.taken | framed.fillable_now(stock)
    return all(
        edge & now or any(framed.can_fill(bit, stock) for bit in bits_in(edge))
        for edge in (*rows, *cols)
    )


def _in_each_frame(room: Room) -> Iterator[Room]:
    """The room, for each square of the full size that the kingdom could come to fill."""
    (top, left, bottom, right), reach = room.bounds, room.size - 1
    for row, col in product(range(bottom - reach, top + 1), range(right - reach, left + 1)):
        yield replace(room, frame=rectangle(row, col, row + reach, col + reach))


def _pairs_up(places: int) -> bool:
    """Whether dominoes can cover these places exactly: a matching, grown by augmenting paths."""
    partner: dict[int, int] = {}

    def pair(bit: int, tried: set[int]) -> bool:
        for side in bits_in(beside(bit) & places):
            if side not in tried:
                tried.add(side)
                if side not in partner or pair(partner[side], tried):
                    partner[bit], partner[side] = side, bit
                    return True
        return False

    return all(bit in partner or pair(bit, set()) for bit in bits_in(places))


def _can_be_laid(room: Room, stock: Stock) -> bool:
    return not room.free or any(
        _can_be_laid(after, stock - Stock([terrains]))
        for terrains in stock
        for after in (room.with_domino(slot, terrains) for slot in room.slots(terrains))
        if _pairs_up(after.free)
    )
