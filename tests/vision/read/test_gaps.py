"""A gap that shows the table is trusted, and one that shows something else is asked about."""

from dataclasses import replace

import numpy as np
import pytest

from scorer.vision.backends import networks
from scorer.vision.decode.photo import Photo
from scorer.vision.framing import room_for_a_domino
from scorer.vision.pipeline import fit_to_box
from scorer.vision.read.gaps import with_covered_gaps
from scorer.vision.reading import Obstacle
from scorer.vision.review.settle import settle
from tests.vision.readings import reading

SIDE = 20
KINGDOM = ["W0 W0 F0 F0 L0", "W0 W0 F0 F0 L0", "L0 L0 C G0 G0", "F0 F0 G0 G0 S0", ". . L0 L0 S0"]
WOOD, SKIN, WHITE, BLACK = (140, 95, 70), (225, 165, 135), (240, 240, 235), (20, 20, 24)


def part(top, left, bottom, right):
    """Of the photo, in the kingdom's rows and columns."""
    return np.s_[
        round((top + 1) * SIDE) : round((bottom + 1) * SIDE),
        round((left + 3) * SIDE) : round((right + 3) * SIDE),
    ]


def table(pattern=0):
    rows, cols = np.indices((20 * SIDE,) * 2) // 13 % 2
    pixels = np.add(WOOD, pattern * (rows + cols)[..., None]).astype(float)
    pixels[part(0, 0, 4, 5)] = pixels[part(4, 2, 5, 5)] = (90, 160, 60)
    return pixels


def settled(pixels):
    seen = reading(*KINGDOM, left_edge=-3, square_pixels=SIDE)
    photo = Photo.from_pixels(pixels.clip(0, 255).astype(np.uint8))
    return settle([with_covered_gaps(photo, seen, fit_to_box)])[0]


@pytest.mark.parametrize("pattern", [0, 30])
@pytest.mark.parametrize("cover", [SKIN, WHITE, BLACK])
def test_a_cover_over_a_whole_gap_is_asked_about(cover, pattern):
    pixels = table(pattern)
    pixels[part(4, -0.1, 9, 2)] = cover
    result = settled(pixels)
    assert result.causes == ("covered",)
    assert set(result.doubts) == {(4, 0), (4, 1)}
    assert result.kingdom == settled(table()).kingdom


@pytest.mark.parametrize("pattern", [0, 30])
def test_a_gap_that_shows_the_table_is_trusted(pattern):
    assert settled(table(pattern)).causes == ()


@pytest.mark.parametrize("where", [(4, 0, 5, 1), (5, 0, 8, 5)])
def test_a_thing_that_leaves_no_room_for_a_domino_is_passed_over(where):
    pixels = table()
    pixels[part(*where)] = WHITE
    assert settled(pixels).causes == ()


def test_a_shadow_that_falls_on_the_tiles_too_is_no_cover():
    pixels = table()
    pixels[part(3, -3, 9, 2)] *= 0.5
    assert settled(pixels).causes == ()


def test_a_lamps_wide_reflection_is_no_cover():
    rows, cols = np.indices((20 * SIDE,) * 2) / SIDE
    veil = 0.6 * np.exp(-((rows - 5.5) ** 2 + (cols - 4) ** 2) / 8)[..., None]
    assert settled(255 - (255 - table()) * (1 - veil)).causes == ()


def test_there_is_room_only_within_the_kingdoms_size():
    filled = np.pad(np.ones((5, 4), bool), 2)
    assert {col for gap in room_for_a_domino(filled) for _, col in gap} == {1, 6}
    assert room_for_a_domino(np.pad(np.ones((5, 5), bool), 2)) == []


@pytest.mark.parametrize(("chance", "causes"), [(0, ()), (0.2, ("covered",))])
def test_the_classifiers_suspicion_decides_a_close_call(monkeypatch, chance, causes):
    monkeypatch.setattr(networks, "run", lambda *_: np.full((1, 1, 12, 12), -0.5))
    seen = reading(*KINGDOM, left_edge=-3, square_pixels=SIDE)
    obstacles = seen.obstacle_chances.copy()
    obstacles[5, 1:3, Obstacle.THING] = chance
    photo = Photo.from_pixels(table().astype(np.uint8))
    suspected = with_covered_gaps(photo, replace(seen, obstacles=obstacles), fit_to_box)
    assert settle([suspected])[0].causes == causes
