"""How common each pixel's colour is on the table around a kingdom.

A gap shows the table's own colours and a hand does not, but the two may lie too far apart for the
survey to compare them.
"""

import numpy as np

from scorer.vision.reading import Pixels

_BINS = 32, 32, 12
"""For red against green, blue against green, and brightness. A shadow changes only the last."""
_LOGS = np.rint(np.log1p(np.arange(256) / 12) * 60).astype(np.int16)


def table_likeness(picture: Pixels, is_bare: np.ndarray) -> Pixels:
    """For each pixel, how many bare ones have about its colour. The table's usual count is 160."""
    red, green, blue = (_LOGS.take(picture[..., channel]) for channel in range(3))
    warm, cold = ((((one - green) >> 2) + 16).clip(0, 31) for one in (red, blue))
    brightness = red + green + blue
    bins = (warm * _BINS[1] + cold) * _BINS[2] + brightness // 48
    table = bins[is_bare & (brightness > 0)]  # Black is what lies outside the photo.
    counts = np.bincount(table, minlength=np.prod(_BINS)).astype(np.float32).reshape(_BINS)
    for axis in range(counts.ndim):
        along = counts.swapaxes(0, axis)
        halves = along / 2
        along[1:] += halves[:-1]
        along[:-1] += halves[1:]
    usual = counts.take(table).sum() / (len(table) + 1) + 1
    return (counts * (160 / usual)).clip(0, 255).astype(np.uint8).take(bins)
