"""The arguments and flags that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from scorer.rules.options import OptionError, Options


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


class TableFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"


class Size(StrEnum):
    STANDARD = "5"
    DUEL = "7"


Paths = Annotated[
    list[str],
    typer.Argument(metavar="PATH", help="Photos, typed files (.txt, .csv, .tsv) and folders."),
]
FormatOption = Annotated[Format, typer.Option("--format", help="How to print the results.")]
TableFormatOption = Annotated[
    TableFormat, typer.Option("--format", help="How to print the results.")
]
Excel = Annotated[
    bool, typer.Option("--excel", help="Print CSV that keeps its accents when Excel opens it.")
]
Report = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE.html",
        dir_okay=False,
        help="Write one page, fit to print, with every ranking, photo and sum.",
    ),
]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, help="How many processes to use.", show_default="by the amount of work"),
]
Annotate = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR",
        file_okay=False,
        help="Write each photo here with its territories outlined, and its typed reading.",
    ),
]
MiddleKingdom = Annotated[
    bool, typer.Option("--middle-kingdom", help="10 points for a castle in the centre.")
]
Harmony = Annotated[bool, typer.Option("--harmony", help="5 points for a full kingdom.")]
SizeOption = Annotated[
    Size | None,
    typer.Option("--size", help="5, or 7 for the Mighty Duel.", show_default="inferred"),
]
Giants = Annotated[
    bool, typer.Option("--giants", help="Count the dominoes of Age of Giants as in the box.")
]
Quests = Annotated[
    list[str] | None,
    typer.Option(
        "--quest",
        metavar="NAME[:TERRAIN]",
        help="A quest of Age of Giants: local-business:TERRAIN, four-corners:TERRAIN, "
        "lost-corner, bleak-king or megalomania. Repeat it for each.",
    ),
]


def rules_in_play(
    size: Size | None, middle_kingdom: bool, harmony: bool, giants: bool, quests: list[str] | None
) -> Options:
    try:
        return Options.of(
            size, quests or (), middle_kingdom=middle_kingdom, harmony=harmony, giants=giants
        )
    except OptionError as error:
        raise typer.BadParameter(error.message, param_hint=f"--{error.option}") from None


def table_format(output: TableFormat, excel: bool) -> TableFormat:
    if excel and output is TableFormat.JSON:
        raise typer.BadParameter("It prints CSV, not JSON.", param_hint="--excel")
    return TableFormat.CSV if excel else output


def make_folder(folder: Path, flag: str) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        message = f"The folder cannot be made: {error.strerror}."
        raise typer.BadParameter(message, param_hint=flag) from None
