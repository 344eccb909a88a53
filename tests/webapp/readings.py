"""Readings made to order, so that the page's tests need not depend on what the weights see."""

import cv2
import numpy as np

from scorer.notation.grids import parse_square
from scorer.rules.kingdom import CASTLE_COLOURS, Kingdom
from scorer.vision.reading import EMPTY_KIND, FOREIGN_KIND, KINDS, Obstacle, Reading
from scorer.vision.review.causes import Cause
from scorer.vision.review.settle import Settled
from scorer.vision.solve.colours import castle_colours
from tests.kingdoms import typed

MIDDLE = ((0.2, 0.2), (0.8, 0.2), (0.8, 0.8), (0.2, 0.8))
_UNIT = np.float32([(0, 0), (1, 0), (1, 1), (0, 1)])


def seen(grid, colour="blue", doubts=None, causes=(), corners=MIDDLE, sure=0.99, covered=()):
    """`grid` has a slash between rows. `doubts` maps a position to its alternatives.

    `sure` is the chance that the castle has this colour. Something lies on the `covered` squares.
    """
    kingdom = typed(grid)
    shape = kingdom.height + 2, kingdom.width + 2
    probabilities = np.zeros((*shape, FOREIGN_KIND + 1), np.float32)
    probabilities[..., EMPTY_KIND] = 0.01
    quads = np.zeros((*shape, 4, 2), np.float32)
    whole = np.float32(_UNIT * (kingdom.width, kingdom.height))
    homography = cv2.getPerspectiveTransform(whole, np.float32(corners))
    for row, col in np.ndindex(shape):
        probabilities[row, col, KINDS.index(kingdom.at((row - 1, col - 1)))] = 0.99
        square = np.float32(_UNIT + np.array([col - 1, row - 1]))
        quads[row, col] = cv2.perspectiveTransform(square[None], homography)[0]
    for (row, col), others in (doubts or {}).items():
        for order, other in enumerate(others):
            probabilities[row + 1, col + 1, KINDS.index(parse_square(other))] = 0.3 - order / 20
    chances = [sure if one == colour else (1 - sure) / 3 for one in CASTLE_COLOURS]
    obstacles = np.zeros((*shape, len(Obstacle)))
    for order, (row, col) in enumerate(covered):
        obstacles[row + 1, col + 1, Obstacle.THING] = 0.95 - order / 100
    reading = Reading(
        probabilities,
        quads,
        obstacles=obstacles,
        causes=tuple(causes) or ((Cause.UNSURE,) if doubts else ()),
        colour_chances=tuple(chances) if colour else (),
    )
    return at_face_value(reading)


def at_face_value(reading):
    """With no box: the likeliest at each place, and a doubt wherever another has a chance."""
    squares, doubts = {}, {}
    for place in np.ndindex(reading.probabilities.shape[:2]):
        chances = reading.probabilities[place][: len(KINDS)]
        best, *others = (KINDS[kind] for kind in np.argsort(-chances) if chances[kind] > 0.1)
        if best:
            squares[place] = best
        if others:
            doubts[place] = tuple(others)
    top, left = (min(axis) for axis in zip(*squares, strict=True))
    doubts = {(row - top, col - left): others for (row, col), others in doubts.items()}
    causes = tuple(cause for cause in reading.causes if doubts or cause is not Cause.UNSURE)
    (colour,) = castle_colours([reading.colour_chances])
    return Settled(reading, Kingdom.from_squares(squares), (top, left), doubts, causes, colour)
