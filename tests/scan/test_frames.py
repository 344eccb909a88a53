"""A scan of real pixels."""

import numpy as np
import pytest
from PIL import Image, ImageFilter

from scorer.rules.options import Options
from scorer.scan import session
from scorer.scan.blur import BlurWatch
from scorer.scan.session import Scan
from scorer.vision.decode.photo import Photo


@pytest.fixture
def kingdom(samples):
    return Image.open(samples / "kingdom.jpg")


def frame(picture):
    return Photo.from_pixels(np.asarray(picture))


def test_a_blurred_frame_is_skipped_unless_the_camera_stays_that_soft(kingdom):
    watch, soft = BlurWatch(), np.asarray(kingdom.filter(ImageFilter.BoxBlur((5, 0))))
    assert not watch.is_blurred(np.asarray(kingdom))
    verdicts = [watch.is_blurred(soft) for _ in range(20)]
    assert (verdicts[0], verdicts[-1]) == (True, False)


def test_a_sure_kingdom_is_outlined_without_being_read_again(kingdom, monkeypatch):
    scan = Scan(Options())
    (read,) = scan.look(1, frame(kingdom)).kingdoms
    monkeypatch.delattr(session, "read_table")
    (found,) = scan.look(2, frame(kingdom.rotate(180))).kingdoms
    assert (found.total, found.is_sure) == (21, True)
    assert found.outline == pytest.approx(1 - np.roll(read.outline, 2, axis=0), abs=0.02)


@pytest.mark.slow
def test_other_kingdoms_are_not_taken_for_a_sure_one(kingdom, samples):
    scan = Scan(Options())
    scan.look(1, frame(kingdom))
    state = scan.look(2, frame(Image.open(samples / "whole-table.jpg")))
    assert sorted(one.total for one in state.kingdoms if one.outline is not None) == [20, 22, 26]
    scan.take_back_latest()
    assert scan.frames_in_use() == list(scan.best_frames()) == [1]


@pytest.mark.slow
def test_two_kingdoms_are_not_joined_by_their_castles_colour(shared_data):
    scan = Scan(Options())
    for number in (1, 1, 2, 2):
        picture = Image.open(shared_data / "photos" / "other-games" / f"queendomino-{number}.jpg")
        state = scan.look(scan.latest_frame + 1, frame(picture))
    assert [one.outline is None for one in state.kingdoms] == [True, False]
