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


def lattices(*blocks, castles=(), has_size=True):
    frames = frames_of(project(SLANT, np.concatenate(blocks)))
    turns = np.random.default_rng(0).integers(4, size=len(frames))
    frames[:, :, :2] = frames[:, :, :2] @ QUARTER_TURNS[turns]
    return grow_lattices(
        frames, np.isin(np.arange(len(frames)), castles).astype(float), has_size=has_size
    )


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


def test_a_loose_domino_lying_askew_is_left_out():
    kingdom, loose = lattices(block(3, 4), block(1, 2, (4.3, 1), twist=0.28))
    assert (len(kingdom.members), len(loose.members)) == (12, 2)
    assert kingdom.outsiders == {12, 13}


@pytest.mark.parametrize("at", [(5, 0), (5.05, 4), (5.3, 2)])
def test_kingdoms_that_touch_are_parted_between_their_castles(at):
    found = lattices(block(5, 5), block(5, 5, at), castles=(7, 37))
    assert sorted(map(in_reading_order, found)) == [list(range(25)), list(range(25, 50))]


def test_nothing_detected_is_no_lattice():
    assert grow_lattices(np.zeros((0, 2, 3)), np.zeros(0)) == []


@pytest.mark.parametrize(
    ("size", "row", "has_size", "counts"),
    [
        (5, block(4, 2, (5.13, 0)), True, [25, 8]),
        (7, block(2, 4, (1, -2.13)), True, [49, 8]),
        (5, block(4, 2, (5.02, 0)), True, [33]),
        (5, block(7, 2, (5.13, 0)), True, [39]),
        (5, block(4, 2, (5.13, 0)), False, [33]),
    ],
    ids=["beside a 5x5", "beside a 7x7", "no seam", "too many for a row", "solitaire"],
)
def test_a_draft_row_beyond_a_seam_is_no_part_of_the_kingdom(size, row, has_size, counts):
    found = lattices(block(size, size), row, castles=[12], has_size=has_size)
    assert [len(one.members) for one in found] == counts
