"""Two descriptions of a square.

Its texture says what kind of things are printed on it, and carries over to halves that were never
shown. Its pattern says where they are, and so recognises the very same half in other light.

A box file holds numbers made by these functions, so any change here needs a new version of it.
"""

from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from scorer.vision.frames import median
from scorer.vision.read.crops import CROP_SIDE, SQUARE_SIDE
from scorer.vision.reading import Floats, Pixels

_MARGIN = (CROP_SIDE - SQUARE_SIDE) // 2
_WHITE_SHARE, _BLACK = 0.99, 0.1
_PATCH_SIDE, _PATTERN_SIDE = 6, 11
PATCH_LENGTH, PATTERN_LENGTH = 3 * _PATCH_SIDE**2, 3 * _PATTERN_SIDE**2
_PATCH_NOISE, _PATTERN_NOISE = 0.004, 0.04
"""Contrast is evened out, but not below these, so that a plain square's noise stays faint."""
_LEAST_RESPONSE = 0.25
_HUE_GAIN = 1.8
"""Shine and shadows change a square's brightness from place to place more than its hues."""
_BRIGHTNESS_SHARE = 0.4
"""The same holds from square to square."""
_SLIPS = tuple(range(-3, 4))
"""How many pixels a crop may lie off its square."""


def inner(squares: np.ndarray) -> np.ndarray:
    """Crops without their margin."""
    return squares[:, _MARGIN:-_MARGIN, _MARGIN:-_MARGIN]


def balanced(crops: Pixels, is_square: np.ndarray | slice = slice(None)) -> Floats:
    """One kingdom's crops, scaled so that its brightest pixels are white."""
    pixels = np.sort(inner(crops[is_square])[:, ::2, ::2].reshape(-1, 3), axis=0)
    return crops / pixels[int(len(pixels) * _WHITE_SHARE)].clip(1).astype(np.float32)


def patches(squares: Floats) -> Floats:
    """Squares x positions x `PATCH_LENGTH`, at an even contrast."""
    windows = sliding_window_view(inner(squares), (_PATCH_SIDE, _PATCH_SIDE), (1, 2))
    flat = windows[:, ::2, ::2].reshape(len(squares), -1, PATCH_LENGTH)
    flat = flat - flat.mean(axis=2, keepdims=True)
    return np.asarray(flat / np.sqrt((flat**2).mean(axis=2, keepdims=True) + _PATCH_NOISE))


def textures(squares: Floats, filters: Floats) -> Floats:
    """Each filter's mean and highest response, as in Coates and Ng's single-layer network."""
    responses = patches(squares).reshape(-1, PATCH_LENGTH) @ filters
    responses = responses.reshape(len(squares), -1, filters.shape[1])
    highest = responses.max(axis=1)
    usual = np.maximum(responses, _LEAST_RESPONSE, out=responses).mean(axis=1) - _LEAST_RESPONSE
    return np.hstack([np.sqrt(usual.clip(0)), highest])


def ground_colours(squares: Floats) -> Floats:
    """Each square's median colour in logarithms, so that a shadow moves every colour alike."""
    logs = np.log(median(inner(squares)[:, ::2, ::2].reshape(len(squares), -1, 3), axis=1) + _BLACK)
    return np.asarray(logs - (1 - _BRIGHTNESS_SHARE) * _grey(logs))


def turned(filters: Floats) -> Floats:
    """The filters in each of their four turns, one turn after another."""
    upright = filters.reshape(3, _PATCH_SIDE, _PATCH_SIDE, -1)
    return np.hstack([np.rot90(upright, n, (1, 2)).reshape(filters.shape) for n in range(4)])


def blurred(squares: Floats, side: int) -> Floats:
    """The mean of the side x side pixels around each."""
    blur = np.abs(np.arange(CROP_SIDE)[:, None] - np.arange(CROP_SIDE)) <= side // 2
    weights = (blur / blur.sum(axis=1, keepdims=True)).astype(np.float32)
    return np.moveaxis(weights @ np.moveaxis(squares, 3, 1) @ weights.T, 1, 3)


def patterns(squares: Floats, slips: tuple[int, ...] = (0,)) -> Floats:
    """Squares x slips x `PATTERN_LENGTH`: the coarse detail of each square's middle."""
    logs = np.log(squares + _BLACK)
    grey = _grey(logs)
    logs = grey + _HUE_GAIN * (logs - grey)
    detail = logs - blurred(logs, 9)
    detail /= np.sqrt(blurred(_grey(detail**2), 7)) + _PATTERN_NOISE
    detail = detail[:, 1:] + detail[:, :-1]
    detail = detail[:, :, 1:] + detail[:, :, :-1]
    starts = [CROP_SIDE // 2 - _PATTERN_SIDE + slip for slip in slips]
    views = [
        detail[:, top::2, left::2][:, :_PATTERN_SIDE, :_PATTERN_SIDE]
        for top, left in product(starts, repeat=2)
    ]
    return unit(np.stack(views, axis=1).reshape(len(squares), -1, PATTERN_LENGTH))


def likeness(squares: Floats, known: Floats) -> Floats:
    """The correlation of each square with each known pattern, in its best turn and slip."""
    upright = known.reshape(-1, _PATTERN_SIDE, _PATTERN_SIDE, 3)
    turned = np.stack([np.rot90(upright, turns, (1, 2)) for turns in range(4)])
    seen = patterns(squares, _SLIPS).reshape(-1, PATTERN_LENGTH)
    each = seen @ turned.reshape(-1, PATTERN_LENGTH).T
    return np.asarray(each.reshape(len(squares), -1, len(known)).max(axis=1))


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-6))


def _grey(squares: Floats) -> Floats:
    return np.asarray((squares[..., :1] + squares[..., 1:2] + squares[..., 2:]) / 3)
