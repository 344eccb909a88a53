"""Lays a true kingdom on its photo, to cut out each square with its face."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from scorer.common.errors import ScorerError
from scorer.rules.kingdom import Kingdom
from scorer.rules.pose import Pose
from scorer.teaching import features, thresholds
from scorer.vision.backends import pictures
from scorer.vision.decode.photo import Photo
from scorer.vision.frames import UNIT_CORNERS, frames_of, median, project
from scorer.vision.pipeline import read_table
from scorer.vision.read.crops import square_crops
from scorer.vision.reading import CASTLE_KIND, Floats, Pixels, Reading

Corners = Sequence[tuple[float, float]]
"""A bounding box's four, clockwise, in the photo's pixels."""


@dataclass(frozen=True, eq=False)
class Lesson:
    """One kingdom in one photo."""

    kingdom: Kingdom
    crops: Pixels
    """One for each of the kingdom's squares, in reading order."""
    game: str = ""
    """Tells the games apart, where that is known."""


class _Laying(NamedTuple):
    misfit: float
    crops: Pixels


def lessons_in(
    photo: Photo, kingdoms: Sequence[tuple[Kingdom, Corners | None]]
) -> list[Lesson | None]:
    """A lesson for each kingdom, or `None` where the photo does not seem to show it.

    Squares are cut as they will be when they are read, so given corners are only the way out.
    """
    readings: Sequence[Reading] = ()
    with suppress(ScorerError):
        readings = read_table(photo).kingdoms
    layings = [
        (laying, typed, seen)
        for (typed, (kingdom, _)), (seen, reading) in product(
            enumerate(kingdoms), enumerate(readings)
        )
        for laying in _on_reading(photo, kingdom, reading)
    ]
    chosen, taken = dict[int, _Laying | None](), set[int]()
    for laying, typed, seen in sorted(layings, key=lambda one: one[0].misfit):
        if typed not in chosen and seen not in taken:
            chosen[typed] = laying
            taken.add(seen)
    for typed, (kingdom, corners) in enumerate(kingdoms):
        if typed not in chosen and corners:
            marked = _between(photo, kingdom, corners)
            chosen[typed] = min(marked, key=lambda one: one.misfit, default=None)
    return [
        Lesson(kingdom.mapped(lambda square: square.face), best.crops)
        if (best := chosen.get(typed))
        else None
        for typed, (kingdom, _) in enumerate(kingdoms)
    ]


def lesson_at(photo: Photo, kingdom: Kingdom, corners: Floats) -> Lesson | None:
    """Where each square's corners are known. `None` if the photo shows something else there."""
    return next(
        (Lesson(kingdom, one.crops) for one in _if_it_fits(photo, kingdom, corners, 0)), None
    )


def _turns(kingdom: Kingdom) -> Iterator[np.ndarray]:
    """Its squares' places in each turn, counted from their top left."""
    for turns in range(4):
        places = np.array([Pose(turns).apply(place) for place, _ in kingdom.squares()])
        yield places - places.min(axis=0)


def _on_reading(photo: Photo, kingdom: Kingdom, reading: Reading) -> Iterator[_Laying]:
    is_castle = np.array([square.is_castle for _, square in kingdom.squares()])
    for places in _turns(kingdom):
        for shift in product(*map(range, reading.filled.shape - places.max(axis=0))):
            at = tuple((places + shift).T)
            missed = len(places) + reading.filled.sum() - 2 * reading.filled[at].sum()
            if missed <= thresholds.MOST_MISSED_PLACES:
                missed += (1 - reading.probabilities[at][is_castle, CASTLE_KIND]).sum()
                corners = reading.corners[at] * photo.size
                yield from _if_it_fits(photo, kingdom, corners, float(missed))


def _between(photo: Photo, kingdom: Kingdom, corners: Corners) -> Iterator[_Laying]:
    for places in _turns(kingdom):
        outline = (UNIT_CORNERS + 0.5) * (places.max(axis=0)[::-1] + 1) - 0.5
        homography = pictures.fit_homography(outline, np.array(corners, float))
        if homography is not None and np.isfinite(homography).all():
            squares = project(homography, places[:, None, ::-1] + UNIT_CORNERS)
            if (np.abs(squares / photo.size - 0.5) < 1).all():
                yield from _if_it_fits(photo, kingdom, squares, 0)


def _if_it_fits(
    photo: Photo, kingdom: Kingdom, corners: Floats, missed: float
) -> Iterator[_Laying]:
    crops = square_crops(photo, frames_of(corners))
    if (spread := _colour_spread(kingdom, crops)) < thresholds.MOST_COLOUR_SPREAD:
        yield _Laying(spread + thresholds.MISSED_PLACE_SPREAD * missed, crops)


def _colour_spread(kingdom: Kingdom, crops: Pixels) -> float:
    """Whatever the artwork, squares of one terrain have much the same colour.

    This tells how a full 5 x 5 is turned, and whether the grid is of this photo at all.
    """
    terrains = np.array([square.terrain or "" for _, square in kingdom.squares()])
    pixels = features.inner(crops)[:, ::2, ::2].reshape(len(crops), -1, 3)
    colours = np.sqrt(median(pixels, axis=1).astype(float))
    groups = [colours[terrains == one] for one in set(terrains.tolist()) if one]
    freedom = sum(len(own) - 1 for own in groups)
    if not freedom or len(groups) < 2:
        return np.inf
    within = sum(((own - own.mean(axis=0)) ** 2).sum() for own in groups) / freedom
    overall = np.vstack(groups).var(axis=0, ddof=1).sum()
    return float(within / overall) if overall else np.inf
