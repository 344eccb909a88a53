"""The likeliest kingdoms that the box can build from a reading, within a bounded search."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from scorer.rules.dominoes import BASE_BOX, Box
from scorer.rules.kingdom import Kingdom, Position, Square, sides
from scorer.rules.regions import connected_regions
from scorer.rules.territories import territory_points
from scorer.rules.tiling import find_tiling
from scorer.vision.reading import (
    CASTLE_KIND,
    EMPTY_KIND,
    KINDS,
    Floats,
    Reading,
)
from scorer.vision.solve import thresholds
from scorer.vision.solve.best_first import best_first
from scorer.vision.solve.costs import kind_costs, least_costs, oversize_cost
from scorer.vision.solve.prior import prior_cost


@dataclass(frozen=True, eq=False)
class Candidate:
    squares: dict[Position, Square]
    """By their places in the reading's grid."""
    cost: float
    """How much less likely than the likeliest square at every place."""

    @cached_property
    def total(self) -> int:
        return territory_points(Kingdom.from_squares(self.squares))


@dataclass(frozen=True)
class Candidates:
    plain: Candidate
    """The likeliest square at every place, whatever the box says."""
    buildable: tuple[Candidate, ...]
    """The best first."""
    unexplored: float
    """No kingdom that the search left out costs less than this."""
    box: Box

    @property
    def best(self) -> Candidate:
        return self.buildable[0] if self.buildable else self.plain


_searched: WeakKeyDictionary[Reading, dict[Box, Candidates]] = WeakKeyDictionary()


def _connected(squares: dict[Position, Square]) -> bool:
    return len(connected_regions(squares, sides)) == 1


def _balance(place: Position, kind: int) -> complex:
    """Castles, and light less dark squares, in one number: a kingdom's sum is exactly 1."""
    if kind in (CASTLE_KIND, EMPTY_KIND):
        return kind == CASTLE_KIND
    return 1j if sum(place) % 2 else -1j


def _ways(
    costs: Floats, allowed: np.ndarray
) -> Iterator[tuple[float, dict[Position, Square] | None]]:
    """Grids from the allowed kinds, cheapest first; `None` for one that fails a quick count."""
    allowed = allowed | ~allowed.any(axis=2, keepdims=True) & (costs == 0)
    places = list(np.ndindex(costs.shape[0], costs.shape[1]))
    flat = np.where(allowed, costs, np.inf).reshape(len(places), -1)
    kinds, floor = np.argsort(flat, axis=1).tolist(), flat.min(axis=1, keepdims=True)
    counts, ranked = allowed.sum(axis=2).ravel().tolist(), np.sort(flat - floor, axis=1).tolist()
    cheapest = {place: KINDS[kind[0]] for place, kind in zip(places, kinds, strict=True)}
    balance = sum(_balance(place, kind[0]) for place, kind in zip(places, kinds, strict=True))
    least = float(floor.sum())
    shifts = [
        [_balance(place, kind) - _balance(place, own[0]) for kind in own[:count]]
        for place, own, count in zip(places, kinds, counts, strict=True)
    ]
    for cost, changes in best_first([row[:n] for row, n in zip(ranked, counts, strict=True)]):
        if balance + sum(shifts[index][option] for index, option in changes) == 1:
            changed = cheapest | {places[i]: KINDS[kinds[i][option]] for i, option in changes}
            yield least + cost, {place: square for place, square in changed.items() if square}
        else:
            yield least + cost, None


def _with_prior(found: list[Candidate], box: Box) -> list[Candidate]:
    """In a close call, prefer the kingdom that a game more readily produces."""
    close = [
        c
        for c in found[: thresholds.MOST_PRIORS]
        if c.cost < found[0].cost + 1.5 * thresholds.STRONGEST_PRIOR_NATS
    ]
    if len(close) < 2:
        return found
    priors = np.array([prior_cost(candidate.squares, box) for candidate in close])
    extras = (
        (priors - priors[0])
        .clip(-thresholds.STRONGEST_PRIOR_NATS, thresholds.STRONGEST_PRIOR_NATS)
        .tolist()
    )
    weighed = [Candidate(c.squares, c.cost + extra) for c, extra in zip(close, extras, strict=True)]
    return sorted(weighed + found[len(close) :], key=lambda candidate: candidate.cost)


def _search(reading: Reading, box: Box) -> Candidates:
    costs = kind_costs(reading) - kind_costs(reading).min(axis=2, keepdims=True)
    likeliest = np.ndenumerate(costs.argmin(axis=2))
    plain = {(row, col): square for (row, col), kind in likeliest if (square := KINDS[kind])}
    usual, floors = oversize_cost(plain) if plain else 0, least_costs(costs, box)

    found: list[Candidate] = []
    tries = steps = 0
    reached = -1.0
    # Most readings are settled by the first round, which has far fewer options to weigh.
    for bound in (thresholds.HORIZON_NATS, thresholds.CLEAR_EVIDENCE_NATS + 2):
        limit, done = (
            min(bound, found[0].cost + thresholds.HORIZON_NATS) if found else bound,
            reached,
        )
        if limit <= reached + 1:
            break
        reached = limit
        for cost, squares in _ways(costs, floors <= limit):
            tries += 1
            if cost > limit:
                break
            if (
                tries > thresholds.MOST_GRIDS
                or steps > thresholds.MOST_TILING_STEPS
                or len(found) > thresholds.MOST_CANDIDATES
            ):
                reached = max(cost, done)
                break
            if squares and cost > done:
                tiling = find_tiling([squares], box, max_steps=thresholds.MOST_TILING_STEPS // 2)
                steps += tiling.steps + thresholds.SET_UP_STEPS
                if (
                    tiling.pairs
                    and _connected(squares)
                    and (found or cost < thresholds.CLEAR_EVIDENCE_NATS)
                ):
                    found.append(Candidate(squares, cost + oversize_cost(squares) - usual))
    found = _with_prior(sorted(found, key=lambda candidate: candidate.cost), box)
    return Candidates(Candidate(plain, 0), tuple(found), reached, box)


def find_candidates(reading: Reading, box: Box = BASE_BOX) -> Candidates:
    """Searched once for each reading."""
    known = _searched.setdefault(reading, {})
    if box not in known:
        known[box] = _search(reading, box)
    return known[box]
