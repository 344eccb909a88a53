"""Kingdoms for tests: typed in one line, played out by the rules, or drawn at random."""

from itertools import product

from hypothesis import strategies as st

from scorer.notation.grids import parse_kingdom
from scorer.rules.expansions import EXPANSIONS
from scorer.rules.kingdom import BASE_TERRAINS, CASTLE, Kingdom, Square, sides


def typed(rows):
    """A kingdom with / between its rows."""
    return parse_kingdom(rows.replace("/", "\n"))


def played(dominoes, chance, size=5):
    """Lay each domino at a random legal place, and discard those that have none."""
    squares = {(0, 0): CASTLE}
    for domino in dominoes:
        rows, cols = zip(*squares, strict=True)
        free = set(
            product(
                range(max(rows) - size + 1, min(rows) + size),
                range(max(cols) - size + 1, min(cols) + size),
            )
        ).difference(squares)
        moves = [
            {one: domino[0], other: domino[1]}
            for one in sorted(free)
            for other in sides(one)
            if other in free
            and (_joins(squares, one, domino[0]) or _joins(squares, other, domino[1]))
        ]
        if moves:
            squares |= chance.choice(moves)
    return Kingdom.from_squares(squares)


def _joins(squares, place, half):
    return any(squares[s].terrain in (None, half.terrain) for s in sides(place) if s in squares)


_MARKS = (
    st.lists(st.sampled_from(sorted(m for one in EXPANSIONS for m in one.marks)), max_size=2)
    .map(sorted)
    .map(tuple)
)
_SQUARES = st.builds(
    Square, st.sampled_from(BASE_TERRAINS), st.integers(0, 3), _MARKS, st.integers(1, 4)
)
any_kingdom = st.dictionaries(
    st.tuples(st.integers(0, 4), st.integers(0, 4)), _SQUARES | st.just(CASTLE), min_size=1
).map(Kingdom.from_squares)
