"""A kingdom that lacks a domino at its edge: because something hides it, or because it is gone."""

from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from scorer.measure.copies import light
from scorer.measure.copies.covers import STEP_BY_ANGLE, middle_of, photo_and_grid
from scorer.measure.copies.cutouts import cut_out, extent_of, kingdom_of, outline_of, squares_of
from scorer.measure.copies.scenes import Scene, bare_table, load_scene, transformed
from scorer.measure.copies.sprites import PIXELS_A_SQUARE, Sprite, paste, placed
from scorer.measure.copies.surfaces import patterned_cloth, table_top
from scorer.measure.copies.tables import (
    FEWEST_SQUARES,
    Drawn,
    bare_canvas,
    frame_around,
    from_above,
)
from scorer.measure.copies.viewpoints import turn, zoom
from scorer.measure.truth import TrueKingdom, Truth
from scorer.rules.dominoes import BASE_BOX
from scorer.rules.kingdom import Kingdom, Position, sides
from scorer.rules.legality import misplaced_squares
from scorer.rules.regions import connected_regions
from scorer.rules.territories import territory_points
from scorer.rules.tiling import find_tiling
from scorer.vision.reading import Pixels

_TEXTURE = 1100
_LIGHTS = (None, None, None, light.warm, light.dim, light.uneven, light.shadow, light.glare)


def edge_dominoes(truth: Truth) -> list[tuple[Position, Position, int]]:
    """Each domino that could have been laid last, with an angle at which nothing lies beyond it."""
    if len(squares_of(truth)) < FEWEST_SQUARES:
        return []
    squares, found = dict(kingdom_of(truth).squares()), []
    for _, one, other in find_tiling([squares], BASE_BOX).pairs or ():
        rest = {place: square for place, square in squares.items() if place not in (one, other)}
        if len(connected_regions(rest, sides)) > 1:
            continue
        if len(misplaced_squares(rest, BASE_BOX)) > len(misplaced_squares(squares, BASE_BOX)):
            continue
        for angle, (down, across) in STEP_BY_ANGLE.items():
            beyond = ((r + down * n, c + across * n) for r, c in (one, other) for n in range(1, 8))
            if rest.keys().isdisjoint(beyond):
                found.append((one, other, angle))
    return found


def with_hidden_domino(
    truth: Truth, rng: Generator, cover: Callable[[Generator, float], Sprite]
) -> Drawn:
    """A cover reaches in from the edge and hides one whole domino, and hardly any other square."""
    choices = edge_dominoes(truth)
    one, other, angle = choices[rng.integers(len(choices))]
    outwards = np.array(STEP_BY_ANGLE[angle][::-1])
    depth = 1 + abs(float((middle_of(one) - middle_of(other)) @ outwards))
    tip = (middle_of(one) + middle_of(other)) / 2 - outwards * (depth / 2 + rng.uniform(0.02, 0.1))
    sprite = cover(rng, 3 - depth + rng.uniform(0.08, 0.25))
    pixels, grid = photo_and_grid(truth)
    paste(pixels, sprite, grid @ placed(tip, angle + rng.normal(0, 1.5)))
    return pixels, truth.kingdoms


def own_table(truth: Truth, rng: Generator) -> Pixels:
    """The photo's own table, repeated at its true scale."""
    scene = load_scene(truth)
    scale = zoom(_TEXTURE / 44 / scene.square)
    patch, size = bare_table(scene), (_TEXTURE, _TEXTURE)
    return np.asarray(cv2.warpPerspective(patch, scale, size, borderMode=cv2.BORDER_WRAP), np.uint8)


def drawn_table(truth: Truth, rng: Generator) -> Pixels:
    return table_top(rng, _TEXTURE)


def drawn_cloth(truth: Truth, rng: Generator) -> Pixels:
    return patterned_cloth(rng, _TEXTURE)


def with_real_gap(
    truth: Truth, rng: Generator, table: Callable[[Truth, Generator], Pixels]
) -> Drawn:
    """The kingdom without one such domino, on a table, and mostly in poor light."""
    choices = edge_dominoes(truth)
    gone = choices[rng.integers(len(choices))][:2]
    squares = {place: square for place, square in kingdom_of(truth).squares() if place not in gone}
    askew = turn(rng.normal(0, 5))
    outline = transformed(outline_of(truth), askew)
    view, size = from_above(*frame_around(outline, rng), rng)
    canvas = bare_canvas(table(truth, rng), view, size)
    paste(canvas, _only(truth, list(squares)), view @ askew)
    if lighting := _LIGHTS[rng.integers(len(_LIGHTS))]:
        canvas = lighting(Scene(canvas, transformed(outline, view), float(view[0, 0])), rng)
    kingdom = Kingdom.from_squares(squares)
    return canvas, (TrueKingdom(kingdom, territory_points(kingdom)),)


def _only(truth: Truth, places: list[Position]) -> Sprite:
    """The cut-out kingdom, with nothing left beyond the rim of these squares."""
    whole = cut_out(truth)
    kept, rim = np.zeros(whole.pixels.shape[:2], bool), 0.04
    for place in places:
        centre = middle_of(place) - extent_of(truth) / 2 + whole.origin
        corners = (centre + np.array([[-0.5 - rim], [0.5 + rim]])) * PIXELS_A_SQUARE
        (left, top), (right, bottom) = corners.astype(int)
        kept[top:bottom, left:right] = True
    pixels = whole.pixels.copy()
    pixels[~kept, 3] = 0
    return replace(whole, pixels=pixels)
