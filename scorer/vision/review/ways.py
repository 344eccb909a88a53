"""Every kingdom that a doubtful reading still allows."""

import math
from collections.abc import Iterator
from itertools import islice, product

from scorer.rules.kingdom import Position, Square, sides
from scorer.rules.tiling import find_tiling
from scorer.vision.framing import room_for_a_domino
from scorer.vision.review import thresholds
from scorer.vision.review.cases import KingdomCase
from scorer.vision.solve.thresholds import MOST_TILING_STEPS

Ways = tuple[tuple[float, dict[Position, Square | None]], ...]
"""The odds of each kingdom against the likeliest, and its faces where the kingdoms differ."""
_Squares = dict[Position, Square]


def ways_of(case: KingdomCase) -> Ways:
    """The likeliest comes first. There are none if the doubt has no bound."""
    best = case.candidates.best
    if _is_unbounded(case):
        return ()
    allowed = [
        (math.exp(best.cost - one.cost), one.squares)
        for one in case.candidates.buildable
        if one.cost < best.cost + thresholds.RANGE_NATS
    ]
    unseen = list(_unseen_dominoes(case))
    enlarged = (
        (odds * thresholds.UNSEEN_DOMINO_ODDS / len(unseen), squares | domino)
        for (odds, squares), domino in product(allowed, unseen)
        if squares.keys().isdisjoint(domino) and _can_be_built(squares | domino, case)
    )
    allowed = [*allowed, *islice(enlarged, thresholds.MOST_WAYS)]
    places = sorted(
        {p for _, squares in allowed for p, _ in squares.items() ^ best.squares.items()}
    )
    if not 1 < len(allowed) < thresholds.MOST_WAYS or not all(map(case.is_in_view, places)):
        return ()
    allowed.sort(key=lambda way: -way[0])
    return tuple((odds, {p: squares.get(p) for p in places}) for odds, squares in allowed)


def _is_unbounded(case: KingdomCase) -> bool:
    """Whether the truth may be something that neither the search nor one more domino gives."""
    candidates = case.candidates
    return (
        candidates.unexplored - candidates.best.cost < thresholds.LEAST_EXPLORED_NATS
        or case.is_impossible
        or case.meets_the_frame
        or case.is_too_slanted
        or case.goes_past_the_frame
        or case.may_be_a_spare_castle
        or len(case.covered_gaps) > thresholds.ONE_DOMINO_GAP_PLACES
    )


def _unseen_dominoes(case: KingdomCase) -> Iterator[_Squares]:
    """Each domino that may lie under a cover, or have only one half showing."""
    designs = dict.fromkeys(way for pair in case.candidates.box for way in (pair, pair[::-1]))
    gaps = case.covered_gaps
    for one, other in product(sorted(gaps), repeat=2):
        if one < other and other in sides(one):
            yield from ({one: first, other: second} for first, second in designs)
    if case.lone_half:
        place, face = case.lone_half
        with_room = {one for gap in room_for_a_domino(case.filled) for one in gap}
        partners = [second for first, second in designs if first == face]
        for side in sides(place):
            if side in with_room or (place not in with_room and case.is_in_view(side)):
                yield from ({place: face, side: partner} for partner in partners)


def _can_be_built(squares: _Squares, case: KingdomCase) -> bool:
    tiling = find_tiling([squares], case.candidates.box, max_steps=MOST_TILING_STEPS)
    return bool(tiling.pairs) or tiling.gave_up
