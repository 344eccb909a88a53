"""`kingdomino game`."""

from collections import defaultdict
from contextlib import closing
from typing import Annotated

import typer

from scorer.cli import options as flags
from scorer.cli.inputs import own_output, tell_passed_over
from scorer.cli.messages import tell
from scorer.cli.output import print_game, print_header
from scorer.cli.playing import GameBatch
from scorer.inputs.corrections import game_files
from scorer.inputs.folders import folder_of

PerFolder = Annotated[
    bool, typer.Option("--per-folder", help="Rank each folder's kingdoms as a game of its own.")
]


def game(
    paths: flags.Paths,
    per_folder: PerFolder = False,
    output: flags.TableFormatOption = flags.TableFormat.TEXT,
    excel: flags.Excel = False,
    jobs: flags.Jobs = None,
    annotate: flags.Annotate = None,
    report: flags.Report = None,
    middle_kingdom: flags.MiddleKingdom = False,
    harmony: flags.Harmony = False,
    size: flags.SizeOption = None,
    giants: flags.Giants = False,
    quests: flags.Quests = None,
) -> None:
    """Rank all the kingdoms found as one game, and name the winner.

    A typed file beside a photo of its name is scored in that photo's place.
    """
    options = flags.rules_in_play(size, middle_kingdom, harmony, giants, quests)
    output = flags.table_format(output, excel)
    files, copies = game_files(paths, own_output())
    tell_passed_over(copies, "Put one beside its photo to have it scored instead.")
    games = defaultdict(list)
    for file in files:
        name = paths[0] if len(paths) == 1 else ""
        games[folder_of(file.path) if per_folder else name].append(file)
    batch = GameBatch(list(games.items()), paths, annotate, report)
    print_header(output, of_games=True, excel=excel)
    kept, any_ranked = [], False
    with closing(batch.play(options, jobs)) as results:
        for result in results:
            print_game(output, result, with_kingdoms=not per_folder)
            if result.error and not result.failures:
                tell(f"{result.error.message} ({result.error.code})")
            any_ranked |= bool(result.ranking)
            kept += [result] if report else []
    batch.write_report(kept)
    batch.finish(failed=not any_ranked)
