import re

import numpy as np
import pytest

from scorer.rules.territories import find_territories
from scorer.table.places import Picture, PlaceInPhoto, place_key
from tests.webapp.readings import seen
from webapp.games.overlay import Overlay

SETTLED = seen("F1 F0 F0/F0 C F0/F0 F0 F0")


def overlay_of(settled):
    corners = settled.reading.corners
    places = {
        place_key((row - 1, col - 1)): PlaceInPhoto(corners[row, col].tolist(), {})
        for row, col in np.ndindex(corners.shape[:2])
    }
    return Overlay(Picture("p", (1000, 500)), places)


def test_an_outline_follows_the_outside_and_the_hole():
    (ring,) = find_territories(SETTLED.kingdom)
    edges = overlay_of(SETTLED).outline(ring.positions).split("M")[1:]
    assert len(edges) == 12 + 4
    assert {"200 100 400 100", "600 200 400 200"} < set(edges)


def test_the_view_stays_within_the_photo():
    assert overlay_of(SETTLED).view_box([(-9, -9), (9, 9)]) == "0 0 1000 500"


@pytest.mark.parametrize("place", [(0, 0), (-3, 1)])
def test_a_close_up_stands_a_turned_square_upright(place):
    overlay = overlay_of(seen("C", corners=[(0.5, 0.4), (0.6, 0.5), (0.5, 0.6), (0.4, 0.5)]))
    matrix = np.array(overlay.close_up(place)[7:-1].split(), float).reshape(3, 2)
    corners = np.array(re.findall(r"-?\d+", overlay.area([place])), float).reshape(4, 2)
    upright = np.c_[corners, np.ones(4)] @ matrix
    np.testing.assert_allclose(upright, [(0, 0), (1, 0), (1, 1), (0, 1)], atol=0.02)
