"""The search for a way to cut kingdoms into the dominoes of one box."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from scorer.rules.dominoes import Box, Domino
from scorer.rules.kingdom import Position, Square, sides

Pair = tuple[int, Position, Position]
"""A kingdom's index, and the two places that one domino covers in it."""

MAX_STEPS = 20_000


@dataclass(frozen=True)
class Tiling:
    pairs: list[Pair] | None
    """`None` when no tiling was found."""
    gave_up: bool = False
    """Whether the search hit its bound, so that a tiling may still exist."""
    steps: int = 0


def _face(square: Square) -> str:
    # Plain strings hash many times faster than squares, and a photo takes dozens of searches.
    return (square.terrain or "") + str(square.crowns)


class _Contents:
    """How many of each square and of each design of domino a box holds."""

    def __init__(self, dominoes: Sequence[Domino]) -> None:
        halves = [tuple(sorted(map(_face, domino))) for domino in dominoes]
        designs = Counter(halves)
        self.supply = Counter(chain.from_iterable(halves))
        self.stock = tuple(designs.values())
        self.design_number: dict[tuple[str | None, ...], int] = {}
        for number, design in enumerate(designs):
            self.design_number[design] = self.design_number[design[::-1]] = number


_contents_of: Callable[[Box], _Contents] = lru_cache(maxsize=8)(_Contents)


class _Search:
    """A depth-first search that always covers the square with the fewest partners next.

    A set of squares is held as the bits of an integer.
    """

    def __init__(
        self,
        kingdoms: Sequence[Mapping[Position, Square]],
        dominoes: Sequence[Domino],
        max_steps: int,
    ) -> None:
        self.max_steps = max_steps
        self.steps = 0
        faces = {
            (index, position): _face(square)
            for index, kingdom in enumerate(kingdoms)
            for position, square in kingdom.items()
            if square.terrain
        }
        self.places = list(faces)
        self.partners: list[list[tuple[int, int]]] = []
        self.dead_ends: set[tuple[int, tuple[int, ...]]] = set()
        contents = _contents_of(tuple(dominoes))
        self.stock, design_number = list(contents.stock), contents.design_number
        self.hopeless = not _colours_balance(self.places) or any(
            count > contents.supply[face] for face, count in Counter(faces.values()).items()
        )
        if self.hopeless:
            return
        number = {place: bit for bit, place in enumerate(self.places)}
        for (index, position), face in faces.items():
            self.partners.append(
                [
                    (number[index, side], design_number[pair])
                    for side in sides(position)
                    if (pair := (face, faces.get((index, side)))) in design_number
                ]
            )

    @property
    def gave_up(self) -> bool:
        return self.steps > self.max_steps

    def tilings(self) -> Iterator[list[Pair]]:
        if self.hopeless:
            return
        for pairs in self._cover((1 << len(self.places)) - 1):
            yield [(*self.places[one], self.places[other][1]) for one, other in pairs]

    def _cover(self, bare: int) -> Iterator[list[tuple[int, int]]]:
        if not bare:
            yield []
            return
        self.steps += 1
        state = (bare, tuple(self.stock))
        if self.gave_up or state in self.dead_ends:
            return
        square, options = self._tightest(bare)
        found = False
        for partner, design in options:
            self.stock[design] -= 1
            for rest in self._cover(bare & ~(1 << square | 1 << partner)):
                found = True
                yield [(square, partner), *rest]
            self.stock[design] += 1
        if not found:
            self.dead_ends.add(state)

    def _tightest(self, bare: int) -> tuple[int, list[tuple[int, int]]]:
        best: tuple[int, list[tuple[int, int]]] | None = None
        stock = self.stock
        for square, partners in enumerate(self.partners):
            if bare >> square & 1:
                options = [pair for pair in partners if bare >> pair[0] & 1 and stock[pair[1]]]
                if len(options) < 2:
                    return square, options
                if best is None or len(options) < len(best[1]):
                    best = square, options
        assert best is not None
        return best


def _colours_balance(places: Sequence[tuple[int, Position]]) -> bool:
    """Whether light and dark squares are equally many, as on a chessboard that dominoes cover."""
    dark = [index for index, (row, col) in places if (row + col) % 2]
    return dark == [index for index, (row, col) in places if not (row + col) % 2]


def tilings(
    kingdoms: Sequence[Mapping[Position, Square]],
    dominoes: Sequence[Domino],
    *,
    max_steps: int = MAX_STEPS,
) -> Iterator[list[Pair]]:
    """Every tiling found within `max_steps`. Castles, marks and layers are ignored."""
    return _Search(kingdoms, dominoes, max_steps).tilings()


def find_tiling(
    kingdoms: Sequence[Mapping[Position, Square]],
    dominoes: Sequence[Domino],
    *,
    max_steps: int = MAX_STEPS,
) -> Tiling:
    """One way to cover all these kingdoms, using each domino once at most."""
    search = _Search(kingdoms, dominoes, max_steps)
    pairs = next(search.tilings(), None)
    return Tiling(pairs, pairs is None and search.gave_up, search.steps)
