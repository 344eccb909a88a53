"""Flattened squares with a margin, cut alike for training and for reading."""

import cv2
import numpy as np

from scorer.vision.frames import sizes_of
from scorer.vision.reading import Floats, Pixels

CROP_SIDE = 48
SQUARE_SIDE = 32
_LARGEST_WITHOUT_ALIASING = 1.7 * SQUARE_SIDE


class Cropper:
    """Cuts squares from one picture, out of a halved copy where they are large."""

    def __init__(self, pixels: Pixels) -> None:
        self._levels = [pixels]

    def level(self, halvings: int) -> Pixels:
        while len(self._levels) <= halvings:
            last = self._levels[-1]
            even = last[: max(1, last.shape[0] & ~1), : max(1, last.shape[1] & ~1)]
            size = max(1, even.shape[1] // 2), max(1, even.shape[0] // 2)
            self._levels.append(np.asarray(cv2.resize(even, size, interpolation=cv2.INTER_AREA)))
        return self._levels[halvings]

    def crops(self, frames: Floats) -> Pixels:
        """One crop a frame. What lies outside the picture is black."""
        crops = np.empty((len(frames), CROP_SIDE, CROP_SIDE, 3), np.uint8)
        excess = np.maximum(sizes_of(frames) / _LARGEST_WITHOUT_ALIASING, 1)
        halvings = np.ceil(np.log2(excess)).astype(int).clip(0, 8)
        warps = frames / 2.0 ** halvings[:, None, None]
        warps[:, :, :2] /= SQUARE_SIDE
        warps[:, :, 2] -= warps[:, :, :2].sum(axis=2) * (CROP_SIDE - 1) / 2 + 0.5
        for crop, warp, level in zip(crops, warps, halvings, strict=True):
            flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
            cv2.warpAffine(self.level(level), warp, (CROP_SIDE, CROP_SIDE), crop, flags)
        return crops
