import numpy as np
import pytest

from models.render.camera import rotation
from scorer.vision.frames import QUARTER_TURNS, UNIT_CORNERS, frames_of, project
from scorer.vision.read.lattice import grow_lattices

SLANT = np.array([[50, 12, 300], [2, 34, 200], [0, -0.03, 1]])


def block(rows, cols, at=(0, 0), twist=0.0):
    """The corners on the table of a block of squares."""
    centres = np.array([(col, row) for row in range(rows) for col in range(cols)], float)
    return (centres[:, None] + UNIT_CORNERS) @ rotation(twist).T + at


def lattices(*blocks):
    frames = frames_of(project(SLANT, np.concatenate(blocks)))
    turns = np.random.default_rng(0).integers(4, size=len(frames))
    frames[:, :, :2] = frames[:, :, :2] @ QUARTER_TURNS[turns]
    return grow_lattices(frames, list(range(len(frames))))


def in_reading_order(lattice):
    return [index for _, index in sorted(lattice.members.items())]


def test_a_slanted_grid_comes_out_upright():
    (lattice,) = lattices(block(4, 5))
    assert in_reading_order(lattice) == list(range(20))
    assert np.abs(lattice.slips).max() < 0.01


@pytest.mark.parametrize("slip", [(0.33, 0), (-0.33, 0), (0, 0.33)])
def test_a_slipped_domino_keeps_its_place(slip):
    (lattice,) = lattices(block(3, 4), block(1, 2, np.add((1, 3), slip)))
    top, left = min(lattice.members)
    assert [lattice.members[top + 3, left + col] for col in (1, 2)] == [12, 13]


@pytest.mark.parametrize(("at", "twist"), [((4.3, 1), 0.5), ((4.6, 1), 0)])
def test_a_domino_that_lies_askew_or_apart_has_a_lattice_of_its_own(at, twist):
    assert [len(one.members) for one in lattices(block(3, 4), block(1, 2, at, twist))] == [12, 2]


def test_nothing_detected_is_no_lattice():
    assert grow_lattices(np.zeros((0, 2, 3)), []) == []
