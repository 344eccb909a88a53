"""How likely each stack is, given every view of the table so far.

A game is a tiling in three dimensions, and the histories that fit the photos are far too many to
list, since a domino can be covered or can look like what it covers. So the places (`stacks`) and
the dominoes (`domino_slots`) tell each other what they find likely, round after round: belief
propagation. That settles on one family of histories and is then too sure of it. So each crown
that may count is also forced the other way, and the families are compared by their weight (the
Bethe free energy). The rounds and the rival families are bounded, and so is the time.
"""

from collections.abc import Iterable, Sequence
from copy import copy

import numpy as np

from scorer.rules.kingdom import Position
from scorer.solitaire.inference.domino_slots import CROWNED, DominoSlots
from scorer.solitaire.inference.priors import RULED_OUT
from scorer.solitaire.inference.stacks import Stacks
from scorer.vision.reading import FACES, Floats

# The temperature of each round. Warm rounds keep every option open, and cooling to 0 picks one.
_WARM_ROUNDS = [1.2] * 25
_ANNEALING_ROUNDS = [*np.linspace(0.5, 0, 14), *[0.0] * 16]
_MAX_RIVALS = 24
"""How many crowns are forced the other way, which bounds the time."""
_MIN_RIVAL_CHANCE = 1e-2
"""A crown is forced the other way only if the warm rounds give that at least this chance."""
_CLOSE_LOG_ODDS = 2.5
"""A crown whose log odds are this close to even is already in doubt, and needs no forcing."""


def top_chances(places: Sequence[Position], evidence: Floats, castle: int | None) -> Floats:
    """The chance that each place shows each kind on each layer at the end of each era.

    `evidence` and the result are places x layers x eras x `KINDS`, where layer 0 is the bare
    table. `castle` is the index of the start tile's place.
    """
    start = DominoSlots(places, evidence.shape[2])
    stacks = Stacks(places, evidence, castle)
    _propagate(stacks, start, _WARM_ROUNDS)
    warm = stacks.top_chances(start.messages())
    start.prune()
    best = _propagate(stacks, copy(start), _ANNEALING_ROUNDS)

    counts = np.zeros(evidence.shape[1:], bool)
    for era in range(evidence.shape[2]):
        counts[era + 1, era, : len(FACES)] = CROWNED
    chance = (warm * counts).sum(axis=(1, 3))
    doubt = np.minimum(chance, 1 - chance)
    for flat in np.argsort(-doubt, axis=None, kind="stable")[:_MAX_RIVALS]:
        place, era = np.unravel_index(flat, doubt.shape)
        here, counting = best[place, :, era], counts[:, era]
        lead = here[counting].max() - here[~counting].max()
        if doubt[place, era] >= _MIN_RIVAL_CHANCE and abs(lead) > _CLOSE_LOG_ODDS:
            forced = evidence.copy()
            forced[place, :, era][counting == (lead > 0)] *= RULED_OUT
            rival = _propagate(Stacks(places, forced, castle), copy(start), _ANNEALING_ROUNDS)
            best = np.maximum(best, rival)

    tops = np.exp(best - best.max(axis=(1, 3), keepdims=True))
    return tops / tops.sum(axis=(1, 3), keepdims=True)


def _propagate(stacks: Stacks, slots: DominoSlots, temperatures: Iterable[float]) -> Floats:
    """Run one round at each temperature. Return the log weight of each possible top square."""
    log_weight = 0.0
    for temperature in temperatures:
        from_stacks = stacks.messages(slots.messages())
        log_weight = from_stacks.log_weight + slots.update(from_stacks, temperature)
    return log_weight + np.log(stacks.top_chances(slots.messages()) + np.finfo(float).tiny)
