"""What a press, a cutter and years of play do to clean artwork."""

import cv2
import numpy as np
from numpy.random import Generator

from models.chance import log_uniform
from scorer.vision.reading import Pixels

_HUES = 180
"""OpenCV's hues go round in this many steps."""
_CARDBOARD = (225, 215, 195)


def _round_the_hues(rng: Generator, spread: float) -> np.ndarray:
    """A smooth random number for each hue, so that every terrain's ink is off in its own way."""
    return np.interp(
        np.arange(256), np.arange(0, _HUES, 20), rng.normal(0, spread, 9), period=_HUES
    )


class Printing:
    """One box's inks, cut and wear. All its dominoes share them."""

    def __init__(self, rng: Generator) -> None:
        hues = (np.arange(256) + _round_the_hues(rng, 2.6)).round() % _HUES
        saturations = rng.uniform(0.7, 1.2) * np.exp(_round_the_hues(rng, 0.13))
        values = np.exp(_round_the_hues(rng, 0.1))
        # A hundredth is the unit of the two gains, which have to fit a byte.
        self._by_hue = [
            table.clip(0, 255).astype(np.uint8) for table in (hues, 100 * saturations, 100 * values)
        ]
        black, tones = rng.uniform(0, 30) * rng.random(), np.linspace(0, 1, 256)
        contrast = rng.uniform(-0.25, 0.6)
        tones = tones + contrast * (tones**2 * (3 - 2 * tones) - tones)
        gammas = log_uniform(rng, 0.7, 1.7) * np.exp(rng.normal(0, 0.06, 3))
        curves = black + (255 - black) * tones.clip(0, 1)[:, None] ** gammas
        self._curves = curves.astype(np.uint8)[:, None]
        self._zoom = rng.uniform(0.96, 1.06), rng.uniform(0.96, 1.12)
        self._wear = max(0.0, rng.uniform(-0.6, 1))
        self._sharpening = max(0.0, rng.uniform(-1, 1.5))

    def of(self, rng: Generator, artwork: Pixels) -> Pixels:
        hue, saturation, value = cv2.split(cv2.cvtColor(self._cut(rng, artwork), cv2.COLOR_RGB2HSV))
        hue, more_saturated, brighter = (cv2.LUT(hue, table) for table in self._by_hue)
        saturation = cv2.multiply(saturation, more_saturated, scale=0.01)
        value = cv2.multiply(value, brighter, scale=0.01)
        inked = cv2.cvtColor(cv2.merge([hue, saturation, value]), cv2.COLOR_HSV2RGB)
        if gain := self._sharpening:
            inked = cv2.addWeighted(inked, 1 + gain, cv2.blur(inked, (5, 5)), -gain, 0)
        return self._worn(rng, np.asarray(cv2.LUT(inked, self._curves)))

    def _cut(self, rng: Generator, artwork: Pixels) -> Pixels:
        """The cutter takes off more or less of the border, and never quite in the middle."""
        size = artwork.shape[1::-1]
        shift = (1 - np.array(self._zoom)) * size / 2 + rng.normal(0, 1.5, 2)
        warp = np.column_stack([np.diag(self._zoom), shift])
        return np.asarray(cv2.warpAffine(artwork, warp, size, borderMode=cv2.BORDER_REFLECT))

    def _worn(self, rng: Generator, picture: Pixels) -> Pixels:
        height, width = picture.shape[:2]
        corners = np.array([(0, 0), (width, 0), (width, height), (0, height), (0, 0)])
        for _ in range(int(self._wear * 10)):
            side = int(rng.integers(4))
            along = rng.random() + np.array([[0], [rng.normal(0, 0.2)]])
            ends = (corners[side] + along * (corners[side + 1] - corners[side])).astype(int)
            cv2.line(
                picture, ends[0].tolist(), ends[1].tolist(), _CARDBOARD, int(rng.integers(2, 6))
            )
        return picture
