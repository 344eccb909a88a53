"""Which scales a photo is looked at, and which reading is kept."""

import numpy as np
import pytest

from scorer.vision.backends import pictures
from scorer.vision.decode.photo import Photo, open_photo
from scorer.vision.pipeline import fit_to_box
from scorer.vision.read import scales
from scorer.vision.review.settle import settle


@pytest.fixture
def search(monkeypatch):
    """Gives the long sides that the whole photo was looked at, and the readings."""
    look_at, sides = scales._look_at, []

    def noted(photo, side):
        sides.append(round(side))
        return look_at(photo, side)

    monkeypatch.setattr(scales, "_look_at", noted)
    return lambda pixels: (sides, scales.search_scales(Photo.from_pixels(pixels), fit_to_box))


@pytest.fixture(scope="module")
def sample(samples):
    return pictures.resize(open_photo(samples / "kingdom.jpg").pixels(4096), (800, 600))


def framed(pixels, times):
    height, width = pixels.shape[:2]
    return np.pad(
        pixels, ((0, round(height * (times - 1))), (0, round(width * (times - 1))), (0, 0)), "edge"
    )


def test_a_kingdom_that_fills_the_photo_takes_one_look(search, sample):
    sides, readings = search(sample)
    assert sides == [413]
    assert readings[0].evidence.detector_pixels > 21


def test_small_squares_are_read_on_the_plane_without_a_finer_scale(search, sample):
    (whole,) = settle(scales.search_scales(Photo.from_pixels(sample), fit_to_box)[:1])
    sides, readings = search(framed(sample, 2.2))
    assert sides == [413, 413]
    assert readings[0].evidence.detector_pixels > 21
    assert settle(readings[:1])[0].kingdom == whole.kingdom


def test_squares_too_small_to_notice_get_a_finer_scale(search, sample):
    sides, readings = search(framed(sample, 5.5))
    assert sides[:3] == [413, 188, 909]
    assert readings[0].clear_squares > 20


def test_an_empty_photo_is_searched_to_the_finest_scale(search):
    assert search(np.zeros((1500, 2000, 3), np.uint8)) == ([413, 188, 909, 1200], [])
