"""A kingdom drawn from its grid alone."""

import numpy as np
from PIL import Image, ImageDraw

from scorer.game.results import KingdomResult
from scorer.present.lettering import label, write
from scorer.present.overlay import draw_overlay
from scorer.present.palette import INK, PAPER, WHITE, ground_of, ink_on
from scorer.rules.kingdom import Kingdom, Square, sides

_SQUARE, _LONGEST = 112, 1800
_GOLD = (255, 216, 74)
_CROWN = np.array([(-4, 4), (-5, -3), (-2.2, 0), (0, -4.5), (2.2, 0), (5, -3), (4, 4)]) / 44
_QUAD = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])


def square_pixels(places: int) -> int:
    """A square's side, in a picture whose longer side has this many."""
    return min(_SQUARE, max(_LONGEST // max(places, 1), 2))


def draw_board(result: KingdomResult) -> Image.Image:
    kingdom = result.kingdom
    image = draw_grid(kingdom)
    side = square_pixels(max(kingdom.height, kingdom.width))
    places = np.indices((kingdom.height, kingdom.width))[::-1].transpose(1, 2, 0)
    draw_overlay(image, result, (places[:, :, None] + _QUAD + 0.25) * side, drawn=True)
    return image


def draw_grid(kingdom: Kingdom) -> Image.Image:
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
            draw_face(image, square, x, y, side)
    return image


def draw_face(image: Image.Image, square: Square, x: float, y: float, side: int) -> None:
    for index in range(max(square.crowns, square.crowns_in_view)):
        points = (_CROWN + np.array((0.19 + index * 0.2, 0.18))) * side + (x, y)
        fill = _GOLD if index < square.crowns_in_view else ground_of(square)
        ImageDraw.Draw(image).polygon(points.ravel().tolist(), fill, INK)
    below = (x + side / 2, y + side * 0.88)
    write(image, below, str(square.with_marks(())), side * 0.14, ink_on(ground_of(square)))
    if square.marks:
        marks = " ".join(mark.name for mark in square.marks)
        label(image, below, marks, side * 0.13, side * 0.94, WHITE)
