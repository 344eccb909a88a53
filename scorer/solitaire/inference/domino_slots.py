"""The dominoes' side of belief propagation: which slots hold a domino, and which one.

A slot is a pair of neighbouring places on one layer, called its ends. Together the slots may use
only the dominoes of one box, and 12 of them in each era.
"""

from collections import Counter
from collections.abc import Sequence
from math import perm, prod

import numpy as np
from numpy.typing import NDArray

from scorer.rules.dominoes import BASE_BOX
from scorer.rules.kingdom import Position
from scorer.solitaire.inference import priors
from scorer.solitaire.inference.priors import LAYERS
from scorer.solitaire.inference.stacks import StackMessages
from scorer.solitaire.rules import PILE
from scorer.vision.reading import FACES, Floats

CROWNED = np.array([face.crowns > 0 for face in FACES])

_TINY = 1e-12
_MIN_FILLED_ODDS = 3e-3
"""A slot less likely than this to hold a domino is pruned."""
_COPIES = Counter(tuple(sorted(map(FACES.index, domino))) for domino in BASE_BOX)
_FIRST, _SECOND = np.array(list(_COPIES)).T
# The weight of using each design 0, 1, 2... times, and the same for an era's pile.
_BOX_WEIGHTS = np.array(
    [
        [perm(stock, min(n, stock)) * priors.ONE_TOO_MANY ** max(0, n - stock) for n in range(6)]
        for stock in _COPIES.values()
    ]
)
_PILE_WEIGHTS = np.array(
    [[priors.DISCARDED**short for short in range(PILE, -1, -1)] + [priors.ONE_TOO_MANY]]
)


class DominoSlots:
    """The messages of every slot. Arrays are only ever replaced, so a shallow copy is safe."""

    def __init__(self, places: Sequence[Position], eras: int) -> None:
        index = {place: number for number, place in enumerate(places)}
        ends = [
            (number * LAYERS + layer, index[neighbour] * LAYERS + layer)
            for (row, col), number in index.items()
            for neighbour in ((row + 1, col), (row, col + 1))
            if neighbour in index
            for layer in range(LAYERS)
        ]
        self._places = len(places)
        self._lay_out(np.array(ends, int).reshape(-1, 2).T)
        self._prior = _half_prior(self._ends, eras)
        self._to_end: Floats = np.full((2, len(ends), eras, 2, 1), 0.01) * self._prior
        self._from_box: Floats = np.ones((len(ends), len(_COPIES)))
        self._from_pile: Floats = np.ones((len(ends), eras))
        self._tempering: Floats = np.ones((len(ends), eras))
        self._filled: Floats = np.ones(len(ends))
        """The odds that each slot holds a domino."""

    def _lay_out(self, ends: NDArray[np.integer]) -> None:
        """Index the slots. `ends` is 2 x slots, and holds place * `LAYERS` + layer for each end."""
        self._ends = ends
        self._at_place = (np.arange(self._places * LAYERS)[:, None] == ends.ravel()).astype(float)
        self._overlapping = self._at_place[ends.ravel()] - np.eye(ends.size)

    def prune(self) -> None:
        """Drop the slots that are almost surely empty, which speeds up the later rounds."""
        kept = self._filled > _MIN_FILLED_ODDS
        self._lay_out(self._ends[:, kept])
        self._to_end, self._prior = self._to_end[:, kept], self._prior[kept]
        self._from_box, self._from_pile = self._from_box[kept], self._from_pile[kept]
        self._tempering, self._filled = self._tempering[kept], self._filled[kept]

    def messages(self) -> Floats:
        """How much the slots favour each half, as places x layers x eras x match x faces."""
        half = self._to_end.shape[2:]
        summed = self._at_place @ self._to_end.reshape(-1, prod(half))
        return summed.reshape(self._places, LAYERS, *half)

    def update(self, from_stacks: StackMessages, temperature: float) -> float:
        """Revise the messages, and return the slots' part in the log weight of the histories.

        A `temperature` above 0 keeps the slots from becoming certain.
        """
        slots = len(self._filled)
        if not slots:
            return 0.0
        # Ends x slots x eras x match x faces.
        own = from_stacks.halves.reshape(-1, *from_stacks.halves.shape[2:])[self._ends]
        taken = np.einsum("xsemf,xsemf->xs", own, self._to_end)
        by_overlapping = (self._overlapping @ taken.ravel()).reshape(2, slots)
        otherwise = from_stacks.bare.ravel()[self._ends] + by_overlapping
        otherwise = np.maximum(otherwise, _TINY * (otherwise + taken))
        own *= self._prior
        own /= otherwise[:, :, None, None, None]
        # A half that matches takes any partner, and one that does not needs a partner that does.
        partner = np.array([[priors.MISMATCHED, 1.0], [1.0, 1.0]]) @ own[::-1]
        partner = partner.reshape(2, slots, -1, len(FACES))

        piled = own[0] * (self._from_pile * self._tempering)[:, :, None, None]
        faces = piled.reshape(slots, -1, len(FACES)).transpose(0, 2, 1) @ partner[0]
        designs = faces[:, _FIRST, _SECOND] + faces[:, _SECOND, _FIRST] * (_FIRST != _SECOND)
        self._from_box, box_weight = _count_limit_messages(designs, self._from_box, _BOX_WEIGHTS)

        in_box = np.zeros_like(faces)
        in_box[:, _FIRST, _SECOND] = in_box[:, _SECOND, _FIRST] = self._from_box
        wanted = (partner @ in_box).reshape(own.shape)
        piles = np.einsum("semf,semf->se", own[0], wanted[0])
        self._tempering = _clipped(piles * self._from_pile) ** (-temperature / (1 + temperature))
        piles *= self._tempering
        self._from_pile, pile_weight = _count_limit_messages(piles, self._from_pile, _PILE_WEIGHTS)
        self._filled = (piles * self._from_pile).sum(axis=1)

        wanted *= (self._from_pile * self._tempering)[:, :, None, None] * self._prior
        # Going only half way keeps the rounds from swinging to and fro.
        self._to_end = np.sqrt(self._to_end * wanted.clip(_TINY**2, 1 / _TINY))
        shared = np.log1p(taken / otherwise).sum()
        return np.log1p(self._filled).sum() - shared + box_weight + pile_weight


def _half_prior(ends: NDArray[np.integer], eras: int) -> Floats:
    """How usual each half is, as slots x eras x 1 x faces. Two halves share a domino's penalty."""
    layer, era = (ends[0] % LAYERS)[:, None, None, None], np.arange(eras)[:, None, None]
    aimed = np.where((layer == era) & CROWNED, priors.CROWN_ON_ITS_LAYER, 1.0)
    too_high = np.where(era == 0, priors.RULED_OUT, priors.ABOVE_ITS_ERA)
    return aimed * np.where(layer > era, too_high**0.5, 1.0)


def _clipped(ratios: Floats) -> Floats:
    return ratios.clip(_TINY, 1 / _TINY)


def _count_limit_messages(
    options: Floats, previous: Floats, weights: Floats
) -> tuple[Floats, float]:
    """How much each group's limit favours each slot joining it, and the limits' log weight.

    `options` (slots x groups) says how well each group suits a slot, against leaving the slot
    bare. `weights` (groups x counts) says how likely each number of members is.
    """
    others = (options * previous) @ (1 - np.eye(options.shape[1]))
    joining = _clipped(options / (1 + others))
    counts = weights.shape[1]
    before, after = _prefix_count_weights(np.stack([joining.T, joining.T[:, ::-1]]), counts)
    after = after[:, :, ::-1].copy()
    members = np.add.outer(np.arange(counts), np.arange(counts))
    # Each member beyond the listed counts is one more too many.
    beyond = weights[:, -1:] * priors.ONE_TOO_MANY ** np.arange(1, counts + 1)
    weights = np.concatenate([weights, beyond], axis=1)
    without, joined = (
        (weights[:, members + extra] @ before * after).sum(axis=1).T for extra in (0, 1)
    )
    favour = np.sqrt(previous * _clipped(joined / without))
    whole = np.log(without[0] + joining[0] * joined[0]).sum()
    return favour, whole - np.log1p(joining * favour).sum()


def _prefix_count_weights(joining: Floats, counts: int) -> Floats:
    """The weight of each count of members among the earlier slots. Counts come before slots."""
    ways = np.zeros((counts, *joining.shape))
    ways[0] = 1
    for count in range(1, counts):
        (joining[..., :-1] * ways[count - 1, ..., :-1]).cumsum(axis=-1, out=ways[count, ..., 1:])
    return np.moveaxis(ways, 0, -2)
