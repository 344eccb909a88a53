"""The project's own drawings of the squares, for samples that owe nothing to the publisher."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from models.chance import Colour, shaded
from scorer.rules.kingdom import Square, Terrain
from scorer.vision.reading import Pixels

SIDE = 256
GROUNDS: dict[Terrain, Colour] = {
    Terrain.WHEAT: (244, 204, 44),
    Terrain.FOREST: (44, 98, 48),
    Terrain.LAKE: (36, 128, 214),
    Terrain.GRASSLAND: (140, 200, 62),
    Terrain.SWAMP: (164, 146, 112),
    Terrain.MINE: (54, 48, 52),
}
PLAYER_COLOURS: dict[str, Colour] = {
    "blue": (50, 140, 215),
    "green": (50, 160, 70),
    "pink": (235, 110, 150),
    "yellow": (245, 205, 40),
}
_ROOFS: dict[Terrain, Colour] = {
    Terrain.WHEAT: (140, 92, 44),
    Terrain.FOREST: (116, 72, 40),
    Terrain.LAKE: (226, 180, 70),
    Terrain.GRASSLAND: (190, 58, 40),
    Terrain.SWAMP: (96, 70, 44),
    Terrain.MINE: (176, 84, 44),
}
_CROWN = np.array([(-24, 18), (-30, -16), (-13, -2), (0, -22), (13, -2), (30, -16), (24, 18)])
_INK = (50, 36, 24)


def _polygon(
    picture: Pixels, points: Sequence[Sequence[float]] | np.ndarray, colour: Colour
) -> None:
    cv2.fillPoly(picture, [np.array(points).astype(np.int32)], colour, cv2.LINE_AA)


def _motif(picture: Pixels, terrain: Terrain, x: int, y: int) -> None:
    ground, smooth = GROUNDS[terrain], cv2.LINE_AA
    if terrain is Terrain.WHEAT:
        for lean in (-7, 0, 7):
            cv2.line(picture, (x, y + 9), (x + lean, y - 9), shaded(ground, 0.86), 2, smooth)
    elif terrain is Terrain.FOREST:
        cv2.circle(picture, (x + 3, y + 5), 29, shaded(ground, 0.5), -1, smooth)
        cv2.circle(picture, (x, y), 25, shaded(ground, 1.1), -1, smooth)
        cv2.circle(picture, (x - 6, y - 7), 12, shaded(ground, 1.45), -1, smooth)
    elif terrain is Terrain.LAKE:
        cv2.ellipse(picture, (x, y), (14, 6), 0, 10, 170, (110, 180, 236), 2, smooth)
    elif terrain is Terrain.GRASSLAND:
        cv2.circle(picture, (x, y), 5, (240, 244, 226), -1, smooth)
    elif terrain is Terrain.SWAMP:
        cv2.ellipse(picture, (x, y), (26, 8), 0, 0, 360, shaded(ground, 0.68), -1, smooth)
        cv2.line(picture, (x + 12, y), (x + 15, y - 18), (70, 70, 36), 2, smooth)
    else:
        _polygon(picture, [(x - 9, y + 6), (x - 2, y - 8), (x + 10, y + 4)], (196, 166, 104))


def draw_square(rng: Generator, square: Square) -> Pixels:
    assert square.terrain is not None
    picture = np.full((SIDE, SIDE, 3), GROUNDS[square.terrain], np.uint8)
    for y in range(38, SIDE, 60):
        for x in range(38, SIDE, 60):
            if square.terrain is Terrain.FOREST or rng.random() < 0.7:
                across, down = rng.integers(-12, 13, 2)
                _motif(picture, square.terrain, x + int(across), y + int(down))
    if square.crowns:
        _polygon(picture, [(84, 150), (172, 150), (172, 212), (84, 212)], (232, 220, 196))
        _polygon(picture, [(66, 156), (128, 92), (190, 156)], _ROOFS[square.terrain])
        _polygon(picture, [(116, 176), (140, 176), (140, 212), (116, 212)], _INK)
    for crown in range(square.crowns):
        outline = (_CROWN + np.array([48 + 76 * crown, 46])).astype(np.int32)
        cv2.polylines(picture, [outline], True, (255, 255, 255), 13, cv2.LINE_AA)
        _polygon(picture, outline, (250, 200, 40))
        cv2.polylines(picture, [outline], True, _INK, 2, cv2.LINE_AA)
    cv2.rectangle(picture, (0, 0), (SIDE - 1, SIDE - 1), shaded(GROUNDS[square.terrain], 0.7), 4)
    return picture


def draw_start_tile(rng: Generator, colour: str) -> Pixels:
    picture = np.full((SIDE, SIDE, 3), (206, 198, 180), np.uint8)
    for y in range(0, SIDE, 22):
        for x in range(-(y % 44) // 2, SIDE, 26):
            stone = shaded((170, 160, 140), rng.uniform(0.75, 1.1))
            cv2.rectangle(picture, (x + 2, y + 2), (x + 23, y + 19), stone, -1)
    keep = [(68, 190), (68, 70), (92, 70), (92, 96), (116, 96), (116, 70), (140, 70), (140, 96)]
    _polygon(picture, [*keep, (164, 96), (164, 70), (188, 70), (188, 190)], PLAYER_COLOURS[colour])
    cv2.rectangle(picture, (0, 0), (SIDE - 1, SIDE - 1), PLAYER_COLOURS[colour], 16)
    return picture


def draw_wall(colour: str) -> Pixels:
    picture = np.full((SIDE, SIDE, 3), (184, 208, 228), np.uint8)
    _polygon(picture, [(20, 150), (236, 150), (236, 255), (20, 255)], (214, 196, 140))
    _polygon(picture, [(90, 96), (166, 96), (166, 150), (90, 150)], (196, 176, 120))
    _polygon(picture, [(70, 100), (128, 12), (186, 100)], PLAYER_COLOURS[colour])
    cv2.ellipse(picture, (128, 255), (26, 62), 0, 180, 360, (110, 76, 48), -1, cv2.LINE_AA)
    return picture
