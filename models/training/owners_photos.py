"""Cuts labelled squares out of owners' corrected photos, which is how a new box gets learned."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from models.pictures.assets import Assets, flattened, load_assets
from scorer.common.errors import ScorerError
from scorer.measure.folders import load_labelled
from scorer.rules.kingdom import Kingdom
from scorer.vision.decode.photo import open_photo
from scorer.vision.pipeline import read_table
from scorer.vision.reading import KINDS, Floats, Pixels, Reading

_LONG_SIDE = 1200
_LEAST_AGREEMENT = 0.5
"""The mean chance that a reading gives the true terrains, below which it is another kingdom's."""
_SAME_TERRAIN = np.array([[bool(a and b and a.terrain is b.terrain) for a in KINDS] for b in KINDS])


def _placings(kingdom: Kingdom, reading: Reading) -> Iterator[tuple[float, list[int], Floats]]:
    """Each way to lay a kingdom on a reading: how well they agree, the kinds and their corners."""
    height, width = reading.filled.shape
    terrains = reading.probabilities[..., : len(KINDS)] @ _SAME_TERRAIN
    for _ in range(4):
        kingdom = kingdom.turned()
        faces = {place: one.face for place, one in kingdom.squares() if one.face in KINDS}
        (rows, cols), kinds = np.array(list(faces)).T, [KINDS.index(f) for f in faces.values()]
        room = max(0, height - kingdom.height + 1), max(0, width - kingdom.width + 1)
        for top, left in np.ndindex(room):
            agreement = float(terrains[rows + top, cols + left, kinds].mean())
            yield agreement, kinds, reading.corners[rows + top, cols + left]


def squares_of(
    kingdom: Kingdom, readings: Sequence[Reading], pixels: Pixels
) -> list[tuple[int, Pixels]]:
    """The kind and picture of each square, or nothing if no reading shows this kingdom."""
    placings = [placing for reading in readings for placing in _placings(kingdom, reading)]
    best = max(placings, key=lambda placing: placing[0], default=None)
    if best is None or best[0] < _LEAST_AGREEMENT:
        return []
    _, kinds, corners = best
    return [
        (kind, flattened(pixels, square * pixels.shape[1::-1], 1, 1))
        for kind, square in zip(kinds, corners, strict=True)
        if square.min() > -0.01 and square.max() < 1.01
    ]


@cache
def owners_squares(folder: Path) -> dict[int, list[Pixels]]:
    """The reader finds where the squares lie, and the corrections say what they are."""
    squares = defaultdict(list)
    for truth in load_labelled(folder):
        try:
            photo = open_photo(truth.path)
            readings = read_table(photo).kingdoms
        except ScorerError as error:
            print(f"{truth.name} is left out: {error}")
            continue
        for kingdom in (true.kingdom for true in truth.kingdoms if true.kingdom):
            found = squares_of(kingdom, readings, photo.pixels(_LONG_SIDE))
            if not found:
                print(f"A kingdom of {truth.name} is left out: it was not found in the photo.")
            for kind, picture in found:
                squares[kind].append(picture)
    if not squares:
        raise ScorerError("unreadable", f"No corrected kingdom was found in {folder}.")
    return dict(squares)


def with_owners_photos(data: Path, folder: Path, *, held_out: bool) -> Assets:
    return replace(load_assets(data, held_out=held_out), owners=owners_squares(folder))
