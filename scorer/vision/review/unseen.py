"""The dominoes that may belong to a kingdom although the camera did not read them."""

from collections.abc import Collection, Iterable
from itertools import combinations

from scorer.rules.dominoes import Box
from scorer.rules.kingdom import Position, Square, longest_span, sides
from scorer.rules.tiling import find_tiling
from scorer.vision.solve.thresholds import MOST_TILING_STEPS

Squares = dict[Position, Square]


def under_a_cover(squares: Squares, gaps: Collection[Position], box: Box) -> list[Squares]:
    """The kingdom with each domino that could lie in these covered places."""
    designs = dict.fromkeys(way for pair in box for way in (pair, pair[::-1]))
    pairs = [(one, other) for one, other in combinations(sorted(gaps), 2) if other in sides(one)]
    dominoes = (dict(zip(pair, design, strict=True)) for pair in pairs for design in designs)
    return _buildable(squares, dominoes, box)


def with_lone_half(squares: Squares, place: Position, face: Square, box: Box) -> list[Squares]:
    """The kingdom with a square that was dropped, and with each square that would pair it up.

    The square that was missed may be its other half, or lie in a hole elsewhere.
    """
    size = 5 if longest_span(squares) <= 5 else 7
    missed = set(sides(place))
    if longest_span([*squares, place]) <= size:
        missed.update(side for one in squares for side in sides(one))
        missed = {one for one in missed if longest_span([*squares, place, one]) <= size}
    others = [one for one in sorted(missed - squares.keys()) if (sum(one) + sum(place)) % 2]
    faces = dict.fromkeys(half for pair in box for half in pair)
    return _buildable(squares, ({place: face, p: half} for p in others for half in faces), box)


def _buildable(squares: Squares, additions: Iterable[Squares], box: Box) -> list[Squares]:
    enlarged = (squares | addition for addition in additions)
    tried = ((one, find_tiling([one], box, max_steps=MOST_TILING_STEPS)) for one in enlarged)
    return [one for one, tiling in tried if tiling.pairs or tiling.gave_up]
