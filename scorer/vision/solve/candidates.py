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
from scorer.rules.tiling import Tiler, Tiling
from scorer.vision.reading import (
    CASTLE_KIND,
    EMPTY_KIND,
    KINDS,
    Floats,
    Reading,
)
from scorer.vision.solve import thresholds
from scorer.vision.solve.best_first import Changes, best_first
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


@dataclass(frozen=True, eq=False)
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


_searched: WeakKeyDictionary[Reading, dict[tuple[Box, float], Candidates]] = WeakKeyDictionary()


def _connected(squares: dict[Position, Square]) -> bool:
    return len(connected_regions(squares, sides)) == 1


def _balance(place: Position, kind: int) -> complex:
    """Castles, and light less dark squares, in one number: a kingdom's sum is exactly 1."""
    if kind in (CASTLE_KIND, EMPTY_KIND):
        return kind == CASTLE_KIND
    return 1j if sum(place) % 2 else -1j


class _Grids:
    """The grids that can be made of the allowed kinds, each as its changes to the cheapest."""

    def __init__(self, costs: Floats, allowed: np.ndarray, box: Box) -> None:
        allowed = allowed | ~allowed.any(axis=2, keepdims=True) & (costs == 0)
        costs = np.where(allowed, costs, np.inf)
        self.least = float(costs.min(axis=2).sum())
        may_be_filled = allowed[..., :EMPTY_KIND].any(axis=2)
        self.places = [(row, col) for row, col in np.argwhere(may_be_filled).tolist()]
        own, counts = costs[may_be_filled], allowed[may_be_filled].sum(axis=1).tolist()
        ranked = np.sort(own - own.min(axis=1, keepdims=True)).tolist()
        self.costs = [row[:count] for row, count in zip(ranked, counts, strict=True)]
        self.kinds = [row[:n] for row, n in zip(np.argsort(own).tolist(), counts, strict=True)]
        self.tiler = Tiler([(0, place) for place in self.places], box)
        self.numbers = [self.tiler.number(kind) for kind in KINDS]
        self.cheapest = [self.numbers[kinds[0]] for kinds in self.kinds]

    def __iter__(self) -> Iterator[tuple[float, Changes | None]]:
        """Cheapest first; `None` for one that fails a quick count."""
        balances = [
            [_balance(place, kind) for kind in kinds]
            for place, kinds in zip(self.places, self.kinds, strict=True)
        ]
        usual = sum(own[0] for own in balances)
        for cost, changes in best_first(self.costs):
            balance = usual
            for index, option in changes:
                balance += balances[index][option] - balances[index][0]
            yield self.least + cost, changes if balance == 1 else None

    def tiling(self, changes: Changes) -> Tiling:
        faces = self.cheapest.copy()
        for index, option in changes:
            faces[index] = self.numbers[self.kinds[index][option]]
        return self.tiler.find(faces, thresholds.MOST_TILING_STEPS // 2)

    def squares(self, changes: Changes) -> dict[Position, Square]:
        options = dict(changes)
        chosen = (KINDS[kinds[options.get(index, 0)]] for index, kinds in enumerate(self.kinds))
        return {place: one for place, one in zip(self.places, chosen, strict=True) if one}


def _with_prior(found: list[Candidate], box: Box) -> list[Candidate]:
    """In a close call, prefer the kingdom that a game more readily produces."""
    if not found:
        return found
    # A hidden square's faces tie, and are weighed all or none.
    dearest = min(
        found[: thresholds.MOST_PRIORS][-1].cost,
        found[0].cost + 1.5 * thresholds.STRONGEST_PRIOR_NATS,
    )
    close = [one for one in found if one.cost <= dearest + thresholds.TIED_NATS]
    if len(close) < 2:
        return found
    priors = np.array([prior_cost(candidate.squares, box) for candidate in close])
    most = thresholds.STRONGEST_PRIOR_NATS
    usual = priors[[one.cost <= close[0].cost + thresholds.TIED_NATS for one in close]].min()
    extras = (priors - usual).clip(-most, most).tolist()
    weighed = [Candidate(c.squares, c.cost + extra) for c, extra in zip(close, extras, strict=True)]
    return sorted(weighed + found[len(close) :], key=_likeliest_first)


def _likeliest_first(candidate: Candidate) -> tuple[float, list[str]]:
    """Ties fall the same way for a reading and for its stored copy, whose costs are rounded."""
    return round(candidate.cost, 2), [str(candidate.squares[p]) for p in sorted(candidate.squares)]


def _search(reading: Reading, box: Box, horizon: float) -> Candidates:
    costs = kind_costs(reading, box) - kind_costs(reading, box).min(axis=2, keepdims=True)
    likeliest = np.ndenumerate(costs.argmin(axis=2))
    plain = {(row, col): square for (row, col), kind in likeliest if (square := KINDS[kind])}
    usual, floors = oversize_cost(plain) if plain else 0, least_costs(costs, box)

    found: list[Candidate] = []
    tries = steps = 0
    reached = -1.0
    # Most readings are settled by the first round, which has far fewer options to weigh.
    for bound in (thresholds.HORIZON_NATS, thresholds.CLEAR_EVIDENCE_NATS + 2):
        limit = min(bound, found[0].cost + horizon) if found else bound
        if limit <= reached + 1:
            break
        done, reached = reached, limit
        grids = _Grids(costs, floors <= limit, box)
        for cost, changes in grids:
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
            if changes is None or cost <= done:
                continue
            tiling = grids.tiling(changes)
            steps += tiling.steps + thresholds.SET_UP_STEPS
            may_overrule = found or cost < thresholds.CLEAR_EVIDENCE_NATS
            if tiling.pairs and may_overrule and _connected(squares := grids.squares(changes)):
                found.append(Candidate(squares, cost + oversize_cost(squares) - usual))
    found = _with_prior(sorted(found, key=lambda candidate: candidate.cost), box)
    return Candidates(Candidate(plain, 0), tuple(found), reached, box)


def find_candidates(
    reading: Reading, box: Box = BASE_BOX, horizon: float = thresholds.HORIZON_NATS
) -> Candidates:
    """Those that cost up to `horizon` more than the best. Searched once for each reading."""
    known = _searched.setdefault(reading, {})
    if (box, horizon) not in known:
        known[box, horizon] = _search(reading, box, horizon)
    return known[box, horizon]
