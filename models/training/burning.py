"""Burns out a whole kingdom with a lamp's reflection.

Few traced lamps are large enough for that. Without these, the survey takes the white patch for a
sheet of paper, and the player is lost.
"""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from models.chance import log_uniform, pick
from models.training.examples import Example, encoded
from scorer.vision.frames import corners_of
from scorer.vision.reading import Obstacle

_GAMMA = 2.2
_BLINDING_VEIL = 0.8
"""As a share of white. It leaves only the darkest inks."""


def burnt_out(rng: Generator, example: Example) -> Example:
    own = example.frames[example.truth["group"] == 0, :, 2]
    if len(own) < 9 or example.is_photograph:
        return example
    size, span = example.pixels.shape[1::-1], np.ptp(own, axis=0) + 1
    middle = own.mean(axis=0) + rng.normal(0, 0.2, 2) * span
    places = (np.moveaxis(np.indices((48, 48))[::-1], 0, 2) + 0.5) / 48 * size
    apart = np.square((places - middle) / span / rng.uniform(0.4, 1.2, 2)).sum(axis=2)
    lamp = np.exp(-(apart ** rng.uniform(1, 2.5))) * log_uniform(rng, 0.6, 3)

    # The table, the seams and whatever stands upright mirror less than the tiles do.
    gloss = np.full(size[::-1], rng.uniform(0, 0.6), np.float32)
    faces = example.frames * (inset := rng.uniform(0.93, 1.02), inset, 1)
    for corners in corners_of(faces).round().astype(np.int32):
        cv2.fillConvexPoly(gloss, corners, (rng.uniform(0.85, 1.1),))
    upright = example.obstacles[..., [Obstacle.THING, Obstacle.CASTLE]].max(axis=2)
    gloss *= 1 - cv2.resize(upright, size) * np.float32(pick(rng, (0, 0.8, 0.95)) / 255)
    veil = cv2.resize(lamp.astype(np.float32), size) * cv2.blur(gloss, (2, 2))

    tint = rng.uniform(0.85, 1, 3).astype(np.float32)
    light = cv2.pow(example.pixels / np.float32(255), _GAMMA) + veil[..., None] * tint
    obstacles = example.obstacles.copy()
    obstacles[cv2.resize(veil, obstacles.shape[1::-1]) > _BLINDING_VEIL, Obstacle.GLARE] = 255
    burnt = replace(example, masks=encoded(obstacles, "PNG", compress_level=0))
    return burnt.showing(np.asarray(cv2.convertScaleAbs(cv2.pow(light, 1 / _GAMMA), alpha=255)))
