"""Lays kingdoms out from a sheet of artwork, as clean photos for `kingdomino evaluate` to disturb.

python -m models.sheet_kingdoms SHEET OUT [--kingdoms 200] [--seed 0] [--unknown-castles]

Only the random layouts are shared with training. The drawing is that of `scorer.measure`.
"""

import argparse
import json
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image

from models.render.layout import DominoLayout, deal, shuffled_deck
from scorer.measure.copies.scenes import UNIT_SQUARE, resized, transformed
from scorer.measure.copies.sprites import PIXELS_A_SQUARE, Sprite, paste, placed
from scorer.measure.copies.surfaces import printed, table_top
from scorer.measure.copies.tables import bare_canvas, frame_around, from_above
from scorer.measure.copies.viewpoints import turn
from scorer.vision.reading import Floats, Pixels

_COLUMNS, _ROWS, _CASTLES_FROM = 5, 10, 48
_TILE_SHARE = 0.985
"""Of its place, which leaves a seam between two tiles."""


def _picture(sheet: Pixels, index: int) -> Pixels:
    """The sheet's pictures run down each column. The last two hold the four castles."""
    height, width = sheet.shape[0] // _ROWS, sheet.shape[1] // _COLUMNS
    top, left = index % _ROWS * height, index // _ROWS * width
    picture = sheet[top + 1 : top + height - 1, left + 1 : left + width - 1]
    return resized(picture, (2 * PIXELS_A_SQUARE, PIXELS_A_SQUARE))


def _tile(pixels: Pixels) -> Sprite:
    opaque = np.asarray(cv2.cvtColor(np.ascontiguousarray(pixels), cv2.COLOR_RGB2RGBA), np.uint8)
    return Sprite.centred(opaque).with_shadow((0.02, 0.03))


def _castle(sheet: Pixels, rng: Generator, *, unknown: bool) -> Pixels:
    if unknown:
        return printed(rng, (PIXELS_A_SQUARE, PIXELS_A_SQUARE), 2 * PIXELS_A_SQUARE)
    pair = _picture(sheet, _CASTLES_FROM + int(rng.integers(2)))
    return np.hsplit(pair, 2)[rng.integers(2)]


def photograph(
    sheet: Pixels, layout: DominoLayout, castle: Pixels, rng: Generator
) -> tuple[Pixels, Floats]:
    """The kingdom from above on a drawn table, and the corners of its bounding box."""
    places = np.array(list(layout.squares()))[:, ::-1]
    box = places.min(axis=0) - 0.5 + UNIT_SQUARE * (np.ptp(places, axis=0) + 1)
    askew = turn(rng.normal(0, 6))
    view, size = from_above(*frame_around(transformed(box, askew), rng), rng)
    canvas = bare_canvas(table_top(rng, 1100), view, size)
    assert layout.castle is not None
    pieces = [(castle, np.array(layout.castle[::-1], float), 90.0 * int(rng.integers(4)))]
    for laid in layout.dominoes:
        down, across = np.subtract(laid.second, laid.first)
        centre = np.add(laid.first, laid.second)[::-1] / 2
        angle = float(np.degrees(np.arctan2(down, across)))
        pieces.append((_picture(sheet, laid.number - 1), centre, angle))
    for pixels, centre, angle in pieces:
        pose = placed(centre + rng.normal(0, 0.012, 2), angle + rng.normal(0, 0.6), _TILE_SHARE)
        paste(canvas, _tile(pixels), view @ askew @ pose)
    return canvas, transformed(box, view @ askew)


def write_kingdoms(sheet: Pixels, out: Path, count: int, seed: int, *, unknown: bool) -> None:
    """Finished kingdoms with up to two discards. One in eight is a duel's 7 x 7."""
    out.mkdir(parents=True, exist_ok=True)
    lines = []
    for number in range(count):
        rng, size = np.random.default_rng([seed, 3, number]), 7 if number % 8 == 7 else 5
        layout = deal(rng, shuffled_deck(rng), size, size * size // 2 - int(rng.integers(3)))
        pixels, corners = photograph(sheet, layout, _castle(sheet, rng, unknown=unknown), rng)
        Image.fromarray(pixels).save(out / f"{number:04}.jpg", quality=92)
        kingdom = {"grid": layout.kingdom().lines(), "corners": corners.round(1).tolist()}
        lines.append(json.dumps({"photo": f"{number:04}.jpg", "kingdoms": [kingdom]}) + "\n")
    (out / "truth.jsonl").write_text("".join(lines), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheet", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--kingdoms", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--unknown-castles", action="store_true", help="draw random start tiles")
    options = parser.parse_args()
    sheet = np.asarray(Image.open(options.sheet).convert("RGB"))
    write_kingdoms(
        sheet, options.out, options.kingdoms, options.seed, unknown=options.unknown_castles
    )


if __name__ == "__main__":
    main()
