"""`kingdomino tournament`."""

from contextlib import closing
from typing import Annotated

import typer

from scorer.cli import options as flags
from scorer.cli.inputs import own_output
from scorer.cli.messages import tell
from scorer.cli.output import print_tournament
from scorer.cli.playing import GameBatch
from scorer.common.errors import ScorerError
from scorer.inputs.rounds import Schedule, read_schedule
from scorer.tournament.standings import TournamentResult

Folder = Annotated[
    str, typer.Argument(metavar="DIR", help="Laid out as `DIR/Round 1/Table 2/Chloé.jpg`.")
]
# Taken so that any call of `game` works here too. Each table's folder is always a game.
PerFolder = Annotated[bool, typer.Option("--per-folder", hidden=True)]


def tournament(
    folder: Folder,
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
    """Rank each table, and the players over all rounds. A file's name is its player.

    A typed file beside a photo of its name is scored in that photo's place.
    """
    options = flags.rules_in_play(size, middle_kingdom, harmony, giants, quests)
    output = flags.table_format(output, excel)
    error = None
    try:
        schedule = read_schedule(folder, own_output())
    except ScorerError as refusal:
        schedule, error = Schedule(folder), refusal
    tables = [(table.folder, table.files) for table in schedule.tables]
    batch = GameBatch(tables, [folder], annotate, report)
    with closing(batch.play(options, jobs)) as games:
        result = TournamentResult.of(schedule, games, error)
    print_tournament(output, result, excel=excel)
    if result.error:
        tell(f"{folder}: {result.error.message} ({result.error.code})")
    else:
        batch.write_report(result)
    batch.finish(failed=result.error is not None)
