"""Renders whole tables as a seated player sees them, with a truth file for `kingdomino evaluate`.

python -m models.seat_tables DATA OUT [--tables 100] [--seed 0] [--limits]
"""

import argparse
import json
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import numpy as np
from numpy.random import Generator
from PIL import Image

from models.render.assets import Assets, load_assets
from models.render.camera import Camera, rotation
from models.render.chance import pick
from models.render.layout import deal, shuffled_deck
from models.render.photography import ORIGIN, camera_over, new_table, photograph, square_pixels
from models.render.table import Tabletop
from scorer.rules.kingdom import CASTLE_COLOURS, Kingdom
from scorer.rules.territories import territory_points
from scorer.vision.reading import Floats, Pixels

_ORDINARY_LIGHT = 0.5

Example = tuple[str, Pixels, dict[str, Kingdom]]
"""A kind of picture, the picture, and its kingdoms by castle colour."""


def set_table(
    table: Tabletop, players: int, clutter: int = 20
) -> tuple[dict[str, Kingdom], Floats]:
    """A finished game from one box. Returns the kingdoms and the corners of their tiles."""
    rng, deck = table.rng, shuffled_deck(table.rng)
    size = 7 if players <= 2 and rng.random() < 0.25 else 5
    radius = 0 if players == 1 else (size * 0.66 + rng.uniform(0.2, 1)) / np.sin(np.pi / players)
    kingdoms, corners = {}, []
    for seat, colour in enumerate(rng.permutation(CASTLE_COLOURS)[:players].tolist()):
        side = 2 * np.pi * seat / players
        layout = deal(rng, deck, size, size * size // 2 - pick(rng, (0, 0, 0, 1, 2)))
        centre, angle = rotation(side) @ (radius, 0), side + rng.normal(0, 0.2)
        slips, kings = pick(rng, (0, 0, 1)), pick(rng, (0, 0, 1))
        corners.append(
            table.add_kingdom(
                layout, centre, angle, colour, standing=True, slips=slips, kings=kings
            )
        )
        kingdoms[colour] = layout.kingdom()
    table.add_clutter(clutter, ORIGIN, radius + size, deck)
    return kingdoms, np.vstack(corners)


def camera_at(rng: Generator, corners: Floats, tilt: float, smallest_square: float) -> Camera:
    """With as many pixels as it takes for the farthest square to have that size."""
    camera = camera_over(rng, corners, tilt, (1000, 750), 0.12)
    zoom = smallest_square / square_pixels(camera, corners).min()
    size = int(np.ceil(1000 * zoom)), int(np.ceil(750 * zoom))
    return Camera(np.diag([zoom, zoom, 1]) @ camera.matrix, camera.position, size)


def seat_view(
    rng: Generator, assets: Assets, players: int, tilt: float, smallest_square: float
) -> tuple[Pixels, dict[str, Kingdom]]:
    table = new_table(rng, assets)
    kingdoms, corners = set_table(table, players)
    camera = camera_at(rng, corners, tilt, smallest_square)
    return photograph(table, camera, _ORDINARY_LIGHT), kingdoms


def _tables(rng: Generator, assets: Assets, rounds: int) -> Iterator[Example]:
    for _ in range(rounds):
        tilt, players = rng.uniform(30, 60), int(rng.integers(2, 5))
        band = int(tilt // 10 * 10)
        yield (
            f"tilt {band}-{band + 10}",
            *seat_view(rng, assets, players, tilt, rng.uniform(35, 55)),
        )


def _limits(rng: Generator, assets: Assets, rounds: int) -> Iterator[Example]:
    """Single kingdoms, ever more slanted and ever smaller, to find where reading stops."""
    for _ in range(rounds):
        for tilt in (0, 30, 45, 55, 60, 65, 70, 75):
            yield f"tilt {tilt:02}", *seat_view(rng, assets, 1, tilt, 50)
        for pixels in (35, 28, 24, 20, 16, 12):
            yield f"{pixels} px a square", *seat_view(rng, assets, 1, 15, pixels)


def write_examples(examples: Iterator[Example], truth: Path, names: Iterator[str]) -> None:
    truth.parent.mkdir(parents=True, exist_ok=True)
    lines = []
    for (kind, pixels, kingdoms), name in zip(examples, names, strict=False):
        Image.fromarray(pixels).save(truth.parent / name, quality=90)
        answers = [
            {
                "grid": k.lines(),
                "score": territory_points(k),
                "castle": colour,
            }
            for colour, k in kingdoms.items()
        ]
        lines.append(json.dumps({"photo": name, "kind": kind, "kingdoms": answers}) + "\n")
    truth.write_text("".join(lines), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--limits", action="store_true", help="sweep the tilt and the square size")
    options = parser.parse_args()
    assets, rng = load_assets(options.data, held_out=True), np.random.default_rng([options.seed, 2])
    examples = (_limits if options.limits else _tables)(rng, assets, options.tables)
    write_examples(examples, options.out / "truth.jsonl", (f"{n:04}.jpg" for n in count()))


if __name__ == "__main__":
    main()
