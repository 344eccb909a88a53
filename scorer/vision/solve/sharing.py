"""The kingdoms of a game come from one box, unless the photos clearly say otherwise."""

from collections.abc import Mapping, Sequence

import numpy as np

from scorer.rules.dominoes import Box
from scorer.rules.tiling import Tiling, find_tiling
from scorer.vision.reading import Reading
from scorer.vision.solve import thresholds
from scorer.vision.solve.best_first import best_first
from scorer.vision.solve.candidates import Candidate, Candidates, find_candidates


def search_together(
    readings: Sequence[Reading], box: Box
) -> tuple[list[Candidates], list[Candidates]]:
    """Each kingdom's candidates by itself, and once the kingdoms share the box.

    A clash over a domino shows that a kingdom is misread, perhaps by more than the search allowed
    for. So those that take part in one are searched further.
    """
    each = [find_candidates(reading, box) for reading in readings]
    together = share_one_box(each, box)
    further = [
        find_candidates(reading, box, thresholds.HORIZON_NATS + thresholds.SECOND_BOX_NATS)
        if shared.best.cost > alone.best.cost and shared.unexplored == alone.unexplored
        else alone
        for reading, alone, shared in zip(readings, each, together, strict=True)
    ]
    return (each, together) if further == each else (further, share_one_box(further, box))


def _fit(kingdoms: Sequence[Candidate], box: Box) -> Tiling:
    squares = [one.squares for one in kingdoms]
    return find_tiling(squares, box, max_steps=thresholds.MOST_TILING_STEPS // 2)


def _is_in_a_clash(one: Candidates, chosen: Mapping[Candidates, Candidate], box: Box) -> bool:
    """Whether it gave way, or another kingdom would not have had to without it."""
    others = {other: candidate for other, candidate in chosen.items() if other is not one}
    wishes = (others | {other: other.best} for other in others if others[other] is not other.best)
    tilings = (_fit([*wish.values()], box) for wish in wishes)
    return chosen.get(one) is not one.best or any(t.pairs or t.gave_up for t in tilings)


def share_one_box(each: Sequence[Candidates], box: Box) -> list[Candidates]:
    """Make dearer the candidates that need a domino which another kingdom has."""
    playing = [candidates for candidates in each if candidates.buildable]
    if len(playing) < 2 or all(len(candidates.buildable) == 1 for candidates in playing):
        return list(each)
    options = [[c.cost - one.best.cost for c in one.buildable] for one in playing]
    fitting: dict[Candidate, float] = {}
    steps, frontier, least = 0, np.inf, np.inf
    for cost, changes in best_first(options):
        if steps > 2 * thresholds.MOST_TILING_STEPS or cost > (
            least + thresholds.HORIZON_NATS if fitting else thresholds.SECOND_BOX_NATS
        ):
            frontier = cost
            break
        chosen = [one.buildable[dict(changes).get(index, 0)] for index, one in enumerate(playing)]
        tiling = _fit(chosen, box)
        steps += tiling.steps + 4 * thresholds.SET_UP_STEPS
        if tiling.pairs or tiling.gave_up:
            if not fitting:
                least, likeliest = cost, dict(zip(playing, chosen, strict=True))
            fitting = dict.fromkeys(chosen, cost) | fitting
    if not fitting:
        return list(each)

    def reweighed(one: Candidates) -> Candidates:
        # No other reading of a bystander would end a clash, so all of them bear its cost.
        borne = least if least and not _is_in_a_clash(one, likeliest, box) else 0
        dearer = []
        for candidate in one.buildable:
            own = candidate.cost - one.best.cost
            unweighed = max(own + borne, frontier)
            shared = min(own + thresholds.SECOND_BOX_NATS, fitting.get(candidate, unweighed))
            dearer.append(Candidate(candidate.squares, one.best.cost + shared))
        dearer.sort(key=lambda candidate: candidate.cost)
        return Candidates(one.plain, tuple(dearer), one.unexplored + borne, box)

    return [reweighed(candidates) for candidates in each]
