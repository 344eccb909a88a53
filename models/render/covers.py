"""Things that people leave on their squares: coins, tokens, small tiles, fingers and paper."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from models.render.assets import Assets, resized
from models.render.camera import raised, rotation
from models.render.canvas import Canvas
from models.render.chance import any_colour, hsv, log_uniform, pick, shaded
from models.render.surfaces import scribble, smooth_noise, surface
from scorer.vision.frames import UNIT_CORNERS
from scorer.vision.reading import Floats, Obstacle, Pixels

_SIDE = 64
_AROUND = np.linspace(0, 2 * np.pi, 20, endpoint=False)
_DISC = np.column_stack([np.cos(_AROUND), np.sin(_AROUND)]) / 2
_LYING = 0.08


@dataclass
class Cover:
    """A flat thing. Its outline runs from -0.5 to 0.5, and is stretched to `size`."""

    texture: Pixels
    outline: Floats
    size: tuple[float, float]
    centre: Floats
    angle: float
    top: float
    has_sides: bool = True
    obstacle = Obstacle.THING

    def _placed(self, points: Floats) -> Floats:
        return np.asarray(points * self.size @ rotation(self.angle).T + self.centre)

    def footprint(self) -> Floats:
        return self._placed(self.outline)

    def paint(self, rng: Generator, canvas: Canvas) -> None:
        if self.has_sides:
            edge = shaded(self.texture.mean(axis=(0, 1)).tolist(), rng.uniform(0.4, 1))
            for height in np.linspace(_LYING, self.top, 3):
                canvas.fill(raised(self.footprint(), height), edge)
        corners = raised(self._placed(UNIT_CORNERS), self.top)
        canvas.paste(self.texture, corners, outline=self.outline + 0.5, gloss=rng.random() ** 2)


def _plain(rng: Generator, colour: tuple[float, float, float], roughness: float) -> Pixels:
    cells = int(log_uniform(rng, 2, 24))
    grain = 1 + roughness * rng.random() * smooth_noise(rng, (cells, cells), (_SIDE, _SIDE))
    return (grain[..., None] * colour).clip(0, 255).astype(np.uint8)


def _coin(rng: Generator, assets: Assets, at: Floats) -> Cover:
    metal = hsv(rng.uniform(0.04, 0.15), pick(rng, (0.05, 0.45, 0.7)), rng.uniform(0.35, 0.95))
    metal = metal if rng.random() < 0.7 else any_colour(rng)
    face, middle = _plain(rng, metal, 0.2), (_SIDE // 2, _SIDE // 2)
    for _ in range(int(rng.integers(3))):
        tone, radius = shaded(metal, rng.uniform(0.45, 1.35)), int(rng.integers(12, 32))
        cv2.circle(face, middle, radius, tone, pick(rng, (-1, 1, 3)), cv2.LINE_AA)
    if rng.random() < 0.6:
        ink, sign = shaded(metal, rng.uniform(0.2, 0.8)), chr(rng.integers(48, 91))
        cv2.putText(face, sign, (21, 44), int(rng.integers(5)), rng.uniform(0.7, 1.4), ink, 2)
    else:
        scribble(rng, face, int(rng.integers(4)), 12)
    width = rng.uniform(0.33, 0.85)
    return Cover(face, _DISC, (width, width), at, rng.uniform(0, 7), rng.uniform(0.09, 0.14))


def _token(rng: Generator, assets: Assets, at: Floats) -> Cover:
    """Painted wood or glass in any shape, or a printed counter."""
    face = _plain(rng, any_colour(rng), 0.12)
    scribble(rng, face, pick(rng, (0, 0, 2, 6)), 20)
    corners = _DISC[np.sort(rng.choice(len(_DISC), int(rng.integers(5, 14)), replace=False))]
    outline = pick(rng, (UNIT_CORNERS, _DISC, corners * rng.uniform(0.55, 1, (len(corners), 1))))
    size = rng.uniform(0.28, 0.75) * rng.uniform(0.8, 1.2, 2)
    return Cover(face, outline, (size[0], size[1]), at, rng.uniform(0, 7), rng.uniform(0.09, 0.3))


def _small_tile(rng: Generator, assets: Assets, at: Floats) -> Cover:
    """An expansion's tile, which may well show a building in the game's own style."""
    if rng.random() < 0.3:
        domino = pick(rng, pick(rng, assets.scans).dominoes[18:])
        face = resized(pick(rng, np.hsplit(domino, 2)), _SIDE, _SIDE)
    else:
        face = _plain(rng, any_colour(rng), 0.2)
        scribble(rng, face, int(rng.integers(1, 12)), 20)
    if rng.random() < 0.6:
        cv2.rectangle(face, (0, 0), (_SIDE - 1,) * 2, any_colour(rng), int(rng.integers(2, 9)))
    angle, width = rng.normal(0, pick(rng, (0.08, 2))), rng.uniform(0.4, 0.8)
    return Cover(face, UNIT_CORNERS, (width, width), at, angle, 0.13)


def _paper(rng: Generator, assets: Assets, at: Floats) -> Cover:
    """A note, a card or a wrapper, which can hide a square whole."""
    white = hsv(rng.random(), rng.uniform(0, 0.15), rng.uniform(0.7, 1))
    face = _plain(rng, pick(rng, (white, white, any_colour(rng))), 0.05)
    if rng.random() < 0.15:
        face = resized(surface(rng, assets), _SIDE, _SIDE).copy()
    scribble(rng, face, pick(rng, (0, 0, 3, 10)), 14)
    outline = UNIT_CORNERS * rng.uniform(pick(rng, (0.75, 1)), 1, (4, 2))
    size = rng.uniform(0.6, 1.25), log_uniform(rng, 0.6, 1.8)
    return Cover(face, outline, size, at, rng.normal(0, pick(rng, (0.05, 2))), _LYING, False)


def _finger(rng: Generator, assets: Assets, at: Floats) -> Cover:
    skin = hsv(rng.uniform(0.01, 0.09), rng.uniform(0.2, 0.6), rng.uniform(0.3, 1))
    width, length, angle = rng.uniform(0.38, 0.95), rng.uniform(1.3, 4), rng.uniform(0, 7)
    rounding = 1 - rng.uniform(0, 0.45) * np.linspace(-1, 1, _SIDE)[:, None, None] ** 2
    face = (_plain(rng, skin, 0.06) * rounding).astype(np.uint8)
    tip = width / length / 2
    if rng.random() < 0.7:
        nail = shaded(np.add(skin, (12, 18, 25)).tolist(), rng.uniform(0.9, 1.15))
        reach = int(_SIDE * tip * 0.7) + 1
        cv2.ellipse(face, (int(_SIDE * (1 - tip)), _SIDE // 2), (reach, 19), 0, 0, 360, nail, -1)
    outline = _DISC * (2 * tip, 1) + np.sign(_DISC[:, :1]) * (0.5 - tip, 0)
    centre = at - rotation(angle) @ (length / 2 - rng.uniform(0.1, 0.5), 0)
    return Cover(face, outline, (length, width), centre, angle, 0.2, False)


_MAKERS: tuple[Callable[[Generator, Assets, Floats], Cover], ...] = (
    *(_coin, _token, _small_tile, _paper) * 2,
    _finger,
)


def random_cover(rng: Generator, assets: Assets, at: Floats) -> Cover:
    return pick(rng, _MAKERS)(rng, assets, at)
