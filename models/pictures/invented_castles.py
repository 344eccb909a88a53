"""Start tiles and castles that no box has, so that those of an unknown box are found too."""

import cv2
import numpy as np
from numpy.random import Generator

from models.chance import Colour, any_colour, hsv, log_uniform, pick, shaded
from models.pictures.artwork import PLAYER_COLOURS
from models.pictures.assets import SIDE
from models.pictures.surfaces import scribble, smooth_noise
from scorer.vision.reading import Pixels

_EMBLEMS = (
    [(-4, 3), (-5, -3), (-2, 0), (0, -4), (2, 0), (5, -3), (4, 3)],
    [(-4, -4), (4, -4), (4, 1), (0, 5), (-4, 1)],
    [(0, -5), (5, 0), (0, 5), (-5, 0)],
    [(-4, -4), (4, -4), (4, 4), (-4, 4)],
    [(-4, 4), (-4, -4), (-2, -4), (-2, -2), (2, -2), (2, -4), (4, -4), (4, 4)],
)


def _stone(rng: Generator) -> Colour:
    return hsv(pick(rng, (0.08, 0.12, 0.6)), rng.uniform(0, 0.4), rng.uniform(0.4, 0.98))


def _livery(rng: Generator) -> Colour:
    bright = hsv(rng.random(), rng.uniform(0.4, 1), rng.uniform(0.5, 1))
    return pick(rng, (bright, bright, any_colour(rng), pick(rng, list(PLAYER_COLOURS.values()))))


def _paving(rng: Generator, colour: Colour) -> Pixels:
    """Light and shade for bricks, cobbles or a plain slab, in one colour."""
    choice, mortar = rng.random(), pick(rng, (0.45, 0.7, 1.3))
    if choice < 0.35:
        height = int(rng.integers(8, 30))
        width = height * pick(rng, (1, 2))
        rows, cols = np.indices((SIDE, SIDE))
        cols = cols + rows // height % 2 * width // 2
        light = rng.normal(1, 0.08, (SIDE, SIDE))[rows // height, cols // width]
        light[(rows % height < 2) | (cols % width < 2)] = mortar
    elif choice < 0.7:
        seeds = (rng.random((SIDE, SIDE)) > log_uniform(rng, 0.002, 0.015)).astype(np.uint8)
        _, stones = cv2.distanceTransformWithLabels(seeds, cv2.DIST_L2, 3)
        light = rng.normal(1, 0.13, stones.max() + 1)[stones]
        light[(stones != np.roll(stones, 1, 0)) | (stones != np.roll(stones, 2, 1))] = mortar
    else:
        light = 1 + smooth_noise(rng, (6, 6), (SIDE, SIDE)) * rng.uniform(0, 0.08)
    return np.asarray((light[..., None] * colour).clip(0, 255).astype(np.uint8))


def _draw_castle(rng: Generator, picture: Pixels, livery: Colour, reach: int) -> None:
    """A wall with a gate between towers, `reach` pixels to either side of the middle."""
    stone, middle, foot = _stone(rng), SIDE // 2, SIDE // 2 + reach

    def block(points: list[tuple[int, int]], colour: Colour) -> None:
        cv2.fillPoly(picture, [np.array(points)], colour, cv2.LINE_AA)
        cv2.polylines(picture, [np.array(points)], True, shaded(colour, 0.5), 1, cv2.LINE_AA)

    for at, half, tall in ((0, 0.3, 1.4), (0, 0.9, 0.8), (-0.75, 0.2, 1.2), (0.75, 0.2, 1.2)):
        x, top = middle + int(at * reach), foot - int(reach * tall * rng.uniform(0.75, 1.1))
        wide = int(half * reach * rng.uniform(0.8, 1.3))
        walls = [(x - wide, foot), (x - wide, top), (x + wide, top), (x + wide, foot)]
        block(walls, shaded(stone, rng.uniform(0.8, 1.1)))
        if half < 0.5 and rng.random() < 0.8:
            block([(x - wide - 3, top), (x, top - reach // 2), (x + wide + 3, top)], livery)
    gate = reach // 5, reach // 2
    cv2.ellipse(picture, (middle, foot), gate, 0, 180, 360, shaded(stone, rng.uniform(0, 0.5)), -1)


def printed_tile(rng: Generator) -> Pixels:
    """A drawn castle or an emblem on paving, often in a coloured frame."""
    livery, choice = _livery(rng), rng.random()
    lawn = hsv(rng.uniform(0.2, 0.33), rng.uniform(0.4, 0.8), rng.uniform(0.5, 0.85))
    picture = _paving(rng, pick(rng, (_stone(rng), _stone(rng), livery, livery, lawn)))
    if rng.random() < 0.3:
        court = np.s_[(rim := int(rng.integers(10, 30))) : -rim, rim:-rim]
        picture[court] = _paving(rng, _stone(rng))[court]
    if choice < 0.45:
        _draw_castle(rng, picture, pick(rng, (livery, _livery(rng))), int(rng.integers(34, 58)))
    else:
        emblem = np.array(pick(rng, _EMBLEMS)) * rng.uniform(5.5, 11) + SIDE / 2
        mask, colour = (
            np.zeros((SIDE, SIDE), np.uint8),
            pick(rng, (livery, _livery(rng), _stone(rng))),
        )
        cv2.fillPoly(mask, [emblem.astype(np.int32)], (1,))
        picture[mask > 0] = _paving(rng, colour)[mask > 0]
        cv2.polylines(picture, [emblem.astype(np.int32)], True, _stone(rng), pick(rng, (1, 3)))
    scribble(rng, picture, pick(rng, (0, 0, 4)), 10)
    if rng.random() < 0.55:
        cv2.rectangle(picture, (0, 0), (SIDE - 1,) * 2, livery, int(rng.integers(5, 26)))
    return picture


def invented_castle(rng: Generator) -> tuple[Pixels, Pixels]:
    """A start tile and its castle's wall. On some, bold print leaves only the shape to go by."""
    livery = _livery(rng)
    sky = hsv(rng.normal(0.57, 0.03), rng.uniform(0.1, 0.7), rng.uniform(0.7, 1))
    tile, wall = printed_tile(rng), _paving(rng, pick(rng, (sky, livery, _stone(rng))))
    if rng.random() < 0.75:
        _draw_castle(rng, wall, livery, 62)
    if rng.random() < 0.25:
        for picture in (tile, wall):
            scribble(rng, picture, int(rng.integers(15, 60)), 40)
    return tile, wall
