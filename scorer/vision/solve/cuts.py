"""The search for the ways to cover a reading's places with dominoes, the likeliest first."""

import heapq
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from scorer.vision.solve import thresholds
from scorer.vision.solve.dominoes import Designs, DominoWeights

EMPTY, CASTLE = -2, -1
"""In place of a row of the box's designs."""


class Choice(NamedTuple):
    cost: float
    """In nats, beyond the best that its places could do if nothing else were in the way."""
    row: int
    one: int
    other: int
    """The indexes of its places. Both are the same for a castle and for an empty place."""


_Chosen = tuple[Choice, "_Chosen"] | None
_State = tuple[float, int, tuple[int, ...], _Chosen]
"""The cost so far, the bare places as bits, the stock with the castle last, and the choices."""


def _choices(weights: DominoWeights) -> tuple[list[list[Choice]], float]:
    """What each place may hold, the cheapest first, and the cost that no choice can avoid."""
    singles = -np.log(np.column_stack([weights.empty, weights.castle]))
    dominoes, (one, other) = -np.log(weights.dominoes + 1e-30), weights.pairs.T
    floors = singles.min(axis=1)
    np.minimum.at(floors, np.append(one, other), np.tile(dominoes.min(axis=1) / 2, 2))
    singles -= floors[:, None]
    dominoes -= (floors[one] + floors[other])[:, None]
    choices: list[list[Choice]] = [[] for _ in weights.places]
    for place, which in np.argwhere(singles < thresholds.CLEAR_EVIDENCE_NATS).tolist():
        choices[place].append(Choice(float(singles[place, which]), EMPTY + which, place, place))
    pair, row = np.nonzero(dominoes < thresholds.CLEAR_EVIDENCE_NATS)
    for choice in map(
        Choice, *(a.tolist() for a in (dominoes[pair, row], row, one[pair], other[pair]))
    ):
        choices[choice.one].append(choice)
        choices[choice.other].append(choice)
    unavoidable = (floors + np.log(weights.likeliest)).clip(0).sum()
    return [sorted(own) for own in choices], float(unavoidable)


class CutSearch:
    """A best-first search that fills the surest and most hemmed-in place next.

    Doubtful places come last, so that all their answers share the work on the others.
    """

    def __init__(self, weights: DominoWeights, designs: Designs) -> None:
        self._choices, unavoidable = _choices(weights)
        self._design = [*designs.design.tolist(), EMPTY, CASTLE]
        likely = [[c for c in own if c.cost < thresholds.HORIZON_NATS / 2] for own in self._choices]
        partners = [
            sum({1 << c.one + c.other - place for c in own}) for place, own in enumerate(likely)
        ]
        self._order = sorted(enumerate(partners), key=lambda both: len(likely[both[0]]))
        self._queue: list[tuple[float, int, _State, int, int]] = []
        self._steps, self._latest = 0, count(0, -1)
        self._go_on((unavoidable, (1 << len(partners)) - 1, (*designs.stock.tolist(), 1), None))

    @property
    def frontier(self) -> float:
        """No cut that has not been given yet costs less than this."""
        return min(self._queue[0][0] if self._queue else np.inf, thresholds.CLEAR_EVIDENCE_NATS)

    def up_to(self, limit: float) -> Iterator[tuple[float, list[Choice]]]:
        """The next cuts with one castle, until their cost or the search's steps pass the bound."""
        while (
            self.frontier < min(limit, thresholds.CLEAR_EVIDENCE_NATS)
            and self._steps < thresholds.MOST_STEPS
        ):
            self._steps += 1
            cost, _, state, place, index = heapq.heappop(self._queue)
            self._offer(state, place, index + 1)
            (_, bare, stock, chosen), choice = state, self._choices[place][index]
            if choice.row != EMPTY:
                left = list(stock)
                left[self._design[choice.row]] -= 1
                stock = tuple(left)
            bare &= ~(1 << choice.one | 1 << choice.other)
            if bare:
                self._go_on((cost, bare, stock, (choice, chosen)))
            elif not stock[CASTLE]:
                yield cost, _unrolled((choice, chosen))

    def _go_on(self, state: _State) -> None:
        bare, tightest, fewest = state[1], None, 6
        for place, partners in self._order:
            if bare >> place & 1 and (count := (partners & bare).bit_count()) < fewest:
                tightest, fewest = place, count
                if count < 2:
                    break
        if tightest is not None:
            self._offer(state, tightest, 0)

    def _offer(self, state: _State, place: int, start: int) -> None:
        """Queue the cheapest choice that is still open, from `start` on."""
        cost, bare, stock, _ = state
        choices = self._choices[place]
        for index in range(start, len(choices)):
            extra, row, one, other = choices[index]
            if bare >> one & bare >> other & 1 and (row == EMPTY or stock[self._design[row]]):
                heapq.heappush(self._queue, (cost + extra, next(self._latest), state, place, index))
                return


def _unrolled(chosen: _Chosen) -> list[Choice]:
    choices = []
    while chosen:
        choices.append(chosen[0])
        chosen = chosen[1]
    return choices
