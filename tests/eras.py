"""Solitaire tables for tests, and what a camera would see of them."""

from pathlib import Path

import numpy as np

from scorer.notation.grids import parse_kingdom
from scorer.solitaire.inference.views import view_of_grid
from scorer.solitaire.notation import parse_eras
from scorer.vision.reading import FOREIGN_KIND, KINDS, Reading


def sample_game():
    """The four true tables of samples/solitaire, which score 27, 44, 50 and 26."""
    return parse_eras((Path(__file__).parents[1] / "samples/solitaire/game.txt").read_text())


def table(grid):
    """`grid` has a slash between rows."""
    return parse_kingdom(grid.replace("/", "\n"))


def turned(kingdom, turns):
    return turned(kingdom.turned(), turns - 1) if turns else kingdom


def reading_of(kingdom, causes=()):
    """What flawless networks would read from a photo: the faces, and a border of empty places."""
    shape = kingdom.height + 2, kingdom.width + 2
    probabilities = np.zeros((*shape, FOREIGN_KIND + 1), np.float32)
    corners = np.zeros((*shape, 4, 2), np.float32)
    for (row, col), chances in view_of_grid(kingdom).items():
        probabilities[row + 1, col + 1, : len(KINDS)] = chances
        square = np.array([(1, 1), (2, 1), (2, 2), (1, 2)]) + np.array([col, row])
        corners[row + 1, col + 1] = square / shape[::-1]
    return Reading(probabilities, corners, causes=tuple(causes))
