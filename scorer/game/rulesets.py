"""Which game the photos show, when the players did not say."""

from collections.abc import Sequence

from scorer.rules.options import Options
from scorer.vision.reading import KINDS, Reading

CLEAR_CHANCE = 0.9
"""A square that is read with this chance tells which game it is from."""


def options_for_readings(readings: Sequence[Reading], options: Options) -> Options:
    """The options with the ruleset that has the squares that the photos clearly show."""
    likeliest = [one.probabilities.max(axis=(0, 1)) for one in readings]
    seen = [
        square
        for kind, square in enumerate(KINDS)
        if square and any(chances[kind] > CLEAR_CHANCE for chances in likeliest)
    ]
    return options.for_squares(seen)
