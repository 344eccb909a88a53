"""`kingdomino game`."""

from collections import defaultdict
from typing import Annotated

import typer

from scorer.api import score_game
from scorer.cli import options as flags
from scorer.cli.annotations import AnnotationFolder, draw
from scorer.cli.batch import automatic_jobs, run_batch
from scorer.cli.inputs import failed_input, folder_of, list_inputs, read_input
from scorer.cli.messages import BatchLog
from scorer.cli.output import print_game, print_header

PerFolder = Annotated[
    bool, typer.Option("--per-folder", help="Rank each folder's kingdoms as a game of its own.")
]


def game(
    paths: flags.Paths,
    per_folder: PerFolder = False,
    output: flags.TableFormatOption = flags.TableFormat.TEXT,
    jobs: flags.Jobs = None,
    annotate: flags.Annotate = None,
    middle_kingdom: flags.MiddleKingdom = False,
    harmony: flags.Harmony = False,
    size: flags.SizeOption = None,
    giants: flags.Giants = False,
    quests: flags.Quests = None,
) -> None:
    """Rank all the kingdoms found as one game, and name the winner."""
    options = flags.rules_in_play(size, middle_kingdom, harmony, giants, quests)
    games = defaultdict(list)
    for file in list_inputs(paths):
        games[folder_of(file) if per_folder else paths[0] if len(paths) == 1 else ""].append(file)
    files = [file for members in games.values() for file in members]
    annotations = AnnotationFolder(annotate) if annotate else None
    jobs = jobs or automatic_jobs(files)
    log = BatchLog()
    print_header(output, of_games=True)
    with run_batch(read_input, files, jobs, failed_input) as found:
        for name, members in games.items():
            result = score_game(name, [next(found) for _ in members], options)
            print_game(output, result, with_kingdoms=not per_folder)
            for scored in result.inputs:
                log.add(scored)
                if annotations:
                    annotations.write(scored, draw(scored))
    log.finish()
    if log.failed or (annotations and annotations.failed):
        raise typer.Exit(1)
