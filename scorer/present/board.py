"""A kingdom drawn from its grid alone."""

import numpy as np
from PIL import Image, ImageDraw

from scorer.game.results import KingdomResult
from scorer.present.lettering import label, write
from scorer.present.overlay import draw_overlay
from scorer.present.palette import INK, PAPER, WHITE, ground_of, ink_on
from scorer.present.symbols import Symbols, shape_of
from scorer.rules.kingdom import Kingdom, Square, sides
from scorer.rules.rulebook import crown_symbols

_SQUARE, _LONGEST = 112, 1800
_QUAD = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])


def square_pixels(places: int) -> int:
    """A square's side, in a picture whose longer side has this many."""
    return min(_SQUARE, max(_LONGEST // max(places, 1), 2))


def draw_board(result: KingdomResult) -> Image.Image:
    kingdom = result.kingdom
    image = draw_grid(kingdom, result.options.ruleset.symbols)
    side = square_pixels(max(kingdom.height, kingdom.width))
    places = np.indices((kingdom.height, kingdom.width))[::-1].transpose(1, 2, 0)
    draw_overlay(image, result, (places[:, :, None] + _QUAD + 0.25) * side, drawn=True)
    return image


def draw_grid(kingdom: Kingdom, symbols: Symbols = crown_symbols) -> Image.Image:
    """With a gap between territories, and a quarter of a square around."""
    side = square_pixels(max(kingdom.height, kingdom.width))
    size = round((kingdom.width + 0.5) * side), round((kingdom.height + 0.5) * side)
    image = Image.new("RGB", size, PAPER)
    for (row, col), square in kingdom.squares():
        x, y = (col + 0.25) * side, (row + 0.25) * side
        top, right, bottom, left = (
            0.5 if (other := kingdom.at(beside)) and other.terrain == square.terrain else side / 40
            for beside in sides((row, col))
        )
        box = (x + left, y + top, x + side - right - 1, y + side - bottom - 1)
        ImageDraw.Draw(image).rectangle(box, ground_of(square))
        if side > _SQUARE / 4:
            draw_face(image, square, symbols, x, y, side)
    return image


def draw_face(
    image: Image.Image, square: Square, symbols: Symbols, x: float, y: float, side: int
) -> None:
    shapes = list(map(shape_of, symbols(square)))
    step = min(0.29, 0.88 / max(len(shapes), 1))
    for index, shape in enumerate(shapes):
        points = (np.array(shape.corners) / 12 * step + (0.06 + index * step, 0.05)) * side + (x, y)
        ImageDraw.Draw(image).polygon(points.ravel().tolist(), shape.fill, INK)
    below = (x + side / 2, y + side * 0.88)
    write(image, below, str(square.with_marks(())), side * 0.14, ink_on(ground_of(square)))
    if square.marks:
        marks = " ".join(mark.name for mark in square.marks)
        label(image, below, marks, side * 0.13, side * 0.94, WHITE)
