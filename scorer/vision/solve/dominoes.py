"""How well each of the box's dominoes explains each two neighbouring places of a reading.

A half tells more than its face. Its border and its seams show on which side the other half lies,
and its details show which domino it is, and so what that other half is even if it is hidden.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cache

import numpy as np

from scorer.rules.dominoes import BASE_BOX, Box
from scorer.rules.kingdom import Position, sides
from scorer.vision.reading import (
    CASTLE_KIND,
    EMPTY_KIND,
    FACE_SHARES,
    FACES,
    FOREIGN_KIND,
    HALVES,
    Floats,
    Reading,
    beside,
    kinds_of,
)
from scorer.vision.solve import thresholds

_RIGHT, _BELOW = 1, 2
"""As `sides` counts. The opposite side is two further."""


@dataclass(frozen=True, eq=False)
class Designs:
    """A box's different dominoes. Each way of laying one is a row: its first face, its second."""

    faces: np.ndarray
    halves: Floats
    """How many of the box's halves are the first of each way."""
    reverse: np.ndarray
    """The row of the same domino laid the other way round."""
    design: np.ndarray
    """Which domino each row is, as an index into `stock`."""
    stock: np.ndarray


@cache
def designs_of(box: Box) -> Designs:
    kinds = kinds_of(box)
    known = [(kinds.index(a), kinds.index(b)) for a, b in box if a in kinds and b in kinds]
    ways = Counter(way for pair in known for way in (pair, pair[::-1]))
    stock, rows = Counter(tuple(sorted(pair)) for pair in known), list(ways)
    return Designs(
        np.array(rows),
        np.array([*ways.values()], float),
        np.array([rows.index(way[::-1]) for way in rows]),
        np.array([list(stock).index(tuple(sorted(way))) for way in rows]),
        np.array([*stock.values()]),
    )


def kind_chances(reading: Reading, box: Box) -> Floats:
    """Of each of `KINDS`. A tile that is none of the box's may be any square, or its castle."""
    chances, own = reading.probabilities.astype(float), np.unique(designs_of(box).faces)
    strange = [kind for kind in (*range(len(FACES)), FOREIGN_KIND) if kind not in own]
    unknown = chances[..., strange].sum(axis=2)
    chances[..., strange] = 0
    chances[..., CASTLE_KIND] += unknown * thresholds.STRANGE_CASTLE_SHARE
    hidden = reading.hidden
    least = np.interp(hidden, (1 / 2, 1), thresholds.UNSEEN_SQUARE_CHANCES)
    least *= beside(reading.filled) | (hidden > 1 / 2)
    unseen = (least - 1 + chances[..., EMPTY_KIND]).clip(0, chances[..., EMPTY_KIND])
    chances[..., EMPTY_KIND] -= unseen
    any_face = unknown * (1 - thresholds.STRANGE_CASTLE_SHARE) + unseen
    chances[..., own] += any_face[..., None] * FACE_SHARES[own] / FACE_SHARES[own].sum()
    return np.asarray(chances[..., :FOREIGN_KIND] + 1e-10)


@cache
def _ways_of_halves() -> Floats:
    """For each of the 96 halves, a 1 at the row of its face and its partner's."""
    pairs = [(FACES.index(face), FACES.index(HALVES[half ^ 1])) for half, face in enumerate(HALVES)]
    return np.asarray((np.array(pairs)[:, None] == designs_of(BASE_BOX).faces).all(axis=2), float)


def _told_by_details(halves: Floats) -> Floats:
    """For each place and row: how much likelier its details make that partner, given its face."""
    designs = designs_of(BASE_BOX)
    same_face = designs.faces[:, :1] == designs.faces[:, 0]
    usual = designs.halves / (designs.halves @ same_face)
    seen = halves @ _ways_of_halves() + thresholds.MISTAKEN_HALF_CHANCE * usual
    return np.asarray(seen / (seen @ same_face) / usual)


@dataclass(frozen=True, eq=False)
class DominoWeights:
    """The weight of each thing that may lie at each place. A kingdom multiplies those it has."""

    places: list[Position]
    likeliest: Floats
    """The chance of what the camera takes each place for."""
    empty: Floats
    castle: Floats
    pairs: np.ndarray
    """The indexes of each two neighbouring places."""
    dominoes: Floats
    """For each pair, the weight of each row of the box's `Designs`."""


def domino_weights(reading: Reading, box: Box, *, by_faces_alone: bool = False) -> DominoWeights:
    chances, designs = kind_chances(reading, box), designs_of(box)
    is_possible = chances[..., EMPTY_KIND] < 1 - np.exp(-thresholds.CLEAR_EVIDENCE_NATS)
    places = [(row, col) for row, col in np.argwhere(is_possible).tolist()]
    index = {place: number for number, place in enumerate(places)}
    links = [
        (number, index[sides(place)[side]], side)
        for place, number in index.items()
        for side in (_RIGHT, _BELOW)
        if sides(place)[side] in index
    ]
    one, other, side = np.array(links, int).reshape(-1, 3).T
    chances = chances[is_possible]
    is_face = chances[:, : len(FACES)].sum(axis=1)
    likeness = (chances[:, : len(FACES)] / is_face[:, None] / FACE_SHARES)[:, designs.faces[:, 0]]
    weights = (
        designs.halves / designs.halves.sum() * likeness[one] * likeness[other][:, designs.reverse]
    )
    if reading.sides is not None and not by_faces_alone:
        towards = reading.sides[is_possible] + thresholds.MISTAKEN_SIDE_CHANCE
        towards /= towards.mean(axis=1, keepdims=True)
        weights *= (towards[one, side] * towards[other, (side + 2) % 4])[:, None]
    if reading.halves is not None and box == BASE_BOX and not by_faces_alone:
        told = _told_by_details(reading.halves[is_possible])
        weights = _with_details(weights, told[one] * told[other][:, designs.reverse])
    # A real domino fits as well in a neighbour's kingdom, so a good fit must not argue that it is
    # in this one. Each place's weights are scaled to make its best fit neutral.
    best = np.ones(len(places))
    np.maximum.at(best, np.append(one, other), np.tile(weights.sum(axis=1), 2))
    scales = is_face / np.sqrt(best)
    weights *= (scales[one] * scales[other])[:, None]
    return DominoWeights(
        places,
        chances.max(axis=1),
        chances[:, EMPTY_KIND],
        chances[:, CASTLE_KIND],
        np.column_stack([one, other]),
        weights,
    )


def _with_details(weights: Floats, told: Floats) -> Floats:
    """The details count as far as they agree with the dominoes in plain view.

    In a print whose details are not those that were learned, they soon count for nothing.
    """
    fits = weights.sum(axis=1) + 1e-30
    agreement = np.log((weights * told).sum(axis=1) / fits + 1e-30)[
        fits > thresholds.PLAIN_DOMINO_ODDS
    ]
    is_known = 1 / (1 + np.exp(np.clip(-thresholds.KNOWN_PRINT_NATS - agreement.sum(), -30, 30)))
    return np.asarray(weights * (is_known * told + 1 - is_known))
