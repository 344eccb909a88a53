"""Artwork that no box has, so that squares are found whatever is printed on them.

None of it is made from the publisher's pictures, so a recoloured photo stays a fair test.
"""

import cv2
import numpy as np
from numpy.random import Generator

from models.chance import Colour, any_colour, hsv, log_uniform, pick, shaded
from models.pictures.assets import SIDE, Assets, resized
from models.pictures.surfaces import scribble, smooth_noise
from scorer.vision.reading import Pixels


def _blob(rng: Generator, at: np.ndarray, reach: float, colour: Colour, picture: Pixels) -> None:
    corners = cv2.convexHull((at + rng.normal(0, reach / 1.5, (7, 2))).astype(np.int32))
    cv2.fillPoly(picture, [corners], colour, cv2.LINE_AA)
    cv2.polylines(picture, [corners], True, shaded(colour, 0.45), 1, cv2.LINE_AA)


class _Terrain:
    def __init__(self, rng: Generator, assets: Assets) -> None:
        vivid = hsv(rng.random(), rng.uniform(0.4, 1), rng.uniform(0.35, 1))
        self.colour = pick(rng, (vivid, vivid, any_colour(rng)))
        self.grain = pick(rng, assets.surfaces) if assets.surfaces and rng.random() < 0.3 else None
        self.ink = pick(rng, (any_colour(rng), shaded(self.colour, rng.uniform(0.4, 1.4))))
        self.motifs, self.reach = pick(rng, (1, 2, 6, 14, 30)), log_uniform(rng, 2, 16)

    def square(self, rng: Generator) -> Pixels:
        light = 1 + rng.uniform(0, 0.08) * smooth_noise(rng, (7, 7), (SIDE, SIDE))[..., None]
        if self.grain is not None:
            light = light * resized(self.grain, SIDE, SIDE) / (self.grain.mean(axis=(0, 1)) + 1)
        picture = (light * self.colour).clip(0, 255).astype(np.uint8)
        for at in rng.uniform(12, SIDE - 12, (rng.poisson(self.motifs), 2)):
            _blob(rng, at, self.reach, shaded(self.ink, rng.uniform(0.75, 1.2)), picture)
        return picture


class InventedBox:
    """A few terrains, some of whose squares have a building and marks like crowns."""

    def __init__(self, rng: Generator, assets: Assets) -> None:
        self._terrains = [_Terrain(rng, assets) for _ in range(int(rng.integers(4, 8)))]
        self._mark, self._ragged = any_colour(rng), pick(rng, (0, 2, 4))

    def _half(self, rng: Generator) -> Pixels:
        picture = pick(rng, self._terrains).square(rng)
        if rng.random() < 0.4:
            for at in rng.normal(SIDE * 0.55, 11, (int(rng.integers(2, 9)), 2)):
                _blob(rng, at, rng.uniform(6, 24), any_colour(rng), picture)
            scribble(rng, picture[30:100, 30:100], int(rng.integers(6)), 8)
            for number in range(pick(rng, (0, 1, 1, 2, 3))):
                at = 24 + 36 * number, 22
                cv2.circle(picture, at, 15, (250, 250, 245), -1, cv2.LINE_AA)
                _blob(rng, np.array(at), 9, self._mark, picture)
        return picture

    def domino(self, rng: Generator) -> Pixels:
        picture = np.hstack([self._half(rng), self._half(rng)])
        if rng.random() < 0.75:
            down = np.arange(0, SIDE + 1, 8)
            border = np.column_stack([rng.normal(SIDE, self._ragged, len(down)), down])
            ink = shaded(picture[SIDE // 2, SIDE - 4].tolist(), rng.uniform(0.3, 0.9))
            cv2.polylines(picture, [border.astype(np.int32)], False, ink, pick(rng, (2, 5)))
        return picture
