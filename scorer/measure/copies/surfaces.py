"""Drawn tables, cloths and printed paper."""

from string import ascii_letters

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from scorer.vision.reading import Floats, Pixels

_WOODS = ((168, 120, 78), (206, 170, 122), (104, 66, 42), (150, 88, 52))
_CLOTHS = ((226, 224, 218), (120, 122, 126), (48, 48, 52), (132, 40, 44), (36, 96, 64))
_INKS = (
    *((245, 205, 30), (30, 120, 205), (45, 105, 45), (140, 190, 50), (215, 50, 40)),
    *((30, 28, 30), (245, 242, 235), (150, 125, 90), (240, 140, 30), (120, 70, 150)),
)


def table_top(rng: Generator, side: int) -> Pixels:
    """Draw a table: wood two times in three, and otherwise a plain cloth."""
    if rng.random() < 1 / 3:
        return cloth(rng, side, rng.choice(_CLOTHS))
    grain = _noise(rng, (side // 3, 9), side) * 0.05 + _noise(rng, (side // 30, 4), side) * 0.05
    return _toned(rng.choice(_WOODS) * rng.uniform(0.85, 1.1), grain)


def cloth(rng: Generator, side: int, colour: ArrayLike) -> Pixels:
    folds = _noise(rng, (7, 7), side) * 0.03
    return _toned(colour, folds + _noise(rng, (side // 3, side // 3), side) * 0.02)


def patterned_cloth(rng: Generator, side: int, colour: ArrayLike | None = None) -> Pixels:
    """Checks, stripes, dots or waves of a lighter or darker thread, 1 to 6 cm apart."""
    colour = rng.choice(_CLOTHS) if colour is None else colour
    period, angle = side / 44 * rng.uniform(0.25, 1.5), rng.choice([0, rng.uniform(0, np.pi)])
    down, right = np.indices((side, side), np.float32) * np.float32(2 * np.pi / period)
    x, y = (
        right * np.cos(angle) + down * np.sin(angle),
        down * np.cos(angle) - right * np.sin(angle),
    )
    thread = (
        lambda: (np.sin(x) > 0) * 0.5 + (np.sin(y) > 0) * 0.5,
        lambda: np.sin(x) > 0.4,
        lambda: np.sin(x) + np.sin(y) > 1.4,
        lambda: np.sin(y + 1.5 * np.sin(x)) > 0.7,
    )[rng.integers(4)]()
    share = (thread * rng.uniform(0.2, 0.6))[..., None]
    woven = cloth(rng, side, colour) * (1 - share) + share * rng.choice([15, 240, 240])
    return np.asarray(woven, np.uint8)


def printed(rng: Generator, size: tuple[int, int], panel: int) -> Pixels:
    """A comic or a leaflet, in panels of about that many pixels, partly in the game's colours."""
    width, height = size
    page: Pixels = np.full((height, width, 3), _INKS[6], np.uint8)
    for top in range(0, height, panel):
        left = 0
        while left < width:
            right = left + int(panel * rng.uniform(0.8, 2))
            _draw_panel(
                page[top : top + panel - panel // 16, left : right - panel // 16], rng, panel
            )
            left = right
    return page


def write_on(
    picture: Pixels, rng: Generator, at: tuple[int, int], scale: float, colour: ArrayLike
) -> None:
    word = "".join(rng.choice(list(ascii_letters), int(rng.integers(3, 9))))
    ink, thickness = np.asarray(colour).tolist(), max(round(2 * scale), 1)
    cv2.putText(picture, word, at, cv2.FONT_HERSHEY_TRIPLEX, scale, ink, thickness, cv2.LINE_AA)


def _draw_panel(window: Pixels, rng: Generator, size: int) -> None:
    panel = np.full_like(window, rng.choice(_INKS))
    for _ in range(7):
        x, y = (rng.random(2) * panel.shape[1::-1]).astype(int).tolist()
        axes, angle = (rng.uniform(0.05, 0.35, 2) * size).astype(int).tolist(), rng.uniform(0, 180)
        for colour, line in ((rng.choice(_INKS).tolist(), -1), (_INKS[5], 2)):
            cv2.ellipse(panel, (x, y), axes, angle, 0, 360, colour, line, cv2.LINE_AA)
    for line in range(int(rng.integers(3))):
        write_on(panel, rng, (size // 12, (line + 1) * size // 3), size / 130, rng.choice(_INKS))
    window[:] = panel


def _noise(rng: Generator, cells: tuple[int, int], side: int) -> Floats:
    coarse = rng.standard_normal(cells, np.float32)
    return np.asarray(cv2.resize(coarse, (side, side), interpolation=cv2.INTER_CUBIC), np.float32)


def _toned(colour: ArrayLike, variation: Floats) -> Pixels:
    channels = np.asarray(colour, float).tolist()
    return np.dstack([cv2.convertScaleAbs(variation, alpha=c, beta=c) for c in channels])
