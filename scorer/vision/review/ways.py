"""Every kingdom that a doubtful reading still allows."""

import math
from collections.abc import Sequence

from scorer.rules.kingdom import Position, Square
from scorer.vision.review import thresholds
from scorer.vision.review.cases import KingdomCase
from scorer.vision.review.unseen import under_a_cover
from scorer.vision.solve.candidates import Candidate

Ways = tuple[tuple[float, dict[Position, Square | None]], ...]
"""The odds of each kingdom against the likeliest, and its faces where the kingdoms differ."""


def ways_of(case: KingdomCase) -> Ways:
    """The likeliest comes first. There are none if the doubt has no bound."""
    best = case.candidates.best
    if _is_unbounded(case):
        return ()
    dearest = _dearest_allowed(case.candidates.buildable)
    allowed = [
        (math.exp(best.cost - one.cost), one.squares)
        for one in case.candidates.buildable
        if one.cost <= dearest
        and all(case.is_in_view(place) for place, _ in one.squares.items() ^ best.squares.items())
    ]
    covered = under_a_cover(best.squares, case.covered_gaps, case.candidates.box)
    enlarged = [*covered, *case.with_lone_half]
    allowed += [(thresholds.UNSEEN_DOMINO_ODDS / len(enlarged), squares) for squares in enlarged]
    places = sorted(
        {p for _, squares in allowed for p, _ in squares.items() ^ best.squares.items()}
    )
    if not 1 < len(allowed) < thresholds.MOST_WAYS or not all(map(case.is_in_view, places)):
        return ()
    allowed.sort(key=lambda way: -way[0])
    return tuple((odds, {p: squares.get(p) for p in places}) for odds, squares in allowed)


def _dearest_allowed(candidates: Sequence[Candidate]) -> float:
    """Unlikely candidates are left out, unless they are so many that they matter together."""
    least, left_out = candidates[0].cost, 0.0
    for candidate in reversed(candidates):
        left_out += math.exp(least - candidate.cost)
        if left_out > thresholds.LEFT_OUT_ODDS:
            break
    # The kingdom was flagged for its nearest rival, so that one always counts.
    rival = candidates[:2][-1].cost
    return max(candidate.cost, rival, least + thresholds.RANGE_NATS) + 1e-6


def _is_unbounded(case: KingdomCase) -> bool:
    """Whether the truth may be something that neither the search nor one more domino gives."""
    candidates = case.candidates
    return (
        candidates.unexplored - candidates.best.cost < thresholds.LEAST_EXPLORED_NATS
        or case.meets_the_frame
        or case.is_impossible
        or case.is_washed_out
        or case.is_too_slanted
        or case.goes_past_the_frame
        or case.may_be_a_spare_castle
        or len(case.covered_gaps) > thresholds.ONE_DOMINO_GAP_PLACES
    )
