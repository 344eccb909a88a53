"""Names the face-up dominoes of a group that is in no kingdom."""

import numpy as np

from scorer.rules.dominoes import BASE_BOX
from scorer.rules.rulesets.queendomino import QUEENDOMINO
from scorer.vision.reading import FACES, SURE_CHANCE, TOWN_KIND, Reading, SpareDomino
from scorer.vision.solve.dominoes import designs_of, domino_weights


def spare_dominoes(reading: Reading, *, has_towns: bool) -> list[SpareDomino]:
    """Those that are surely one domino, the best fit first. A king may hide part of a half."""
    has_towns |= bool(reading.probabilities[..., TOWN_KIND].max() > 1 / 2)
    box = QUEENDOMINO.box if has_towns else BASE_BOX
    weights, taken, found = domino_weights(reading, box), set[int](), []
    fits = weights.dominoes.sum(axis=1)
    for pair in np.argsort(-fits).tolist():
        both = weights.pairs[pair].tolist()
        if taken.isdisjoint(both) and fits[pair] > 1 - SURE_CHANCE:
            taken.update(both)
            row = weights.dominoes[pair].argmax()
            if weights.dominoes[pair, row] > SURE_CHANCE * fits[pair]:
                (first, second), (one, other) = (
                    designs_of(box).faces[row],
                    (weights.places[n] for n in both),
                )
                start = one[0] != other[0]  # An upright domino's corners start one further round.
                corners = [
                    reading.corners[at][(start + n) % 4]
                    for n, at in enumerate((one, other, other, one))
                ]
                found.append(SpareDomino((FACES[first], FACES[second]), np.array(corners)))
    return found
