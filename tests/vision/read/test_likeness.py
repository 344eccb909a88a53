import numpy as np

from scorer.vision.read.likeness import with_likeness
from scorer.vision.reading import EMPTY_KIND, KINDS

WHEAT = [str(kind) for kind in KINDS].index("W0")


def test_wood_and_shaded_wheat_are_told_apart_by_the_sure_places():
    yellow, brown, shaded = (220, 190, 20), (150, 95, 35), (120, 104, 12)
    colours = np.array([yellow] * 3 + [brown] * 3 + [brown, shaded], np.uint8)
    chances = np.zeros((8, len(KINDS) + 1))
    chances[:, WHEAT] = [1, 1, 1, 0, 0, 0, 0.8, 0.3]
    chances[:, EMPTY_KIND] = 1 - chances[:, WHEAT]
    weighed = with_likeness(chances, np.tile(colours[:, None, None], (1, 48, 48, 1)), np.zeros(8))
    assert weighed[6:].argmax(axis=1).tolist() == [EMPTY_KIND, WHEAT]


def test_burnt_out_wheat_may_be_grassland():
    grassland = [str(kind) for kind in KINDS].index("G0")
    colours = np.array([(255, 255, 70), (255, 225, 40)], np.uint8)
    chances = np.zeros((2, len(KINDS) + 1))
    chances[:, [WHEAT, grassland]] = 0.99, 0.01
    weighed = with_likeness(chances, np.tile(colours[:, None, None], (1, 48, 48, 1)), np.zeros(2))
    assert weighed[:, grassland].round(2).tolist() == [0.04, 0.01]


def test_an_odd_colour_does_not_suggest_a_crown():
    colours = np.array([(220, 190, 20)] * 3 + [(200, 120, 60)], np.uint8)
    chances = np.zeros((4, len(KINDS) + 1))
    chances[:, [WHEAT, WHEAT + 1]] = 0.99, 0.01
    weighed = with_likeness(chances, np.tile(colours[:, None, None], (1, 48, 48, 1)), np.zeros(4))
    assert weighed[3, WHEAT + 1].round(2) == 0.01
