"""A labelled photo with something lying on its squares. The true kingdom stays what it was."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.random import Generator

from scorer.measure.copies import things
from scorer.measure.copies.cutouts import kingdom_of
from scorer.measure.copies.scenes import grid_to_photo, load_scene
from scorer.measure.copies.sprites import Sprite, paste, placed
from scorer.measure.copies.tables import Drawn
from scorer.measure.copies.viewpoints import zoom
from scorer.measure.truth import Truth
from scorer.rules.kingdom import Position
from scorer.vision.reading import Floats, Pixels

STEP_BY_ANGLE = {0: (0, 1), 90: (1, 0), 180: (0, -1), 270: (-1, 0)}
"""The step (down, across) along a finger, for each angle at which it may lie."""

_last_scene = lru_cache(maxsize=1)(load_scene)


def photo_and_grid(truth: Truth) -> tuple[Pixels, Floats]:
    """A copy of the photo to draw on, and the homography to it from (column, row)."""
    scene = _last_scene(truth)
    return scene.pixels.copy(), zoom(scene.scale) @ grid_to_photo(truth.kingdoms[0])


def middle_of(place: Position) -> Floats:
    return np.array(place[::-1]) + 0.5


def under(
    truth: Truth, rng: Generator, thing: Callable[[Generator], Sprite], stray: float
) -> Drawn:
    """One square under a thing, whose middle is up to `stray` from the square's."""
    squares = dict(kingdom_of(truth).squares())
    places = [place for place, square in squares.items() if not square.is_castle]
    if thing is things.giant:
        places = [place for place in places if squares[place].crowns] or places
    centre = middle_of(places[rng.integers(len(places))]) + rng.uniform(-stray, stray, 2)
    angle = rng.normal(0, 10) if thing in (things.tile, things.paper) else rng.uniform(0, 360)
    pixels, grid = photo_and_grid(truth)
    paste(pixels, thing(rng), grid @ placed(centre, angle))
    return pixels, truth.kingdoms


def under_a_finger(truth: Truth, rng: Generator) -> Drawn:
    """An outer square under a finger that crosses no other."""
    squares = dict(kingdom_of(truth).squares())
    ways = [
        ((row, col), angle)
        for (row, col), square in squares.items()
        for angle, (down, across) in STEP_BY_ANGLE.items()
        if not square.is_castle
        and not any((row + down * step, col + across * step) in squares for step in range(1, 8))
    ]
    place, angle = ways[rng.integers(len(ways))]
    tip = middle_of(place) - np.array(STEP_BY_ANGLE[angle][::-1]) * rng.uniform(0.15, 0.45)
    pixels, grid = photo_and_grid(truth)
    pose = placed(tip + rng.uniform(-0.1, 0.1, 2), angle + rng.uniform(-12, 12))
    paste(pixels, things.finger(rng), grid @ pose)
    return pixels, truth.kingdoms
