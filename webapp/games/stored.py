"""The pieces of a stored game that several kinds share. Squares are kept in notation."""

from secrets import token_hex
from typing import TypedDict

from scorer.notation.grids import parse_square
from scorer.rules.kingdom import Kingdom, Position, Square


class StoredPhoto(TypedDict):
    photo: str
    size: list[int]


class StoredPlace(TypedDict):
    corners: list[list[float]]
    """Clockwise from the top left, as shares of the photo's size."""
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
