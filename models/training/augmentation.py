"""Changes to a traced picture each time it is drawn, so that none is seen twice."""

import cv2
import numpy as np
from numpy.random import Generator

from models.chance import hsv
from scorer.vision.reading import Pixels


def recoloured(rng: Generator, pixels: Pixels) -> Pixels:
    mix = np.eye(3) * rng.uniform(0.85, 1.15) + rng.normal(0, 0.03, (3, 3))
    return np.asarray(cv2.transform(pixels, mix))


def retoned(rng: Generator, pixels: Pixels) -> Pixels:
    """With its shadows lifted or sunk, as phones differ in that."""
    curve = 255.9 * np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.2))
    return np.asarray(cv2.LUT(pixels, curve.astype(np.uint8)))


def banded(rng: Generator, pixels: Pixels) -> Pixels:
    """With few colours, as in a GIF, where a plain square loses its faint details."""
    step, offsets = rng.uniform(8, 28), rng.random(3)
    levels = (np.round(np.arange(256)[:, None] / step + offsets) - offsets) * step
    return np.asarray(cv2.LUT(pixels, levels.clip(0, 255).astype(np.uint8)[None]))


def among_others(rng: Generator, crop: Pixels, other: Pixels) -> Pixels:
    """With another crop's sides and foot, so that a castle is not known by what lies around it."""
    left, right, foot = rng.integers(1, len(crop) // 5, 3)
    mixed = cv2.convertScaleAbs(other, alpha=crop.mean() / (other.mean() + 1))
    mixed[:-foot, left:-right] = crop[:-foot, left:-right]
    return np.asarray(mixed)


def under_a_lamp(rng: Generator, pixels: Pixels) -> Pixels:
    """Darker and of another warmth away from a spot near the middle."""
    places = np.moveaxis(np.indices((12, 12)), 0, 2) - rng.normal(5.5, 1.5, 2)
    away = 1 - np.exp(-np.square(places / rng.uniform(2.5, 7)).sum(axis=2, keepdims=True))
    light = 1.1 * np.exp(-away * rng.uniform(0, 0.8) * rng.uniform(0.7, 1.3, 3))
    light = cv2.resize(light.astype(np.float32), pixels.shape[1::-1])
    return np.asarray(cv2.multiply(pixels, light, dtype=cv2.CV_8U))


def with_reflection(rng: Generator, crop: Pixels) -> Pixels:
    """A tile is never quite flat, so each mirrors its own streak of the room's colours."""
    side = len(crop)
    hue = rng.normal(0.62, 0.06) if rng.random() < 0.5 else rng.random()
    tint = np.array(hsv(hue, rng.uniform(0, 0.7), rng.uniform(0.5, 1)))
    colours = (tint + rng.normal(0, rng.uniform(5, 40), (4, 2, 3))).clip(0, 255).astype(np.uint8)
    share = (rng.uniform(0.1, 0.75, (4, 1)) + rng.normal(0, 0.07, (4, 2))).clip(0, 0.8)
    weights = np.asarray(cv2.resize(share.astype(np.float32), (side, side)))
    # The neighbours in the margin lie at other angles.
    weights[: rng.integers(0, 10)] = weights[side - rng.integers(0, 10) :] = 0
    streak = cv2.resize(colours, (side, side))
    return np.rot90(cv2.blendLinear(streak, crop, weights, 1 - weights), int(rng.integers(4)))


def sparkling(rng: Generator, crop: Pixels) -> Pixels:
    """Textured card breaks a lamp's reflection into specks, which a slanted view draws out."""
    side = len(crop)
    cells = rng.permutation([rng.uniform(0.6, 1.2), rng.uniform(0.3, 0.8)]) * side
    specks = rng.exponential(1, cells.astype(int)) * (rng.random(cells.astype(int)) < rng.random())
    strength = cv2.resize(rng.uniform(0.3, 1, (2, 2)), (side, side)) * rng.uniform(0.1, 0.7)
    light = (cv2.resize(specks, (side, side)) * strength)[..., None] * rng.uniform(0.85, 1.15, 3)
    return np.asarray(255 * np.sqrt((np.square(crop / 255) + light).clip(0, 1)), np.uint8)
