import json

import cv2
import numpy as np
import pytest

import scorer
from scorer.rules.legality import same_kingdom
from scorer.vision.decode.photo import Photo, open_photo
from scorer.vision.pipeline import read_table
from scorer.vision.read.marked import read_within
from scorer.vision.review.causes import Cause, with_photo_causes
from scorer.vision.review.settle import settle
from tests.vision.readings import reading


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


def causes_in_one_photo(*readings):
    return [one.causes for one in with_photo_causes(readings, castle_required=True)]


def test_two_kingdoms_that_claim_one_square_are_not_trusted():
    left, right = reading("W0 F1 C"), reading("C L0 L0", left_edge=-3.0)
    assert causes_in_one_photo(left, right) == [(Cause.CROWDED,)] * 2


def test_a_castle_with_one_domino_beside_a_grown_kingdom_is_not_trusted():
    grown = reading("W0 W0 F0 F0 L0", "W0 W0 F0 F0 L0", "L0 L0 C G0 G0")
    assert [one.details for one in settle([grown, reading("C F0 L1")])] == [(), ("spare_castle",)]


UNFAMILIAR = ["W0 W0 F0~G0 F0~G0 L0", "W0 W0 F0~F1 F0~F1 L0", "L0 L0 C G0 G0"]


def test_many_unsure_squares_in_a_good_view_are_put_down_to_the_artwork():
    assert causes_in_one_photo(reading(*UNFAMILIAR)) == [(Cause.ARTWORK,)]


@pytest.mark.parametrize("fault", [{"sharpness": 0.1}, {"brightness": 30}, {"square_pixels": 22}])
def test_the_artwork_is_not_blamed_for_a_poor_view(fault):
    assert causes_in_one_photo(reading(*UNFAMILIAR, **fault)) == [()]
