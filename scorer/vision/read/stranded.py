"""Finds squares that seem to lie alone near a kingdom, whose other half must be covered."""

import numpy as np

from scorer.rules.kingdom import Position, longest_span, sides
from scorer.vision.read import thresholds
from scorer.vision.read.lattice import Lattice
from scorer.vision.read.looks import Look


def stranded_squares(
    look: Look, lattice: Lattice, filled: set[Position]
) -> dict[Position, list[Position]]:
    """Each lone square one place away and within the kingdom's size, with the places between."""
    if len(filled) < thresholds.LINE_UP_SQUARES:
        return {}
    size = 5 if longest_span(filled) <= 5 else 7
    heats = look.detections.heats
    points = lattice.locate(look.detections.frames[:, :, 2])[:, ::-1]
    others = heats > thresholds.VOTING_HEAT
    others[list(lattice.members.values())] = False
    in_line = np.abs(points - points.round()).max(axis=1) < thresholds.IN_LINE_SIDES
    around = {side for place in filled for side in sides(place)}
    stranded = {}
    for index in np.flatnonzero(
        others & in_line & (heats > thresholds.LONE_SQUARE_HEAT) & (look.castles < 0.5)
    ):
        place = round(points[index, 0]), round(points[index, 1])
        between = [side for side in sides(place) if side in around]
        alone = (
            np.linalg.norm(points[others] - points[index], axis=1) < thresholds.BESIDE_SIDES
        ).sum() == 1
        if alone and between and place not in around and longest_span({*filled, place}) <= size:
            stranded[place] = between
    return stranded
