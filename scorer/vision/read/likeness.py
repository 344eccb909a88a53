"""Checks the colour of plain squares against the others in the same photo.

A crop alone cannot tell wheat under a warm lamp from bare wood, or from grassland. The kingdom's
other wheat, and the table around it, show what each looks like in this light.
"""

import numpy as np

from scorer.rules.kingdom import Terrain
from scorer.vision.frames import median
from scorer.vision.read import thresholds
from scorer.vision.reading import EMPTY_KIND, FACES, Floats, Pixels

_PLAIN = (Terrain.WHEAT, Terrain.GRASSLAND, Terrain.LAKE)
_FAMILIES = [[kind for kind, face in enumerate(FACES) if face.terrain is t] for t in _PLAIN]
_WHEAT_AND_GRASSLAND = np.array(_FAMILIES[0] + _FAMILIES[1])


def _shades(grounds: Floats) -> Floats:
    """Shares of red, green and blue, and a little of the brightness, which shadows change more."""
    colours = grounds + 6.0
    total = colours.sum(axis=1, keepdims=True)
    return np.hstack([colours / total * (2, 2, 1), thresholds.BRIGHTNESS_WEIGHT * np.log(total)])


def _unlikeness(distances: Floats, examples: np.ndarray) -> Floats:
    """How unlike the examples each place is. The nearest is skipped, as it may be a mistake too."""
    if examples.sum() < 3:
        return np.full(len(distances), thresholds.MOST_COLOUR_NATS / 4)
    nearest = np.partition(distances[:, examples], 1, axis=1)[:, 1]
    return np.asarray(
        np.minimum(
            np.log1p((nearest / thresholds.COLOUR_SPREAD_SHARE) ** 2), thresholds.MOST_COLOUR_NATS
        )
    )


def with_likeness(chances: Floats, crops: Pixels, hidden: Floats) -> Floats:
    """The chances, weighed by how much each place looks like the sure ones of each plain kind.

    `hidden` is the chance that a place shows an obstacle's colour rather than its own.
    """
    grounds = median(crops[:, 12:37:4, 12:37:4].reshape(len(crops), -1, 3), axis=1)
    colours = _shades(grounds)
    distances = np.linalg.norm(colours[:, None] - colours, axis=2)
    np.fill_diagonal(distances, np.inf)
    costs = np.zeros_like(chances)
    for family in _FAMILIES:
        sure = chances[:, family].sum(axis=1) > 0.9
        costs[:, family[0]] = thresholds.TERRAIN_COLOUR_WEIGHT * (
            _unlikeness(distances, sure) - thresholds.MOST_COLOUR_NATS / 4
        )
        # An odd colour speaks against the terrain, and not for a crown that nobody saw.
        plain = chances[:, family[0]] / (chances[:, family].sum(axis=1) + 1e-30)
        costs[:, family[1:]] = (costs[:, family[0]].clip(0) * plain)[:, None]
    table = chances[:, EMPTY_KIND] > 0.9
    costs[:, EMPTY_KIND] = thresholds.TABLE_COLOUR_WEIGHT * (
        _unlikeness(distances, table) - thresholds.MOST_COLOUR_NATS / 4
    )
    if table.sum() > 2:
        # A hole in a kingdom on a blue cloth looks like a lake, but is the cloth's colour exactly.
        nearest = np.partition(distances[:, table], 1, axis=1)[:, 1]
        costs[:, EMPTY_KIND] -= thresholds.SAME_COLOUR_NATS * (
            nearest < thresholds.SAME_COLOUR_SHARE
        )
    weighed = chances * np.exp(-costs * (1 - hidden[:, None]))
    is_burnt = grounds[:, :2].min(axis=1) >= thresholds.BURNT_OUT_LEVEL
    return _less_sure_of_yellow(weighed / weighed.sum(axis=1, keepdims=True), is_burnt)


def _less_sure_of_yellow(chances: Floats, is_burnt: np.ndarray) -> Floats:
    """Where red and green are both burnt out, wheat and grassland are the same yellow."""
    either = np.ix_(is_burnt, _WHEAT_AND_GRASSLAND)
    softened = chances[either] ** thresholds.BURNT_OUT_POWER + 1e-30
    chances[either] = softened * (chances[either].sum(axis=1) / softened.sum(axis=1))[:, None]
    return chances
