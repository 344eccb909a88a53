"""Things that people leave on their squares: coins, tokens, tiles, paper, hands and phones."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from models.render.assets import Assets, resized
from models.render.camera import raised, rotation
from models.render.canvas import Canvas
from models.render.chance import any_colour, hsv, log_uniform, pick, shaded
from models.render.invented_castles import printed_tile
from models.render.pieces import KING, KNIGHT, TOWER, King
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
    """An expansion's tile. Some look like start tiles, so that only their size tells them apart."""
    if (choice := rng.random()) < 0.45:
        face = resized(printed_tile(rng), _SIDE, _SIDE).copy()
    elif choice < 0.62:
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
    _small_tile,
    _finger,
)


def random_cover(rng: Generator, assets: Assets, at: Floats) -> Cover:
    return pick(rng, _MAKERS)(rng, assets, at)


def wooden_piece(rng: Generator, at: Floats) -> Cover | King:
    """One of Queendomino's black knights or grey towers, or a king, standing or lying."""
    knight = KNIGHT, hsv(0.1, rng.uniform(0, 0.2), rng.uniform(0.05, 0.3)), rng.uniform(0.3, 0.48)
    tower = TOWER, hsv(0.5, rng.uniform(0, 0.1), rng.uniform(0.45, 0.8)), rng.uniform(0.4, 0.62)
    king = KING, any_colour(rng), rng.uniform(0.55, 0.8)
    shape, colour, height = pick(rng, (knight, knight, knight, tower, tower, tower, king))
    if rng.random() < 0.6:
        return King(colour, at, rng.uniform(0, 7), height, shape)
    outline, face = shape / shape[:, 1].max() - (0, 0.5), _plain(rng, colour, 0.1)
    return Cover(face, outline, (height, height), at, rng.uniform(0, 7), 0.2)


def _hand(rng: Generator, at: Floats, angle: float) -> Cover:
    """Its fingers lie over `at`, and its arm leads away along `angle`."""
    skin = hsv(rng.uniform(0.01, 0.09), rng.uniform(0.2, 0.6), rng.uniform(0.3, 1))
    face, mask = resized(_plain(rng, skin, 0.07), 192, 96).copy(), np.zeros((96, 192), np.uint8)
    spread, crease = rng.uniform(0.8, 1.25), shaded(skin, rng.uniform(0.5, 0.9))
    cv2.ellipse(mask, (92, 48), (40, 30), 0, 0, 360, (1,), -1)
    cv2.line(mask, (100, 48), (192, 48), (1,), 42)
    cv2.line(mask, (100, 30), (66, 10), (1,), 15)
    for across, tip in ((-22, 22), (-7, 10), (8, 16), (22, 32)):
        y = 48 + int(across * spread)
        cv2.line(mask, (80, 48 + across), (tip, y), (1,), 14)
        cv2.line(face, (62, 55 + across), (tip, y + 7), crease, 1, cv2.LINE_AA)
        cv2.ellipse(face, (tip + 1, y), (5, 4), 0, 0, 360, shaded(skin, 1.15), -1)
    rounding = cv2.blur(mask.astype(np.float32), (9, 9))[..., None] ** rng.uniform(0, 0.8)
    (outline, *_), _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    length = rng.uniform(4, 7)
    centre = at + rotation(angle) @ (length * rng.uniform(0.1, 0.35), 0)
    shares, face = outline[:, 0] / (192, 96) - 0.5, (face * rounding).astype(np.uint8)
    return Cover(face, shares, (length, length / 2), centre, angle, 0.25, False)


def large_cover(rng: Generator, at: Floats, angle: float) -> Cover:
    """A hand, a phone or a sheet of paper, which hides whole dominoes from `at` along `angle`."""
    choice = rng.random()
    if choice < 0.45:
        return _hand(rng, at, angle)
    is_phone = choice < 0.7
    size = rng.uniform(2, 4), rng.uniform(1.1, 2 if is_phone else 3)
    dark, white = hsv(rng.random(), 0.2, rng.uniform(0.03, 0.25)), hsv(rng.random(), 0.06, 0.93)
    usual = dark if is_phone else white
    face = _plain(rng, pick(rng, (usual, usual, any_colour(rng))), 0.05)
    scribble(rng, face, pick(rng, (0, 0, 3, 12)), 10)
    if is_phone:
        cv2.rectangle(face, (0, 0), (_SIDE - 1,) * 2, pick(rng, (dark, any_colour(rng))), 4)
    rounded = _DISC * (0.1, 0.2) + np.sign(_DISC) * (0.45, 0.4)
    centre, angle = at + rotation(angle) @ (size[0] / 2 - 0.7, 0), angle + rng.normal(0, 0.2)
    outline, top = (rounded, 0.25) if is_phone else (UNIT_CORNERS, _LYING)
    return Cover(face, outline, size, centre, angle, top, is_phone)
