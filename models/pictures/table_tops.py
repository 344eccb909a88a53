"""Table tops that need no photograph: plain ones, dark mats, and any of the drawn surfaces."""

import cv2
import numpy as np
from numpy.random import Generator

from models.chance import any_colour, hsv, log_uniform, pick, shaded
from models.pictures.surfaces import drawn_surface, scribble, smooth_noise, wood
from scorer.vision.reading import Pixels

_SIZE = 256


def _plain(rng: Generator) -> Pixels:
    """Laminate, paint or a creased cloth, often in the colour of skin or of paper."""
    skin = hsv(rng.uniform(0.01, 0.11), rng.uniform(0.1, 0.6), rng.uniform(0.3, 1))
    grey = hsv(rng.random(), rng.uniform(0, 0.12), rng.uniform(0.05, 1))
    deep = hsv(rng.random(), rng.uniform(0.5, 1), rng.uniform(0.15, 0.9))
    grain = pick(rng, ((3, 40), (12, 30), (60, 60), (160, 160)))
    noise = smooth_noise(rng, grain, (_SIZE, _SIZE)) * log_uniform(rng, 0.003, 0.2)
    colour = np.array(pick(rng, (skin, skin, grey, deep, any_colour(rng))), np.float32)
    return ((1 + noise[..., None]) * colour).clip(0, 255).astype(np.uint8)


def _dark_mat(rng: Generator) -> Pixels:
    """Deep fields of colour under small bright marks, as play mats and mouse mats have."""
    hue = pick(rng, (rng.normal(0.63, 0.05), rng.random()))
    deep = hsv(hue, rng.uniform(0.4, 1), rng.uniform(0.2, 0.7))
    picture = np.full((_SIZE, _SIZE, 3), shaded(deep, rng.uniform(0.1, 0.7)), np.uint8)
    for _ in range(int(rng.integers(12))):
        points = (rng.uniform(0, _SIZE, 2) + rng.normal(0, 60, (3, 2))).astype(np.int32)
        cv2.fillPoly(picture, [points], shaded(deep, rng.uniform(0.1, 1.2)), cv2.LINE_AA)
    bright, slant = hsv(rng.random(), rng.uniform(0.3, 1), rng.uniform(0.4, 1)), rng.normal(0, 0.2)
    for start in rng.uniform(0, _SIZE, (pick(rng, (0, 15, 80)), 2)):
        for along in np.arange(0, rng.uniform(10, 120), rng.uniform(2.5, 6)):
            at = (start + np.array([slant, 1]) * along).astype(int).tolist()
            cv2.circle(picture, at, 1, bright, -1, cv2.LINE_AA)
    scribble(rng, picture, int(log_uniform(rng, 3, 300)), pick(rng, (2.5, 4, 20)))
    return picture


def table_top(rng: Generator) -> Pixels:
    return pick(rng, (*[_plain] * 3, wood, *[_dark_mat, drawn_surface] * 2))(rng)
