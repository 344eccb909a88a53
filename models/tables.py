"""Traces whole games to measure on, with a truth file for `kingdomino evaluate`.

python -m models.tables DATA OUT [--view seat|standing|close] [--tables 100] [--seed 0]
    [--edition first|2025|both|queendomino] [--opposite] [--unknown-castles] [--unfinished]
    [--glare]

Their rooms and photographed table tops are those that training holds out.
"""

import argparse
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from models.pictures.assets import load_assets
from models.render.games import VIEWS, TracedGame, box_of, phone_over, photograph, set_game
from models.render.rooms import random_room
from scorer.rules.territories import territory_points
from scorer.vision.reading import Floats


def _truth(game: TracedGame, players: range, *, coloured: bool) -> list[dict[str, object]]:
    return [
        {
            "grid": game.kingdoms[player].lines(),
            "score": territory_points(game.kingdoms[player]),
            "castle": game.dressing.colours[player] if coloured else None,
        }
        for player in players
    ]


def _spares_in_view(
    game: TracedGame, corners: dict[int, Floats], size: tuple[int, int]
) -> list[str]:
    shown = (number for number, own in corners.items() if ((own > 0) & (own < size)).all())
    return [" ".join(map(str, game.dressing.box[number - 1])) for number in shown]


def write_tables(options: argparse.Namespace) -> None:
    """Each table has a seed of its own, so a longer run begins with the tables of a shorter."""
    assets, out, lines = load_assets(options.data, held_out=True), options.out, []
    out.mkdir(parents=True, exist_ok=True)
    for number in range(options.tables):
        rng = np.random.default_rng([options.seed, list(VIEWS).index(options.view), number])
        edition = ("first", "2025")[number % 2] if options.edition == "both" else options.edition
        box = box_of(rng, assets, edition)
        box.invented_castles = options.unknown_castles
        rounds = int(rng.integers(3, 10)) if options.unfinished else None
        game = set_game(box, 2 + number // 2 % 3, rounds)
        players = range(1 if options.view == "close" else len(game.kingdoms))
        cameras = [
            phone_over(game, options.view, players, opposite=bool(side))
            for side in range(1 + options.opposite)
        ]
        if options.glare:
            mirrored = cameras[0].mirrored_in(game.table.centres(0).mean(axis=0))
            game = replace(game, room=random_room(rng, assets.rooms, mirrored))
        names = [f"{number:04}.jpg", f"{number:04}-opposite.jpg"][: len(cameras)]
        for name, camera in zip(names, cameras, strict=True):
            Image.fromarray(photograph(game, camera)).save(out / name, quality=90)
        is_known = edition != "queendomino" and not options.unknown_castles
        spares = {n: cameras[0].see(own) for n, own in game.spares.items()}
        line = {
            "photo": names[0],
            "other_views": names[1:],
            "kind": f"{options.view}, {edition}",
            "kingdoms": _truth(game, players, coloured=is_known),
            "spares": _spares_in_view(game, spares, cameras[0].size),
        }
        lines.append(json.dumps(line) + "\n")
        (out / "truth.jsonl").write_text("".join(lines), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    add = parser.add_argument
    add("data", type=Path)
    add("out", type=Path)
    add("--view", choices=VIEWS, default="seat", help="a close one shows the first kingdom alone")
    add("--tables", type=int, default=100)
    add("--seed", type=int, default=0)
    add("--edition", choices=("first", "2025", "both", "queendomino"), default="both")
    add("--opposite", action="store_true", help="add a photo from across the table")
    add("--unknown-castles", action="store_true", help="invent the castles, without colours")
    add("--unfinished", action="store_true", help="stop after 3 to 9 rounds, with draft rows")
    add("--glare", action="store_true", help="mirror a lamp or a window in the first kingdom")
    write_tables(parser.parse_args())


if __name__ == "__main__":
    main()
