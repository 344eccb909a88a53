"""Tells a blurred frame from its neighbours, for much less than it costs to read one."""

import numpy as np

from scorer.scan import thresholds
from scorer.vision.reading import Pixels

_SAMPLE_STEP, _COARSE_STEP = 5, 4
_NOISE_LEVELS = 6


def sharpness(pixels: Pixels) -> float:
    """Fine detail over coarse detail, in the direction that is blurred most."""
    green, reach = pixels[..., 1], _COARSE_STEP
    height, width = green.shape[0] - 2 * reach, green.shape[1] - 2 * reach
    if min(height, width) < 1:
        return 0

    def shifted(down: int, across: int) -> np.ndarray:
        window = green[reach + down :, reach + across :][:height, :width]
        return window[::_SAMPLE_STEP, ::_SAMPLE_STEP].astype(np.float32)

    middle = shifted(0, 0)

    def detail(down: int, across: int) -> float:
        edges = np.maximum(np.abs(shifted(down, across) - middle) - _NOISE_LEVELS, 0)
        return float((edges * edges).mean())

    return min(
        detail(down, across) / (detail(reach * down, reach * across) + 1e-3)
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
    )


class BlurWatch:
    """Sharpness depends on the scene and the camera, so each frame is set against recent ones."""

    def __init__(self) -> None:
        self._best = 0.0

    def is_blurred(self, pixels: Pixels) -> bool:
        now = sharpness(pixels)
        self._best = max(now, self._best * thresholds.SHARPNESS_MEMORY)
        return now < self._best * thresholds.BLURRED_SHARE
