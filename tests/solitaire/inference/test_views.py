import numpy as np
import pytest

from scorer.rules.pose import Pose
from scorer.solitaire.inference.views import align, view_of_grid, view_of_photo
from scorer.vision.reading import FOREIGN_KIND
from tests.eras import sample_game, turned


@pytest.mark.parametrize("turns", range(4))
def test_a_turned_photo_is_lined_up_without_a_castle(turns):
    _, before, after, _ = sample_game()
    assert not any(square.is_castle for _, square in before.squares())
    photo = turned(after, turns)
    (weight, pose), (next_best, _) = align(view_of_grid(before), view_of_grid(photo))
    assert {pose.apply(place): square for place, square in photo.squares()} == dict(after.squares())
    assert weight > next_best + 5


def test_a_table_that_grew_upward_is_shifted():
    before, after, *_ = sample_game()
    assert align(view_of_grid(before), view_of_grid(after))[0][1] == Pose(0, (-1, 0))


def test_a_square_taken_for_another_games_could_be_anything():
    probabilities = np.zeros((1, 1, FOREIGN_KIND + 1))
    probabilities[..., FOREIGN_KIND] = 1
    assert view_of_photo(probabilities)[0, 0] == pytest.approx([1 / FOREIGN_KIND] * FOREIGN_KIND)
