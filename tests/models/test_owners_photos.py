import numpy as np
import pytest

from models.pictures.artwork import GROUNDS
from models.training.owners_photos import squares_of
from scorer.notation.grids import parse_kingdom
from scorer.vision.reading import KINDS
from tests.vision.readings import reading

SEEN = reading("C W0 L0", "F1 M2 G0")


@pytest.fixture
def photo():
    """Each square of `SEEN` in its terrain's colour."""
    pixels = np.zeros((600, 800, 3), np.uint8)
    for place in np.ndindex(SEEN.filled.shape):
        square = KINDS[SEEN.probabilities[place].argmax()]
        (left, top), _, (right, bottom), _ = (SEEN.corners[place] * (800, 600)).astype(int)
        pixels[top:bottom, left:right] = GROUNDS.get(square and square.terrain, 0)
    return pixels


def test_each_square_gets_its_corrected_label_in_whatever_turn_the_grid_is(photo):
    corrected = parse_kingdom("C W1 L0\nF1 M1 S0").turned()
    colours = {
        str(KINDS[kind]): tuple(cut[64, 64]) for kind, cut in squares_of(corrected, [SEEN], photo)
    }
    grounds = {terrain.letter: colour for terrain, colour in GROUNDS.items()}
    seen_as = {"W1": "W", "L0": "L", "F1": "F", "M1": "M", "S0": "G"}
    assert colours == {"C": (0, 0, 0)} | {label: grounds[seen] for label, seen in seen_as.items()}


def test_a_kingdom_that_the_photo_does_not_show_gives_no_squares(photo):
    assert squares_of(parse_kingdom("S0 S0 C\nS1 S0 S2"), [SEEN], photo) == []
