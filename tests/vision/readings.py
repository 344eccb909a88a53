"""Readings written as grids, for the stages after the networks."""

from dataclasses import replace

import numpy as np

from scorer.rules.kingdom import sides
from scorer.vision.frames import UNIT_CORNERS
from scorer.vision.reading import FACE_SHARES, FACES, HALVES, KINDS, Evidence, Obstacle, Reading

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


def with_dominoes(seen, laid):
    """With the seams and details of some dominoes: the number at each pair of (row, column)."""
    towards, halves = (np.zeros((*seen.filled.shape, count)) for count in (4, len(HALVES)))
    for pair, number in laid.items():
        for half, (place, other) in enumerate((pair, pair[::-1])):
            at = place[0] + 1, place[1] + 1
            towards[at][sides(place).index(other)] = halves[at][2 * number - 2 + half] = 1
    return replace(seen, sides=towards, halves=halves)


def hidden(seen, *places, by=Obstacle.THING, is_tile=1.0):
    """With places of which nothing is seen. `is_tile` is the chance that one holds a square."""
    chances, obstacles = seen.probabilities.copy(), seen.obstacle_chances.copy()
    details = {
        name: None if (own := getattr(seen, name)) is None else own.copy()
        for name in ("sides", "halves")
    }
    for row, col in places:
        at = row + 1, col + 1
        chances[at] = 1e-9
        chances[at][: len(FACES)], chances[at][KINDS.index(None)] = (
            is_tile * FACE_SHARES,
            1 - is_tile,
        )
        obstacles[at][by] = 1
        for own in details.values():
            if own is not None:
                own[at] = 0
    return replace(seen, probabilities=chances, obstacles=obstacles, **details)
