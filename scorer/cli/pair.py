"""`kingdomino pair`."""

import random
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from scorer.cli import destination
from scorer.cli import options as flags
from scorer.cli.messages import printable, tell
from scorer.cli.output import print_json
from scorer.cli.tournament import rank_by_flag, read_tournament
from scorer.common.errors import ScorerError
from scorer.common.files import read_typed
from scorer.common.messages import Message
from scorer.game.names import nearly_same_name
from scorer.game.results import error_to_dict
from scorer.rules.options import Options
from scorer.tournament.draw import TABLE_SIZES, CannotDraw, Draw, draw_round
from scorer.tournament.entrants import as_known, listed_names, words_of
from scorer.tournament.results import TournamentResult
from scorer.tournament.standings import RankBy

if TYPE_CHECKING:
    from scorer.teaching.box import TaughtBox


@click.command()
@click.argument("folder", metavar="DIR")
@click.option(
    "--players",
    metavar="FILE",
    type=Path,
    help="Who plays, with a name on each line. By default, whoever played the last round.",
)
@click.option(
    "--table-size",
    type=click.Choice(TABLE_SIZES),
    default=TABLE_SIZES[0],
    help="4 for tables of four and three, or 2 for duels.",
)
@click.option("--seed", type=int, help="The same seed draws the same lot. By default it is random.")
@rank_by_flag
@flags.finished
@flags.jobs
@flags.rule_options
@destination.text_or_json
@flags.taught_box
def pair(
    folder: str,
    players: Path | None,
    table_size: int,
    seed: int | None,
    rank_by: RankBy,
    finished: bool,
    jobs: int | None,
    options: Options,
    box: "TaughtBox | None",
    format: flags.Format,
) -> None:
    """Draw the tables of a tournament's next round.

    DIR holds the rounds so far, as for tournament. For the first round, give an empty folder and
    --players. Nothing is written in the folder.
    """
    result, batch = read_tournament(folder, options, jobs, rank_by, finished, box=box)
    provisional = replace(result, error=None).needs_review  # An empty folder is no fault here.
    seed = random.randrange(1_000_000) if seed is None else seed
    drawn, error, warnings = Draw(()), None, result.warnings if provisional else []
    try:
        names = _who_plays(result, players)
        drawn = draw_round(names, result.rounds, table_size=table_size, rank_by=rank_by, seed=seed)
        warnings += [*_check_newcomers(names, result), *_tell_of_repeats(drawn)]
    except CannotDraw as refusal:
        error = ScorerError("no_kingdom", refusal.args[0])
    except ScorerError as refusal:
        error = refusal
    name = _next_name([one.name for one in result.rounds])
    if format == "json":
        draw = {"round": name, "tables": drawn.tables, "byes": drawn.byes}
        extras = {"needs_review": provisional, "warnings": warnings, "seed": seed}
        print_json(draw | {"error": error_to_dict(error)} | extras)
    elif not error:
        _print_draw(name, drawn)
        tell(f"To draw the same tables again, add --seed {seed}.")
    for warning in warnings:
        tell(f"Warning: {warning}")
    if error:
        tell(f"{error.message} ({error.code})")
        sys.exit(1)
    if provisional:
        tell("The draw rests on provisional standings.")
    batch.finish()


def _who_plays(result: TournamentResult, listed: Path | None) -> list[str]:
    if result.error and result.error.code == "unreadable":
        raise result.error
    if listed:
        try:
            names = listed_names(read_typed(listed))
        except ScorerError as error:
            raise ScorerError(error.code, f"{listed}: {error.message}") from None
        return as_known(names, (one.player for one in result.standings))
    if not result.rounds:
        message = Message("No round has been played yet. List the players with --players FILE.")
        raise ScorerError("no_kingdom", message)
    return result.rounds[-1].players


def _check_newcomers(names: Sequence[str], result: TournamentResult) -> Iterator[str]:
    """A misspelt name would be seated as a newcomer, and could meet its old opponents again."""
    known = [one.player for one in result.standings]
    absent = [one for one in known if one not in names]
    for name in (one for one in names if known and one not in known):
        alike = [
            one for one in absent if words_of(one) == words_of(name) or nearly_same_name(one, name)
        ]
        if alike:
            yield Message(
                "{name} is seated as a new player. Is it {other}?", name=name, other=alike[0]
            )
        else:
            yield Message("{name} is seated as a new player.", name=name)


def _tell_of_repeats(drawn: Draw) -> Iterator[str]:
    if drawn.repeats:
        pairs = "; ".join(" – ".join(pair) for pair in drawn.repeats)
        yield Message("These players meet again: {pairs}.", pairs=pairs)


def _next_name(rounds: Sequence[str]) -> str:
    """The last round's name with its number raised, so that the organiser's own words stay.

    >>> _next_name([]), _next_name(["Manche 08"]), _next_name(["Morning", "Noon"])
    ('Round 1', 'Manche 09', 'Round 3')
    """
    if rounds and (match := re.fullmatch(r"(\D*)([0-9]+)", rounds[-1])):
        return f"{match[1]}{int(match[2]) + 1:0{len(match[2])}}"
    return f"Round {len(rounds) + 1}"


def _print_draw(name: str, drawn: Draw) -> None:
    separator = "; " if any("," in player for table in drawn.tables for player in table) else ", "
    print(printable(name))
    for number, table in enumerate(drawn.tables, start=1):
        print(printable(f"Table {number}: {separator.join(table)}"))
    for player in drawn.byes:
        print(printable(f"Bye: {player}"))
