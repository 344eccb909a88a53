"""Where to draw on a stored photo: territory outlines, their sums, and a square's close-up."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from scorer.rules.kingdom import Position, sides
from scorer.rules.territories import Territory
from scorer.table.places import Picture, PlaceInPhoto, parse_place
from scorer.vision.backends.pictures import fit_homography
from scorer.vision.frames import project
from scorer.vision.reading import Floats

_UNIT_CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], dtype=float)
_MARGIN = 0.35
"""How much of the table to show around a kingdom, in squares."""
_GLYPH_WIDTH = 0.47
"""The mean width of a label's characters, in ems."""


@dataclass(frozen=True)
class OverlayLabel:
    text: str
    x: float
    y: float
    font_size: float
    width: float


class Overlay:
    """Finds a kingdom's places in its photo, even those in rows that a player added."""

    def __init__(self, picture: Picture, places: Mapping[str, PlaceInPhoto]) -> None:
        self.picture = picture
        positions = list(map(parse_place, places))
        corners = np.array([place.corners for place in places.values()]) * picture.size
        self._measured = dict(zip(positions, corners, strict=True))
        grid = _UNIT_CORNERS + np.array(positions)[:, None, ::-1]
        fitted = fit_homography(grid.reshape(-1, 2), corners.reshape(-1, 2))
        self._homography = np.eye(3) if fitted is None else fitted

    def _project(self, points: Floats) -> Floats:
        """Turn (column, row) points of the grid into (x, y) pixels of the photo."""
        return project(self._homography, points)

    def _corners(self, places: Iterable[Position], margin: float = 0) -> Floats:
        """The corners of each place in pixels, clockwise from the top left: (places, 4, 2)."""
        origins = np.array(list(places), float).reshape(-1, 1, 2)[..., ::-1]
        return self._project(_UNIT_CORNERS * (1 + 2 * margin) - margin + origins)

    def view_box(self, places: Iterable[Position]) -> str:
        """The part of the photo that shows these places."""
        size = np.array(self.picture.size, dtype=float)
        points = self._corners(places, _MARGIN).reshape(-1, 2)
        points = points if len(points) else _UNIT_CORNERS * size
        low = points.min(axis=0).clip(0, size - 1)
        high = points.max(axis=0).clip(low + 1, size)
        return _numbers([*low, *(high - low)])

    def points(self, places: Iterable[Position]) -> Floats:
        """The corners of all these places."""
        return self._corners(places).reshape(-1, 2)

    def area(self, places: Iterable[Position]) -> str:
        return "".join(
            f"M{_numbers(one)}Z" for one in self._corners(places).reshape(-1, 8).tolist()
        )

    def outline(self, places: Sequence[Position]) -> str:
        return "".join(
            f"M{_numbers(corners[edge] + corners[(edge + 1) % 4])}"
            for place, corners in zip(places, self._corners(places).tolist(), strict=True)
            for edge, neighbour in enumerate(sides(place))
            if neighbour not in places
        )

    def label(self, territory: Territory, places: Sequence[Position]) -> OverlayLabel:
        """Place a territory's sum near its middle, across two squares side by side if it can."""
        spots = [(col + 1.0, row + 0.5) for row, col in places if (row, col + 1) in places]
        room = 1.55 if spots else 0.94
        spots = spots or [(col + 0.5, row + 0.5) for row, col in places]
        middle = [fmean(place[axis] for place in places) + 0.5 for axis in (1, 0)]
        spot = np.array(min(spots, key=lambda spot: math.dist(spot, middle)))
        centre, left, right = self._project(spot + np.array([(0, 0), (-0.5, 0), (0.5, 0)]))
        side = float(np.hypot(*(right - left)))
        text = f"{territory.size} × {territory.crowns} = {territory.points}"
        ems = len(text) * _GLYPH_WIDTH + 0.6
        font_size = side * min(room / ems, 0.3 if territory.points else 0.19)
        return OverlayLabel(
            text, *(round(float(v), 1) for v in (*centre, font_size, ems * font_size))
        )

    def close_up(self, place: Position) -> str:
        """The SVG transform that lays this place of the photo upright on the unit square."""
        corners = self._measured.get(place, self._corners([place])[0])
        matrix, *_ = np.linalg.lstsq(np.c_[corners, np.ones(4)], _UNIT_CORNERS, rcond=None)
        return f"matrix({' '.join(f'{value:.6g}' for value in matrix.flat)})"


def _numbers(values: Iterable[float]) -> str:
    return " ".join(f"{value:.0f}" for value in values)
