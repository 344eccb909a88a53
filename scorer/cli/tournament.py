"""`kingdomino tournament`."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from scorer.cli import destination
from scorer.cli import options as flags
from scorer.cli.inputs import own_output
from scorer.cli.messages import tell
from scorer.cli.output import print_tournament
from scorer.cli.playing import GameBatch
from scorer.common.errors import ScorerError
from scorer.game.names import name_key
from scorer.inputs.rounds import read_schedule
from scorer.rules.options import Options
from scorer.tournament.folder import tournament_of
from scorer.tournament.results import TournamentResult
from scorer.tournament.standings import RANKING_METHODS, RankBy

if TYPE_CHECKING:
    from scorer.teaching.box import TaughtBox

rank_by_flag = click.option(
    "--rank-by",
    type=click.Choice(list(RANKING_METHODS)),
    default="points",
    show_default=True,
    help="Rank by the sum of points, by tables won, or by points for each place.",
)


@click.command()
@click.argument("folder", metavar="DIR")
# It is accepted so that any call of `game` works here too. Each table's folder is always a game.
@click.option("--per-folder", is_flag=True, hidden=True, expose_value=False)
@rank_by_flag
@click.option(
    "--final", metavar="ROUND", help="This round's table fixes the top places, and is not summed."
)
@flags.finished
@flags.jobs
@flags.annotate
@flags.report
@flags.rule_options
@destination.text_json_or_csv
@flags.taught_box
def tournament(
    folder: str,
    rank_by: RankBy,
    final: str | None,
    finished: bool,
    jobs: int | None,
    annotate: Path | None,
    report: Path | None,
    options: Options,
    box: "TaughtBox | None",
    format: flags.Format,
    excel: bool,
) -> None:
    """Rank each table, and the players over all rounds.

    Lay the folder out as DIR/Round 1/Table 2/Chloé.jpg, where a file's name is its player's. A
    typed file that lies beside a photo of the same name is scored in place of that photo.
    """
    result, batch = read_tournament(
        folder, options, jobs, rank_by, finished, final, annotate, report, box
    )
    print_tournament(format, result, excel=excel)
    if result.error:
        tell(f"{folder}: {result.error.message} ({result.error.code})")
    else:
        batch.write_report(result)
    batch.finish(failed=result.error is not None)


def read_tournament(
    folder: str,
    options: Options,
    jobs: int | None,
    rank_by: RankBy,
    finished: bool,
    final: str | None = None,
    annotate: Path | None = None,
    report: Path | None = None,
    box: "TaughtBox | None" = None,
) -> tuple[TournamentResult, GameBatch]:
    """Score every table under the folder. The batch can then write the report, and sum up."""
    try:
        schedule = read_schedule(folder, own_output())
    except ScorerError as error:
        return TournamentResult(folder, error=error), GameBatch([], [], annotate, report)
    if final is not None:
        final = _round_named(final, schedule.rounds)
    tables = [(table.folder, table.files) for table in schedule.tables]
    batch = GameBatch(tables, [folder], annotate, report)
    with closing(batch.play(options, jobs, finished=finished, box=box, with_empty=True)) as games:
        return tournament_of(schedule, games, rank_by, final), batch


def _round_named(given: str, rounds: tuple[str, ...]) -> str:
    for name in rounds:
        if name_key(name) == name_key(Path(given).name):
            return name
    message = f"The rounds are {', '.join(rounds) or 'none'}; got {given!r}."
    raise click.BadParameter(message, param_hint="--final")
