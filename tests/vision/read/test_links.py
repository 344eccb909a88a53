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


def beside_a_kingdom(*others):
    """What becomes of squares to the right of a 5 x 5: their log odds, and those refused."""
    kingdom = [square(x, y) for x in range(-4, 1) for y in range(5)]
    castles = (np.arange(25 + len(others)) == 12).astype(float)
    found = find_neighbours(np.array([*kingdom, *others]), castles)
    assert min([*found.looseness, *found.refused], default=25) >= 25
    return [found.looseness.get(25 + index) for index in range(len(others))], found.refused


def test_both_halves_of_a_loose_domino_are_doubtful_even_if_they_were_found_apart():
    odds, _ = beside_a_kingdom(square(1.4, 0), square(2.6, 0))
    assert odds[0] == odds[1] > -1


@pytest.mark.parametrize("pitch", [1.02, 1.22])
def test_a_tidy_draft_row_is_doubtful_as_a_whole_or_left_out(pitch):
    def row(gap):
        return beside_a_kingdom(*(square(x + gap, y * pitch) for x in (1, 2) for y in range(4)))

    assert None not in row(0.22)[0]
    odds, refused = row(0.33)
    assert not refused
    assert all(one is not None and one > -0.5 for one in odds)
    assert row(0.47)[1] == set(range(25, 33))


def test_rows_that_were_only_nudged_apart_are_not_doubted():
    odds, refused = beside_a_kingdom(*(square(x + 0.18, y) for x in (1, 2) for y in range(4)))
    assert (odds, refused) == ([None] * 8, set())


@pytest.mark.parametrize(("width", "height", "is_cut"), [(7, 7, False), (10, 5, True)])
def test_a_second_castle_parts_two_kingdoms_but_not_one_duel(width, height, is_cut):
    frames = np.array([square(x, y) for x in range(width) for y in range(height)])
    castles = np.isin(np.arange(len(frames)), [8, len(frames) - 8]).astype(float)
    links = find_neighbours(frames, castles).links
    whole = 2 * (2 * width * height - width - height)
    assert (sum(map(len, links)) < whole) == is_cut
