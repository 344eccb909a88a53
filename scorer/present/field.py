"""The cards of La Guerre des Moutons."""

import numpy as np
from PIL import Image, ImageDraw

from scorer.present.board import square_pixels
from scorer.present.lettering import label
from scorer.present.palette import PAPER, WHITE
from scorer.sheep.rules import SIDES, Field

_GROUNDS = {
    "blue": (90, 150, 225),
    "pink": (240, 140, 185),
    "yellow": (245, 210, 80),
    "black": (70, 70, 78),
    "forest": (35, 110, 65),
    "village": (205, 180, 145),
}
_CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])


def draw_field(field: Field) -> Image.Image:
    """Each side of a card is a triangle of its region's colour."""
    # Cards may be typed far apart, so empty rows and columns are closed up to one.
    rows, cols = (_closed_up({place[axis] for place in field}) for axis in (0, 1))
    across, down = (max(axis.values(), default=0) + 1 for axis in (cols, rows))
    side = square_pixels(max(across, down))
    image = Image.new("RGB", (round((across + 0.5) * side), round((down + 0.5) * side)), PAPER)
    draw = ImageDraw.Draw(image)
    for (row, col), card in field.items():
        corners = (_CORNERS + np.array((cols[col], rows[row])) + 0.25) * side
        centre = corners[:4].mean(axis=0)
        triangles = {name: [*corners[i : i + 2], centre] for i, name in enumerate(SIDES)}
        for region in card:
            for name in region.sides:
                draw.polygon(np.ravel(triangles[name]).tolist(), _GROUNDS[region.kind])
        draw.line(corners.ravel().tolist(), PAPER, 2)
        for region in card:
            if text := str(region.figure or region.sheep or ""):
                spot = np.mean(triangles[region.sides[0]], axis=0).tolist()
                label(image, spot, text, side * 0.16, side * 0.5, WHITE)
    return image


def _closed_up(used: set[int]) -> dict[int, int]:
    places, position = {}, -2
    for index in sorted(used):
        position += 1 if index - 1 in used else 2
        places[index] = position
    return places
