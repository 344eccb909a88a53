"""Finds a castle that looks like nothing known, as the one tile that is no half of a domino."""

from dataclasses import replace

import numpy as np

from scorer.vision.read import thresholds
from scorer.vision.read.quality import BoxCheck
from scorer.vision.reading import CASTLE_KIND, Reading


def with_unknown_castle(reading: Reading, box: BoxCheck) -> Reading:
    """Where no castle was seen, let the strangest tile be it, if the rest is then a kingdom.

    Its colour stays unknown.
    """
    chances = reading.probabilities
    is_seen = chances[..., CASTLE_KIND].max() > 0.5
    if is_seen or reading.clear_squares < thresholds.OVER_A_DRAFT_ROW_SQUARES:
        return reading
    strangeness = (1 - chances[..., :CASTLE_KIND].max(axis=2)) * reading.filled
    strange = strangeness > thresholds.STRANGE_TILE_CHANCE
    if not 0 < strange.sum() <= thresholds.MOST_STRANGE_SQUARES:
        return reading
    share = np.where(strange, strangeness * thresholds.UNKNOWN_CASTLE_SHARE, 0)
    chances = chances * (1 - share[..., None])
    chances[..., CASTLE_KIND] += share
    colours = reading.colour_chances if reading.has_castle else ()
    guess = replace(reading, probabilities=chances, colour_chances=colours)
    fit = box(guess)
    return guess if fit and fit.cost < thresholds.UNKNOWN_CASTLE_NATS else reading
