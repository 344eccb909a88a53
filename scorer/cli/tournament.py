"""`kingdomino tournament`."""

from contextlib import closing
from pathlib import Path

import click

from scorer.cli import destination
from scorer.cli import options as flags
from scorer.cli.inputs import own_output
from scorer.cli.messages import tell
from scorer.cli.output import print_tournament
from scorer.cli.playing import GameBatch
from scorer.common.errors import ScorerError
from scorer.inputs.rounds import Schedule, read_schedule
from scorer.rules.options import Options
from scorer.tournament.standings import TournamentResult


@click.command()
@click.argument("folder", metavar="DIR")
# It is accepted so that any call of `game` works here too. Each table's folder is always a game.
@click.option("--per-folder", is_flag=True, hidden=True, expose_value=False)
@flags.jobs
@flags.annotate
@flags.report
@flags.rule_options
@destination.text_json_or_csv
def tournament(
    folder: str,
    jobs: int | None,
    annotate: Path | None,
    report: Path | None,
    options: Options,
    format: flags.Format,
    excel: bool,
) -> None:
    """Rank each table, and the players over all rounds.

    Lay the folder out as DIR/Round 1/Table 2/Chloé.jpg, where a file's name is its player's. A
    typed file that lies beside a photo of the same name is scored in place of that photo.
    """
    error = None
    try:
        schedule = read_schedule(folder, own_output())
    except ScorerError as refusal:
        schedule, error = Schedule(folder), refusal
    tables = [(table.folder, table.files) for table in schedule.tables]
    batch = GameBatch(tables, [folder], annotate, report)
    with closing(batch.play(options, jobs)) as games:
        result = TournamentResult.of(schedule, games, error)
    print_tournament(format, result, excel=excel)
    if result.error:
        tell(f"{folder}: {result.error.message} ({result.error.code})")
    else:
        batch.write_report(result)
    batch.finish(failed=result.error is not None)
