"""How readily a game produces a kingdom, beyond how common each of its squares is.

The classifier favours common squares where it sees little. But once the other half of a hidden
domino is known, what counts is how many such dominoes the box has: one wheat with a plain swamp,
and one with two crowns.
"""

import math
from collections import Counter
from functools import cache
from itertools import islice

from scorer.rules.dominoes import BASE_BOX, Box
from scorer.rules.kingdom import Position, Square
from scorer.rules.legality import unplaceable_squares
from scorer.rules.tiling import tilings
from scorer.vision.solve import thresholds

_BASE_COUNTS = Counter(str(half) for domino in BASE_BOX for half in domino)


@cache
def _expected(box: Box) -> dict[str, float]:
    """Multiplied for two faces, how many such dominoes the classifier expects in a box.

    Training shows the rare faces more often than the box holds them.
    """
    counts = {**Counter(str(half) for domino in box for half in domino), **_BASE_COUNTS}
    learned = {face: count**0.75 for face, count in counts.items()}
    scale = sum(counts.values()) ** 0.5 / sum(learned.values())
    return {face: weight * scale for face, weight in learned.items()}


@cache
def _designs(box: Box) -> Counter[frozenset[str]]:
    return Counter(frozenset(map(str, domino)) for domino in box)


def prior_cost(squares: dict[Position, Square], box: Box) -> float:
    """In nats, summed over the ways to cut the kingdom into dominoes. Only differences matter."""
    faces = {place: str(square) for place, square in squares.items() if not square.is_castle}
    odds, expected, designs = 1e-30, _expected(box), _designs(box)
    for pairs in islice(
        tilings([squares], box, max_steps=thresholds.PRIOR_STEPS), thresholds.PRIOR_TILINGS
    ):
        stock = dict(designs)
        weight = thresholds.MISPLACED_ODDS if unplaceable_squares(squares, pairs) else 1.0
        for _, one, other in pairs:
            design = frozenset((faces[one], faces[other]))
            either_way = 2 / len(design)
            weight *= stock[design] * either_way / (expected[faces[one]] * expected[faces[other]])
            stock[design] -= 1
        odds += weight
    return -math.log(odds)
