import numpy as np
import pytest

from scorer.vision.decode.photo import Photo
from scorer.vision.frames import QUARTER_TURNS, corners_of, decode_shape, encode_shape, frames_of
from scorer.vision.read.crops import square_crops

FRAME = np.array([[40.0, -9, 100], [12, 25, 80]])


def test_corners_and_frames_round_trip():
    assert frames_of(corners_of(FRAME)) == pytest.approx(FRAME)


@pytest.mark.parametrize("turn", QUARTER_TURNS)
def test_a_shape_is_the_same_whichever_side_is_on_top(turn):
    turned = np.column_stack([FRAME[:, :2] @ turn, FRAME[:, 2]])
    assert decode_shape(encode_shape(turned), FRAME[:, 2]) == pytest.approx(FRAME)


@pytest.mark.parametrize("side", [32, 64, 256])
def test_a_crop_holds_its_square_in_the_middle_at_any_size(side):
    pixels = np.full((3 * side, 3 * side, 3), 50, np.uint8)
    pixels[side : 2 * side, side : 2 * side] = 200
    (crop,) = square_crops(
        Photo.from_pixels(pixels), np.array([[[side, 0, 1.5 * side], [0, side, 1.5 * side]]])
    )
    expected = np.full((48, 48, 3), 50)
    expected[8:40, 8:40] = 200
    assert np.array_equal(crop, expected)
