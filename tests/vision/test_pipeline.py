import json

import cv2
import numpy as np
import pytest
from models.render.table import Tabletop

import scorer
from models.pictures.assets import load_assets
from models.render.layout import DominoLayout, Laid, deal, shuffled_deck
from models.render.photography import ORIGIN, camera_over, photograph
from scorer.common.errors import ScorerError
from scorer.rules.legality import same_kingdom
from scorer.vision import pipeline
from scorer.vision.decode.photo import Photo, open_photo
from scorer.vision.pipeline import read_table
from scorer.vision.read.marked import read_within
from scorer.vision.review.causes import Cause
from scorer.vision.review.settle import settle
from tests.vision.readings import reading


@pytest.fixture(scope="module")
def assets(shared_data):
    return load_assets(shared_data, held_out=True)


@pytest.fixture
def sample(samples):
    return open_photo(samples / "kingdom.jpg").pixels(4096)


def settled(pixels):
    try:
        return settle(read_table(Photo.from_pixels(pixels)).kingdoms)
    except scorer.ScorerError as error:
        assert error.code == "no_kingdom"
        return []


def trusted(pixels):
    return [one.kingdom for one in settled(pixels) if not one.needs_review]


def new_table(assets, seed):
    return Tabletop(np.random.default_rng(seed), assets, assets.scans[seed % 2])


def from_above(table, corners, margin=0.3):
    return photograph(table, camera_over(table.rng, corners, 10, (1200, 900), margin), 0)


def test_the_samples_read_as_their_answers_with_castle_colours(samples):
    for line in (samples / "pictures.jsonl").read_text().splitlines():
        answer = json.loads(line)
        found = scorer.score_photo(samples / answer["photo"]).kingdoms
        expected = sorted((k["castle"], k["score"], False) for k in answer["kingdoms"])
        assert sorted((k.castle_colour, k.total, k.needs_review) for k in found) == expected


def test_the_grid_turns_with_the_photo(sample):
    (upright,), (turned,) = trusted(sample), trusted(np.rot90(sample, -1))
    assert turned == upright.turned()


def test_a_kingdom_small_in_a_wide_frame_is_found(sample):
    small = Photo.from_pixels(sample).pixels(250)
    wide = np.pad(small, ((1500, 600), (400, 2400), (0, 0)), "edge")
    assert [one.kingdom for one in settled(wide)] == trusted(sample)


@pytest.mark.parametrize("shape", [(1, 1), (2, 3000), (3000, 5), (600, 800)])
@pytest.mark.parametrize("colour", [(0, 0, 0), (255, 255, 255), (240, 200, 40), (30, 120, 210)])
def test_a_blank_picture_of_any_shape_has_no_kingdom(shape, colour):
    assert settled(np.full((*shape, 3), colour, np.uint8)) == []


def test_a_cut_off_kingdom_says_so(sample):
    assert Cause.CUT_OFF in settled(sample[:, : sample.shape[1] * 62 // 100])[0].causes


def test_a_close_up_gets_no_trusted_score(sample):
    assert trusted(sample[280:640, 300:700]) == []


def test_a_strip_of_a_neighbour_does_not_spoil_the_kingdom(sample):
    beside = np.hstack([sample, sample[:, : sample.shape[1] // 3]])
    assert [(one.kingdom, one.causes) for one in settled(beside)] == [(trusted(sample)[0], ())]


@pytest.mark.slow
@pytest.mark.parametrize("colour", [(128, 128, 128), (40, 60, 110), (60, 160, 60)])
def test_a_flat_patch_on_any_square_gives_no_trusted_wrong_kingdom(samples, colour):
    table = open_photo(samples / "whole-table.jpg").pixels(4096)
    crops = []
    for found in read_table(Photo.from_pixels(table)).kingdoms:
        corners = (found.corners[found.filled].reshape(-1, 2) * table.shape[1::-1]).astype(int)
        (left, top), (right, bottom) = (corners.min(0) - 40).clip(0), corners.max(0) + 40
        crops.append(table[top:bottom, left:right])
    readings = [read_table(Photo.from_pixels(crop)).kingdoms[0] for crop in crops]
    for index, (crop, truth) in enumerate(zip(crops, settle(readings), strict=True)):
        others = readings[:index] + readings[index + 1 :]
        for corners in truth.reading.corners[truth.reading.filled]:
            outline = (corners * crop.shape[1::-1]).round().astype(np.int32)
            patched = read_table(
                Photo.from_pixels(cv2.fillConvexPoly(crop.copy(), outline, colour))
            )
            seen, *_ = settle([patched.kingdoms[0], *others])
            assert seen.needs_review or same_kingdom(seen.kingdom, truth.kingdom)


def test_marked_corners_in_any_order_give_the_same_kingdom(sample):
    (found,) = settled(sample)
    corners = found.corners[[0, -1, 0, -1], [0, -1, -1, 0], [0, 2, 1, 3]]
    assert settle([read_within(Photo.from_pixels(sample), corners)])[0].kingdom == found.kingdom


def test_corners_on_one_line_are_refused(sample):
    with pytest.raises(scorer.ScorerError, match="corners"):
        read_within(Photo.from_pixels(sample), [(0, 0), (0.2, 0.2), (0.5, 0.5), (1, 1)])


def test_two_kingdoms_that_claim_one_square_are_not_trusted(monkeypatch):
    left, right = reading("W0 F1 C"), reading("C L0 L0", left_edge=-3.0)
    monkeypatch.setattr(pipeline, "search_scales", lambda *_: [left, right])
    blank = Photo.from_pixels(np.zeros((64, 64, 3), np.uint8))
    assert [one.causes for one in read_table(blank).kingdoms] == [(Cause.CROWDED,)] * 2


def test_a_castle_with_one_domino_beside_a_grown_kingdom_is_not_trusted(monkeypatch):
    grown = reading("W0 W0 F0 F0 L0", "W0 W0 F0 F0 L0", "L0 L0 C G0 G0", left_edge=-9)
    monkeypatch.setattr(pipeline, "search_scales", lambda *_: [grown, reading("C F0 L1")])
    blank = Photo.from_pixels(np.zeros((64, 64, 3), np.uint8))
    assert [one.causes for one in read_table(blank).kingdoms] == [(), (Cause.OUTLINE,)]


def test_a_castle_with_two_dominoes_beside_a_finished_kingdom_is_not_trusted(monkeypatch):
    rows = "W0 W0 F0 F0 L0", "W0 W0 F0 F0 L0", "L0 L0 C G0 G0", "F0 F0 G0 G0 S0", "F0 F0 L0 L0 S0"
    found = [reading(*rows, left_edge=-9), reading("C F0 L1", ". F1 W0")]
    monkeypatch.setattr(pipeline, "search_scales", lambda *_: found)
    blank = Photo.from_pixels(np.zeros((64, 64, 3), np.uint8))
    assert [one.causes for one in read_table(blank).kingdoms] == [(), (Cause.OUTLINE,)]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_a_heap_of_dominoes_gets_no_trusted_score(assets, seed):
    table = new_table(assets, seed)
    for height, number in enumerate(shuffled_deck(table.rng)[:30]):
        table.tiles.append(
            table.domino(number, table.rng.normal(0, 1.8, 2), table.rng.uniform(0, 7))
        )
        table.tiles[-1].top += height / 200
    table.add_castle("blue", table.rng.normal(0, 1, 2), 0, standing=False)
    table.tiles[-1].top = 0.25
    assert trusted(from_above(table, np.vstack([tile.corners() for tile in table.tiles]))) == []


@pytest.mark.slow
@pytest.mark.parametrize("count", [12, 24, 48])
@pytest.mark.parametrize("castle", [None, (0, -1)])
def test_the_deck_in_rows_gets_no_trusted_score(assets, count, castle):
    table = new_table(assets, count)
    rows = [Laid(n + 1, (n // 4, n % 4 * 2), (n // 4, n % 4 * 2 + 1)) for n in range(count)]
    corners = table.add_kingdom(DominoLayout(rows, castle), ORIGIN, 0, "pink", standing=False)
    assert trusted(from_above(table, corners)) == []


@pytest.mark.parametrize("seed", range(4))
def test_slipped_dominoes_a_king_and_clutter_leave_the_kingdom_as_it_is(assets, seed):
    table = new_table(assets, seed)
    deck = shuffled_deck(table.rng)
    layout = deal(table.rng, deck, 5, 12)
    corners = table.add_kingdom(layout, ORIGIN, 0, "green", standing=True, slips=3, kings=1)
    table.add_clutter(25, ORIGIN, 7, deck)
    (found,) = settled(from_above(table, corners, 0.6))
    assert same_kingdom(found.kingdom, layout.kingdom())


def read_as(monkeypatch, *readings):
    monkeypatch.setattr(pipeline, "search_scales", lambda *_: list(readings))
    return read_table(Photo.from_pixels(np.zeros((64, 64, 3), np.uint8))).kingdoms


UNFAMILIAR = ["W0 W0 F0~G0 F0~G0 L0", "W0 W0 F0~F1 F0~F1 L0", "L0 L0 C G0 G0"]


def test_many_unsure_squares_in_a_good_view_are_put_down_to_the_artwork(monkeypatch):
    (found,) = read_as(monkeypatch, reading(*UNFAMILIAR, strangers=9))
    assert found.causes == (Cause.ARTWORK,)


@pytest.mark.parametrize("fault", [{"sharpness": 0.1}, {"brightness": 30}, {"square_pixels": 25}])
def test_the_artwork_is_not_blamed_for_a_poor_view(monkeypatch, fault):
    assert read_as(monkeypatch, reading(*UNFAMILIAR, **fault))[0].causes == ()


def test_faint_unsure_squares_are_no_kingdom(monkeypatch):
    with pytest.raises(ScorerError, match="No kingdom"):
        read_as(monkeypatch, reading("C W0 W0~L0 W0~L0 F0~G0", "W0 W0~L0 . . .", typical_heat=0.6))
