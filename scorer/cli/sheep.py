"""`kingdomino sheep`."""

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from scorer.api import score_sheep
from scorer.cli import destination
from scorer.cli import options as flags
from scorer.cli.messages import tell
from scorer.cli.output import print_json
from scorer.common.errors import ScorerError
from scorer.inputs.shepherds import check_bonuses, check_players
from scorer.sheep.result import SheepResult


@click.command()
@click.argument("file")
@click.option(
    "--players",
    metavar="COLOURS",
    help="The shepherds in play, such as blue,pink. By default, every colour that appears.",
)
@click.option(
    "--bonus",
    metavar="COLOUR:POINTS",
    multiple=True,
    help="A shepherd's bonus for stopping early. Repeat it for each.",
)
@destination.text_or_json
def sheep(file: str, players: str | None, bonus: Sequence[str], format: flags.Format) -> None:
    """Score La Guerre des Moutons from a typed file, and explain each enclosure.

    FILE has one card on each line, such as "1 0 village:NW blue:E:2 forest:S".
    """
    with _blaming("--players"):
        in_play = None if players is None else check_players(players)
    with _blaming("--bonus"):
        parts = (part for given in bonus for part in given.split(","))
        bonuses = check_bonuses(map(_parse_bonus, parts), in_play)
    try:
        result = score_sheep(Path(file), players=in_play, bonuses=bonuses)
    except ScorerError as error:
        tell(f"{file}: {error.message} ({error.code})")
        result = SheepResult(error=error)
    if format == "json":
        print_json(result.to_dict())
    elif not result.error:
        from scorer.cli.sheep_text import print_sheep

        print_sheep(result)
    if result.error:
        sys.exit(1)


@contextmanager
def _blaming(flag: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint=flag) from None


def _parse_bonus(text: str) -> tuple[str, int]:
    if match := re.fullmatch(r"([^:]*):\s*\+?([0-9]{1,3})\s*", text):
        return match[1], int(match[2])
    raise ValueError(f"Write a colour and 0 to 999 points, such as blue:6; got {text!r}.")
