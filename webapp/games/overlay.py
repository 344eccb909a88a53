"""Where to draw on a stored photo: outlines, and each square laid flat."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from scorer.rules.kingdom import Position, sides
from scorer.table.places import Picture, PlaceInPhoto, parse_place
from scorer.vision.backends.pictures import fit_homography
from scorer.vision.frames import project
from scorer.vision.reading import Floats

_UNIT_CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], dtype=float)
_MARGIN = 0.35
"""How much of the table to show around a kingdom, in squares."""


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

    def close_up(self, place: Position) -> str:
        """The SVG transform that lays this place of the photo upright on the unit square."""
        return _upright(self._measured.get(place, self._corners([place])[0])[None])[0]

    def flattened(self, places: Sequence[Position]) -> list[str]:
        """Such a transform for each place, so that side by side they make one flat picture.

        SVG has no perspective, but within one square there is too little of it to see.
        """
        return _upright(self._corners(places))


def _upright(corners: Floats) -> list[str]:
    points = np.concatenate([corners, np.ones((len(corners), 4, 1))], axis=2)
    matrices = (np.linalg.pinv(points) @ _UNIT_CORNERS).reshape(-1, 6).tolist()
    return [f"matrix({' '.join(f'{value:.6g}' for value in one)})" for one in matrices]


def _numbers(values: Iterable[float]) -> str:
    return " ".join(f"{value:.0f}" for value in values)
