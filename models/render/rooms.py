"""The light around a table: a panorama for the room, with lamps and windows put in."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from models.chance import log_uniform, pick
from models.render.mitsuba_variant import mi
from scorer.vision.reading import Floats

_ROWS = 128
_DOWN, _ROUND = np.meshgrid(
    (np.arange(_ROWS) + 0.5) * np.pi / _ROWS,
    (np.arange(2 * _ROWS) + 0.5) * np.pi / _ROWS,
    indexing="ij",
)
"""Each pixel's angle from straight up, and its bearing."""
_DIRECTIONS = np.stack(
    [np.sin(_DOWN) * np.cos(_ROUND), np.sin(_DOWN) * np.sin(_ROUND), np.cos(_DOWN)], -1
)
_FALLING = np.cos(_DOWN).clip(0) * np.sin(_DOWN)
"""How much each pixel lights the table."""


@dataclass(frozen=True)
class Lighting:
    panorama: Floats
    """The light from every direction, scaled so that white paper on the table comes out as 1."""
    tile_roughness: float
    table_roughness: float


@cache
def _panorama(path: Path) -> Floats:
    pixels = np.array(mi.Bitmap(str(path)), np.float32)[..., :3].clip(0)
    small = cv2.resize(pixels, (2 * _ROWS, _ROWS), interpolation=cv2.INTER_AREA)
    # Most were taken outdoors, and no sun shines on a table indoors.
    return np.asarray(np.minimum(small, np.percentile(small, 99.5)))


def _normalised(light: Floats) -> Floats:
    return np.asarray(light * _FALLING.sum() / ((light.mean(axis=2) * _FALLING).sum() + 1e-9))


def _tinted(mask: np.ndarray, warmth: float) -> Floats:
    return _normalised(mask[..., None] * np.exp(warmth * np.array([0.5, 0, -0.8])))


def _towards(down: float, bearing: float) -> Floats:
    return np.array([np.sin(down) * np.cos(bearing), np.sin(down) * np.sin(bearing), np.cos(down)])


def _lamp(rng: Generator, towards: Floats) -> Floats:
    """A bulb or a shade, from 4 to 28 degrees across."""
    is_lit = _DIRECTIONS @ towards > np.cos(np.radians(log_uniform(rng, 2, 14)))
    return _tinted(is_lit, rng.normal(0.15, 0.15))


def _window(rng: Generator, towards: Floats) -> Floats:
    aside = (_ROUND - np.arctan2(towards[1], towards[0]) + np.pi) % (2 * np.pi) - np.pi
    above = np.minimum(np.arccos(towards[2]), 1.25) - _DOWN
    is_lit = (np.abs(aside) < rng.uniform(0.12, 0.6)) & (np.abs(above) < rng.uniform(0.12, 0.35))
    is_lit &= np.abs(aside % rng.uniform(0.25, 1)) > 0.03
    return _tinted(is_lit, rng.normal(-0.2, 0.25))


def random_room(rng: Generator, panoramas: list[Path], mirrored: Floats | None = None) -> Lighting:
    """`mirrored` is a direction to put a lamp or a window in, so that it glares."""
    walls = _panorama(pick(rng, panoramas)) if panoramas else np.ones((_ROWS, 2 * _ROWS, 3))
    walls = _normalised(np.roll(walls, int(rng.integers(2 * _ROWS)), axis=1))
    cast = (walls * _FALLING[..., None]).sum(axis=(0, 1)) / _FALLING.sum()
    sources = [walls / cast**0.8 * rng.uniform(0.3, 1.2)]
    for _ in range(pick(rng, (0, 1, 1, 1, 2, 3))):
        towards = _towards(rng.uniform(0, 0.95), rng.uniform(0, 7))
        sources.append(_lamp(rng, towards) * log_uniform(rng, 0.15, 1.5))
    if rng.random() < 0.4:
        towards = _towards(rng.uniform(0.9, 1.3), rng.uniform(0, 7))
        sources.append(_window(rng, towards) * log_uniform(rng, 0.15, 1.2))
    if mirrored is not None:
        source = pick(rng, (_lamp, _lamp, _window))
        sources.append(source(rng, mirrored / np.linalg.norm(mirrored)) * log_uniform(rng, 0.2, 2))
    panorama = _normalised(np.sum(sources, axis=0)).astype(np.float32)
    return Lighting(panorama, rng.uniform(0.04, 0.13), log_uniform(rng, 0.12, 0.6))
