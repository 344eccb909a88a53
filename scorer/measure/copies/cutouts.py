"""Real kingdoms and dominoes, flattened and cut out of their labelled photos."""

from collections.abc import Iterable
from functools import lru_cache

import cv2
import numpy as np
from numpy.random import Generator

from scorer.measure.copies.scenes import UNIT_SQUARE, grid_to_photo, load_scene, resized
from scorer.measure.copies.sprites import PIXELS_A_SQUARE, Sprite
from scorer.measure.copies.viewpoints import shift, zoom
from scorer.measure.truth import Truth
from scorer.rules.dominoes import BASE_BOX
from scorer.rules.kingdom import Kingdom, Position
from scorer.rules.tiling import find_tiling
from scorer.vision.reading import Floats, Pixels

_BORDER = 0.5
"""How much table a flattened photo keeps, in squares."""
_SURELY_TILE, _PERHAPS_TILE = -0.16, 0.2
"""A tile's edge lies between these distances outside its labelled place, in squares."""
_COARSE = 3
_THICKNESS = (0.02, 0.03)


def located_kingdom(truth: Truth) -> Kingdom | None:
    """The photo's one kingdom, if the truth says where each of its squares is."""
    if len(truth.kingdoms) != 1 or truth.kingdoms[0].total_only or not truth.kingdoms[0].corners:
        return None
    return truth.kingdoms[0].kingdom


def kingdom_of(truth: Truth) -> Kingdom:
    kingdom = located_kingdom(truth)
    assert kingdom is not None
    return kingdom


def extent_of(truth: Truth) -> Floats:
    """The kingdom's width and height."""
    return np.array([kingdom_of(truth).width, kingdom_of(truth).height], float)


def squares_of(truth: Truth) -> list[Position]:
    """The places of the kingdom's squares, or none if the truth has no corners."""
    kingdom = located_kingdom(truth)
    return [place for place, _ in kingdom.squares()] if kingdom else []


def outline_of(truth: Truth) -> Floats:
    """The corners of all the kingdom's squares, from the middle of its bounding box."""
    corners = np.array(squares_of(truth))[:, None, ::-1] + UNIT_SQUARE
    return np.asarray(corners.reshape(-1, 2) - extent_of(truth) / 2)


@lru_cache(maxsize=32)
def flattened(truth: Truth) -> Sprite:
    """The kingdom from above with a border of its table. Its top left corner is the origin."""
    scene = load_scene(truth)
    factor = min(1.3 * PIXELS_A_SQUARE / scene.square, 1)
    width, height = (round(side * factor) for side in scene.size)
    pixels = cv2.cvtColor(resized(scene.pixels, (width, height)), cv2.COLOR_RGB2RGBA)
    to_photo = zoom(scene.scale * factor) @ grid_to_photo(truth.kingdoms[0])
    flat = cv2.warpPerspective(
        pixels,
        to_photo @ shift(np.full(2, -_BORDER)) @ zoom(1 / PIXELS_A_SQUARE),
        ((extent_of(truth) + 2 * _BORDER) * PIXELS_A_SQUARE).astype(int).tolist(),
        flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return Sprite(np.asarray(flat, np.uint8), np.full(2, _BORDER))


@lru_cache(maxsize=32)
def cut_out(truth: Truth) -> Sprite:
    """The kingdom's tiles alone, with the middle of its bounding box as the origin."""
    pixels, places = flattened(truth).pixels.copy(), squares_of(truth)
    size = pixels.shape[1] // _COARSE, pixels.shape[0] // _COARSE
    labels = np.full(size[::-1], cv2.GC_BGD, np.uint8)
    for reach, label in ((_PERHAPS_TILE, cv2.GC_PR_BGD), (0, cv2.GC_PR_FGD)):
        labels[_grown(places, reach, size)] = label
    labels[_grown(places, _SURELY_TILE, size)] = cv2.GC_FGD
    cv2.setRNGSeed(0)
    small = np.ascontiguousarray(resized(pixels, size)[..., :3])
    models = np.zeros((2, 1, 65))
    cv2.grabCut(small, labels, (0, 0, 0, 0), models[0], models[1], 2, cv2.GC_INIT_WITH_MASK)
    # Where tile and table look alike, the label is the better guess.
    is_tile = np.isin(labels, (cv2.GC_FGD, cv2.GC_PR_FGD)) | _grown(places, -0.04, size)
    smooth = cv2.medianBlur(is_tile.astype(np.uint8) * 255, 5)
    pixels[..., 3] = cv2.resize(smooth, pixels.shape[1::-1])
    return Sprite.centred(pixels).with_shadow(_THICKNESS)


def cut_domino(truth: Truth, rng: Generator) -> Sprite:
    """Two squares of the kingdom that make a domino of the box, lying across."""
    squares = dict(kingdom_of(truth).squares())
    pairs = find_tiling([squares], BASE_BOX).pairs or [
        (0, place, beside)
        for place in squares
        for beside in ((place[0] + 1, place[1]), (place[0], place[1] + 1))
        if beside in squares
    ]
    _, *halves = pairs[rng.integers(len(pairs))]
    (top, left), (bottom, right) = (
        ((np.array(corner) + _BORDER) * PIXELS_A_SQUARE).astype(int)
        for corner in (min(halves), np.add(max(halves), 1))
    )
    pixels = flattened(truth).pixels[top:bottom, left:right]
    across = np.rot90(pixels, int(len(pixels) > PIXELS_A_SQUARE) + 2 * int(rng.integers(2)))
    return Sprite.centred(across).with_shadow(_THICKNESS)


def _grown(places: Iterable[Position], reach: float, size: tuple[int, int]) -> np.ndarray:
    """Which coarse pixels lie within `reach` of these squares; a negative reach shrinks them."""
    side = PIXELS_A_SQUARE / _COARSE
    mask: Pixels = np.zeros(size[::-1], np.uint8)
    for row, col in places:
        corners = (np.array([(col, row), (col + 1, row + 1)]) + _BORDER) * side
        (left, top), (right, bottom) = corners.round().astype(int)
        mask[top:bottom, left:right] = 1
    kernel = np.ones((2 * round(abs(reach) * side) + 1,) * 2, np.uint8)
    return np.asarray((cv2.dilate if reach > 0 else cv2.erode)(mask, kernel), bool)
