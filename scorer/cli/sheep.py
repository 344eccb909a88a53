"""`kingdomino sheep`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from scorer.api import score_sheep
from scorer.cli import options as flags
from scorer.cli.messages import tell
from scorer.cli.output import print_json
from scorer.common.errors import ScorerError
from scorer.inputs.shepherds import check_bonuses, check_players
from scorer.sheep.result import SheepResult

File = Annotated[
    str,
    typer.Argument(
        metavar="FILE", help="A card a line, such as `1 0 village:NW blue:E:2 forest:S`."
    ),
]
Players = Annotated[
    str | None,
    typer.Option(
        metavar="COLOURS",
        help="The shepherds in play, such as blue,pink.",
        show_default="every colour that appears",
    ),
]
Bonuses = Annotated[
    list[str] | None,
    typer.Option(
        "--bonus",
        metavar="COLOUR:POINTS",
        help="A shepherd's bonus for stopping early. Repeat it for each.",
    ),
]


def sheep(
    file: File,
    players: Players = None,
    bonus: Bonuses = None,
    output: flags.FormatOption = flags.Format.TEXT,
) -> None:
    """Score La Guerre des Moutons from a typed file, and explain each enclosure."""
    with _blaming("--players"):
        in_play = None if players is None else check_players(players)
    with _blaming("--bonus"):
        parts = (part for given in bonus or () for part in given.split(","))
        bonuses = check_bonuses(map(_parse_bonus, parts), in_play)
    try:
        result = score_sheep(Path(file), players=in_play, bonuses=bonuses)
    except ScorerError as error:
        tell(f"{file}: {error.message} ({error.code})")
        result = SheepResult(error=error)
    if output is flags.Format.JSON:
        print_json(result.to_dict())
    elif not result.error:
        from scorer.cli.sheep_text import print_sheep

        print_sheep(result)
    if result.error:
        raise typer.Exit(1)


@contextmanager
def _blaming(flag: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint=flag) from None


def _parse_bonus(text: str) -> tuple[str, int]:
    if match := re.fullmatch(r"([^:]*):\s*\+?([0-9]{1,3})\s*", text):
        return match[1], int(match[2])
    raise ValueError(f"Write a colour and 0 to 999 points, such as blue:6; got {text!r}.")
