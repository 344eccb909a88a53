"""Which game the photos show, when the players did not say."""

from collections.abc import Sequence

from scorer.rules.kingdom import Square
from scorer.rules.options import Options
from scorer.vision.reading import KINDS, Reading

CLEAR_CHANCE = 0.9
"""A square that is read with this chance counts as seen."""
FEWEST_TELLING_SQUARES = 2
"""A photo must show this many squares that only another game has. One may be a red thing."""


def options_for_readings(readings: Sequence[Reading], options: Options) -> Options:
    """The options with the ruleset whose box holds the squares that the photos clearly show."""
    telling: list[Square] = []
    for kind, square in enumerate(KINDS):
        if square and square.terrain and square.terrain not in options.ruleset.terrains:
            seen = (int((one.probabilities[..., kind] > CLEAR_CHANCE).sum()) for one in readings)
            telling += [square] * sum(seen)
    return options.for_squares(telling) if len(telling) >= FEWEST_TELLING_SQUARES else options
