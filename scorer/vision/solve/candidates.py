"""The likeliest kingdoms that the box can build from a reading, within a bounded search."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from scorer.rules.dominoes import BASE_BOX, Box
from scorer.rules.kingdom import CASTLE, Kingdom, Position, Square, longest_span, sides
from scorer.rules.legality import unplaceable_squares
from scorer.rules.regions import connected_regions
from scorer.rules.territories import territory_points
from scorer.vision.reading import Reading, kinds_of
from scorer.vision.solve import cuts, thresholds
from scorer.vision.solve.dominoes import designs_of, domino_weights, kind_chances

Squares = dict[Position, Square]


class Cut(NamedTuple):
    """One kingdom, cut into dominoes in one way."""

    cost: float
    squares: Squares
    """By their places in the reading's grid."""
    dominoes: dict[tuple[Position, Position], int]
    """The design on each two places, as an index into the box's stock."""
    misplaced: set[Position]
    """The squares that no order of play can lay."""


@dataclass(frozen=True, eq=False)
class Candidate:
    """One kingdom, however it is cut."""

    cost: float
    """In nats. Only differences matter."""
    squares: Squares

    @cached_property
    def total(self) -> int:
        return territory_points(Kingdom.from_squares(self.squares))


@dataclass(frozen=True, eq=False)
class Candidates:
    plain: Squares
    """The likeliest square at every place, whatever the box says."""
    cuts: tuple[Cut, ...]
    unexplored: float
    """No kingdom that the search left out costs less than this."""
    box: Box
    discards: frozenset[Position] = frozenset()
    """The places of dominoes that may not have been played."""

    @cached_property
    def buildable(self) -> list[Candidate]:
        """The best first. Ties fall the same way for a reading and for its rounded, stored copy."""
        odds = defaultdict[tuple[tuple[Position, Square], ...], float](float)
        for cut in self.cuts:
            odds[tuple(sorted(cut.squares.items(), key=lambda both: both[0]))] += math.exp(
                -cut.cost
            )
        found = (Candidate(-math.log(weight), dict(squares)) for squares, weight in odds.items())
        return sorted(found, key=lambda one: round(one.cost, 2))

    @cached_property
    def best(self) -> Candidate:
        return self.buildable[0] if self.buildable else Candidate(0, self.plain)

    @cached_property
    def best_cut(self) -> Cut | None:
        own = (cut for cut in self.cuts if cut.squares == self.best.squares)
        return min(own, key=lambda cut: (len(cut.misplaced), cut.cost), default=None)

    @property
    def risk(self) -> float:
        """The chance that the total is not the best candidate's."""
        best = self.best
        same, other = 0.0, math.exp(min(0, best.cost - self.unexplored))
        for candidate in self.buildable:
            weight = math.exp(best.cost - candidate.cost)
            if candidate is best or candidate.total == best.total:
                same += weight
            else:
                other += weight
        return other / (same + other)


def _oversize_cost(squares: Iterable[Position]) -> float:
    span = longest_span(list(squares))
    return thresholds.OVERSIZE_NATS * ((span > 5) + (span > 7))


def _as_cut(cost: float, choices: list[cuts.Choice], places: list[Position], box: Box) -> Cut:
    designs, squares, dominoes = designs_of(box), {}, {}
    faces = list(filter(None, kinds_of(box)))
    for _, row, one, other in choices:
        if row == cuts.CASTLE:
            squares[places[one]] = CASTLE
        elif row != cuts.EMPTY:
            first, second = designs.faces[row].tolist()
            squares[places[one]], squares[places[other]] = faces[first], faces[second]
            dominoes[places[one], places[other]] = int(designs.design[row])
    misplaced = unplaceable_squares(squares, [(0, *pair) for pair in dominoes])
    cost += _oversize_cost(squares) + thresholds.MISPLACED_NATS * bool(misplaced)
    return Cut(cost, squares, dominoes, misplaced)


def _search(reading: Reading, box: Box, horizon: float, *, by_faces_alone: bool) -> Candidates:
    likeliest = np.ndenumerate(kind_chances(reading, box).argmax(axis=2))
    kinds = kinds_of(box)
    plain = {(row, col): square for (row, col), kind in likeliest if (square := kinds[kind])}
    weights = domino_weights(reading, box, by_faces_alone=by_faces_alone)
    search, usual = cuts.CutSearch(weights, designs_of(box)), _oversize_cost(plain) if plain else 0
    found: list[Cut] = []
    limit = np.inf
    while len(found) < thresholds.MOST_CUTS and (covered := next(search.up_to(limit), None)):
        cut = _as_cut(covered[0] - usual, covered[1], weights.places, box)
        # What can be laid by the rules is in one piece.
        if not cut.misplaced or len(connected_regions(cut.squares, sides)) == 1:
            found.append(cut)
            limit = min(limit, cut.cost + horizon)
    return Candidates(plain, tuple(found), search.frontier, box)


_searched: WeakKeyDictionary[Reading, dict[tuple[Box, float], Candidates]] = WeakKeyDictionary()


def find_candidates(
    reading: Reading, box: Box = BASE_BOX, horizon: float = thresholds.HORIZON_NATS
) -> Candidates:
    """Those that cost up to `horizon` more than the best. Searched once for each reading.

    Where the seams and details contradict what the faces plainly show, the faces alone count.
    """
    known = _searched.setdefault(reading, {})
    if (box, horizon) not in known:
        found = _search(reading, box, horizon, by_faces_alone=False)
        least = min((cut.cost for cut in found.cuts), default=np.inf)
        if least > thresholds.HORIZON_NATS and reading.sides is not None:
            alone = _search(reading, box, horizon, by_faces_alone=True)
            is_better = any(cut.cost + thresholds.HORIZON_NATS < least for cut in alone.cuts)
            found = alone if is_better else found
        known[box, horizon] = found
    return known[box, horizon]
