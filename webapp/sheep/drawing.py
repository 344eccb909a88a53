"""The shapes of a card, on a square of 60 units: a middle, and a wedge for each side."""

from dataclasses import dataclass

from scorer.rules.kingdom import Position, sides
from scorer.sheep.rules import SIDES, VILLAGE, Card, Field, Region, region_at

SIZE = 60

# Clockwise from the top left, so that each side starts at the corner with its index.
_OUTER = ((0, 0), (60, 0), (60, 60), (0, 60))
_INNER = ((23, 23), (37, 23), (37, 37), (23, 37))
_SPOTS = {"N": (30, 11), "E": (49, 30), "S": (30, 49), "W": (11, 30)}


@dataclass(frozen=True)
class RegionShape:
    region: Region
    path: str
    spot: tuple[int, int]
    """Where its sheep, wolf or hunter stand."""


def _path(*points: tuple[int, int]) -> str:
    return "M" + " ".join(f"{x} {y}" for x, y in points)


def _middle(card: Card) -> Region:
    """A region that joins opposite sides must pass through it."""

    def claim(region: Region) -> tuple[bool, int]:
        return region.sides in ("NS", "EW") and region.kind != VILLAGE, len(region.sides)

    return max(card, key=claim)


def shapes(card: Card) -> list[RegionShape]:
    drawn = []
    for region in card:
        wedges = [
            _path(_OUTER[index], _OUTER[index - 3], _INNER[index - 3], _INNER[index]) + "Z"
            for index in map(SIDES.index, region.sides)
        ]
        middle = _path(*_INNER) + "Z" if region == _middle(card) else ""
        spot = (30, 30) if len(region.sides) > 2 else _SPOTS[region.sides[0]]
        drawn.append(RegionShape(region, "".join(wedges) + middle, spot))
    return drawn


def fences(card: Card) -> str:
    """The lines between a card's regions."""
    lines = []
    for index, side in enumerate(SIDES):
        region = region_at(card, side)
        if region != region_at(card, SIDES[index - 1]):
            lines.append(_path(_OUTER[index], _INNER[index]))
        if region != _middle(card):
            lines.append(_path(_INNER[index], _INNER[index - 3]))
    return "".join(lines)


def free_places(field: Field) -> list[Position]:
    """Where a card could be laid next."""
    return sorted({side for place in field for side in sides(place)} - field.keys()) or [(0, 0)]


def frame(places: list[Position]) -> tuple[int, int, int, int]:
    """The left, top, width and height of these places, in the drawing's units."""
    rows, cols = zip(*places, strict=True)
    height, width = max(rows) - min(rows) + 1, max(cols) - min(cols) + 1
    return min(cols) * SIZE, min(rows) * SIZE, width * SIZE, height * SIZE
