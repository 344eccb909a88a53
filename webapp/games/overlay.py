"""Where to draw on a stored photo: territory outlines, their sums, and a square's close-up."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from scorer.rules.kingdom import Position, sides
from scorer.rules.territories import Territory
from scorer.vision.frames import project
from scorer.vision.pictures import fit_homography
from scorer.vision.reading import Floats
from webapp.games.stored import StoredPhoto, StoredPlace, parse_place

_UNIT_CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], dtype=float)
_MARGIN = 0.35
"""Of table around the kingdom, in squares."""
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
    """Maps places to the photo's pixels, also those that the player added around the reading."""

    def __init__(self, picture: StoredPhoto, places: Mapping[str, StoredPlace]) -> None:
        self.picture = picture
        self._measured = {
            parse_place(key): np.array(place["corners"]) * self.picture["size"]
            for key, place in places.items()
        }
        grid = np.concatenate([_UNIT_CORNERS + place[::-1] for place in self._measured])
        fitted = fit_homography(grid, np.concatenate(list(self._measured.values())))
        self._homography = np.eye(3) if fitted is None else fitted

    def _project(self, points: Floats) -> Floats:
        """From (column, row) to (x, y)."""
        return project(self._homography, points)

    def _corners(self, place: Position, margin: float = 0) -> Floats:
        return self._project(_UNIT_CORNERS * (1 + 2 * margin) - margin + place[::-1])

    def view_box(self, places: Iterable[Position]) -> str:
        """The part of the photo that shows these places."""
        size = np.array(self.picture["size"], dtype=float)
        points = [self._corners(place, _MARGIN) for place in places] or [_UNIT_CORNERS * size]
        low = np.concatenate(points).min(axis=0).clip(0, size - 1)
        high = np.concatenate(points).max(axis=0).clip(low + 1, size)
        return _numbers(np.array([low, high - low]))

    def points(self, places: Iterable[Position]) -> Floats:
        """The corners of all these places."""
        return np.concatenate([self._corners(place) for place in places])

    def area(self, places: Iterable[Position]) -> str:
        return "".join(f"M{_numbers(self._corners(place))}Z" for place in places)

    def outline(self, places: Sequence[Position]) -> str:
        return "".join(
            f"M{_numbers(self._corners(place)[[edge, (edge + 1) % 4]])}"
            for place in places
            for edge, neighbour in enumerate(sides(place))
            if neighbour not in places
        )

    def label(self, territory: Territory, places: Sequence[Position]) -> OverlayLabel:
        """Near the territory's middle, across two squares where it has two side by side."""
        spots = [(col + 1.0, row + 0.5) for row, col in places if (row, col + 1) in places]
        room = 1.55 if spots else 0.94
        spots = spots or [(col + 0.5, row + 0.5) for row, col in places]
        middle = np.mean([(col + 0.5, row + 0.5) for row, col in places], axis=0)
        spot = np.array(min(spots, key=lambda spot: float(np.hypot(*(spot - middle)))))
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
        corners = self._measured.get(place, self._corners(place))
        matrix, *_ = np.linalg.lstsq(np.c_[corners, np.ones(4)], _UNIT_CORNERS, rcond=None)
        return f"matrix({' '.join(f'{value:.6g}' for value in matrix.flat)})"


def _numbers(points: Floats) -> str:
    return " ".join(f"{value:.0f}" for value in points.flat)
