"""The kingdoms of a game come from one box, unless the photos clearly say otherwise."""

from collections.abc import Sequence

import numpy as np

from scorer.rules.dominoes import Box
from scorer.rules.tiling import find_tiling
from scorer.vision.reading import Reading
from scorer.vision.solve import thresholds
from scorer.vision.solve.best_first import best_first
from scorer.vision.solve.candidates import Candidate, Candidates, find_candidates


def search_together(
    readings: Sequence[Reading], box: Box
) -> tuple[list[Candidates], list[Candidates]]:
    """Each kingdom's candidates by itself, and once the kingdoms share the box.

    A kingdom that must give up its first choice is searched further, to find its new one's rivals.
    """
    each = [find_candidates(reading, box) for reading in readings]
    together = share_one_box(each, box)
    further = [
        find_candidates(reading, box, thresholds.HORIZON_NATS + thresholds.SECOND_BOX_NATS)
        if shared.best.squares is not alone.best.squares
        else alone
        for reading, alone, shared in zip(readings, each, together, strict=True)
    ]
    return (each, together) if further == each else (further, share_one_box(further, box))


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
        tiling = find_tiling(
            [c.squares for c in chosen], box, max_steps=thresholds.MOST_TILING_STEPS // 2
        )
        steps += tiling.steps + 4 * thresholds.SET_UP_STEPS
        if tiling.pairs or tiling.gave_up:
            least = min(least, cost)
            fitting = dict.fromkeys(chosen, cost) | fitting
    if not fitting:
        return list(each)

    def reweighed(one: Candidates) -> Candidates:
        dearer = []
        for candidate in one.buildable:
            own = candidate.cost - one.best.cost
            shared = min(
                own + thresholds.SECOND_BOX_NATS, fitting.get(candidate, max(own, frontier))
            )
            dearer.append(Candidate(candidate.squares, one.best.cost + shared))
        dearer.sort(key=lambda candidate: candidate.cost)
        # Where another kingdom gives way, that is no reason to doubt this one any more than before.
        stands = bool(dearer) and dearer[0].squares is one.best.squares
        unexplored = one.unexplored + (dearer[0].cost - one.best.cost if stands else 0)
        return Candidates(one.plain, tuple(dearer), unexplored, box)

    return [reweighed(candidates) for candidates in each]
