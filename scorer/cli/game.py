"""`kingdomino game`."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from scorer.cli import destination
from scorer.cli import options as flags
from scorer.cli.inputs import own_output, tell_passed_over
from scorer.cli.messages import tell
from scorer.cli.output import print_game, print_header
from scorer.cli.playing import GameBatch
from scorer.game.advising import with_advice
from scorer.game.hindsight import with_best
from scorer.game.results import GameResult
from scorer.inputs.corrections import game_files
from scorer.inputs.folders import folder_of
from scorer.rules.options import Options

if TYPE_CHECKING:
    from scorer.teaching.box import TaughtBox


@click.command()
@flags.paths
@click.option(
    "--per-folder", is_flag=True, help="Rank each folder's kingdoms as a game of its own."
)
@flags.jobs
@flags.annotate
@flags.report
@flags.best
@flags.finished
@click.option(
    "--advice",
    is_flag=True,
    help="Also tell which dominoes are unseen, where those on the table fit, and what is dead.",
)
@click.option(
    "--offer",
    metavar="N",
    multiple=True,
    help="Give advice for the domino with this number on its back. Repeat it for each.",
)
@flags.rule_options
@destination.text_json_or_csv
@flags.taught_box
def game(
    paths: Sequence[str],
    per_folder: bool,
    jobs: int | None,
    annotate: Path | None,
    report: Path | None,
    best: bool,
    finished: bool,
    advice: bool,
    offer: Sequence[str],
    options: Options,
    box: "TaughtBox | None",
    format: flags.Format,
    excel: bool,
) -> None:
    """Rank all the kingdoms found as one game, and name the winner.

    A PATH is a photo, a typed file or a folder. A typed file that lies beside a photo of the same
    name is scored in place of that photo. Of several photos of a growing kingdom, the last stage
    counts.
    """
    offered = options.dominoes_numbered(offer)

    def with_answers(result: GameResult) -> GameResult:
        result = with_advice(result, offered) if advice or offered else result
        return with_best(result) if best else result

    files, copies = game_files(paths, own_output())
    tell_passed_over(copies, "Put one beside its photo to have it scored instead.")
    games = defaultdict(list)
    for file in files:
        name = paths[0] if len(paths) == 1 else ""
        games[folder_of(file.path) if per_folder else name].append(file)
    batch = GameBatch(list(games.items()), paths, annotate, report)
    print_header(format, of_games=True, excel=excel)
    kept, any_ranked = [], False
    with closing(
        batch.play(options, jobs, finished=finished, box=box, then=with_answers)
    ) as results:
        for result in results:
            print_game(format, result, with_kingdoms=not per_folder)
            if result.error and not result.failures:
                tell(f"{result.error.message} ({result.error.code})")
            any_ranked |= bool(result.ranking)
            kept += [result] if report else []
    batch.write_report(kept)
    batch.finish(failed=not any_ranked)
