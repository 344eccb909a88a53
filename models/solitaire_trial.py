"""Measure the solitaire's layer inference on simulated games.

    python -m models.solitaire_trial                  # from true grids
    python -m models.solitaire_trial --rendered DATA  # from photos traced with DATA's artwork

Each game goes as on the page: a photo at the end of an era, then that era's questions, answered
truly one at a time. An era is judged before the next photo, which could only help it.
"""

import argparse
import multiprocessing
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path

import numpy as np
from numpy.random import Generator
from rich.console import Console
from rich.progress import track

from models.render.layout import DominoLayout, Laid
from models.render.solitaire_games import START, play_game, seen_from_above
from scorer.common.errors import ScorerError
from scorer.rules.kingdom import Position, Square
from scorer.solitaire.inference.infer import infer_layers
from scorer.solitaire.inference.views import View, align, view_of_grid, view_of_photo
from scorer.solitaire.rules import ERAS, score_era

Camera = Callable[[list[Laid], Generator], tuple[View, bool]]
"""Gives a view of these dominoes, and whether the photo itself asks for review."""

MAX_QUESTIONS = 8
MEASURES = {
    "right_unasked": "Right, with no question asked",
    "right_guess": "Right before any answer",
    "right_after_two": "Right after two questions at most",
    "done_after_two": "  and with nothing left to ask",
    "silent": "Silently wrong",
    "warned": "Photo flagged or refused",
}


def true_grid(dominoes: list[Laid], rng: Generator) -> tuple[View, bool]:
    table = seen_from_above(dominoes)
    for _ in range(rng.integers(4)):
        table = table.turned()
    return view_of_grid(table), False


@cache
def rendering_camera(data: Path) -> Camera:
    from models.pictures.assets import load_assets
    from models.render.games import box_of, photograph_alone
    from models.render.pieces import add_kingdom
    from models.render.tabletop import Tabletop
    from scorer.solitaire.inference.photos import read_era
    from scorer.vision.decode.photo import Photo

    assets = load_assets(data, held_out=True)

    def camera(dominoes: list[Laid], rng: Generator) -> tuple[View, bool]:
        table, is_covered = Tabletop(rng), any(START in (one.first, one.second) for one in dominoes)
        standing = not is_covered and rng.random() < 0.5
        add_kingdom(table, DominoLayout(dominoes, START), np.zeros(2), 0, 0, standing=standing)
        pixels = photograph_alone(box_of(rng, assets, "first"), table, rng.uniform(0, 20), 0.15)
        reading = read_era(Photo.from_pixels(pixels))
        return view_of_photo(reading.probabilities), bool(reading.causes)

    return camera


def try_game(seed: int, game: int, camera: Camera) -> Iterator[Counter[str]]:
    """The measures of each era of one game. Odd games have the keen player."""
    rng = np.random.default_rng([seed, game])
    views: list[View] = []
    answers: list[dict[Position, Square | None]] = []
    for era, dominoes in enumerate(play_game(rng, keen=bool(game % 2)), start=1):
        try:
            view, flagged = camera(dominoes, rng)
            views.append(view)
            answers.append({})
            yield _try_era(dominoes, views, answers, flagged)
        except ScorerError:
            # No photo is retaken, so this era is lost, and so are those after it.
            yield from [Counter(eras=1, warned=1)] * (ERAS + 1 - era)
            return


def _try_era(
    dominoes: list[Laid],
    views: list[View],
    answers: list[dict[Position, Square | None]],
    flagged: bool,
) -> Counter[str]:
    truth = seen_from_above(dominoes)
    points = score_era(truth, len(views)).points
    (_, pose), _ = align(view_of_grid(truth), views[-1])
    rights = []
    while True:
        inferred = infer_layers(views, answers)[-1]
        rights.append(score_era(inferred.seen.table, len(views)).points == points)
        if not inferred.seen.questions or len(rights) > MAX_QUESTIONS:
            break
        row, col = next(iter(inferred.seen.questions))
        place = (row + inferred.origin[0], col + inferred.origin[1])
        answers[-1][place] = truth.at(pose.apply(place))
    asked, warned = len(rights) - 1, flagged or not inferred.seen.follows
    return Counter(
        eras=1,
        questions=asked,
        right_unasked=rights[0] and not asked,
        right_guess=rights[0],
        right_after_two=rights[:3][-1],
        done_after_two=rights[-1] and asked <= 2,
        silent=not (rights[-1] or warned or inferred.seen.questions),
        warned=warned,
    )


def report(columns: dict[str, Counter[str]]) -> str:
    rows = [("", *columns), ("Eras", *(str(tally["eras"]) for tally in columns.values()))]
    for key, title in MEASURES.items():
        rows.append((title, *(f"{t[key] / t['eras']:.1%}" for t in columns.values())))
    rows.append(
        ("Questions an era", *(f"{t['questions'] / t['eras']:.2f}" for t in columns.values()))
    )
    return "\n".join(f"{row[0]:34}" + "".join(f"{cell:>9}" for cell in row[1:]) for row in rows)


def _tallies(data: Path | None, seed: int, game: int) -> list[Counter[str]]:
    return list(try_game(seed, game, rendering_camera(data) if data else true_grid))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--rendered", type=Path, metavar="DATA", help="the training data's folder")
    parser.add_argument("--jobs", type=int, default=1, help="how many processes to use")
    arguments = parser.parse_args()
    if min(arguments.games, arguments.jobs) < 1 or arguments.seed < 0:
        parser.error("--games and --jobs are 1 or more, and --seed is 0 or more")

    columns: dict[str, Counter[str]] = {}
    with multiprocessing.get_context("spawn").Pool(arguments.jobs) as pool:
        play = partial(_tallies, arguments.rendered, arguments.seed)
        games = pool.imap(play, range(arguments.games))
        progress = track(games, "Playing", arguments.games, console=Console(stderr=True))
        for game, tallies in enumerate(progress):
            for era, tally in enumerate(tallies, start=1):
                for name in ("all", f"era {era}", "keen" if game % 2 else "random"):
                    columns.setdefault(name, Counter()).update(tally)
                if tally["silent"]:
                    print(f"Silently wrong: game {game}, era {era}", file=sys.stderr)
    print(report(dict(sorted(columns.items()))))


if __name__ == "__main__":
    main()
