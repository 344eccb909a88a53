from dataclasses import replace

import pytest

from scorer.vision.pipeline import fit_to_box
from scorer.vision.read.castles import with_one_castle, with_unknown_castle
from scorer.vision.reading import FOREIGN_KIND, Obstacle
from scorer.vision.review.settle import settle
from tests.vision.readings import reading

FULL = ["W0 W0 F0 F0 L0", "W0 W0 F0 F0 L0", "L0 L0 C G0 G0", "F0 F0 G0 G0 S0", "F0 F0 L0 L0 S0"]


def with_foreign(rows, *places):
    seen = reading(*rows)
    for row, col in places:
        seen.probabilities[row + 1, col + 1] = 1e-9
        seen.probabilities[row + 1, col + 1, FOREIGN_KIND] = 1
    return seen


def test_the_one_tile_that_is_no_domino_is_the_castle_and_has_no_colour():
    (found,) = settle([with_unknown_castle(with_foreign(FULL, (2, 2)), fit_to_box)])
    assert found.kingdom == settle([reading(*FULL)])[0].kingdom
    assert (found.causes, found.castle_colour) == ((), None)


@pytest.mark.parametrize(
    "seen",
    [
        with_foreign(FULL, (0, 0)),
        with_foreign(FULL, (2, 2), (0, 0), (0, 1), (4, 4)),
        with_foreign(["W0 W0 F0 F0"] * 3, (0, 0)),
        with_foreign(["C W0 F0"], (0, 0)),
    ],
    ids=["a castle was seen", "many strange tiles", "an even number", "a loose domino"],
)
def test_a_strange_tile_is_otherwise_no_castle(seen):
    assert with_unknown_castle(seen, fit_to_box) is seen


def test_a_second_castle_far_from_the_first_is_a_covered_square():
    seen = reading("C W0 F0 F0 L0", *FULL[1:])
    (found,) = settle([with_one_castle(seen, fit_to_box)])
    assert found.kingdom.at((2, 2)).is_castle
    assert (found.covered, found.causes) == ([(0, 0)], ("covered",))


def test_a_castle_that_shows_on_its_neighbour_is_left_to_the_box():
    seen = reading(FULL[0], "W0 W0 C|F0 F0 L0", *FULL[2:])
    assert with_one_castle(seen, fit_to_box) is seen


def test_a_square_behind_an_unknown_castle_is_in_doubt_however_sure_it_looks():
    seen = with_foreign(FULL, (2, 2))
    obstacles = seen.obstacle_chances.copy()
    obstacles[2, 3, Obstacle.CASTLE] = 0.45
    (found,) = settle([with_unknown_castle(replace(seen, obstacles=obstacles), fit_to_box)])
    assert found.needs_review
    assert list(found.doubts) == [(1, 2)]
