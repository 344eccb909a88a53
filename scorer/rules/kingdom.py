"""Squares, and the grid of them that is a kingdom."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

Position = tuple[int, int]
"""Row, then column."""


class Terrain(StrEnum):
    WHEAT = "wheat"
    FOREST = "forest"
    LAKE = "lake"
    GRASSLAND = "grassland"
    SWAMP = "swamp"
    MINE = "mine"

    @property
    def letter(self) -> str:
        return self.value[0].upper()


@dataclass(frozen=True)
class Square:
    """Half a domino, or the castle, which has no terrain. `str` gives its notation."""

    terrain: Terrain | None
    crowns: int = 0
    giants: int = 0
    layer: int = 1

    @property
    def is_castle(self) -> bool:
        return self.terrain is None

    @property
    def face(self) -> "Square":
        """What is printed on the square, without its giants or layer."""
        return Square(self.terrain, self.crowns)

    def __str__(self) -> str:
        if self.terrain is None:
            return "C"
        layer = f"@{self.layer}" if self.layer != 1 else ""
        return f"{self.terrain.letter}{self.crowns}{'g' * self.giants}{layer}"


CASTLE = Square(None)
CASTLE_COLOURS = ("blue", "green", "pink", "yellow")


def sides(position: Position) -> tuple[Position, Position, Position, Position]:
    """The four positions that touch this one side to side."""
    row, col = position
    return (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)


def longest_span(positions: Iterable[Position]) -> int:
    """The longer side of these positions' bounding box."""
    return max(max(axis) - min(axis) + 1 for axis in zip(*positions, strict=True))


@dataclass(frozen=True)
class Kingdom:
    """A rectangular grid with `None` where nothing lies. It need not obey the rules."""

    rows: tuple[tuple[Square | None, ...], ...]

    @classmethod
    def from_squares(cls, squares: Mapping[Position, Square]) -> "Kingdom":
        """The bounding box of these squares, wherever they lie."""
        if not squares:
            return cls(())
        rows, cols = zip(*squares, strict=True)
        return cls(
            tuple(
                tuple(squares.get((row, col)) for col in range(min(cols), max(cols) + 1))
                for row in range(min(rows), max(rows) + 1)
            )
        )

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0]) if self.rows else 0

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

    def trimmed(self) -> "Kingdom":
        return Kingdom.from_squares(dict(self.squares()))

    def turned(self) -> "Kingdom":
        """A quarter turn clockwise."""
        return Kingdom(tuple(zip(*reversed(self.rows), strict=True)))

    def mirrored(self) -> "Kingdom":
        return Kingdom(tuple(line[::-1] for line in self.rows))

    def lines(self) -> list[str]:
        """The notation, one string a row."""
        return [" ".join(str(square or ".") for square in line) for line in self.rows]
