"""Shows a photo turned, tilted or from further away, and extends its table to fill the frame."""

import cv2
import numpy as np
from numpy.random import Generator

from scorer.measure.copies.scenes import Scene, bare_table, hull_mask, resized, transformed
from scorer.vision.reading import Floats, Pixels

# The focal length of a phone's main camera, against the photo's long side.
_FOCAL_LENGTH = 0.8


def shift(offset: Floats) -> Floats:
    return np.array([[1, 0, offset[0]], [0, 1, offset[1]], [0, 0, 1]], float)


def zoom(factor: float) -> Floats:
    return np.diag([factor, factor, 1.0])


def turn(degrees: float) -> Floats:
    return np.vstack([cv2.getRotationMatrix2D((0, 0), -degrees, 1), (0, 0, 1)])


def turned(scene: Scene, rng: Generator) -> Pixels:
    return _framed(scene, turn(rng.uniform(0, 360)), scene.size, rng)


def tilted(scene: Scene, rng: Generator, degrees: float | None = None) -> Pixels:
    """The camera swung about the kingdom's centre, towards any side."""
    angle = np.radians(rng.uniform(15, 35) if degrees is None else degrees)
    extent = np.ptp(scene.outline, axis=0).max()
    distance = max(_FOCAL_LENGTH * max(scene.size), 1.3 * extent)
    swing = np.array([[1, 0, 0], [0, np.cos(angle), 0], [0, -np.sin(angle) / distance, 1]])
    return _framed(scene, swing @ turn(rng.uniform(0, 360)), scene.size, rng)


def far_away(scene: Scene, rng: Generator, square: float | None = None) -> Pixels:
    factor = min((square or rng.uniform(35, 55)) / scene.square, 1)
    width = int(rng.integers(1600, 2017))
    view = zoom(factor) @ turn(rng.uniform(0, 360))
    return _framed(scene, view, (width, width * 3 // 4), rng)


def table_under(scene: Scene, homography: Floats, size: tuple[int, int]) -> Pixels:
    table = cv2.warpPerspective(bare_table(scene), homography, size, borderMode=cv2.BORDER_WRAP)
    return np.asarray(table, np.uint8)


def lay_over(canvas: Pixels, scene: Scene, homography: Floats, *, whole: bool = True) -> Pixels:
    """Blend in the whole photo, or only the kingdom and a rim of its table."""
    square = np.array([(0, 0), (1, 0), (0, 1)]) + scene.centre
    origin, *others = transformed(square, homography)
    factor = min(float(np.linalg.norm(others - origin, axis=1).max()), 1)
    # Shrinking first avoids the aliasing of a warp.
    size = max(round(scene.size[0] * factor), 1), max(round(scene.size[1] * factor), 1)
    outline, side = scene.outline * factor, scene.square * factor
    rim = max(round(side * 0.2), 1)
    shown = np.full(size[::-1], 255, np.uint8) if whole else hull_mask(outline, size, 2 * rim)
    shown[:rim] = shown[-rim:] = shown[:, :rim] = shown[:, -rim:] = 0
    opacity = np.maximum(cv2.blur(shown, (2 * rim, 2 * rim)), hull_mask(outline, size, rim))
    layer = np.dstack([resized(scene.pixels, size), opacity])
    warped = cv2.warpPerspective(layer, homography @ zoom(1 / factor), canvas.shape[1::-1])
    weight = warped[..., 3].astype(np.float32) / 255
    colours = cv2.cvtColor(warped, cv2.COLOR_RGBA2RGB)
    return np.asarray(cv2.blendLinear(colours, canvas, weight, 1 - weight), np.uint8)


def _framed(scene: Scene, view: Floats, size: tuple[int, int], rng: Generator) -> Pixels:
    """Draw the photo through `view`, at a random place where the whole kingdom fits."""
    homography = view @ shift(-scene.centre)
    points = transformed(scene.outline, homography)
    frame = np.array(size, float)
    margin = 0.04 * frame.min()
    factor = min(float(((frame - 2 * margin) / np.ptp(points, axis=0)).min()), 1)
    least, most = margin - points.min(axis=0) * factor, frame - margin - points.max(axis=0) * factor
    homography = shift(least + rng.random(2) * (most - least)) @ zoom(factor) @ homography
    return lay_over(table_under(scene, homography, size), scene, homography)
