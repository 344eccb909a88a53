"""The room that is left in a kingdom: where a domino may go, and what can no longer be filled.

A set of places is held as the bits of an integer, since advice asks thousands of such questions.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property

from scorer.rules.dominoes import Domino
from scorer.rules.kingdom import Kingdom, Position, Terrain

Terrains = tuple[Terrain | None, Terrain | None]
"""Of a domino's halves. Its crowns do not bear on where it fits."""
Stock = Counter[Terrains]
Slot = tuple[int, int]
"""The bits of the two places that a domino's first and second half cover."""

_STRIDE, _MARGIN = 24, 8
"""Leaves room on every side of a 7x7."""
_STEPS = (1, _STRIDE, -1, -_STRIDE)
_CHEQUER = sum(1 << bit for bit in range(_STRIDE**2) if sum(divmod(bit, _STRIDE)) % 2)
_MOST_TRIES = 2_000
"""After trying this many dominoes on the way to a place, assume that it can be reached."""


def stock_of(dominoes: Iterable[Domino]) -> Stock:
    return Counter(_sorted((one.terrain, other.terrain)) for one, other in dominoes)


def bit_of(place: Position) -> int:
    return 1 << (place[0] + _MARGIN) * _STRIDE + place[1] + _MARGIN


def place_of(bit: int) -> Position:
    row, col = divmod(bit.bit_length() - 1, _STRIDE)
    return row - _MARGIN, col - _MARGIN


def bits_in(places: int) -> Iterator[int]:
    while places:
        yield (bit := places & -places)
        places ^= bit


def beside(places: int) -> int:
    return places << 1 | places >> 1 | places << _STRIDE | places >> _STRIDE


@cache
def rectangle(top: int, left: int, bottom: int, right: int) -> int:
    row = sum(bit_of((0, col)) for col in range(left, right + 1))
    return sum(_shifted(row, down * _STRIDE) for down in range(top, bottom + 1))


@dataclass(frozen=True)
class Room:
    """The room in a kingdom that has no empty border and fits its size."""

    size: int
    taken: int
    matches: Mapping[Terrain | None, int]
    """For each terrain, and `None` for the castle, the places beside its squares."""
    bounds: tuple[int, int, int, int]
    """The top, left, bottom and right of its squares."""
    frame: int = -1
    """The places that it may grow into, where something other than its size limits them."""

    @classmethod
    def of(cls, kingdom: Kingdom, size: int) -> "Room":
        own: dict[Terrain | None, int] = {}
        for place, square in kingdom.squares():
            own[square.terrain] = own.get(square.terrain, 0) | bit_of(place)
        matches = {terrain: beside(places) for terrain, places in own.items()}
        return cls(size, sum(own.values()), matches, (0, 0, kingdom.height - 1, kingdom.width - 1))

    @cached_property
    def free(self) -> int:
        """The empty places that the kingdom's size still allows."""
        (top, left, bottom, right), reach = self.bounds, self.size - 1
        allowed = rectangle(bottom - reach, right - reach, top + reach, left + reach)
        return allowed & self.frame & ~self.taken

    @property
    def holes(self) -> int:
        """The empty places within the kingdom's present outline."""
        return rectangle(*self.bounds) & ~self.taken

    def slots(self, terrains: Terrains) -> Iterator[Slot]:
        """Every legal way to lay a domino."""
        for step in _STEPS:
            for first in bits_in(self._firsts(terrains, step)):
                yield first, _shifted(first, step)

    def with_domino(self, slot: Slot, terrains: Terrains) -> "Room":
        matches, (top, left, bottom, right) = dict(self.matches), self.bounds
        for bit, terrain in zip(slot, terrains, strict=True):
            matches[terrain] = matches.get(terrain, 0) | beside(bit)
            row, col = place_of(bit)
            top, left = min(top, row), min(left, col)
            bottom, right = max(bottom, row), max(right, col)
        taken = self.taken | slot[0] | slot[1]
        return Room(self.size, taken, matches, (top, left, bottom, right), self.frame)

    def pockets(self) -> Iterator[int]:
        """The groups of free places that are joined side to side."""
        left = self.free
        while left:
            pocket, grown = 0, left & -left
            while grown != pocket:
                pocket, grown = grown, (grown | beside(grown)) & left
            yield pocket
            left ^= pocket

    def certain_gaps(self) -> int:
        """How many holes must stay, whatever is drawn, since each domino covers two colours."""
        return sum(
            abs(2 * (pocket & _CHEQUER).bit_count() - pocket.bit_count())
            for pocket in self.pockets()
            if not pocket & ~self.holes
        )

    def fillable_now(self, stock: Stock) -> int:
        """The places that one of these dominoes could cover at once."""
        places = 0
        for terrains in stock:
            for step in _STEPS:
                firsts = self._firsts(terrains, step)
                places |= firsts | _shifted(firsts, step)
        return places

    def dead(self, stock: Stock) -> int:
        """The holes that no run of these dominoes can fill."""
        now = self.fillable_now(stock)
        doubtful = self.holes & ~now
        shut = sum(pocket for pocket in self.pockets() if not pocket & now) if doubtful else 0
        return sum(bit for bit in bits_in(doubtful) if bit & shut or not self.can_fill(bit, stock))

    def can_fill(self, bit: int, stock: Stock) -> bool:
        """Whether some run of these dominoes, each laid against the last, ends on this place."""
        search = _RunSearch(self, stock)
        for length in range(1, self.free.bit_count() // 2 + 1):
            search.was_cut_short = False
            if search.reaches(bit, None, 0, length):
                return True
            if not search.was_cut_short:
                break
        return False

    def joining(self, terrain: Terrain | None) -> int:
        """The places where half a domino of this terrain is joined to the kingdom."""
        return self.matches.get(terrain, 0) | self.matches.get(None, 0)

    def _firsts(self, terrains: Terrains, step: int) -> int:
        joined = self.joining(terrains[0]) | _shifted(self.joining(terrains[1]), -step)
        return self.free & _shifted(self.free, -step) & joined


class _RunSearch:
    """Works back from a place, domino by domino, until one is joined to the kingdom."""

    def __init__(self, room: Room, stock: Stock) -> None:
        self.room, self.stock = room, stock.copy()
        self.turns = [(way, own) for own in stock for way in dict.fromkeys([own, own[::-1]])]
        self.tries = 0
        self.was_cut_short = False

    def reaches(self, bit: int, terrain: Terrain | None, used: int, length: int) -> bool:
        """Whether `length` dominoes can bring this terrain, or any, to this place."""
        free = self.room.free & ~used
        for other in bits_in(beside(bit) & free if bit & free else 0):
            for (here, there), design in self.turns:
                if self.stock[design] and terrain in (None, here):
                    self.stock[design] -= 1
                    found = self._is_joined({bit: here, other: there}, used | bit | other, length)
                    self.stock[design] += 1
                    if found:
                        return True
        return False

    def _is_joined(self, halves: Mapping[int, Terrain | None], used: int, length: int) -> bool:
        self.tries += 1
        if self.tries > _MOST_TRIES:
            return True
        if any(bit & self.room.joining(terrain) for bit, terrain in halves.items()):
            return self._fits(used)
        self.was_cut_short |= length == 1
        return length > 1 and any(
            self.reaches(side, terrain, used, length - 1)
            for bit, terrain in halves.items()
            for side in bits_in(beside(bit))
        )

    def _fits(self, used: int) -> bool:
        top, left, bottom, right = self.room.bounds
        axes = zip((top, left), (bottom, right), *map(place_of, bits_in(used)), strict=True)
        return all(max(axis) - min(axis) < self.room.size for axis in axes)


def _shifted(places: int, step: int) -> int:
    return places << step if step > 0 else places >> -step


def _sorted(terrains: Terrains) -> Terrains:
    return min(terrains, terrains[::-1], key=str)
