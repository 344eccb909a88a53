"""Pictures on which things that are no kingdom could pass for one, or glare hides one."""

import numpy as np
import pytest

import scorer
from scorer.measure.truth import load_truth
from scorer.vision.decode.photo import Photo, open_photo
from scorer.vision.pipeline import read_table

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def clutter(shared_data):
    return {one.path.stem: one for one in load_truth(shared_data / "photos" / "clutter.jsonl")}


@pytest.mark.parametrize("name", ["lid-1", "lid-2", "lid-3", "checks", "loose", "draft"])
def test_clutter_is_no_player_and_no_missing_one(clutter, name):
    result = scorer.score_photo(clutter[name].path)
    totals = sorted(one.total for one in result.kingdoms)
    assert totals == sorted(true.total for true in clutter[name].kingdoms)
    assert not any(one.needs_review for one in result.left_out)


def test_a_kingdom_under_a_lamps_reflection_has_no_bound_and_is_named(clutter):
    game = scorer.score_game([clutter["glare-winner"].path])
    (blinded,) = (one.result for one in game.ranking if one.result.total_range is None)
    assert (len(game.ranking), game.winner_certain, blinded.causes) == (4, False, ("glare",))
    assert blinded.reasons[0].endswith("Move a little and take another.")


def test_a_square_under_glare_is_told_by_its_other_half(shared_data):
    (found,) = scorer.score_photo(shared_data / "photos" / "hard" / "glare.jpg").kingdoms
    assert (found.grid[3], found.total) == ("M2 M2 W0 . W0", 33)
    # It may ask whether the white spot is a gap, but not which face it has.
    assert found.doubts in ({}, {(3, 1): (None,)})


@pytest.mark.parametrize(("players", "is_missing"), [(1, False), (2, True)])
def test_less_than_half_a_kingdom_is_no_player(samples, players, is_missing):
    whole = open_photo(samples / "kingdom.jpg").pixels(4096)
    pixels = np.hstack([*[whole] * players, whole[:, : whole.shape[1] * 2 // 5]])
    table = read_table(Photo.from_pixels(pixels))
    assert (len(table.kingdoms), [one.needs_review for one in table.left_out]) == (
        players,
        [is_missing],
    )
