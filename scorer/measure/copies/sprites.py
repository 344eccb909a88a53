"""Flat things to lay in a picture. Their lengths are in squares."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import ArrayLike

from scorer.measure.copies.scenes import UNIT_SQUARE, resized, transformed
from scorer.measure.copies.viewpoints import shift, turn, zoom
from scorer.vision.reading import Floats, Pixels

PIXELS_A_SQUARE = 112
_SHADOW_REACH = 0.15
_OVERSAMPLING = 2


@dataclass(frozen=True, eq=False)
class Sprite:
    pixels: Pixels
    """RGBA."""
    origin: Floats
    """Where its own point (0, 0) lies, from the top left of `pixels`."""

    @classmethod
    def centred(cls, pixels: Pixels) -> "Sprite":
        return cls(pixels, np.array(pixels.shape[1::-1]) / PIXELS_A_SQUARE / 2)

    @property
    def corners(self) -> Floats:
        return np.asarray(UNIT_SQUARE * self.pixels.shape[1::-1] / PIXELS_A_SQUARE - self.origin)

    def with_shadow(self, offset: ArrayLike, depth: float = 0.45) -> "Sprite":
        pad = round(_SHADOW_REACH * PIXELS_A_SQUARE)
        pixels = np.pad(self.pixels, ((pad, pad), (pad, pad), (0, 0))).astype(np.float32)
        opacity = pixels[..., 3] / 255
        steps = np.rint(np.asarray(offset) * PIXELS_A_SQUARE).astype(int).tolist()
        shadow = cv2.blur(np.roll(opacity, steps, (1, 0)), (pad // 2, pad // 2)) * depth
        both = opacity + shadow * (1 - opacity)
        pixels[..., :3] *= (opacity / np.maximum(both, 1e-6))[..., None]
        pixels[..., 3] = both * 255
        return replace(self, pixels=pixels.astype(np.uint8), origin=self.origin + _SHADOW_REACH)


def placed(centre: ArrayLike, degrees: float = 0, scale: float = 1) -> Floats:
    """The homography that turns and scales a thing about its origin, and moves that to `centre`."""
    return shift(np.asarray(centre, float)) @ turn(degrees) @ zoom(scale)


def paste(canvas: Pixels, sprite: Sprite, homography: Floats) -> None:
    """Draw on the canvas itself. The homography leads from the sprite's squares to its pixels."""
    corners = transformed(sprite.corners, homography)
    low = np.maximum(corners.min(axis=0), 0).astype(int)
    high = np.minimum(corners.max(axis=0) + 1, canvas.shape[1::-1]).astype(int)
    if (high <= low).any():
        return
    size = np.array(sprite.pixels.shape[1::-1])
    stretch = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1) / np.tile(size, 2)
    # A warp only samples, so what is small or foreshortened is shrunk first and averaged after.
    width, height = np.maximum(size * min(1.3 * stretch.max(), 1), 1).astype(int).tolist()
    fine = _OVERSAMPLING if stretch.min() < 0.7 * stretch.max() else 1
    to_squares = shift(-sprite.origin) @ np.diag([*size / (width, height) / PIXELS_A_SQUARE, 1])
    warp = zoom(fine) @ shift(-low) @ homography @ to_squares
    layer = cv2.warpPerspective(
        resized(sprite.pixels, (width, height)), warp, ((high - low) * fine).tolist()
    )
    layer = resized(np.asarray(layer, np.uint8), tuple((high - low).tolist()))
    share = layer[..., 3].astype(np.float32) / 255
    window = canvas[low[1] : high[1], low[0] : high[0]]
    window[:] = cv2.blendLinear(cv2.cvtColor(layer, cv2.COLOR_RGBA2RGB), window, share, 1 - share)
