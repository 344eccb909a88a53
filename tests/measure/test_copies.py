import cv2
import numpy as np
import pytest
from PIL import Image

from scorer.measure.copies import stress, viewpoints
from scorer.measure.copies.plan import CopyPlan
from scorer.measure.copies.scenes import load_scene
from scorer.measure.truth import TrueKingdom, Truth
from scorer.vision.decode.photo import open_photo
from tests.kingdoms import typed

SIDE = 80


@pytest.fixture
def truth(tmp_path):
    """A red block of three by two squares on a blue table."""
    picture = Image.new("RGB", (480, 360), (40, 60, 200))
    picture.paste((230, 30, 30), (200, 40, 440, 200))
    picture.save(tmp_path / "a.png")
    corners = ((200, 40), (440, 40), (440, 200), (200, 200))
    kingdom = TrueKingdom(typed("C W1 F0 / L0 L0 F0"), 1, corners=corners)
    return Truth("a.png", tmp_path / "a.png", (kingdom,))


def red_blocks(pixels):
    """Each red block's area, and whether it touches the frame."""
    red = (pixels[..., 0] > 135).astype(np.uint8) & (pixels[..., 2] < 115)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(red)
    border = np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])
    return [
        (area, label in border) for label, area in enumerate(stats[:, 4]) if label and area > 50
    ]


def pixels_of(copy):
    return open_photo(copy.jpeg).pixels(5000)


def test_a_stress_run_makes_every_kind_and_repeats_with_its_seed(truth):
    def made(seed):
        return list(stress.disturbed_copies(truth, CopyPlan(tuple(stress.STRESS), 12, seed)))

    first = made(0)
    assert [copy.kind for copy in first] == [*stress.STRESS, "turn"]
    assert len({copy.jpeg for copy in first}) == len({copy.name for copy in first}) == 12
    assert made(0) == first != made(1)


def test_one_kind_alone_gives_the_pictures_of_a_full_run(truth):
    alone = list(stress.disturbed_copies(truth, CopyPlan(("cold",), 1, 0)))
    assert list(stress.disturbed_copies(truth, CopyPlan(("warm", "cold"), 2, 0)))[1:] == alone


@pytest.mark.parametrize("kind", ["turn", "tilt", "small", "tilt-70"])
def test_a_new_view_holds_the_kingdom_once_and_whole(truth, kind):
    for copy in stress.disturbed_copies(truth, CopyPlan((kind,), 4, 0)):
        ((_, touches_frame),) = red_blocks(pixels_of(copy))
        assert not touches_frame


def test_a_far_view_has_squares_of_the_size_asked(truth):
    ((area, _),) = red_blocks(viewpoints.far_away(load_scene(truth), np.random.default_rng(0), 35))
    assert (area / 6) ** 0.5 == pytest.approx(35, abs=1)


def test_a_joined_table_holds_each_of_its_kingdoms_apart(truth):
    among = [Truth(name, truth.path, truth.kingdoms) for name in "bcd"]
    tables = list(stress.joined_copies(truth, CopyPlan(stress.JOINED, 6, 0), among))
    assert len(tables) == 6
    for table in tables:
        assert 2 <= len(table.kingdoms) <= 4
        assert [cut for _, cut in red_blocks(pixels_of(table))] == [False] * len(table.kingdoms)


def test_a_cut_off_copy_loses_a_row_and_expects_no_trusted_score(truth):
    cuts = list(stress.cut_off_copies(truth, CopyPlan(("whole-row",), 6, 0)))
    assert len(cuts) == 6
    for copy in cuts:
        ((area, touches_frame),) = red_blocks(pixels_of(copy))
        assert touches_frame
        assert 2.3 < area / SIDE**2 < 4.05
        assert copy.kingdoms == ()
