"""`kingdomino sheep`."""

import re
from typing import Annotated

import typer

from scorer.cli import options as flags
from scorer.cli.messages import tell
from scorer.cli.output import print_json
from scorer.errors import ScorerError
from scorer.files import PHOTO_SUFFIXES, read_typed
from scorer.sheep.notation import parse_colour, parse_field
from scorer.sheep.result import SheepResult
from scorer.sheep.rules import COLOURS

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
    in_play = None if players is None else _parse_players(players)
    bonuses = _parse_bonuses(bonus or [], in_play)
    try:
        if file.lower().endswith(tuple(PHOTO_SUFFIXES)):
            raise ScorerError("unreadable", "This game is not read from photos. Type its cards.")
        result = SheepResult.of(parse_field(read_typed(file)), in_play, bonuses)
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


def _parse_colour(word: str, flag: str) -> str:
    if colour := parse_colour(word):
        return colour
    message = f"A shepherd is one of {', '.join(COLOURS)} (red means pink); got {word!r}."
    raise typer.BadParameter(message, param_hint=flag)


def _parse_players(text: str) -> list[str]:
    players = [_parse_colour(word, "--players") for word in text.split(",")]
    if len(set(players)) < len(players):
        raise typer.BadParameter("Name each colour once.", param_hint="--players")
    return players


def _parse_bonuses(texts: list[str], players: list[str] | None) -> dict[str, int]:
    bonuses: dict[str, int] = {}
    for text in (part for given in texts for part in given.split(",")):
        if not (match := re.fullmatch(r"([^:]*):\s*\+?([0-9]{1,3})\s*", text)):
            message = f"Write a colour and 0 to 999 points, such as blue:6; got {text!r}."
            raise typer.BadParameter(message, param_hint="--bonus")
        colour = _parse_colour(match[1], "--bonus")
        if colour in bonuses:
            raise typer.BadParameter(f"{colour} has two bonuses.", param_hint="--bonus")
        if players and colour not in players:
            raise typer.BadParameter(f"{colour} is not among --players.", param_hint="--bonus")
        bonuses[colour] = int(match[2])
    return bonuses
