"""The search for a way to cut kingdoms into the dominoes of one box.

It gives up after `MAX_STEPS`, with no warning, so that no grid can stall it.
"""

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


NO_FACE = 0
"""The number of a place that needs no domino, because it is empty or holds the castle."""


class _Contents:
    """The faces and designs of domino in a box, as numbers, which are much faster to look up."""

    def __init__(self, dominoes: Sequence[Domino]) -> None:
        faces = dict.fromkeys((half.terrain, half.crowns) for pair in dominoes for half in pair)
        self.face_number = {face: number for number, face in enumerate(faces, start=1)}
        self.unknown_face = len(faces) + 1
        halves = [sorted(self.face_number[h.terrain, h.crowns] for h in pair) for pair in dominoes]
        designs = Counter(map(tuple, halves))
        self.supply = Counter(chain.from_iterable(halves))
        self.stock = tuple(designs.values())
        self.designs: list[dict[int, int]] = [{} for _ in range(self.unknown_face + 1)]
        """For each face, the number of the design that it makes with each other face."""
        for number, (one, other) in enumerate(designs):
            self.designs[one][other] = self.designs[other][one] = number


_contents_of: Callable[[Box], _Contents] = lru_cache(maxsize=8)(_Contents)


class Tiler:
    """Some places and a box, set up once, to try many choices of faces on them."""

    def __init__(self, places: Sequence[tuple[int, Position]], dominoes: Sequence[Domino]) -> None:
        self.places, self.contents = places, _contents_of(tuple(dominoes))
        number = {place: bit for bit, place in enumerate(places)}
        self.beside = [
            [number[index, side] for side in sides(position) if (index, side) in number]
            for index, position in places
        ]

    def number(self, square: Square | None) -> int:
        """The number by which `find` knows this square's face."""
        if square is None or square.terrain is None:
            return NO_FACE
        face = square.terrain, square.crowns
        return self.contents.face_number.get(face, self.contents.unknown_face)

    def find(self, faces: Sequence[int], max_steps: int) -> Tiling:
        """One way to cover the places, which have these faces."""
        search = _Search(self, faces, max_steps)
        pairs = next(search.tilings(), None)
        return Tiling(pairs, pairs is None and search.gave_up, search.steps)


class _Search:
    """A depth-first search that always covers the square with the fewest partners next.

    A set of squares is held as the bits of an integer.
    """

    def __init__(self, tiler: Tiler, faces: Sequence[int], max_steps: int) -> None:
        self.tiler, self.faces, self.max_steps = tiler, faces, max_steps
        self.steps = 0
        self.stock = list(tiler.contents.stock)
        self.partners: list[tuple[int, list[tuple[int, int]]]] = []
        self.dead_ends: set[tuple[int, tuple[int, ...]]] = set()

    @property
    def gave_up(self) -> bool:
        return self.steps > self.max_steps

    def tilings(self) -> Iterator[list[Pair]]:
        faces, places, contents = self.faces, self.tiler.places, self.tiler.contents
        for square, beside in enumerate(self.tiler.beside):
            if faces[square] != NO_FACE:
                designs = contents.designs[faces[square]]
                partners = [(one, designs[faces[one]]) for one in beside if faces[one] in designs]
                if not partners:
                    return
                self.partners.append((square, partners))
        squares = [square for square, _ in self.partners]
        needed = Counter([faces[square] for square in squares])
        if needed <= contents.supply and _colours_balance([places[one] for one in squares]):
            for pairs in self._cover(sum(1 << square for square in squares)):
                yield [(*places[one], places[other][1]) for one, other in pairs]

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
        for square, partners in self.partners:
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


def _laid_out(
    kingdoms: Sequence[Mapping[Position, Square]], dominoes: Sequence[Domino]
) -> tuple[Tiler, list[int]]:
    places = [(index, position) for index, one in enumerate(kingdoms) for position in one]
    tiler = Tiler(places, dominoes)
    return tiler, [tiler.number(square) for one in kingdoms for square in one.values()]


def tilings(
    kingdoms: Sequence[Mapping[Position, Square]],
    dominoes: Sequence[Domino],
    *,
    max_steps: int = MAX_STEPS,
) -> Iterator[list[Pair]]:
    """Every tiling found within `max_steps`. Castles, marks and layers are ignored."""
    return _Search(*_laid_out(kingdoms, dominoes), max_steps).tilings()


def find_tiling(
    kingdoms: Sequence[Mapping[Position, Square]],
    dominoes: Sequence[Domino],
    *,
    max_steps: int = MAX_STEPS,
) -> Tiling:
    """One way to cover all these kingdoms, using each domino once at most."""
    tiler, faces = _laid_out(kingdoms, dominoes)
    return tiler.find(faces, max_steps)
