"""Start tiles and castles in styles that are never trained on, to measure unknown ones with."""

import cv2
import numpy as np
from numpy.random import Generator

from models.render.assets import SIDE
from models.render.chance import Colour, hsv, pick, shaded
from models.render.invented_castles import Keep, Tower, polygon
from models.render.pieces import THICKNESS, Castle, Solid
from scorer.vision.reading import Floats, Pixels

_ARCH = np.array([(0, 1), *(polygon(24, 0.5, np.pi)[:12] + 0.5), (1, 1)])


def _pattern(rng: Generator, livery: Colour) -> Pixels:
    """Rings, rays, chevrons or checks, in a player's colour and a pale one."""
    y, x = np.indices((SIDE, SIDE)) / SIDE - 0.5
    count = int(rng.integers(3, 7))
    bands = (
        np.hypot(x, y) * 2 * count,
        np.arctan2(y, x) / np.pi * 2 * count,
        (y + np.abs(x)) * 1.5 * count,
        np.floor(x * count) + np.floor(y * count),
    )
    pale = hsv(0.11, rng.uniform(0, 0.3), rng.uniform(0.6, 0.95))
    return np.asarray(
        np.array([livery, pale], np.uint8)[np.floor(pick(rng, bands)).astype(int) % 2]
    )


def held_out_castle(rng: Generator, centre: Floats, angle: float) -> tuple[Pixels, Solid]:
    """A patterned start tile, under a round pagoda or under arched walls with windows."""
    livery = hsv(rng.random(), rng.uniform(0.5, 0.95), rng.uniform(0.55, 0.95))
    tile, wall, top = _pattern(rng, livery), _pattern(rng, livery), rng.uniform(0.75, 1.1)
    for x in (24, 64, 104):
        cv2.ellipse(wall, (x, 80), (9, 22), 0, 0, 360, shaded(livery, 0.25), -1)
    if rng.random() < 0.5:
        return tile, Castle(wall, centre, angle, top, _ARCH)
    floors = np.linspace(THICKNESS, top - 0.15, 4)
    tiers = [
        Tower(centre + polygon(10, radius, angle), low, high, high + 0.15, wall, livery)
        for radius, low, high in zip((0.42, 0.3, 0.18), floors, floors[1:], strict=False)
    ]
    return tile, Keep(tiers, centre, top)
