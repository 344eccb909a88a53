"""Cuts flattened squares with a margin out of a picture, for training and for reading alike."""

import numpy as np

from scorer.vision.backends import pictures
from scorer.vision.frames import sizes_of
from scorer.vision.reading import Floats, Pixels

CROP_SIDE = 48
SQUARE_SIDE = 32
CASTLE_CROP_SIDE = 2 * SQUARE_SIDE
_CASTLE_TILE, _CASTLE_LEAN = 0.55, 0.6
_LARGEST_WITHOUT_ALIASING = 1.7 * SQUARE_SIDE


class Cropper:
    """Cuts squares from one picture, out of a halved copy where they are large."""

    def __init__(self, pixels: Pixels) -> None:
        self._levels = [pixels]

    def level(self, halvings: int) -> Pixels:
        while len(self._levels) <= halvings:
            self._levels.append(pictures.halve(self._levels[-1]))
        return self._levels[halvings]

    def crops(self, frames: Floats, side: int = CROP_SIDE) -> Pixels:
        """One crop a frame. What lies outside the picture is black."""
        crops = np.empty((len(frames), side, side, 3), np.uint8)
        excess = np.maximum(sizes_of(frames) / _LARGEST_WITHOUT_ALIASING, 1)
        halvings = np.ceil(np.log2(excess)).astype(int).clip(0, 8)
        warps = frames / 2.0 ** halvings[:, None, None]
        warps[:, :, :2] /= SQUARE_SIDE
        warps[:, :, 2] -= warps[:, :, :2].sum(axis=2) * (side - 1) / 2 + 0.5
        for level in set(halvings.tolist()):
            own = halvings == level
            crops[own] = pictures.affine_crops(self.level(level), warps[own], side)
        return crops

    def castle_crops(self, frames: Floats, reach: float | None = None) -> Pixels:
        """Crops that are not flattened, and wider in a slanted view to take in a castle's roofs.

        `reach` is half the crop's side, in squares.
        """
        widths, depths = np.linalg.svd(frames[:, :, :2], compute_uv=False).T
        leaning = np.sqrt(1 - (depths / widths) ** 2)
        sides = widths * (reach or _CASTLE_TILE + _CASTLE_LEAN * leaning)
        upright = np.concatenate([sides[:, None, None] * np.eye(2), frames[:, :, 2:]], axis=2)
        return self.crops(upright, CASTLE_CROP_SIDE)
