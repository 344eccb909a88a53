"""The castles' colours in one photo, where each player has a different one."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

import numpy as np

from scorer.rules.kingdom import CASTLE_COLOURS
from scorer.vision.reading import Reading

_CLEAR = 0.9


def with_distinct_colours(readings: Sequence[Reading]) -> list[Reading]:
    """Share the colours out in the likeliest way. One that is seen clearly stays, even twice."""
    crowned = [reading for reading in readings if reading.colour_chances]
    if not 2 <= len(crowned) <= len(CASTLE_COLOURS):
        return list(readings)
    chances = np.array([reading.colour_chances for reading in crowned])
    ways = permutations(range(len(CASTLE_COLOURS)), len(crowned))
    best = max(ways, key=lambda way: float(chances[range(len(way)), way].prod()))
    renamed = {
        reading: replace(reading, castle_colour=CASTLE_COLOURS[colour])
        for reading, colour in zip(crowned, best, strict=True)
        if max(reading.colour_chances) < _CLEAR and reading.castle_colour != CASTLE_COLOURS[colour]
    }
    return [renamed.get(reading, reading) for reading in readings]
