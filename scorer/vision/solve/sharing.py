"""The kingdoms of a game come from one box, unless the photos clearly say otherwise."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from scorer.rules.dominoes import Box
from scorer.vision.reading import Floats, Reading
from scorer.vision.solve import thresholds
from scorer.vision.solve.candidates import Candidates, find_candidates
from scorer.vision.solve.discards import with_discards
from scorer.vision.solve.dominoes import designs_of

_Uses = tuple[np.ndarray, Floats]
"""For each way that some kingdoms may be: how many of each design they use, and its chance."""


def search_together(readings: Sequence[Reading], box: Box, size: int | None) -> list[Candidates]:
    """Each kingdom's candidates, once the kingdoms share the box.

    A clash over a domino shows that a kingdom is misread, perhaps by more than the search allowed
    for. So those that take part in one are searched further.
    """
    each = [with_discards(find_candidates(reading, box), size) for reading in readings]
    together, further = share_one_box(each), each.copy()
    for index, (alone, shared) in enumerate(zip(each, together, strict=True)):
        if shared.best.cost > alone.best.cost + 1:
            horizon = thresholds.HORIZON_NATS + thresholds.SECOND_BOX_NATS
            further[index] = with_discards(find_candidates(readings[index], box, horizon), size)
    return together if further == each else share_one_box(further)


def _uses(one: Candidates) -> _Uses:
    """The last way uses nothing. It stands for a second box, and for any way that was not found."""
    uses = np.zeros((len(one.cuts) + 1, len(designs_of(one.box).stock)), np.int8)
    for row, cut in zip(uses, one.cuts, strict=False):
        row[:] = np.bincount(np.array([*cut.dominoes.values()], int), minlength=len(row))
    anything = min(one.unexplored, one.best.cost + thresholds.SECOND_BOX_NATS)
    return uses, np.exp(-np.array([*(cut.cost for cut in one.cuts), anything]))


def _together(one: _Uses, other: _Uses, stock: np.ndarray) -> _Uses:
    uses = (one[0][:, None] + other[0]).reshape(-1, len(stock))
    chances = np.outer(one[1], other[1]).ravel() * (uses <= stock).all(axis=1)
    # The last way fits with everything, so it is always kept.
    kept = np.append(np.argsort(-chances[:-1])[: thresholds.MOST_SHARED_WAYS], -1)
    return uses[kept], chances[kept] / chances[kept].sum()


def share_one_box(each: Sequence[Candidates]) -> list[Candidates]:
    """Make dearer the cuts that need a domino which the other kingdoms probably have."""
    uses = {one: _uses(one) for one in each if one.cuts}

    def reweighed(one: Candidates) -> Candidates:
        stock = designs_of(one.box).stock
        rest: _Uses = np.zeros((1, len(stock)), np.int8), np.ones(1)
        for other in (other for other in uses if other is not one):
            rest = _together(rest, uses[other], stock)
        fitting = (uses[one][0][:-1, None] + rest[0] <= stock).all(axis=2) @ rest[1]
        extras = np.minimum(-np.log(fitting), thresholds.SECOND_BOX_NATS).tolist()
        dearer = (
            cut._replace(cost=cut.cost + extra) for cut, extra in zip(one.cuts, extras, strict=True)
        )
        return replace(one, cuts=tuple(dearer))

    return [reweighed(one) if one in uses and len(uses) > 1 else one for one in each]
