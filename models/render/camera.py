"""A pinhole camera over the table. Lengths are in squares, and z is the height."""

import math
from dataclasses import dataclass

import numpy as np

from scorer.vision.frames import UNIT_CORNERS, frames_of, sizes_of
from scorer.vision.reading import Floats


def rotation(angle: float) -> Floats:
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([[cos, -sin], [sin, cos]])


def raised(points: Floats, height: float) -> Floats:
    return np.concatenate([points, np.full((*points.shape[:-1], 1), height)], axis=-1)


@dataclass(frozen=True)
class Camera:
    matrix: Floats
    position: Floats
    size: tuple[int, int]

    @classmethod
    def aimed(
        cls,
        target: Floats,
        *,
        tilt: float,
        heading: float,
        roll: float,
        distance: float,
        square_pixels: float,
        size: tuple[int, int],
    ) -> "Camera":
        """Looking at `target`, `tilt` radians away from straight down."""
        right, toward = raised(rotation(heading).T, 0)
        back = toward * math.sin(tilt) + np.array([0, 0, math.cos(tilt)])
        down = toward * math.cos(tilt) - np.array([0, 0, math.sin(tilt)])
        axes = np.vstack([rotation(roll) @ np.array([right, down]), -back])
        position = raised(target, 0) + distance * back
        focal = square_pixels * distance
        lens = np.array([[focal, 0, size[0] / 2], [0, focal, size[1] / 2], [0, 0, 1]])
        return cls(lens @ np.column_stack([axes, -axes @ position]), position, size)

    def see(self, points: Floats) -> Floats:
        seen = points @ self.matrix[:, :3].T + self.matrix[:, 3]
        return np.asarray(seen[..., :2] / np.maximum(seen[..., 2:], 0.05))

    def framing(self, points: Floats, size: tuple[int, int], margins: Floats) -> "Camera":
        """Zoomed and shifted to hold the points, with margins (2 x 2) as shares of their extent."""
        seen = self.see(points)
        extent = np.ptp(seen, axis=0)
        low, high = seen.min(axis=0) - margins[0] * extent, seen.max(axis=0) + margins[1] * extent
        zoom = float(np.min(size / (high - low)))
        shift = np.array(size) / 2 - zoom * (low + high) / 2
        change = np.array([[zoom, 0, shift[0]], [0, zoom, shift[1]], [0, 0, 1]])
        return Camera(change @ self.matrix, self.position, size)

    def square_pixels(self, places: Floats) -> Floats:
        """How large a square looks at each of these places."""
        return sizes_of(frames_of(self.see(raised(places[..., None, :] + UNIT_CORNERS, 0))))

    def mirrored_in(self, place: Floats) -> Floats:
        """The direction of what the camera sees mirrored at a place of the table."""
        return np.asarray((raised(place, 0) - self.position) * (1, 1, -1))

    def cropped(self, points: Floats, most: int) -> "Camera":
        """With a picture that just holds these points, or its middle `most` pixels each way."""
        seen = self.see(points)
        width, height = (np.ptp(seen, axis=0).clip(64, most) // 8 * 8).astype(int).tolist()
        left, top = (seen.min(axis=0) + seen.max(axis=0) - (width, height)) / 2
        shift = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]])
        return Camera(shift @ self.matrix, self.position, (width, height))
