"""Advice, drawn: each domino where it fits, and a cross on each place that cannot be filled."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from PIL import Image, ImageDraw

from scorer.advice.answer import Advice
from scorer.advice.fits import Fit
from scorer.common.errors import ScorerError
from scorer.game.results import KingdomResult, Standing
from scorer.present.advice import advice_texts, gain_text
from scorer.present.board import draw_face, draw_grid, square_pixels
from scorer.present.lettering import captioned
from scorer.present.palette import DOUBT, INK, PAPER, WHITE, ground_of
from scorer.present.pictures import sheet_of
from scorer.present.symbols import Symbols
from scorer.rules.kingdom import Position
from scorer.vision.decode.photo import open_photo
from scorer.vision.frames import project
from scorer.vision.reading import Floats

_PANEL, _TEXT, _COLUMNS = 480, 20, 4
_QUAD = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_MARGIN = 2.3
"""In squares: room for a whole domino beyond the kingdom's edge."""


def advice_picture(standings: Sequence[Standing]) -> Image.Image | None:
    """A panel for each kingdom and each domino on offer. It is `None` where there is no advice."""
    panels = []
    for standing in standings:
        result = standing.result
        if not isinstance(result.advice, Advice):
            continue
        plain, homography = _backdrop(result)
        symbols = result.options.ruleset.symbols
        for place in result.advice.dead:
            _cross_out(plain, _quad(homography, place))
        for fit in dict.fromkeys(result.advice.fits):
            caption = f"{standing.player}: {gain_text(fit)}"
            panels.append(
                captioned(_with_fit(plain, homography, fit, symbols), [(caption, INK)], _TEXT)
            )
        if not result.advice.fits:
            lines = [standing.player, *advice_texts(result)]
            panels.append(captioned(plain, [(line, INK) for line in lines], _TEXT))
    return sheet_of(panels, [], min(len(panels), _COLUMNS)) if panels else None


def _backdrop(result: KingdomResult) -> tuple[Image.Image, Floats]:
    """The kingdom with room around it, and the homography from (column, row) to those pixels."""
    kingdom = result.kingdom
    image = homography = None
    if result.photo is not None and result.corners is not None:
        with suppress(ScorerError):  # A photo that has been moved since leaves the drawn board.
            image = Image.fromarray(open_photo(result.photo).pixels(3 * _PANEL))
            homography = _fitted(result.corners * image.size)
    if image is None or homography is None:
        image = draw_grid(kingdom, result.options.ruleset.symbols)
        side = square_pixels(max(kingdom.height, kingdom.width))
        homography = np.array([(side, 0, side / 4), (0, side, side / 4), (0, 0, 1)])
    # The kingdom cannot grow along a side that has its full length.
    extent = np.array([kingdom.width, kingdom.height])
    margin = np.minimum(result.score.size - extent + 0.3, _MARGIN)
    outline = project(homography, _QUAD * (extent + 2 * margin) - margin)
    low, span = outline.min(axis=0), np.ptp(outline, axis=0)
    scale = _PANEL / span.max()
    left, top = low - (span.max() - span) / 2
    onto_panel = np.array([(scale, 0, -left * scale), (0, scale, -top * scale), (0, 0, 1)])
    # Enlarged first, since a transform does not smooth what it shrinks.
    box = (left, top, left + span.max(), top + span.max())
    large = image.transform((3 * _PANEL,) * 2, Image.Transform.EXTENT, box, fillcolor=PAPER)
    return large.reduce(3), onto_panel @ homography


def _fitted(corners: Floats) -> Floats | None:
    from cv2 import findHomography

    shown = ~np.isnan(corners).any(axis=(2, 3))
    grid = (np.argwhere(shown)[:, None, ::-1] + _QUAD).reshape(-1, 2).astype(float)
    if not shown.any():
        return None
    return np.asarray(findHomography(grid, corners[shown].reshape(-1, 2))[0], float)


def _quad(homography: Floats, place: Position) -> Floats:
    return project(homography, _QUAD + place[::-1])


def _cross_out(image: Image.Image, quad: Floats) -> None:
    ends = (quad + quad.mean(axis=0)) / 2
    for ink, width in ((WHITE, 8), (DOUBT, 4)):
        for diagonal in (ends[::2], ends[1::2]):
            ImageDraw.Draw(image).line(diagonal.ravel().tolist(), ink, width)


def _with_fit(plain: Image.Image, homography: Floats, fit: Fit, symbols: Symbols) -> Image.Image:
    image = plain.copy()
    if not fit.places:
        return Image.blend(image, Image.new("RGB", image.size, PAPER), 0.6)
    quads = [_quad(homography, place) for place in fit.places]
    for ink, width in ((INK, 11), (WHITE, 7)):
        for quad in quads:
            ImageDraw.Draw(image).line(
                quad[[0, 1, 2, 3, 0, 1]].ravel().tolist(), ink, width, "curve"
            )
    for half, quad in zip(fit.domino, quads, strict=True):
        ImageDraw.Draw(image).polygon(quad.ravel().tolist(), ground_of(half))
    for half, quad in zip(fit.domino, quads, strict=True):
        side = int(np.linalg.norm(quad - np.roll(quad, 1, axis=0), axis=1).min() * 0.9)
        x, y = quad.mean(axis=0) - side / 2
        draw_face(image, half, symbols, x, y, side)
    return image
