import numpy as np

from scorer.rules.kingdom import CASTLE_COLOURS
from scorer.vision.read.castles import with_distinct_colours
from scorer.vision.reading import Reading


def colours(*chances):
    readings = [
        Reading(np.zeros(0), np.zeros(0), CASTLE_COLOURS[np.argmax(own)], colour_chances=own)
        for own in chances
    ]
    return [reading.castle_colour for reading in with_distinct_colours(readings)]


def test_an_unsure_castle_takes_a_colour_that_is_left():
    assert colours((0.97, 0.01, 0.01, 0.01), (0.5, 0.1, 0.3, 0.1)) == ["blue", "pink"]


def test_two_clearly_blue_castles_stay_blue():
    assert colours((0.97, 0.01, 0.01, 0.01), (0.94, 0.02, 0.02, 0.02)) == ["blue", "blue"]
