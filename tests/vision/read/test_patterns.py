import numpy as np
import pytest

from scorer.vision.read.patterns import without_pattern
from scorer.vision.reading import EMPTY_KIND
from tests.vision.readings import reading

KINGDOM = ["W0 W0 F0 F0", "L0 L0 C G0"]


def filled(*rows, is_whole=True):
    """How many places stay filled. The detector is cool about those that are toss-ups."""
    chances = reading(*rows).probabilities[1:-1, 1:-1]
    places, flat = list(np.ndindex(chances.shape[:2])), chances.reshape(-1, chances.shape[2])
    heats = np.where(flat.max(axis=1) > 0.95, 1 - flat[:, EMPTY_KIND], 0.5)
    return (
        without_pattern(places, flat, heats, np.full(len(flat), is_whole))[:, EMPTY_KIND] < 0.5
    ).sum()


@pytest.mark.parametrize(
    ("around", "count"), [(". . . .", 10), (".|L0 .|W0 .|C .|L0", 8)], ids=["plain", "pattern"]
)
def test_a_weak_domino_counts_only_on_a_plain_table(around, count):
    assert filled(around, *KINGDOM, "L0~. L0~. . .") == count


def test_a_pattern_loses_its_castles_and_the_kingdom_keeps_its_own():
    assert filled("C|. .|W0 .|L0 C~.", *KINGDOM, ".|L0 .|L0 . .") == 8


def test_squares_that_the_frame_cuts_are_no_sign_of_a_pattern():
    assert filled(*KINGDOM, "L0~. L0~. W0~. W0~.", is_whole=False) == 12
