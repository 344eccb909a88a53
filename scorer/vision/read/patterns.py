"""Keeps a printed page or a patterned cloth from being read as squares.

On a plain table, the places around a kingdom are surely empty. Where many of them look a little
like squares, the table has a pattern, and a square must be clear to count.
"""

import numpy as np

from scorer.rules.kingdom import Position
from scorer.vision.read import thresholds
from scorer.vision.reading import CASTLE_KIND, EMPTY_KIND, FACES, Floats

_OF_TERRAIN = np.array([[face.terrain is other.terrain for other in FACES] for face in FACES])


def without_pattern(
    places: list[Position], chances: Floats, heats: Floats, is_whole: np.ndarray
) -> Floats:
    """The chances, with weak squares and spare castles made less likely on a patterned table.

    A square that the frame cuts is weak on any table, so only places that are `is_whole` count.
    """
    terrain = (chances[:, :CASTLE_KIND] @ _OF_TERRAIN).max(axis=1)
    is_solid = (terrain > thresholds.SOLID_CHANCE) & (heats > thresholds.SOLID_HEAT)
    spots = np.array(places)
    solid_beside = (np.abs(spots[:, None] - spots[is_solid]).max(axis=2) == 1).sum(axis=1)
    as_castle = chances[:, CASTLE_KIND] * (heats + 0.1) * (solid_beside + 1)
    is_solid[as_castle.argmax()] |= chances[as_castle.argmax(), CASTLE_KIND] > 0.2
    restless = 1 - chances[is_whole & ~is_solid, EMPTY_KIND] > thresholds.RESTLESS_CHANCE
    if is_solid.sum() < thresholds.LINE_UP_SQUARES or restless.sum() < max(
        thresholds.PATTERN_PLACES, thresholds.PATTERN_SHARE * len(restless)
    ):
        return chances
    weakness = np.clip(2 * (1 - heats) * is_whole + 2 * (1 - terrain), 0, 1.5) * ~is_solid
    weighed = chances * np.exp(-thresholds.PATTERN_NATS * weakness)[:, None]
    # The classifier never rules a place in so firmly that a pattern cannot explain it.
    weighed[:, EMPTY_KIND] = chances[:, EMPTY_KIND] + 0.01 * weakness
    return np.asarray(weighed / weighed.sum(axis=1, keepdims=True))
