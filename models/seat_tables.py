"""Renders whole tables as a seated player sees them, with a truth file for `kingdomino evaluate`.

python -m models.seat_tables DATA OUT [--tables 100] [--seed 0] [--opposite | --limits]
    [--edition first|2025|queendomino] [--unknown-castles]
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

import numpy as np
from numpy.random import Generator
from PIL import Image

from models.pictures.assets import Assets, in_2025_artwork, load_assets
from models.render.camera import Camera, rotation
from models.chance import pick
from models.render.held_out_castles import held_out_castle
from models.render.layout import deal, shuffled_deck
from models.render.photography import ORIGIN, camera_over, new_table, photograph, square_pixels
from models.render.table import Tabletop
from models.pictures.towns import queendomino_edition
from scorer.measure.seating import PhoneView, seat_kingdoms, view_from_seat
from scorer.measure.truth import TrueKingdom, truth_line
from scorer.rules.kingdom import CASTLE_COLOURS, Kingdom
from scorer.rules.rulesets.queendomino import QUEENDOMINO
from scorer.rules.territories import territory_points
from scorer.vision.reading import Floats, Pixels

_ORDINARY_LIGHT = 0.5
_CLUTTER = 24

Example = tuple[str, Pixels, dict[str, Kingdom]]
"""A kind of picture, the picture, and its kingdoms by castle colour, which is "" for none."""


def set_table(
    table: Tabletop, players: int, clutter: int = 20
) -> tuple[dict[str, Kingdom], Floats]:
    """A finished game from one box, with its kingdoms close together in a ring.

    Returns the kingdoms and the corners of their tiles.
    """
    rng, deck = table.rng, shuffled_deck(table.rng)
    size = _size_of_game(rng, players)
    radius = 0 if players == 1 else (size * 0.66 + rng.uniform(0.2, 1)) / np.sin(np.pi / players)
    sides = 2 * np.pi * np.arange(players) / players
    seats = [(rotation(side) @ (radius, 0), side) for side in sides]
    kingdoms, corners = _add_kingdoms(table, deck, size, seats)
    table.add_clutter(clutter, ORIGIN, radius + size, deck)
    return kingdoms, corners


def _size_of_game(rng: Generator, players: int) -> int:
    return 7 if players <= 2 and rng.random() < 0.25 else 5


def _add_kingdoms(
    table: Tabletop, deck: list[int], size: int, seats: Sequence[tuple[Floats, float]]
) -> tuple[dict[str, Kingdom], Floats]:
    """One at each seat, which is a centre and an angle."""
    rng, kingdoms, corners = table.rng, {}, []
    colours = rng.permutation(CASTLE_COLOURS).tolist()
    for (centre, side), colour in zip(seats, colours, strict=False):
        layout = deal(rng, deck, size, size * size // 2 - pick(rng, (0, 0, 0, 1, 2)))
        angle = side + rng.normal(0, 0.2)
        slips, kings = pick(rng, (0, 0, 1)), pick(rng, (0, 0, 1))
        corners.append(
            table.add_kingdom(
                layout, centre, angle, colour, standing=True, slips=slips, kings=kings
            )
        )
        kingdoms[colour] = layout.kingdom()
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


def seated_game(
    rng: Generator, assets: Assets, players: int, *, unknown_castles: bool = False
) -> tuple[Iterator[Pixels], dict[str, Kingdom]]:
    """A table in real proportions. Its two photos, from opposite seats, are taken on demand."""
    table, deck, size = new_table(rng, assets), shuffled_deck(rng), _size_of_game(rng, players)
    if unknown_castles:
        table.invented_castles, table.invent_castle = 1, held_out_castle
    centres = seat_kingdoms(rng, [size] * players)
    kingdoms, corners = _add_kingdoms(table, deck, size, [(centre, 0) for centre in centres])
    table.add_clutter(_CLUTTER, centres.mean(axis=0), float(np.abs(centres).max()) + size / 2, deck)
    views = [view_from_seat(rng, corners, opposite=opposite) for opposite in (False, True)]
    light = int(rng.integers(2**32))

    def photo(view: PhoneView) -> Pixels:
        # Blur is set by the farthest kingdom's squares, so that a person could still read them.
        farthest = centres[np.linalg.norm(centres - view.position[:2], axis=1).argmax()]
        camera = Camera(view.matrix, view.position, view.size)
        alike = replace(table, rng=np.random.default_rng(light))
        return photograph(alike, camera, _ORDINARY_LIGHT, farthest)

    return map(photo, views), kingdoms


def write_games(
    assets: Assets,
    out: Path,
    tables: int,
    seed: int,
    *,
    opposite: bool,
    unknown_castles: bool = False,
) -> None:
    """Each table has a seed of its own, so a longer run begins with the tables of a shorter."""
    out.mkdir(parents=True, exist_ok=True)
    one_view, two_views = [], []
    for number in range(tables):
        players, unknown = 2 + number % 3, unknown_castles and number % 2 == 1
        rng = np.random.default_rng([seed, 2, number])
        photos, kingdoms = seated_game(rng, assets, players, unknown_castles=unknown)
        kind = f"{players} players" + ", unknown castles" * unknown
        truths = _truths(kingdoms, coloured=not unknown)
        names = [f"{number:04}.jpg", f"{number:04}-opposite.jpg"][: 1 + opposite]
        for name, pixels in zip(names, photos, strict=False):
            Image.fromarray(pixels).save(out / name, quality=90)
        one_view.append(truth_line(names[:1], kind, truths))
        two_views.append(truth_line(names, kind, truths))
    (out / "truth.jsonl").write_text("".join(one_view), "utf-8")
    if opposite:
        (out / "two-views.jsonl").write_text("".join(two_views), "utf-8")


def _truths(kingdoms: dict[str, Kingdom], *, coloured: bool) -> list[TrueKingdom]:
    return [
        TrueKingdom(kingdom, territory_points(kingdom), castle=colour if coloured else None)
        for colour, kingdom in kingdoms.items()
    ]


def _queendomino_kingdoms(seed: int, assets: Assets, kingdoms: int) -> Iterator[Example]:
    """One to a photo, from up to 40 degrees, with buildings, knights and towers on it."""
    for number in range(kingdoms):
        rng = np.random.default_rng([seed, 3, number])
        table = Tabletop(rng, assets, queendomino_edition(rng, assets, QUEENDOMINO.box))
        deck = shuffled_deck(rng)
        layout = deal(rng, deck, 5, 12 - pick(rng, (0, 0, 0, 1, 2)), box=QUEENDOMINO.box)
        corners = table.add_kingdom(layout, ORIGIN, 0, CASTLE_COLOURS[0], standing=True)
        table.add_wooden_pieces(int(rng.integers(2, 9)))
        table.add_clutter(4, ORIGIN, 7, deck)
        camera = camera_over(rng, corners, rng.uniform(0, 40), (1280, 960), 0.2)
        yield "queendomino", photograph(table, camera, _ORDINARY_LIGHT), {"": layout.kingdom()}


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
        lines.append(truth_line([name], kind, _truths(kingdoms, coloured=all(kingdoms))))
    truth.write_text("".join(lines), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--opposite", action="store_true", help="add a photo from the far seat")
    either.add_argument("--limits", action="store_true", help="sweep the tilt and the square size")
    parser.add_argument(
        "--edition",
        choices=("first", "2025", "queendomino"),
        default="first",
        help="whose artwork; Queendomino gives single kingdoms with pieces on them",
    )
    parser.add_argument(
        "--unknown-castles",
        action="store_true",
        help="give every second table castles that were never trained on",
    )
    options = parser.parse_args()
    if options.edition == "queendomino" and (options.opposite or options.limits):
        parser.error("--edition queendomino goes with neither --opposite nor --limits")
    if options.unknown_castles and (options.limits or options.edition == "queendomino"):
        parser.error("--unknown-castles is for seated tables of Kingdomino")
    assets, names = load_assets(options.data, held_out=True), (f"{n:04}.jpg" for n in count())
    if options.edition == "2025":
        assets = in_2025_artwork(assets)
    if options.edition == "queendomino":
        examples = _queendomino_kingdoms(options.seed, assets, options.tables)
        write_examples(examples, options.out / "truth.jsonl", names)
    elif options.limits:
        examples = _limits(np.random.default_rng([options.seed, 2]), assets, options.tables)
        write_examples(examples, options.out / "truth.jsonl", names)
    else:
        write_games(
            assets,
            options.out,
            options.tables,
            options.seed,
            opposite=options.opposite,
            unknown_castles=options.unknown_castles,
        )


if __name__ == "__main__":
    main()
