"""The table's plane, which tells how large a square would look anywhere in the photo.

Every square on a table has one size. So one group shows where others would be too small for the
looks taken so far, and those parts are flattened and searched at the right size.
"""

import numpy as np

from scorer.vision.decode.photo import Photo
from scorer.vision.frames import UNIT_CORNERS, depths_of, frames_of, project
from scorer.vision.read import thresholds
from scorer.vision.read.crops import flattened
from scorer.vision.read.detect import STRIDE, Detections, detect_in, in_whole_cells
from scorer.vision.read.lattice import Lattice
from scorer.vision.read.overview import BORDER_PLACES
from scorer.vision.reading import Floats


def plane_under(lattice: Lattice) -> Floats:
    """A homography from squares to the photo. The origin is the lattice's middle, and far is up."""
    row, col = np.mean(list(lattice.members), axis=0)
    plane = lattice.homography @ np.array([[1, 0, col], [0, 1, row], [0, 0, 1]])
    plane = plane / plane[2, 2]
    # The photo's rows are then the table's, so that the flattened picture wastes little.
    x, y = np.linalg.pinv(plane[:2, :2] - np.outer(plane[:2, 2], plane[2, :2])) @ (1, 0)
    return np.asarray(
        plane @ (np.array([[x, -y, 0], [y, x, 0], [0, 0, np.hypot(x, y)]]) / np.hypot(x, y))
    )


def look_along(
    photo: Photo, plane: Floats, reach: int, least_depth: float = np.inf
) -> Detections | None:
    """Search the table within `reach` squares, where they are under `least_depth` in the photo."""
    points = np.indices((2 * reach + 1,) * 2, float).reshape(2, -1).T - reach
    points = points[(np.hypot(*points.T) <= reach) & (points @ plane[2, :2] + 1 > 0)]
    frames = frames_of(project(plane, points[:, None] + UNIT_CORNERS))
    in_view = ((frames[:, :, 2] > 0) & (frames[:, :, 2] < photo.size)).all(axis=1)
    points, depths = points[in_view], depths_of(frames[in_view])
    wanted = points[(depths < least_depth) & (depths > thresholds.FAINTEST_SQUARE_PIXELS)]
    if len(wanted) < BORDER_PLACES**2:
        return None
    low = np.maximum(wanted.min(axis=0) - BORDER_PLACES, points.min(axis=0) - 1)
    high = np.minimum(wanted.max(axis=0) + BORDER_PLACES, points.max(axis=0) + 1)
    step = 1 / thresholds.FLAT_SQUARE_PIXELS
    to_photo = plane @ np.array([[step, 0, low[0]], [0, step, low[1]], [0, 0, 1]])
    return detect_in(
        flattened(photo, to_photo, in_whole_cells((high - low) / step), STRIDE**2), to_photo
    )
