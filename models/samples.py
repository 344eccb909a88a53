"""Draws the pictures in samples/ from the project's own artwork: python -m models.samples"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from models.pictures.assets import Assets, drawn_edition
from models.render.canvas import Canvas
from models.render.lighting import develop
from models.render.photography import camera_over
from models.render.pieces import paint_pieces
from models.pictures.surfaces import wood
from models.render.table import Tabletop
from models.seat_tables import Example, set_table, write_examples

# The file's name, the seed, the players, the tilt and the picture's size.
_SAMPLES = (
    ("kingdom.jpg", 12, 1, 14, (1000, 900)),
    ("from-a-seat.jpg", 6, 1, 40, (1200, 900)),
    ("whole-table.jpg", 4, 3, 22, (1800, 1350)),
)


def _examples() -> Iterator[Example]:
    for _, seed, players, tilt, size in _SAMPLES:
        rng = np.random.default_rng(seed)
        assets = Assets(drawn_edition(rng))
        table = Tabletop(rng, assets, assets.drawn)
        kingdoms, corners = set_table(table, players, clutter=0)
        canvas = Canvas(camera_over(rng, corners, tilt, size, 0.14))
        canvas.cover(wood(rng), 12, 0.2, 0)
        paint_pieces(rng, canvas, table.tiles, table.solids, 100)
        yield "drawn", develop(rng, canvas, 20, harshness=0), kingdoms


if __name__ == "__main__":
    truth = Path(__file__).parent.parent / "samples" / "pictures.jsonl"
    write_examples(_examples(), truth, (sample[0] for sample in _SAMPLES))
