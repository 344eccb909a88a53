"""Triangles for the things on a table. Lengths are in squares of 4 cm, and z is the height."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from models.render.camera import raised, rotation
from scorer.vision.frames import UNIT_CORNERS
from scorer.vision.reading import Floats

_UPRIGHT = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]])
"""Stands a flat thing on its lower edge, with its top facing positive y."""


@dataclass(frozen=True)
class Mesh:
    triangles: Floats
    """Any number x 3 corners x (x, y, z)."""
    shares: Floats
    """Where each corner lies in its picture, from 0 to 1."""

    def __add__(self, other: "Mesh") -> "Mesh":
        return Mesh(
            np.vstack([self.triangles, other.triangles]), np.vstack([self.shares, other.shares])
        )

    def moved(self, by: Floats | tuple[float, float, float], angle: float = 0) -> "Mesh":
        """Turned about the upright axis, and then shifted."""
        turned = self.triangles.copy()
        turned[..., :2] = turned[..., :2] @ rotation(angle).T
        return Mesh(turned + by, self.shares)

    def mapped(self, matrix: Floats) -> "Mesh":
        return Mesh(self.triangles @ matrix.T, self.shares)

    def upright(self) -> "Mesh":
        return self.mapped(_UPRIGHT)


def circle(sides: int = 16) -> Floats:
    """An outline of width 1."""
    around = (np.arange(sides) + 0.5) * 2 * np.pi / sides
    return np.column_stack([np.cos(around), np.sin(around)]) / 2


def rectangle(size: tuple[float, float], radius: float = 0) -> Floats:
    """An outline, with corners that may be rounded."""
    if not radius:
        return np.asarray(UNIT_CORNERS * size)
    return np.asarray(circle(8) * 2 * radius + np.sign(circle(8)) * (np.array(size) / 2 - radius))


def _band(lower: Floats, upper: Floats) -> Floats:
    """The triangles between two rings of points."""
    next_lower, next_upper = np.roll(lower, -1, axis=0), np.roll(upper, -1, axis=0)
    return np.vstack(
        [np.stack([lower, next_lower, upper], 1), np.stack([next_lower, next_upper, upper], 1)]
    )


def _fan(ring: Floats) -> Floats:
    middle = np.broadcast_to(ring.mean(axis=0), ring.shape)
    return np.stack([middle, ring, np.roll(ring, -1, axis=0)], 1)


def _seen_from_above(triangles: Floats, frame: Floats) -> Mesh:
    return Mesh(triangles, (triangles[..., :2] - frame.min(axis=0)) / np.ptp(frame, axis=0))


def slab(
    outline: Floats, thickness: float, *, bevel: float = 0, frame: Floats | None = None
) -> tuple[Mesh, Mesh]:
    """A flat thing's printed faces, and its edge. The picture fills `frame`, or the outline."""
    frame = outline if frame is None else frame
    bottom, shoulder = raised(outline, 0), raised(outline, thickness - bevel / 2)
    top = raised(outline - np.sign(outline) * bevel, thickness)
    faces = [_fan(top), _fan(bottom), *([_band(shoulder, top)] if bevel else [])]
    edge = _band(bottom, shoulder)
    return _seen_from_above(np.vstack(faces), frame), _seen_from_above(edge, frame)


def turned(profile: list[tuple[float, float]], sides: int = 14) -> Mesh:
    """A thing made on a lathe, from its (width, height) pairs. Its picture is wrapped round it."""
    rings = [raised(circle(sides) * width, height) for width, height in profile]
    triangles = np.vstack([_band(*pair) for pair in pairwise(rings)])
    widths, heights = np.array(profile).T
    across = (triangles[..., 0] + triangles[..., 1]) / widths.max() / 1.5 + 0.5
    down = (heights.max() - triangles[..., 2]) / np.ptp(heights)
    return Mesh(triangles, np.stack([across, down], -1))


def limb(start: Floats, end: Floats, width: float, depth: float) -> Mesh:
    """A finger, a palm or an arm between two points, with rounded ends."""
    length = float(np.linalg.norm(end - start))
    rounding = [(np.sin(angle), np.cos(angle) / 2) for angle in np.linspace(0.05, np.pi / 2, 5)]
    profile = [(wide, -back * width) for wide, back in rounding]
    profile += [(wide, length + back * width) for wide, back in reversed(rounding)]
    along = (end - start) / length
    across = np.cross(along, (0, 0, 1))
    across /= np.linalg.norm(across)
    axes = np.column_stack([across * width, np.cross(along, across) * depth, along])
    return turned(profile).mapped(axes).moved(start)
