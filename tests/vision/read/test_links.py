"""Which squares count as lying side by side."""

import numpy as np
import pytest

from models.render.camera import rotation
from scorer.vision.read.links import find_neighbours


def square(x, y, size=1.0, twist=0.0):
    return np.column_stack([rotation(twist) * size, (x, y)]) * 40


def linked(*squares):
    links = find_neighbours(np.array(squares), np.zeros(len(squares))).links
    return [(link.other, tuple(link.step)) for link in links[0]]


@pytest.mark.parametrize("step", [(1, 0), (-1, 0), (0, 1), (0, -1)])
@pytest.mark.parametrize("turns", range(4))
def test_a_neighbour_is_linked_whichever_side_is_called_its_top(step, turns):
    assert linked(square(0, 0), square(*step, twist=turns * np.pi / 2)) == [(1, step)]


@pytest.mark.parametrize(
    "other", [square(1, 1), square(1.6, 0), square(1, 0, twist=0.6), square(0.8, 0, size=0.55)]
)
def test_a_diagonal_distant_askew_or_smaller_square_is_not(other):
    assert linked(square(0, 0), other) == []


def test_a_domino_is_looser_the_wider_its_gap():
    def looseness(gap):
        row = [square(x, 0) for x in range(5)] + [square(x + gap, 0) for x in (5, 6)]
        return find_neighbours(np.array(row), np.zeros(7)).looseness.get(5, -np.inf)

    assert looseness(0.05) < looseness(0.2) < 0 < looseness(0.48)
