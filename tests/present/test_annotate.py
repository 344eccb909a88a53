from dataclasses import replace

import numpy as np
import pytest

from scorer import KingdomResult
from scorer.present import overlay
from scorer.present.annotate import annotate, outlined
from scorer.present.palette import DOUBT, WHITE
from scorer.rules.options import Options
from scorer.vision.decode.photo import Photo
from scorer.vision.reading import LeftOut
from tests.kingdoms import typed

GREY = (100, 100, 100)
PHOTO = Photo.from_pixels(np.full((1600, 1600, 3), GREY, np.uint8))
QUAD = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])


def drawn(doubts=(), left_out=()):
    """Squares of 400 pixels from (200, 400), with the last one slipped 100 down."""
    places = ((200, 400), (600, 400), (1000, 500))
    corners = np.array([[QUAD * 400 + place for place in places]]) / 1600
    result = replace(
        KingdomResult.of(typed("W1 W0 L0"), Options()), corners=corners, doubts=dict(doubts)
    )
    return annotate(PHOTO, [result], left_out)


def test_outlines_follow_territories_and_each_squares_own_corners():
    image = drawn()
    assert image.getpixel((600, 406)) == image.getpixel((206, 760)) == WHITE
    assert image.getpixel((600, 720)) == image.getpixel((1200, 406)) == GREY
    assert image.getpixel((1200, 506)) == WHITE


def test_only_a_crowned_territory_is_labelled():
    image = drawn()
    assert image.getpixel((800, 600)) != GREY
    assert image.getpixel((1200, 700)) == GREY


def test_a_doubt_is_marked_on_its_square_alone():
    before, after = (np.asarray(drawn(doubts))[:1600] for doubts in ({}, {(0, 2): (None,)}))
    changed = np.argwhere((before != after).any(axis=2))
    assert (changed.min(axis=0) >= (480, 980)).all()
    assert (changed.max(axis=0) <= (920, 1420)).all()


def test_what_was_left_out_is_outlined():
    image = drawn(left_out=[LeftOut(QUAD * 0.25 + 0.625, needs_review=True)])
    assert {image.getpixel((x, 1400)) for x in range(1010, 1390)} == {DOUBT, WHITE}


@pytest.mark.parametrize(
    "slant", [[(1, 0), (0, 1)], [(0.7, 0.4), (-0.7, 0.4)], [(1, 0), (0.3, 0.45)]]
)
@pytest.mark.parametrize("grid", ["M3 M2 W0 / L1 C F1 / W1 G2 G0", "W1 L1 / F1 C", "S2 M3"])
def test_no_label_touches_a_crowned_square(monkeypatch, grid, slant):
    monkeypatch.setattr(overlay, "_outline", lambda *_: ())
    kingdom = typed(grid)
    places = np.indices((kingdom.height, kingdom.width))[::-1].transpose(1, 2, 0)
    corners = ((places[:, :, None] + QUAD) @ np.array(slant) * 200 + 600) / 1600
    result = replace(KingdomResult.of(kingdom, Options()), corners=corners)
    inked = np.argwhere((np.asarray(outlined(PHOTO, [result], [], 1600)) != GREY).any(axis=2))
    within = (inked[:, ::-1] + 0.5 - 600) / 200 @ np.linalg.inv(slant)
    # An arrow's tip ends on the edge of the square that it points at.
    inside = within[(np.abs(within % 1 - 0.5) < 0.48).all(axis=1)]
    squares = {kingdom.at((row, col)) for col, row in np.floor(inside).astype(int).tolist()}
    assert not any(square.crowns for square in squares)
    assert bool(squares) == ("C" in grid)
