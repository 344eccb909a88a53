"""Queendomino's town squares, as building sites and built on, from photographs and drawn."""

import cv2
import numpy as np
from numpy.random import Generator

from models.chance import any_colour, hsv, pick, shaded
from models.pictures.assets import SIDE, Assets, resized
from models.pictures.surfaces import scribble, smooth_noise
from scorer.vision.reading import TOWN_KIND, Pixels

_TIMBER, _STONE, _INK = (70, 35, 25), (190, 170, 150), (25, 20, 20)
_SHIELD = np.array([(-9, -10), (0, -13), (9, -10), (9, 4), (0, 13), (-9, 4)])


def _ground(rng: Generator) -> Pixels:
    red = hsv(rng.normal(0.018, 0.01), rng.uniform(0.62, 0.85), rng.uniform(0.65, 0.92))
    flecks = 1 + 0.04 * smooth_noise(rng, (30, 20), (SIDE, SIDE))
    return (flecks[..., None] * red).clip(0, 255).astype(np.uint8)


def _drawn_site(rng: Generator) -> Pixels:
    """Scaffolding and loose stones."""
    picture, middle = _ground(rng), rng.normal(SIDE / 2, 6, 2)
    for _ in range(int(rng.integers(2, 9))):
        stone = rng.normal(middle, 22) + rng.normal(0, rng.uniform(3, 10), (5, 2))
        hull = cv2.convexHull(stone.astype(np.int32))
        cv2.fillPoly(picture, [hull], shaded(_STONE, rng.uniform(0.6, 1.1)), cv2.LINE_AA)
    for _ in range(int(rng.integers(8, 26))):
        at = middle + rng.uniform(-26, 26, 2)
        half = np.array(pick(rng, ((0, 1), (0, 1), (1, 0.3), (1, -0.4)))) * rng.uniform(6, 20)
        ends = np.array([at - half, at + half], np.int32)
        cv2.polylines(picture, [ends], False, _TIMBER, int(rng.integers(1, 4)), cv2.LINE_AA)
    return picture


def _drawn_building(rng: Generator, assets: Assets) -> Pixels:
    """A heap of walls and roofs, or a house from the base game, above a shield."""
    picture = _ground(rng)
    if rng.random() < 0.4:
        house = pick(rng, pick(rng, assets.scans).dominoes[18:35])[:, :SIDE]
        mask = cv2.circle(np.zeros((SIDE, SIDE), np.uint8), (68, 68), 28, (1,), -1) > 0
        picture[mask] = house[mask]
    for _ in range(int(rng.integers(3, 12))):
        box = rng.normal((64, 60), 13).tolist(), rng.uniform(8, 42, 2).tolist(), rng.normal(0, 20)
        walls = cv2.boxPoints(box).astype(np.int32)[: pick(rng, (3, 4, 4))]
        colour = pick(
            rng, (_STONE, (225, 210, 160), (130, 75, 40), (150, 150, 150), any_colour(rng))
        )
        cv2.fillPoly(picture, [walls], shaded(colour, rng.uniform(0.7, 1.1)), cv2.LINE_AA)
        cv2.polylines(picture, [walls], True, _TIMBER, 1, cv2.LINE_AA)
    scribble(rng, picture[24:100, 24:100], int(rng.integers(8)), 7)
    x, y = pick(rng, (82, 106)), 106
    shield = _SHIELD + np.array([x, y])
    cv2.circle(picture, (x + 22, y), 9 * (x < 100), any_colour(rng), -1)
    cv2.fillPoly(picture, [shield], (235, 235, 240), cv2.LINE_AA)
    cv2.polylines(picture, [shield], True, _INK, 2, cv2.LINE_AA)
    cv2.putText(picture, str(rng.integers(1, 6)), (x - 5, y + 5), 0, 0.5, _INK, 2)
    return picture


def _turned(rng: Generator, picture: Pixels) -> Pixels:
    return np.ascontiguousarray(np.rot90(picture, int(rng.integers(4))))


def town_square(rng: Generator, assets: Assets) -> Pixels:
    """Half of them have a building tile on top, which lies a little askew."""
    photographed = rng.random() < 0.65
    site = pick(rng, assets.queendomino.squares[TOWN_KIND]) if photographed else _drawn_site(rng)
    site = _turned(rng, site).copy()
    if rng.random() < 0.5:
        return site
    building = (
        pick(rng, assets.queendomino.buildings) if photographed else _drawn_building(rng, assets)
    )
    building = resized(_turned(rng, building), SIDE, SIDE).copy()
    cv2.rectangle(building, (0, 0), (SIDE - 1,) * 2, shaded(_STONE, rng.uniform(0.1, 1)), 3)
    warp = cv2.getRotationMatrix2D((SIDE / 2,) * 2, rng.normal(0, 4), rng.uniform(0.84, 1.03))
    warp = warp + np.outer(rng.normal(0, 3, 2), (0, 0, 1))
    cv2.warpAffine(building, warp, (SIDE, SIDE), site, borderMode=cv2.BORDER_TRANSPARENT)
    return site
