"""Which groups are kingdoms, and what is said of the others."""

import pytest

from scorer.vision.pipeline import fit_to_box
from scorer.vision.read.selection import left_out, select_kingdoms
from tests.vision.readings import reading

FULL = ["W0 W0 F0 F0 L0", "W0 W0 F0 F0 L0", "L0 L0 C G0 G0", "F0 F0 G0 G0 S0", "F0 F0 L0 L0 S0"]
MAIN = reading(*FULL, left_edge=-12)


def sorted_out(*others):
    kingdoms = select_kingdoms([MAIN, *others], fit_to_box)
    return len(kingdoms), [one.needs_review for one in left_out([MAIN, *others], kingdoms)]


def columns(first, count, **where):
    return reading(*(" ".join(row.split()[first : first + count]) for row in FULL), **where)


@pytest.mark.parametrize("first", [0, 2])
def test_half_of_a_neighbour_is_listed(first):
    assert sorted_out(columns(first, 3, left_edge=0.4)) == (2, [])


@pytest.mark.parametrize("first", [1, 3])
def test_a_narrower_strip_is_only_mentioned(first):
    assert sorted_out(columns(first, 2, left_edge=0.4)) == (1, [False])


def test_a_narrow_kingdom_at_the_edge_is_listed():
    narrow = reading("F0 F0", "W0 W0", "C L0", "G0 L0", "G0 .", left_edge=0.4)
    assert sorted_out(narrow) == (2, [])


def test_a_draft_row_and_a_loose_domino_are_passed_over():
    assert sorted_out(reading(*["W0 F0"] * 4), reading("L0 L0", left_edge=-7)) == (1, [])


def test_many_squares_without_a_castle_may_be_a_player():
    assert sorted_out(reading(*["W0 F0 L0"] * 4)) == (1, [True])


def test_pieces_of_one_kingdom_count_together():
    pieces = [reading(*["W0 F0"] * 3, left_edge=edge) for edge in (-1, -4)]
    assert sorted_out(*pieces) == (1, [True])


@pytest.mark.parametrize(("times", "said"), [(1, [True]), (2.5, [])])
def test_unclear_squares_of_the_wrong_size_are_a_pattern(times, said):
    unclear = reading(*["W0~S0 F0~L0 L0~W0"] * 4, left_edge=-0.9)
    unclear.corners[:] *= times
    assert sorted_out(unclear) == (1, said)


def test_a_castle_at_the_edge_by_unreadable_squares_may_be_a_player():
    rows = (f"S0~M0 {square}" for square in ("F0", "W1", "C", "F1", "W0"))
    assert sorted_out(reading(*rows, left_edge=0.8)) == (1, [True])


@pytest.mark.parametrize(("pixels", "said"), [(80, []), (25, [True])])
def test_a_few_unclear_squares_are_a_box_lid_unless_they_are_far_away(pixels, said):
    lid = reading("W0~S0 F0~L0 C~W0", "W0~S0 F0~L0 L0~W0", left_edge=-3, square_pixels=pixels)
    assert sorted_out(lid) == (1, said)


def test_a_sure_castle_and_domino_on_a_pattern_may_be_a_player():
    begun = reading("W0 F1 C", "L0~F0 L0~F0 L0~F0", "L0~F0 L0~F0 L0~F0", left_edge=-1.5)
    begun.corners[:] *= 2.5
    assert sorted_out(begun) == (1, [True])


@pytest.mark.parametrize(("heat", "expected"), [(0.7, (1, [True])), (0.95, (2, []))])
def test_a_large_unclear_group_is_a_player_only_if_the_detector_sees_tiles(heat, expected):
    rows = ["W0~S0 F0 L0~W0 G0~W0 S0~M0"] * 4
    lid = reading(*rows, "W0~S0 F0~L0 C G0~W0 S0~M0", left_edge=-3, typical_heat=heat)
    assert sorted_out(lid) == expected
