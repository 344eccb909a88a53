"""A labelled photo, prepared to be seen from elsewhere: its outline, its scale and its table."""

from dataclasses import dataclass

import cv2
import numpy as np

from scorer.api import score_photo
from scorer.common.errors import ScorerError
from scorer.measure.judge import judge
from scorer.measure.truth import TrueKingdom, Truth
from scorer.vision.decode.photo import open_photo
from scorer.vision.reading import Floats, Pixels

LONG_SIDE = 2016
UNIT_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)
_PLAIN_TABLE = (150, 120, 90)


@dataclass(frozen=True, eq=False)
class Scene:
    pixels: Pixels
    outline: Floats
    """Points whose convex hull holds every kingdom."""
    square: float
    """A square's side in pixels."""
    scale: float = 1.0
    """The size of `pixels` against the full photo's."""

    @property
    def size(self) -> tuple[int, int]:
        return self.pixels.shape[1], self.pixels.shape[0]

    @property
    def centre(self) -> Floats:
        return (self.outline.min(axis=0) + self.outline.max(axis=0)) / 2


def load_scene(truth: Truth) -> Scene:
    """Load a photo, and outline its kingdoms by the truth's corners or by an exact reading.

    With neither, the outline is the whole frame, so that no copy can lose a square.
    """
    photo = open_photo(truth.path)
    scale = min(LONG_SIDE / max(photo.size), 1)
    size = round(photo.size[0] * scale), round(photo.size[1] * scale)
    pixels = resized(photo.pixels(LONG_SIDE), size)
    if truth.kingdoms and all(kingdom.corners for kingdom in truth.kingdoms):
        quads, is_whole = np.concatenate([_true_quads(k) for k in truth.kingdoms]) * scale, True
    else:
        quads, is_whole = _read_quads(truth, size)
    sides = np.linalg.norm(quads - np.roll(quads, 1, axis=1), axis=-1)
    square = float(np.median(sides)) if len(quads) else max(size) / 12
    outline = quads.reshape(-1, 2) if is_whole else UNIT_SQUARE * size
    return Scene(pixels, outline, square, scale)


def resized(pixels: Pixels, size: tuple[int, int]) -> Pixels:
    return np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), np.uint8)


def transformed(points: Floats, homography: Floats) -> Floats:
    flat = np.asarray(points, float).reshape(-1, 1, 2)
    return np.asarray(cv2.perspectiveTransform(flat, homography), float).reshape(points.shape)


def grid_to_photo(kingdom: TrueKingdom) -> Floats:
    """The homography from (column, row) to the full photo's pixels."""
    assert kingdom.kingdom is not None
    box = UNIT_SQUARE * (kingdom.kingdom.width, kingdom.kingdom.height)
    corners = np.array(kingdom.corners, np.float32)
    return np.asarray(cv2.getPerspectiveTransform(box.astype(np.float32), corners), float)


def hull_mask(points: Floats, size: tuple[int, int], margin: float) -> Pixels:
    mask = np.zeros(size[::-1], np.uint8)
    hull = cv2.convexHull(points.round().astype(np.int32))
    cv2.fillConvexPoly(mask, hull, (255,))
    cv2.polylines(mask, [hull], True, (255,), max(round(2 * margin), 1))
    return mask


def bare_table(scene: Scene) -> Pixels:
    """A seamless tile of the table, from the plainest typical patch outside the kingdom."""
    side = int(np.clip(scene.square * 0.8, 16, 160))
    taken = hull_mask(scene.outline, scene.size, scene.square * 0.15)
    patches = [
        scene.pixels[top : top + side, left : left + side]
        for top in range(0, scene.size[1] - side, side)
        for left in range(0, scene.size[0] - side, side)
        if not taken[top : top + side, left : left + side].any()
    ]
    if not patches:
        return np.full((16, 16, 3), _PLAIN_TABLE, np.uint8)
    means, spreads = np.array([cv2.meanStdDev(patch) for patch in patches])[..., 0].swapaxes(0, 1)
    oddness = np.abs(means - np.median(means, axis=0)).sum(axis=1) + spreads.sum(axis=1)
    return np.pad(patches[oddness.argmin()], ((0, side), (0, side), (0, 0)), "symmetric")


def _true_quads(truth: TrueKingdom) -> Floats:
    assert truth.kingdom is not None
    places = np.array([(col, row) for (row, col), _ in truth.kingdom.squares()])
    return transformed(places[:, None] + UNIT_SQUARE, grid_to_photo(truth))


def _read_quads(truth: Truth, size: tuple[int, int]) -> tuple[Floats, bool]:
    """The corners of the squares that the scorer finds, and whether those are all of them."""
    try:
        scored = score_photo(truth.path)
    except ScorerError:
        return np.empty((0, 4, 2)), False
    quads = [
        result.corners[place]
        for result in scored.kingdoms
        for place, _ in result.kingdom.squares()
        if result.corners is not None
    ]
    return np.array(quads) * size, bool(truth.kingdoms) and judge(truth.kingdoms, scored).exact
