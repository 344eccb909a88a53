"""The castles' colours in one game, where each player has a different one."""

from collections.abc import Sequence

import numpy as np

from scorer.rules.kingdom import CASTLE_COLOURS
from scorer.vision.reading import SURE_CHANCE
from scorer.vision.solve import thresholds


def castle_colours(chances: Sequence[Sequence[float]]) -> list[str | None]:
    """Each castle's colour given all the others, or `None` where it is not sure.

    A kingdom with no castle in view has no chances.

    >>> castle_colours([(0.99, 0.01, 0, 0), (0.6, 0, 0.4, 0), (0, 0.5, 0, 0.5), ()])
    ['blue', 'pink', None, None]
    """
    seen = np.array([own for own in chances if len(own)]).reshape(-1, len(CASTLE_COLOURS))
    if 1 < len(seen) <= thresholds.MOST_CASTLES_TOGETHER:
        ways = np.indices((len(CASTLE_COLOURS),) * len(seen)).reshape(len(seen), -1).T
        repeats = (np.diff(np.sort(ways), axis=1) == 0).sum(axis=1)
        weights = (
            seen[np.arange(len(seen)), ways].prod(axis=1)
            * thresholds.MISREAD_COLOUR_CHANCE**repeats
        )
        seen = np.array([np.bincount(own, weights) for own in ways.T]) / weights.sum()
    named = (CASTLE_COLOURS[own.argmax()] if own.max() >= SURE_CHANCE else None for own in seen)
    return [next(named) if len(own) else None for own in chances]
