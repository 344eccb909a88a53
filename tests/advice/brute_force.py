"""The facts of advice, found in the slowest and plainest way."""

from collections import Counter
from itertools import product

from scorer.rules.kingdom import Kingdom, longest_span, sides
from scorer.rules.scoring import score_kingdom


def placements(squares, domino, size):
    """Each legal way to lay it, as its two halves by their places."""
    rows, cols = zip(*squares, strict=True)
    near = product(range(min(rows) - 2, max(rows) + 3), range(min(cols) - 2, max(cols) + 3))
    for one, other in ((place, side) for place in near for side in sides(place)):
        laid = {one: domino[0], other: domino[1]}
        joins = (
            squares[side].terrain in (None, half.terrain)
            for place, half in laid.items()
            for side in sides(place)
            if side in squares
        )
        if not laid.keys() & squares and any(joins) and longest_span(squares | laid) <= size:
            yield laid


def gains_of(kingdom, domino, options):
    squares, before = dict(kingdom.squares()), score_kingdom(kingdom, options).total
    return {
        tuple(laid): score_kingdom(Kingdom.from_squares(squares | laid), options).total - before
        for laid in placements(squares, domino, options.size)
    }


def futures(squares, dominoes, size):
    """The squares after every run of these dominoes, the empty run included."""
    seen, waiting = set(), [(squares, Counter(dominoes))]
    while waiting:
        now, left = waiting.pop()
        if (key := (frozenset(now.items()), frozenset(left.items()))) not in seen:
            seen.add(key)
            yield now
            for domino in left:
                fewer = left - Counter([domino])
                waiting += [(now | laid, fewer) for laid in placements(now, domino, size)]


def dead_places(squares, dominoes, size):
    rows, cols = (range(min(axis), max(axis) + 1) for axis in zip(*squares, strict=True))
    return set(product(rows, cols)).difference(*futures(squares, dominoes, size))
