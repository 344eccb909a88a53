"""Readings made to order, so that the page's tests need not depend on what the weights see."""

import cv2
import numpy as np

from scorer.rules.notation import parse_square
from scorer.vision.reading import EMPTY_KIND, FOREIGN_KIND, KINDS, Cause, Reading, Settled
from tests.kingdoms import typed

MIDDLE = ((0.2, 0.2), (0.8, 0.2), (0.8, 0.8), (0.2, 0.8))
_UNIT = np.float32([(0, 0), (1, 0), (1, 1), (0, 1)])


def seen(grid, colour="blue", doubts=None, causes=(), corners=MIDDLE):
    """`grid` has a slash between rows. `doubts` maps a position to its alternatives."""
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
    doubts = {place: tuple(map(parse_square, others)) for place, others in (doubts or {}).items()}
    causes = tuple(causes) or ((Cause.UNSURE,) if doubts else ())
    return Settled(Reading(probabilities, quads, colour), kingdom, (1, 1), doubts, causes)
