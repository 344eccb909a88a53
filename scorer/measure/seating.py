"""A table's real proportions: where kingdoms lie, and where a seated player holds the phone.

Lengths are in squares of 4 cm. The first player sits towards positive y, and z is the height.

Seated copies and traced tables share them: kingdoms lie 29 to 80 cm apart, and a 26 mm lens is held
35 to 70 cm up.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, count

import numpy as np
from numpy.random import Generator

from scorer.vision.reading import Floats

_CENTIMETRE = 1 / 4
FARTHEST_APART = 80 * _CENTIMETRE
"""Between two kingdoms' centres."""
HEIGHTS = 35 * _CENTIMETRE, 70 * _CENTIMETRE
LONG_SIDE = 3000
_FOCAL_LENGTH = 2250
"""In pixels: the 26 mm equivalent of a phone's main lens."""
_LEANING_BACK = 30 * _CENTIMETRE
"""How far behind the nearest tile the phone may be."""
_BORDER = 0.025
"""What the frame leaves around the kingdoms, as a share of its sides."""
_TRIES_BEFORE_STEPPING_BACK = 60
_SIDES = np.array([(0, 1), (0, -1), (1, 0), (-1, 0)])


@dataclass(frozen=True, eq=False)
class PhoneView:
    matrix: Floats
    """3 x 4, from (x, y, z) to pixels."""
    position: Floats
    size: tuple[int, int]

    @property
    def homography(self) -> Floats:
        """From the table to pixels."""
        return self.matrix[:, [0, 1, 3]]


def seat_kingdoms(rng: Generator, spans: Sequence[float]) -> Floats:
    """The centres of up to four kingdoms of these sizes, each at its own side of the table."""
    while True:
        sides = _SIDES[[0, *(1 + rng.permutation(3))][: len(spans)]]
        if len(spans) == 2 and rng.random() < 0.7:
            sides = _SIDES[:2]
        reach = rng.uniform(0.35, 1, 2) * FARTHEST_APART / 2
        centres = sides * reach + rng.normal(0, 0.8, (len(spans), 2))
        if all(
            0.68 * (spans[one] + spans[other]) + 0.5
            < np.linalg.norm(centres[one] - centres[other])
            <= FARTHEST_APART
            for one, other in combinations(range(len(spans)), 2)
        ):
            return np.asarray(centres)


def view_from_seat(rng: Generator, points: Floats, *, opposite: bool = False) -> PhoneView:
    """From the first player's seat or the one across, with all these points in the frame."""
    side = -1 if opposite else 1
    middle, edge = points[:, 0].mean(), (side * points[:, 1]).max()
    for tries in count():
        back = rng.uniform(0, _LEANING_BACK) + tries // _TRIES_BEFORE_STEPPING_BACK
        position = np.array(
            [middle + rng.normal(0, 2), side * (edge + back), rng.uniform(*HEIGHTS)]
        )
        rays = np.column_stack([points, np.zeros(len(points))]) - position
        size = (LONG_SIDE, LONG_SIDE * 3 // 4)[:: int(rng.choice([1, -1]))]
        axes = _aimed(rays, rng.normal(0, 0.025, 3))
        lens = np.array(
            [[_FOCAL_LENGTH, 0, size[0] / 2], [0, _FOCAL_LENGTH, size[1] / 2], [0, 0, 1]]
        )
        seen = rays @ (lens @ axes).T
        if (np.abs(seen[:, :2] / seen[:, 2:] / size - 0.5) < 0.5 - _BORDER).all():
            break
    return PhoneView(lens @ np.column_stack([axes, -axes @ position]), position, (size[0], size[1]))


def _aimed(rays: Floats, error: Floats) -> Floats:
    """A level camera's right, down and forward, towards the middle of the rays but for an error."""
    units = rays / np.linalg.norm(rays, axis=1, keepdims=True)
    steepness, across = units[:, 2], units[:, 0]
    forward = units[[steepness.argmin(), steepness.argmax()]].sum(axis=0)
    forward[0] = across.min() + across.max()
    forward = forward / np.linalg.norm(forward) + error
    forward /= np.linalg.norm(forward)
    # The table's y runs down a photo taken from above, so its z points at the camera.
    right = np.cross((error[0], 0, 1), forward)
    right /= np.linalg.norm(right)
    return np.array([right, np.cross(right, forward), forward])
