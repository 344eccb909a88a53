"""The places' side of belief propagation: which halves are piled on each place, and when.

In the arrays, *match* says whether a half covers its own terrain, or on the table touches it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scorer.rules.kingdom import Position
from scorer.solitaire.inference.priors import COVERED_IN_ITS_ERA, LAYERS, UNTOUCHED
from scorer.vision.reading import CASTLE_KIND, EMPTY_KIND, FACES, KINDS, Floats

# Kind below x face above. The table and the castle take anything.
_SAME_TERRAIN = np.array(
    [[not kind or kind.terrain in (None, face.terrain) for face in FACES] for kind in KINDS], float
)
_MATCHES = np.stack([1 - _SAME_TERRAIN, _SAME_TERRAIN], axis=1).reshape(len(KINDS), -1)


@dataclass(frozen=True)
class StackMessages:
    """The messages from the places to the domino slots."""

    halves: Floats
    """Places x layers x eras x match x faces: how well that half would suit the place."""
    bare: Floats
    """Places x layers: how well it would suit the place to have no half there."""
    log_weight: float
    """The places' part in the weight of the histories."""


class Stacks:
    """The stack on each place. `evidence` is places x layers x eras x `KINDS`; layer 0 is bare."""

    def __init__(self, places: Sequence[Position], evidence: Floats, castle: int | None) -> None:
        self._eras = eras = evidence.shape[2]
        self._castle = castle
        touching = _touching(places, evidence)
        self._on_table = np.stack([1 - touching, touching], axis=2)
        # Places x layers x era laid x era covered x kinds: how well such a half fits the photos
        # in between. One era past the last stands for never covered.
        self._spans = np.zeros((len(places), LAYERS + 1, eras, eras + 1, len(KINDS)))
        for laid in range(eras):
            self._spans[:, 0, laid, laid] = 1
            self._spans[:, 1:, laid, laid] = COVERED_IN_ITS_ERA
            self._spans[:, :, laid, laid + 1 :] = evidence[:, :, laid:].cumprod(axis=2)

    def messages(self, from_slots: Floats) -> StackMessages:
        """Answer the slots' messages, which are shaped like `StackMessages.halves`."""
        _, covered, support = self._upward(from_slots)
        above, _ = self._downward(from_slots)
        ending = covered[:, :, self._eras].sum(axis=2).cumsum(axis=1)
        bare = ending[:, :LAYERS].copy()
        if self._castle is not None:
            bare[self._castle, 0] = ending[self._castle, -1]
        return StackMessages(support * above, bare, np.log(ending[:, -1]).sum())

    def top_chances(self, from_slots: Floats) -> Floats:
        """The chance of each layer and kind showing in each era, shaped like the evidence."""
        below, _, _ = self._upward(from_slots)
        _, cover = self._downward(from_slots)
        spans = below[:, :, :, None] * self._spans * cover[:, :, None]
        shown = [spans[:, :, : era + 1, era + 1 :].sum(axis=(2, 3)) for era in range(self._eras)]
        tops = np.stack(shown, axis=2)
        return tops / tops.sum(axis=(1, 3), keepdims=True)

    def _upward(self, from_slots: Floats) -> tuple[Floats, Floats, Floats]:
        """Weigh each half by what is under it: as it is laid, as it is covered, and for a match."""
        places, eras = len(from_slots), self._eras
        below = np.zeros((places, LAYERS + 1, eras, len(KINDS)))
        below[:, 0, 0, EMPTY_KIND] = 1
        if self._castle is not None:
            below[self._castle, 0] = 0
            below[self._castle, 1, 0, CASTLE_KIND] = 1
        covered = np.empty((places, LAYERS + 1, eras + 1, len(KINDS)))
        support = np.empty_like(from_slots)
        for layer in range(LAYERS + 1):
            covered[:, layer] = np.einsum("pak,pabk->pbk", below[:, layer], self._spans[:, layer])
            if layer == LAYERS:
                break
            if layer:
                matched = covered[:, layer, :eras].reshape(-1, len(KINDS)) @ _MATCHES
                support[:, layer] = matched.reshape(places, eras, 2, -1)
            else:
                support[:, 0] = covered[:, 0, :eras, EMPTY_KIND, None, None] * self._on_table
            laid = np.einsum("pemf,pemf->pef", support[:, layer], from_slots[:, layer])
            below[:, layer + 1, :, : len(FACES)] = laid
        return below, covered, support

    def _downward(self, from_slots: Floats) -> tuple[Floats, Floats]:
        """Weigh each half by what comes after it: from when it is laid, and from when covered."""
        places, eras = len(from_slots), self._eras
        cover = np.zeros((places, LAYERS + 1, eras + 1, len(KINDS)))
        cover[:, :, eras] = 1
        above = np.empty((places, LAYERS, eras, 1, len(FACES)))
        for layer in range(LAYERS - 1, -1, -1):
            onward = np.einsum("pabk,pbk->pak", self._spans[:, layer + 1], cover[:, layer + 1])
            above[:, layer, :, 0] = onward[:, :, : len(FACES)]
            wanted = from_slots[:, layer] * above[:, layer]
            if layer:
                matched = wanted.reshape(places * eras, -1) @ _MATCHES.T
                cover[:, layer, :eras] = matched.reshape(places, eras, -1)
            else:
                cover[:, 0, :eras, EMPTY_KIND] = np.einsum("pemf,pemf->pe", wanted, self._on_table)
        return above, cover


def _touching(places: Sequence[Position], evidence: Floats) -> Floats:
    """Places x eras x faces: whether that terrain or the castle lay beside it during the era."""
    shown = evidence.max(axis=1)
    shown /= shown.sum(axis=2, keepdims=True)
    shown[:, :, EMPTY_KIND] = 0
    shown = shown @ _SAME_TERRAIN
    shown[:, 1:] = np.maximum(shown[:, 1:], shown[:, :-1])
    spots = np.array(places)
    beside = np.abs(spots[:, None] - spots).sum(axis=2) == 1
    return np.clip(np.tensordot(beside, shown, 1), UNTOUCHED, 1)
