"""Things that get left on a square, drawn at their real sizes. A square is 4 cm."""

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from scorer.measure.copies.sprites import PIXELS_A_SQUARE, Sprite
from scorer.measure.copies.surfaces import printed, write_on
from scorer.vision.reading import Floats, Pixels

_METALS = ((205, 165, 70), (190, 192, 196), (176, 104, 62), (160, 130, 60))
_PLAYERS = ((40, 110, 200), (50, 155, 70), (230, 95, 150), (245, 205, 40))
_WOODS = ((205, 165, 115), (140, 95, 55), (120, 120, 125))
_SKINS = ((236, 188, 160), (222, 164, 132), (190, 132, 96), (128, 84, 60))
_HALF_FIGURE = (
    *((0.0, -0.5), (0.09, -0.41), (0.2, -0.5), (0.19, -0.25), (0.12, -0.16), (0.42, -0.04)),
    *((0.42, 0.1), (0.22, 0.1), (0.38, 0.5), (0.08, 0.5), (0.0, 0.33)),
)
_FIGURE = np.array([*_HALF_FIGURE, *((-x, y) for x, y in reversed(_HALF_FIGURE))])
_FINGER_LENGTH = 7
_PHONES = ((22, 22, 26), (60, 62, 68), (200, 202, 206), (40, 60, 110), (170, 40, 50))
_PAPERS = ((240, 238, 230), (245, 232, 140), (225, 228, 235))


def coin(rng: Generator) -> Sprite:
    """A coin of 18 to 26 mm, with a rim and a figure."""
    radius, metal = rng.uniform(0.225, 0.325), _one_of(rng, _METALS)
    pixels = _blank(1, 1)
    for share, tone in ((1, 0.7), (0.94, 1.12), (0.84, 0.8), (0.8, 1)):
        _fill(pixels, _oval((0, 0), (radius * share,) * 2), metal * tone)
    figure, font, scale = str(rng.choice([1, 2, 5])), cv2.FONT_HERSHEY_DUPLEX, radius * 4.5
    (width, height), _ = cv2.getTextSize(figure, font, scale, 3)
    for nudge, tone in ((1, 1.2), (0, 0.68)):
        at = (PIXELS_A_SQUARE - width) // 2 + nudge, (PIXELS_A_SQUARE + height) // 2 + nudge
        cv2.putText(pixels, figure, at, font, scale, _opaque(metal * tone), 3, cv2.LINE_AA)
    return _lit(pixels, rng, 0.02)


def king(rng: Generator) -> Sprite:
    return _wooden(_FIGURE * rng.uniform(0.55, 0.7), _one_of(rng, _PLAYERS), rng)


def giant(rng: Generator) -> Sprite:
    return _wooden(_FIGURE * (1.1, 1) * rng.uniform(0.7, 0.85), _one_of(rng, _WOODS), rng)


def token(rng: Generator) -> Sprite:
    """A wooden cube, or a disc of six or many sides, of 12 to 18 mm."""
    shape = _oval((0, 0), (rng.uniform(0.16, 0.23),) * 2, int(rng.choice([4, 6, 32])))
    return _wooden(shape, _one_of(rng, (*_PLAYERS, *_WOODS, (235, 235, 228), (200, 45, 40))), rng)


def tile(rng: Generator) -> Sprite:
    """A printed cardboard tile of 22 to 32 mm."""
    side = round(rng.uniform(0.55, 0.8) * PIXELS_A_SQUARE)
    pixels = np.asarray(
        cv2.cvtColor(printed(rng, (side, side), side), cv2.COLOR_RGB2RGBA), np.uint8
    )
    cv2.rectangle(pixels, (0, 0), (side - 1, side - 1), _opaque(rng.uniform(60, 240, 3)), 7)
    return _lit(pixels, rng, 0.03)


def paper(rng: Generator) -> Sprite:
    """A torn scrap about as large as a square, with some writing."""
    pixels = _blank(1.4, 1.4)
    scrap = _oval((0, 0), rng.uniform(0.58, 0.7, 2), 4) + rng.normal(0, 0.035, (4, 2))
    _fill(pixels, scrap, _one_of(rng, _PAPERS))
    ink = np.ascontiguousarray(pixels[..., :3])
    for line in range(int(rng.integers(4))):
        write_on(ink, rng, (30, 55 + 28 * line), 0.6, (40, 50, 110))
    pixels[..., :3] = ink
    return _lit(pixels, rng, 0.012)


def finger(rng: Generator) -> Sprite:
    """A finger or a thumb with its tip at the origin, coming from the right."""
    half, skin = rng.uniform(0.21, 0.3), _one_of(rng, _SKINS)
    pixels, tip = _blank(_FINGER_LENGTH, 1), -_FINGER_LENGTH / 2
    for share in np.linspace(1, 0.2, 9):
        end, tone = (
            _oval((tip + 1.2 * half, 0), (1.2 * half * share, half * share)),
            1 - share**3 / 4,
        )
        root = np.array([(-tip, -1.25 * half * share), (-tip, 1.25 * half * share)])
        hull = cv2.convexHull(np.vstack([end, root]).astype(np.float32))[:, 0]
        _fill(pixels, np.asarray(hull, float), skin * tone)
    nail = _oval((tip + 1.1 * half, 0), (0.8 * half, 0.6 * half))
    _fill(pixels, nail, skin * 0.6 + np.array([95, 75, 78]))
    for crease in (0.72, 0.78, 1.35, 1.42, 1.49):
        _fill(pixels, _oval((tip + crease, 0), (0.007, 0.6 * half)), skin * 0.82)
    return _from_the_right(pixels, rng, 0.08)


def hand(rng: Generator, width: float) -> Sprite:
    """Fingers side by side, at least that wide, with the hand and arm beyond them to the right."""
    pixels, tip, skin = _blank(8, 3), -4, _one_of(rng, _SKINS)
    palm = max(width, 1.9) / 2
    _fill(pixels, _box((tip + 2.6, -0.7), (4, 0.7)), skin * 0.92)
    _fill(pixels, _oval((tip + 3.1, 0), (1.1, palm)), skin * 0.95)
    _fill(pixels, _box((tip + 0.2, -width / 2 + 0.05), (tip + 3, width / 2 - 0.05)), skin * 0.7)
    count = round(width / 0.52)
    half = width / count / 2
    for across in np.linspace(half - width / 2, width / 2 - half, count):
        for share in np.linspace(1, 0.3, 6):
            tone, reach = skin * (1 - share**3 / 5), half * share
            _fill(pixels, _oval((tip + half - 0.05, across), (reach, reach)), tone)
            _fill(pixels, _box((tip + half, across - reach), (tip + 2.6, across + reach)), tone)
        nail = _oval((tip + half, across), (0.7 * half, 0.55 * half))
        _fill(pixels, nail, skin * 0.6 + np.array([95, 75, 78]))
    return _from_the_right(pixels, rng, 0.08)


def phone(rng: Generator, width: float) -> Sprite:
    """The end of a phone that lies on its face, as wide as asked."""
    pixels, case = _blank(3.8, width), _one_of(rng, _PHONES)
    _fill(pixels, _box((-1.9, -width / 2), (1.9, width / 2)), case * 0.75)
    _fill(pixels, _box((-1.85, 0.05 - width / 2), (1.85, width / 2 - 0.05)), case)
    lens = rng.choice([-1.5, 1.5]), 0.35 - width / 2
    for radius, tone in ((0.19, 120), (0.15, 12)):
        _fill(pixels, _oval(lens, (radius, radius)), np.full(3, float(tone)))
    return _from_the_right(pixels, rng, 0.06)


def score_sheet(rng: Generator, width: float) -> Sprite:
    """The end of a slip of paper, blank or written on."""
    pixels = _blank(rng.uniform(2.3, 4), width)
    ink = np.full_like(pixels[..., :3], _one_of(rng, _PAPERS))
    for line in range(int(rng.integers(4))):
        write_on(ink, rng, (30, 35 + 32 * line), 0.8, (40, 50, 110))
    pixels[..., :3], pixels[..., 3] = ink, 255
    return _from_the_right(pixels, rng, 0.012)


def glare_spot(rng: Generator) -> Sprite:
    """A lamp's reflection, which burns out the middle of a square and veils its neighbours."""
    pixels = _blank(3, 3)
    y, x = (np.indices(pixels.shape[:2]) / PIXELS_A_SQUARE) - 1.5
    distance = np.hypot(x / rng.uniform(0.3, 0.55), y / rng.uniform(0.3, 0.45))
    pixels[..., :3] = _one_of(rng, ((255, 255, 255), (255, 250, 232), (240, 247, 255)))
    pixels[..., 3] = 255 * np.minimum(1.6 * np.exp(-0.7 * distance**2), 1)
    return Sprite.centred(pixels)


def _one_of(rng: Generator, colours: ArrayLike) -> Floats:
    return np.asarray(rng.choice(np.asarray(colours)) * rng.uniform(0.85, 1.03))


def _blank(width: float, height: float) -> Pixels:
    return np.zeros((round(height * PIXELS_A_SQUARE), round(width * PIXELS_A_SQUARE), 4), np.uint8)


def _opaque(colour: Floats) -> tuple[float, ...]:
    return (*colour.clip(0, 255).tolist(), 255)


def _oval(centre: ArrayLike, radii: ArrayLike, sides: int = 40) -> Floats:
    angles = (np.arange(sides) + 0.5) * 2 * np.pi / sides
    return np.asarray(np.column_stack([np.cos(angles), np.sin(angles)]) * radii + centre)


def _box(low: tuple[float, float], high: tuple[float, float]) -> Floats:
    return np.array([low, (high[0], low[1]), high, (low[0], high[1])])


def _from_the_right(pixels: Pixels, rng: Generator, shadow: float) -> Sprite:
    """Light a thing, and put its origin in the middle of its left edge."""
    lit = _lit(pixels, rng, shadow)
    return Sprite(lit.pixels, lit.origin - np.array([pixels.shape[1] / PIXELS_A_SQUARE / 2, 0]))


def _fill(pixels: Pixels, shape: Floats, colour: Floats) -> None:
    """Fill a shape, whose points are in squares from the picture's middle."""
    points = shape * PIXELS_A_SQUARE + np.array(pixels.shape[1::-1]) / 2
    cv2.fillPoly(pixels, [points.round().astype(np.int32)], _opaque(colour), cv2.LINE_AA)


def _wooden(shape: Floats, colour: Floats, rng: Generator) -> Sprite:
    """A thick piece, which shows one of its sides."""
    pixels, lean = _blank(1.2, 1.2), rng.uniform(-0.07, 0.07, 2)
    for depth in np.linspace(1, 0, 6):
        _fill(pixels, shape + depth * lean, colour * (0.68 if depth else 1))
    return _lit(pixels, rng, 0.06)


def _lit(pixels: Pixels, rng: Generator, shadow: float) -> Sprite:
    """Add light from one side, some grain, and a shadow of this length."""
    slope = np.linspace(1.08, 0.9, pixels.shape[0])[:, None, None]
    pixels[..., :3] = (pixels[..., :3] * slope + rng.normal(0, 3, (*pixels.shape[:2], 1))).clip(
        0, 255
    )
    return Sprite.centred(pixels).with_shadow((shadow / 2, shadow))
