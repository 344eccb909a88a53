"""This project's own symbols for what a square shows. A ruleset names those of each square."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from scorer.present.palette import Rgb
from scorer.rules.kingdom import Square

Symbols = Callable[[Square], Sequence[str]]


class Shape(NamedTuple):
    points: str
    """A polygon within 12 x 12, as SVG writes one."""
    fill: Rgb | None
    """`None` leaves it hollow."""

    @property
    def corners(self) -> list[tuple[float, ...]]:
        return [tuple(map(float, point.split(","))) for point in self.points.split()]


_CROWN = "2,10.5 1,3.5 3.8,6.5 6,2 8.2,6.5 11,3.5 10,10.5"
_FLAME = "4,11.5 1.8,8.8 2.2,5.2 3.9,6.8 4.4,3.4 6.6,.5 7.4,4.6 9.2,3.2 10.3,8.4 8.2,11.5"
_SHAPES = {
    "crown": Shape(_CROWN, (255, 216, 74)),
    "covered crown": Shape(_CROWN, None),
    "fire": Shape(_FLAME, (255, 122, 30)),
    "fire token": Shape(_FLAME, (255, 240, 150)),
    "crater": Shape(".5,11 3.8,3 6,4.6 8.2,3 11.5,11", (225, 85, 60)),
    "hut": Shape(".8,11 5.3,3 4.2,.8 6,2 7.8,.8 6.7,3 11.2,11 7.5,11 6,7 4.5,11", (175, 125, 80)),
    "mammoth": Shape(
        ".6,10.5 .8,5 2.8,2 5.2,2.6 9.6,3.2 11.4,6 11,10.5 9,10.5 8.8,8 6.6,8 6.4,10.5 4.4,10.5 "
        "4,6.6 2.4,6.6 2.2,10.5",
        (140, 90, 55),
    ),
    "fish": Shape(".5,6 3,3.4 6,3 8.8,5.2 11.5,3 11.5,9 8.8,6.8 6,9 3,8.6", (215, 240, 255)),
    "mushroom": Shape(
        "1,6.5 2.2,3 6,1 9.8,3 11,6.5 7.4,6.5 7.8,11 4.2,11 4.6,6.5", (240, 110, 110)
    ),
    "flint": Shape("6,.5 9.4,5.4 8.8,9.6 6,11.5 3.2,9.6 2.6,5.4", (80, 85, 100)),
    "totem": Shape(
        "4,.5 8,.5 8,3 11,2.4 10,5.4 8,5.8 8,11.5 4,11.5 4,5.8 2,5.4 1,2.4 4,3", (90, 190, 180)
    ),
    "caveman": Shape(
        "5,.5 7,.5 7.6,2 7,3.6 10.8,5.6 10.2,7 7.8,6 9,11.5 7,11.5 6,8.4 5,11.5 3,11.5 4.2,6 "
        "1.8,7 1.2,5.6 5,3.6 4.4,2",
        (255, 235, 210),
    ),
}
_ANY_OTHER = Shape("6,2 10,6 6,10 2,6", (255, 255, 255))


def shape_of(name: str) -> Shape:
    return _SHAPES.get(name, _ANY_OTHER)


def every_shape() -> dict[str, Shape]:
    return {id_of(name): shape_of(name) for name in (*_SHAPES, "other")}


def id_of(name: str) -> str:
    """Its id among the report's symbols."""
    return (name if name in _SHAPES else "other").replace(" ", "-")
