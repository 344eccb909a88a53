"""Which scales a photo is looked at, and which reading is kept."""

import numpy as np
import pytest

from scorer.vision.decode.photo import Photo
from scorer.vision.read import scales
from tests.vision.readings import reading

PHOTO = Photo((4000, 3000), lambda factor: np.zeros((3000 // factor, 4000 // factor, 3), np.uint8))
ROWS = ("C W0 W0", "F0 F0 .")


@pytest.fixture
def search(monkeypatch):
    """Search a photo whose squares have so many pixels. Gives the sides tried, and the readings."""

    def run(square_pixels):
        sides = []

        def read_scale(photo, side, known):
            sides.append(round(side))
            seen = square_pixels * side / 4000
            return (
                [reading(*ROWS, detector_pixels=seen, square_pixels=square_pixels)]
                if 14 < seen < 90
                else []
            )

        monkeypatch.setattr(scales, "_read_scale", read_scale)
        return sides, scales.search_scales(PHOTO, True)

    return run


def test_a_kingdom_that_fills_the_photo_takes_one_look(search):
    sides, readings = search(400)
    assert (sides, len(readings)) == ([413], 1)


def test_small_squares_get_a_finer_look_and_its_reading_is_kept(search):
    sides, (kept,) = search(160)
    assert sides == [413, 909]
    assert kept.evidence.detector_pixels == pytest.approx(36.4, abs=0.1)


def test_very_large_squares_get_a_coarser_look(search):
    sides, (kept,) = search(800)
    assert sides == [413, 188]
    assert kept.evidence.detector_pixels < 40


def test_an_empty_photo_is_searched_to_the_finest_scale(search):
    sides, readings = search(1)
    assert (sides, readings) == ([413, 188, 909, 1999], [])
