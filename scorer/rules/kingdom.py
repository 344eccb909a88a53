"""Squares, and the grid of them that is a kingdom."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from scorer.common.messages import Message

Position = tuple[int, int]
"""Row, then column."""


class Terrain(StrEnum):
    """Those of every game. Each ruleset lists its own, and no two share a first letter."""

    WHEAT = "wheat"
    FOREST = "forest"
    LAKE = "lake"
    GRASSLAND = "grassland"
    SWAMP = "swamp"
    MINE = "mine"
    TOWN = "town"
    DESERT = "desert"
    JUNGLE = "jungle"
    QUARRY = "quarry"
    VOLCANO = "volcano"

    @property
    def letter(self) -> str:
        return self.value[0].upper()

    @property
    def label(self) -> Message:
        return _TERRAIN_LABELS[self]


_TERRAIN_LABELS = {
    Terrain.WHEAT: Message("Wheat"),
    Terrain.FOREST: Message("Forest"),
    Terrain.LAKE: Message("Lake"),
    Terrain.GRASSLAND: Message("Grassland"),
    Terrain.SWAMP: Message("Swamp"),
    Terrain.MINE: Message("Mine"),
    Terrain.TOWN: Message("Town"),
    Terrain.DESERT: Message("Desert"),
    Terrain.JUNGLE: Message("Jungle"),
    Terrain.QUARRY: Message("Quarry"),
    Terrain.VOLCANO: Message("Volcano"),
}
BASE_TERRAINS = (
    *(Terrain.WHEAT, Terrain.FOREST, Terrain.LAKE),
    *(Terrain.GRASSLAND, Terrain.SWAMP, Terrain.MINE),
)
"""Kingdomino's own."""


@dataclass(frozen=True, order=True)
class Mark:
    """A piece that lies on a square. It is written `+NAME` after the square."""

    name: str
    label: Message = field(compare=False, repr=False)
    crowns: int = field(default=0, compare=False, repr=False)
    """How many crowns it adds to its square, or -1 for a piece that covers one."""
    spoils: bool = field(default=False, compare=False, repr=False)
    """Whether it makes the square's whole territory worth nothing."""
    letter: str = field(default="", compare=False, repr=False)
    """A shorter way to write it, straight after the crowns."""
    amount: int | None = None
    """The number that follows its name, for a mark such as `+coins11`."""
    castle_only: bool = False
    """Whether the name means this piece only on the castle, and another piece elsewhere."""
    castle_name: str = field(default="", compare=False, repr=False)
    """How it is written on the castle, if its name means another piece there."""
    is_held: bool = field(default=False, compare=False, repr=False)
    """Whether a player may hold it, rather than lay it on a square."""
    piles_up: bool = field(default=False, compare=False, repr=False)
    """Whether one square may hold any number of them."""

    @property
    def kind(self) -> "Mark":
        """The mark as its rulebook lists it, whatever its amount."""
        return replace(self, amount=0) if self.amount else self

    def __str__(self) -> str:
        return self.name if self.amount is None else f"{self.name}{self.amount}"


@dataclass(frozen=True)
class Square:
    """Half a domino, or the castle, which has no terrain. `str` gives its notation."""

    terrain: Terrain | None
    crowns: int = 0
    """The crowns that are printed on it. Origins prints fires and craters in their place."""
    marks: tuple[Mark, ...] = ()
    """The pieces on it, sorted so that equal squares compare equal."""
    layer: int = 1

    @property
    def is_castle(self) -> bool:
        return self.terrain is None

    @property
    def face(self) -> "Square":
        """What is printed on the square, without its marks or layer."""
        return Square(self.terrain, self.crowns)

    @property
    def crowns_in_view(self) -> int:
        """The printed crowns, plus those that marks add, less those that marks cover."""
        return max(self.crowns + sum(mark.crowns for mark in self.marks), 0)

    def with_marks(self, marks: Iterable[Mark]) -> "Square":
        """The same square, with these marks in place of its own."""
        return replace(self, marks=tuple(sorted(marks)))

    def __str__(self) -> str:
        return self._notation

    @cached_property
    def _notation(self) -> str:
        if self.terrain is None:
            return "C" + "".join(f"+{mark.castle_name or mark}" for mark in self.marks)
        letters = "".join(mark.letter for mark in self.marks)
        layer = f"@{self.layer}" if self.layer != 1 else ""
        named = "".join(f"+{mark}" for mark in self.marks if not mark.letter)
        return f"{self.terrain.letter}{self.crowns}{letters}{layer}{named}"


CASTLE = Square(None)
CASTLE_COLOURS = ("blue", "green", "pink", "yellow")


def sides(position: Position) -> tuple[Position, Position, Position, Position]:
    """The four positions that touch this one side to side."""
    row, col = position
    return (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)


def around(position: Position) -> list[Position]:
    """The eight positions that touch this one by a side or a corner."""
    row, col = position
    steps = (-1, 0, 1)
    return [(row + down, col + right) for down in steps for right in steps if down or right]


def longest_span(positions: Iterable[Position]) -> int:
    """The longer side of these positions' bounding box."""
    return max(max(axis) - min(axis) + 1 for axis in zip(*positions, strict=True))


@dataclass(frozen=True)
class Kingdom:
    """A rectangular grid with `None` where nothing lies. It need not obey the rules."""

    rows: tuple[tuple[Square | None, ...], ...]

    @classmethod
    def from_squares(cls, squares: Mapping[Position, Square]) -> "Kingdom":
        """The smallest grid that holds these squares, wherever they lie."""
        if not squares:
            return cls(())
        rows, cols = (range(min(axis), max(axis) + 1) for axis in zip(*squares, strict=True))
        return cls(tuple(tuple(squares.get((row, col)) for col in cols) for row in rows))

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0

    @property
    def castle(self) -> Position | None:
        """Where the castle is, if there is exactly one."""
        castles = [place for place, square in self.squares() if square.is_castle]
        return castles[0] if len(castles) == 1 else None

    def has(self, position: Position) -> bool:
        """Whether the position lies within the grid."""
        return 0 <= position[0] < self.height and 0 <= position[1] < self.width

    def at(self, position: Position) -> Square | None:
        """The square there; `None` for a hole or a position outside the grid."""
        return self.rows[position[0]][position[1]] if self.has(position) else None

    def squares(self) -> Iterator[tuple[Position, Square]]:
        """Every square with its position, in reading order."""
        for row, line in enumerate(self.rows):
            for col, square in enumerate(line):
                if square is not None:
                    yield (row, col), square

    def mapped(self, change: Callable[[Square], Square]) -> "Kingdom":
        """The same grid with each square changed."""
        return Kingdom(tuple(tuple(one and change(one) for one in line) for line in self.rows))

    def with_square(self, position: Position, square: Square) -> "Kingdom":
        """The same grid with this square at a position within it."""
        rows = [list(line) for line in self.rows]
        rows[position[0]][position[1]] = square
        return Kingdom(tuple(map(tuple, rows)))

    def trimmed(self) -> "Kingdom":
        """The kingdom without any empty border."""
        rows = [row for row, line in enumerate(self.rows) if any(line)]
        cols = [col for col, line in enumerate(zip(*self.rows, strict=True)) if any(line)]
        lines = self.rows[rows[0] : rows[-1] + 1] if rows else ()
        return Kingdom(tuple(line[cols[0] : cols[-1] + 1] for line in lines))

    def turned(self) -> "Kingdom":
        """The kingdom after a quarter turn clockwise."""
        return Kingdom(tuple(zip(*reversed(self.rows), strict=True)))

    def mirrored(self) -> "Kingdom":
        return Kingdom(tuple(line[::-1] for line in self.rows))

    def lines(self) -> list[str]:
        """The notation, one string a row."""
        return [" ".join(str(square or ".") for square in line) for line in self.rows]
