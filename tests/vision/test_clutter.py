"""Pictures on which things that are no kingdom could pass for one, or glare hides one."""

from types import SimpleNamespace

import cv2
import numpy as np
import pytest

import scorer
from scorer.measure.truth import load_truth
from scorer.vision.decode.photo import Photo, open_photo
from scorer.vision.pipeline import _kind_of, read_table
from scorer.vision.read.survey import GroupKind
from scorer.vision.reading import Obstacle
from tests.vision.readings import hidden, reading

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


@pytest.mark.parametrize("player", range(3))
def test_a_kingdom_that_a_lamp_burns_out_leaves_the_winner_open(samples, player):
    photo = open_photo(samples / "whole-table.jpg")
    seen, pixels = read_table(photo).kingdoms[player], photo.pixels(4096)
    squares = (seen.corners[seen.filled] * pixels.shape[1::-1]).astype(np.int32)
    tiles = cv2.fillPoly(np.zeros_like(pixels), list(squares), (220, 220, 220))
    _, jpeg = cv2.imencode(".jpg", cv2.add(pixels, tiles)[..., ::-1])
    assert not scorer.score_game([jpeg.tobytes()]).winner_certain


@pytest.mark.parametrize(("glaring", "kind"), [(1, GroupKind.SPARE), (12, GroupKind.KINGDOM)])
def test_an_illegible_group_beside_players_is_one_only_if_glare_explains_it(glaring, kind):
    places = list(np.ndindex(4, 4))
    seen = hidden(reading(*["W0 W0 W0 W0"] * 4), *places)
    seen = hidden(seen, *places[:glaring], by=Obstacle.GLARE)
    group = SimpleNamespace(is_own=np.ones(16, bool), kind=GroupKind.KINGDOM, chances=np.eye(4)[0])
    assert _kind_of(group, seen, most_squares=25) is kind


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
