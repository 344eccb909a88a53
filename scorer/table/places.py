"""Photos, places and squares as every kind of game stores them. Squares are in notation."""

from secrets import token_hex
from typing import Annotated

from msgspec import Meta, Struct

from scorer.notation.grids import parse_square
from scorer.rules.kingdom import Kingdom, Position, Square

Point = tuple[float, float]
"""Across and down, as shares of a photo's size."""
_Pixels = Annotated[int, Meta(ge=1, le=10**6)]


class Picture(Struct, frozen=True):
    photo: str
    size: tuple[_Pixels, _Pixels]


class PlaceInPhoto(Struct, frozen=True):
    corners: tuple[Point, Point, Point, Point]
    """Clockwise from the top left."""
    chances: dict[str, float]
    """Likeliest first."""


def short_id() -> str:
    return token_hex(4)


def place_key(position: Position) -> str:
    return f"{position[0]},{position[1]}"


def parse_place(key: str) -> Position:
    row, col = key.split(",")
    return int(row), int(col)


def notation(square: Square | None) -> str:
    return str(square or ".")


def grid_of(lines: list[str]) -> Kingdom:
    """The kingdom whose `lines()` these are. Unlike a typed file, it may be empty."""
    return Kingdom(tuple(tuple(map(parse_square, line.split())) for line in lines))
