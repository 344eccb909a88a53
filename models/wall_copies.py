"""Draws a castle's wall over a whole square of real photos, for `kingdomino evaluate`.

python -m models.wall_copies DATA TRUTH OUT [--copies 200] [--seed 0]

Every second wall lies beside the castle, as a real one would, and the others anywhere. Each
reaches up to a sixth of the way over the squares around it.
"""

import argparse
from itertools import cycle
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image

from models.chance import pick
from models.pictures.assets import load_assets
from scorer.measure.copies.covers import middle_of, photo_and_grid
from scorer.measure.copies.cutouts import kingdom_of, squares_of
from scorer.measure.copies.sprites import PIXELS_A_SQUARE, Sprite, paste, placed
from scorer.measure.copies.tables import FEWEST_SQUARES
from scorer.measure.truth import Truth, load_truth, truth_line
from scorer.rules.kingdom import sides
from scorer.vision.reading import Pixels


def with_wall(truth: Truth, wall: Pixels, rng: Generator, *, beside_the_castle: bool) -> Pixels:
    squares = dict(kingdom_of(truth).squares())
    places = [place for place, square in squares.items() if not square.is_castle]
    if beside_the_castle:
        places = [one for one in places if any(str(squares.get(s)) == "C" for s in sides(one))]
    side = round(PIXELS_A_SQUARE * rng.uniform(1.05, 4 / 3))
    sprite = Sprite.centred(
        np.asarray(cv2.cvtColor(cv2.resize(wall, (side, side)), cv2.COLOR_RGB2RGBA))
    )
    pixels, grid = photo_and_grid(truth)
    paste(pixels, sprite, grid @ placed(middle_of(pick(rng, places)), 90 * int(rng.integers(4))))
    return pixels


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    for name in ("data", "truth", "out"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--copies", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    walls = list(load_assets(options.data).scans[0].walls.values())
    truths = [one for one in load_truth(options.truth) if len(squares_of(one)) >= FEWEST_SQUARES]
    rng, lines = np.random.default_rng(options.seed), []
    options.out.mkdir(parents=True, exist_ok=True)
    for number, truth in zip(range(options.copies), cycle(truths), strict=False):
        is_beside = (number + number // len(truths)) % 2 == 0
        pixels = with_wall(truth, pick(rng, walls), rng, beside_the_castle=is_beside)
        Image.fromarray(pixels).save(options.out / f"{number:04}.jpg", quality=90)
        kind = "beside the castle" if is_beside else "anywhere"
        lines.append(truth_line([f"{number:04}.jpg"], kind, truth.kingdoms))
    (options.out / "truth.jsonl").write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main()
