"""Stretches of table and floor with no tile on them, as they lie around a whole game.

A traced example ends a few squares from its tiles. Without these, the survey never meets a cloth
whose checks fill its whole view, and takes one for a kingdom under glare.
"""

import cv2
import numpy as np
from numpy.random import Generator

from models.chance import log_uniform, pick
from models.pictures.assets import Assets
from models.pictures.surfaces import dining_table, smooth_noise, surface
from models.render.camera import Camera, rotation
from models.training.examples import TRUTH, Example, encoded
from scorer.vision.reading import Floats, Obstacle, Pixels

_SIZE = 448, 336


def _seen(rng: Generator, camera: Camera, top: Pixels) -> Pixels:
    placing = np.eye(3)
    placing[:2, :2] = rotation(rng.uniform(0, 7)) * log_uniform(rng, 5, 24) / len(top)
    placing[:2, 2] = rng.normal(0, 5, 2)
    to_picture = camera.matrix[:, [0, 1, 3]] @ placing
    pixels = cv2.warpPerspective(top, to_picture, _SIZE, borderMode=cv2.BORDER_REFLECT)
    return np.asarray(cv2.GaussianBlur(pixels, (0, 0), log_uniform(rng, 0.4, 2.5)))


def _beyond_a_line(rng: Generator, softness: float) -> Floats:
    places = np.moveaxis(np.indices(_SIZE[::-1]), 0, 2) - rng.random(2) * _SIZE[::-1]
    return np.asarray((places @ rotation(rng.uniform(0, 7))[0] / softness).clip(0, 1)[..., None])


def bare_table(rng: Generator, assets: Assets) -> Example:
    """Often overexposed, since a camera is set for the tiles and not for a pale cloth."""
    camera = Camera.aimed(
        np.zeros(2),
        tilt=np.radians(rng.uniform(0, 62)),
        heading=0,
        roll=rng.normal(0, 0.1),
        distance=rng.uniform(20, 35),
        square_pixels=rng.uniform(22, 40),
        size=_SIZE,
    )
    pixels: Floats = _seen(rng, camera, dining_table(rng, assets)).astype(np.float32)
    if rng.random() < 0.4:
        floor = _seen(rng, camera, pick(rng, (dining_table, surface))(rng, assets))
        pixels = pixels + (floor - pixels) * _beyond_a_line(rng, 1)
    light = np.exp(smooth_noise(rng, (3, 3), _SIZE) * rng.uniform(0, 0.25))[..., None]
    shadow = _beyond_a_line(rng, log_uniform(rng, 2, 60)) * pick(rng, (0, 0, 0.6)) * rng.random()
    pixels = pixels * light * (1 - shadow) * log_uniform(rng, 0.6, 1.6) * rng.uniform(0.9, 1.1, 3)
    grain = rng.standard_normal(pixels.shape, np.float32) * rng.uniform(0, 5)
    no_squares = np.zeros((0, 2, 3))
    return Example(
        encoded((pixels + grain).clip(0, 255).astype(np.uint8), "JPEG", quality=90),
        encoded(np.zeros((1, 1, len(Obstacle)), np.uint8), "PNG"),
        frames=no_squares,
        truth=np.zeros(0, TRUTH),
        gaps=no_squares,
        homography=camera.matrix[:, [0, 1, 3]],
        is_playable=True,
        is_photograph=False,
        has_moved_crowns=False,
    )
