"""Readings written as grids, for the stages after the networks."""

import numpy as np

from scorer.vision.frames import UNIT_CORNERS
from scorer.vision.reading import KINDS, Evidence, Reading

TOKENS = [str(kind or ".") for kind in KINDS]


def reading(*rows, left_edge=-1.0, **evidence):
    """`A|B` is 90% A and 10% B, and `A~B` is a toss-up. The frame starts at column `left_edge`."""
    grid = np.pad(np.array([row.split() for row in rows], object), 1, constant_values=".")
    chances = np.full((*grid.shape, len(KINDS) + 1), 1e-9)
    for place, token in np.ndenumerate(grid):
        shares = (0.9, 0.1) if "|" in token else (0.51, 0.49) if "~" in token else (1,)
        for kind, share in zip(token.replace("~", "|").split("|"), shares, strict=True):
            chances[place][TOKENS.index(kind)] = share
    centres = np.indices(grid.shape).transpose(1, 2, 0)[..., ::-1] + (-0.5 - left_edge, 0.5)
    corners = (centres[:, :, None] + UNIT_CORNERS) / 20
    return Reading(chances, corners, evidence=Evidence(**evidence))
