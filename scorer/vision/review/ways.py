"""Every kingdom that a doubtful reading still allows."""

import math
from collections.abc import Sequence

from scorer.rules.kingdom import Position, Square
from scorer.vision.review import thresholds
from scorer.vision.review.cases import KingdomCase
from scorer.vision.solve.candidates import Candidate

Ways = tuple[tuple[float, dict[Position, Square | None]], ...]
"""The odds of each kingdom against the likeliest, and its faces where the kingdoms differ."""


def ways_of(case: KingdomCase) -> Ways:
    """The likeliest comes first. There are none if the doubt has no bound."""
    if (
        case.is_beyond_guessing
        or case.has_half_seen_cover
        or any(case.obstacles[place].any() for place in case.lone_halves)
        or case.meets_the_frame
        or case.is_too_slanted
        or case.may_be_a_spare_castle
    ):
        return ()
    best = case.candidates.best

    def differences(one: Candidate) -> set[Position]:
        return {place for place, _ in one.squares.items() ^ best.squares.items()}

    likely = _likely(case.candidates.buildable)
    allowed = [one for one in likely if all(map(case.is_in_view, differences(one)))]
    places = sorted(set().union(*map(differences, allowed)))
    unexplained = {*case.covered_gaps, *case.lone_halves}.difference(places)
    if unexplained or not 1 < len(allowed) < thresholds.MOST_WAYS:
        return ()
    return tuple(
        (math.exp(best.cost - one.cost), {p: one.squares.get(p) for p in places}) for one in allowed
    )


def _likely(candidates: Sequence[Candidate]) -> Sequence[Candidate]:
    """All but the unlikely ones. The kingdom was flagged for its nearest rival, so that counts."""
    count, left_out = len(candidates), 0.0
    while count > 2:
        left_out += math.exp(candidates[0].cost - candidates[count - 1].cost)
        if left_out > thresholds.LEFT_OUT_ODDS:
            break
        count -= 1
    return candidates[:count]
