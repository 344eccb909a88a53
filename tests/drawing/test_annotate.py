from dataclasses import replace

import numpy as np

from scorer import KingdomResult
from scorer.drawing.annotate import annotate
from scorer.drawing.palette import TERRAIN_RGB
from scorer.rules.kingdom import Terrain
from scorer.rules.options import Options
from scorer.vision.decode.photo import Photo
from tests.kingdoms import typed

GREY = (100, 100, 100)


def drawn(doubts=()):
    """Squares of 400 pixels from (200, 400), with the last one slipped 100 down."""
    quad = np.array([(0, 0), (400, 0), (400, 400), (0, 400)])
    corners = np.array([[quad + place for place in ((200, 400), (600, 400), (1000, 500))]]) / 1600
    result = replace(
        KingdomResult.of(typed("W1 W0 L0"), Options()), corners=corners, doubts=dict(doubts)
    )
    return annotate(Photo.from_pixels(np.full((1600, 1600, 3), GREY, np.uint8)), [result])


def test_outlines_follow_territories_and_each_squares_own_corners():
    image = drawn()
    assert image.getpixel((600, 420)) == image.getpixel((220, 760)) == TERRAIN_RGB[Terrain.WHEAT]
    assert image.getpixel((600, 720)) == image.getpixel((1200, 420)) == GREY
    assert image.getpixel((1200, 520)) == TERRAIN_RGB[Terrain.LAKE]


def test_only_a_crowned_territory_is_labelled():
    image = drawn()
    assert image.getpixel((400, 600)) != GREY
    assert image.getpixel((1200, 700)) == GREY


def test_a_doubt_is_marked_on_its_square_alone():
    changed = np.argwhere((np.asarray(drawn({(0, 2): (None,)})) != np.asarray(drawn())).any(axis=2))
    assert (changed.min(axis=0) >= (500, 1000)).all()
    assert (changed.max(axis=0) <= (900, 1400)).all()
