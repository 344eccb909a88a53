"""How unlikely each kind is at each place of a reading, in nats."""

from functools import cache, lru_cache

import numpy as np

from scorer.rules.dominoes import Box
from scorer.rules.kingdom import Position, Square, longest_span
from scorer.vision.reading import (
    CASTLE_KIND,
    EMPTY_KIND,
    FACES,
    FOREIGN_KIND,
    KINDS,
    Floats,
    Reading,
)
from scorer.vision.solve import thresholds
from scorer.vision.solve.strays import chance_of_stray


@cache
def faces_in(box: Box) -> list[int]:
    """The kinds whose terrain the box has. Kingdomino's has no towns."""
    terrains = {half.terrain for domino in box for half in domino}
    return [kind for kind, face in enumerate(FACES) if face.terrain in terrains]


@lru_cache(maxsize=8)
def kind_costs(reading: Reading, box: Box) -> Floats:
    """A tile that does not look like the box's may be any square seen badly.

    The array is shared, and must not be changed.
    """
    chances, own = reading.probabilities.astype(float), faces_in(box)
    strange = [kind for kind in (*range(len(FACES)), FOREIGN_KIND) if kind not in own]
    chances[..., own] += chances[..., strange].sum(axis=2, keepdims=True) / len(own)
    chances[..., strange] = 0
    chances = chances[..., :FOREIGN_KIND]
    stray = chance_of_stray(reading)
    chances *= 1 - stray[..., None]
    chances[..., EMPTY_KIND] += stray
    return np.asarray(-np.log(chances + 1e-9))


def oversize_cost(places: dict[Position, Square]) -> float:
    span = longest_span(places)
    return sum(cost for size, cost in thresholds.OVERSIZE_NATS.items() if span > size)


@cache
def _pairings(box: Box) -> Floats:
    """0 where two kinds are the halves of some domino, and infinite elsewhere."""
    pairings = np.full((len(KINDS), len(KINDS)), np.inf)
    for one, other in box:
        if one in KINDS and other in KINDS:
            pairings[KINDS.index(one), KINDS.index(other)] = 0
    return np.minimum(pairings, pairings.T)


def least_costs(costs: Floats, box: Box) -> Floats:
    """A floor under the cost of any kingdom with each kind at each place.

    A square needs a partner beside it, a new castle needs the old one gone, and a square that
    comes or goes needs a second one to do the same.
    """
    as_partner = (costs[:, :, None, :] + _pairings(box)).min(axis=3)
    padded = np.pad(as_partner, ((1, 1), (1, 1), (0, 0)), constant_values=np.inf)
    beside = [padded[:-2, 1:-1], padded[2:, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:]]
    extra = np.min(beside, axis=0)
    extra[..., [CASTLE_KIND, EMPTY_KIND]] = 0
    is_face = costs.argmin(axis=2) < len(FACES)
    if is_face.sum() % 2 == 0:
        flips = np.where(is_face, costs[..., len(FACES) :].min(2), costs[..., : len(FACES)].min(2))
        first, second = np.partition(flips.ravel(), 1)[:2]
        another = (first + (flips == first) * (second - first))[..., None]
        flipping = is_face[..., None] != (np.arange(len(KINDS)) < len(FACES))
        extra = np.maximum(extra, flipping * another)
    is_castle = costs.argmin(axis=2) == CASTLE_KIND
    if is_castle.sum() == 1:
        gone = np.partition(costs[is_castle][0], 1)[1]
        extra[~is_castle, CASTLE_KIND] = np.maximum(extra[~is_castle, CASTLE_KIND], gone)
    return np.asarray(costs + extra)
