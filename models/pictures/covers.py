"""The looks of things that people leave on their squares: coins, tokens, paper and hands."""

import cv2
import numpy as np
from numpy.random import Generator

from models.chance import Colour, any_colour, hsv, log_uniform, pick, shaded
from models.pictures.assets import Assets, resized
from models.pictures.invented_castles import printed_tile
from models.pictures.surfaces import scribble, smooth_noise, surface
from scorer.vision.reading import Pixels

_SIDE = 64
_NOTE_HUES = (0.14, 0.14, 0.16, 0.25, 0.55, 0.92)


def plain(rng: Generator, colour: Colour, roughness: float = 0.08) -> Pixels:
    cells = int(log_uniform(rng, 2, 24))
    grain = 1 + roughness * rng.random() * smooth_noise(rng, (cells, cells), (_SIDE, _SIDE))
    return (grain[..., None] * colour).clip(0, 255).astype(np.uint8)


def coin(rng: Generator, assets: Assets) -> Pixels:
    metal = hsv(rng.uniform(0.04, 0.15), pick(rng, (0.05, 0.45, 0.7)), rng.uniform(0.35, 0.95))
    metal = metal if rng.random() < 0.7 else any_colour(rng)
    face, middle = plain(rng, metal, 0.2), (_SIDE // 2, _SIDE // 2)
    for _ in range(int(rng.integers(3))):
        tone, radius = shaded(metal, rng.uniform(0.45, 1.35)), int(rng.integers(12, 32))
        cv2.circle(face, middle, radius, tone, pick(rng, (-1, 1, 3)), cv2.LINE_AA)
    if rng.random() < 0.6:
        ink, sign = shaded(metal, rng.uniform(0.2, 0.8)), chr(rng.integers(48, 91))
        cv2.putText(face, sign, (21, 44), int(rng.integers(5)), rng.uniform(0.7, 1.4), ink, 2)
    else:
        scribble(rng, face, int(rng.integers(4)), 12)
    return face


def token(rng: Generator, assets: Assets) -> Pixels:
    """Painted wood or glass, or a printed counter."""
    face = plain(rng, any_colour(rng), 0.12)
    scribble(rng, face, pick(rng, (0, 0, 2, 6)), 20)
    return face


def small_tile(rng: Generator, assets: Assets) -> Pixels:
    """An expansion's tile. Some look like start tiles, so that only their size tells them apart."""
    if (choice := rng.random()) < 0.45:
        face = resized(printed_tile(rng), _SIDE, _SIDE).copy()
    elif choice < 0.62 and assets.scans:
        domino = pick(rng, pick(rng, assets.scans).dominoes[18:])
        face = resized(pick(rng, np.hsplit(domino, 2)), _SIDE, _SIDE)
    else:
        face = plain(rng, any_colour(rng), 0.2)
        scribble(rng, face, int(rng.integers(1, 12)), 20)
    if rng.random() < 0.6:
        cv2.rectangle(face, (0, 0), (_SIDE - 1,) * 2, any_colour(rng), int(rng.integers(2, 9)))
    return face


def paper(rng: Generator, assets: Assets) -> Pixels:
    """A slip, a card or a wrapper. A sticky note's yellow, green or blue can pass for a terrain."""
    white = hsv(rng.random(), rng.uniform(0, 0.15), rng.uniform(0.7, 1))
    note = hsv(rng.normal(pick(rng, _NOTE_HUES), 0.015), rng.uniform(0.15, 0.7), 0.95)
    face = plain(rng, pick(rng, (white, white, note, any_colour(rng))), 0.05)
    if rng.random() < 0.12:
        face = resized(surface(rng, assets), _SIDE, _SIDE).copy()
    scribble(rng, face, pick(rng, (0, 0, 3, 10)), 14)
    return face


def phone(rng: Generator, assets: Assets) -> Pixels:
    dark = hsv(rng.random(), 0.2, rng.uniform(0.03, 0.25))
    face = plain(rng, pick(rng, (dark, dark, any_colour(rng))), 0.05)
    scribble(rng, face, pick(rng, (0, 0, 3, 12)), 10)
    cv2.rectangle(face, (0, 0), (_SIDE - 1,) * 2, pick(rng, (dark, any_colour(rng))), 4)
    return face


def skin(rng: Generator, assets: Assets) -> Pixels:
    tone = hsv(rng.uniform(0.01, 0.09), rng.uniform(0.2, 0.6), rng.uniform(0.3, 1))
    return plain(rng, tone, 0.06)
