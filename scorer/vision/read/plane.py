"""The table's plane, which tells how large a square would look anywhere in the photo.

Every square on a table has one size. So one kingdom shows where the others would be too small for
the scales tried so far, and those parts are flattened and searched at the right size.
"""

from dataclasses import dataclass

import numpy as np

from scorer.vision.backends import pictures
from scorer.vision.decode.photo import Photo
from scorer.vision.frames import UNIT_CORNERS, depths_of, frames_of, project, sizes_of
from scorer.vision.read import thresholds
from scorer.vision.read.crops import Cropper
from scorer.vision.read.detect import detect_in
from scorer.vision.read.looks import Look
from scorer.vision.reading import Floats, Pixels

_BAND_PIXELS = 64
_LONGEST_DECODE_PIXELS, _SHORTEST_DECODE_PIXELS = 2900, 800


@dataclass(frozen=True, eq=False)
class TablePlane:
    homography: Floats
    """From squares to the full photo. The origin is a kingdom's middle, and far is up."""

    @classmethod
    def under(cls, squares: Floats, places: np.ndarray) -> "TablePlane | None":
        """Fit it to some squares' corners in the full photo, and their (row, column) places."""
        source = (places - places.mean(axis=0))[:, None, ::-1] + UNIT_CORNERS
        homography = pictures.fit_homography(source.reshape(-1, 2), squares.reshape(-1, 2))
        if homography is None:
            return None
        homography = homography / homography[2, 2]
        slope = homography[2, :2]
        # A table seen from straight above has no far side, so it stays as the photo shows it.
        if np.hypot(*slope) * thresholds.TABLE_REACH_SIDES < 0.1:
            slope = np.linalg.pinv(homography[:2, :2]) @ (0, -1)
        x, y = -slope / np.hypot(*slope)
        homography = homography @ np.array([[y, x, 0], [-x, y, 0], [0, 0, 1]])
        return cls(
            homography
            @ np.array(
                [[1, 0, 0], [0, 1, 0], [0, -thresholds.SLOPE_CAUTION_SHARE * homography[2, 1], 1]]
            )
        )

    def frames(self, points: Floats) -> Floats:
        """How squares at these points of the table would look."""
        return frames_of(project(self.homography, points[..., None, :] + UNIT_CORNERS))

    def points_in_view(self, photo_size: tuple[int, int], reach: int) -> Floats:
        points = np.indices((2 * reach + 1,) * 2, float).reshape(2, -1).T - reach
        points = points[np.hypot(*points.T) <= reach]
        points = points[points @ self.homography[2, :2] + 1 > thresholds.NEAREST_DISTANCE_SHARE]
        seen = project(self.homography, points)
        return np.asarray(points[((seen > 0) & (seen < photo_size)).all(axis=1)])


def _flattened(cropper: Cropper, to_picture: Floats, width: int, height: int) -> Pixels:
    """The table from above. Near bands come from a halved picture, to avoid artefacts."""
    flat = np.empty((height, width, 3), np.uint8)
    for top in range(0, height, _BAND_PIXELS):
        rows = min(_BAND_PIXELS, height - top)
        pixel = frames_of(project(to_picture, UNIT_CORNERS + np.array([width, 2 * top + rows]) / 2))
        halvings = int(np.clip(np.log2(sizes_of(pixel) + 1e-9) + 0.3, 0, 6))
        shrink = 0.5**halvings
        # Our pixel centres are at halves, and the warp's at whole numbers.
        into = np.array([[shrink, 0, -0.5], [0, shrink, -0.5], [0, 0, 1]])
        band = np.array([[1, 0, 0.5], [0, 1, top + 0.5], [0, 0, 1]])
        flat[top : top + rows] = pictures.warp_perspective(
            cropper.level(halvings), into @ to_picture @ band, (width, rows)
        )
    return flat


def look_along(
    plane: TablePlane,
    photo: Photo,
    least_depth: float,
    reach: int = thresholds.TABLE_REACH_SIDES,
) -> Look | None:
    """Flatten and search the part of the table, if any, where squares are under `least_depth`."""
    points = plane.points_in_view(photo.size, reach)
    depths = depths_of(plane.frames(points))
    wanted = (depths < least_depth) & (depths > thresholds.FAINTEST_SQUARE_PIXELS)
    if wanted.sum() < thresholds.SMALLEST_SEARCH_SQUARES:
        return None
    low = np.maximum(
        points[wanted].min(axis=0) - thresholds.SEARCH_MARGIN_SIDES, points.min(axis=0) - 1
    )
    high = np.minimum(
        points[wanted].max(axis=0) + thresholds.SEARCH_MARGIN_SIDES, points.max(axis=0) + 1
    )
    width, height = (
        (16 * np.ceil((high - low) * thresholds.FLAT_SQUARE_PIXELS / 16)).astype(int).tolist()
    )
    long_side = max(photo.size) * thresholds.FLAT_SQUARE_PIXELS / depths[wanted].min()
    cropper = Cropper(
        photo.pixels(int(np.clip(long_side, _SHORTEST_DECODE_PIXELS, _LONGEST_DECODE_PIXELS)))
    )
    reduction = max(photo.size) / max(cropper.level(0).shape)
    to_table = np.array(
        [
            [1 / thresholds.FLAT_SQUARE_PIXELS, 0, low[0]],
            [0, 1 / thresholds.FLAT_SQUARE_PIXELS, low[1]],
            [0, 0, 1],
        ]
    )
    to_picture = np.diag([1 / reduction, 1 / reduction, 1]) @ plane.homography @ to_table
    detections = detect_in(_flattened(cropper, to_picture, width, height))
    aim = -low * thresholds.FLAT_SQUARE_PIXELS if reach < thresholds.TABLE_REACH_SIDES else None
    return Look(cropper, detections, reduction, to_picture, aim)
