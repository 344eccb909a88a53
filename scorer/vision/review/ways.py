"""Every kingdom that a doubtful reading still allows."""

import math

from scorer.rules.kingdom import Position, Square
from scorer.vision.review.cases import KingdomCase
from scorer.vision.solve.thresholds import HORIZON_NATS

Ways = tuple[tuple[float, dict[Position, Square | None]], ...]
"""The odds of each kingdom against the likeliest, and its faces where the kingdoms differ."""


def ways_of(case: KingdomCase) -> Ways:
    """The likeliest comes first. There are none if the doubt has no bound."""
    best = case.candidates.best
    allowed = [one for one in case.candidates.buildable if one.cost < best.cost + HORIZON_NATS]
    places = {place for one in allowed for place, _ in one.squares.items() ^ best.squares.items()}
    if len(allowed) < 2 or case.has_unclear_outline or case.is_too_slanted or case.covered_gaps:
        return ()
    return tuple(
        (
            math.exp(best.cost - one.cost),
            {place: one.squares.get(place) for place in sorted(places)},
        )
        for one in allowed
    )
