"""The flags that say how results are printed, and where: `--format`, `--excel` and `--output`."""

from collections.abc import Callable, Iterable
from contextlib import redirect_stdout, suppress
from functools import wraps
from pathlib import Path
from typing import Any

import click

from scorer.cli.options import FILE, Command, Format, make_folder
from scorer.common.errors import ScorerError
from scorer.common.files import PHOTO_SUFFIXES, is_typed, read_typed
from scorer.notation.grids import parse_kingdom


def text_or_json(command: Command) -> Command:
    """Add `--format` and `--output`. The command receives `format`."""
    return _format_flag("text", "json")(output_file(command))


def text_json_or_csv(command: Command) -> Command:
    """Add `--format`, `--excel` and `--output`. The command receives `format` and `excel`."""
    printing = output_file(command)

    @_format_flag("text", "json", "csv")
    @click.option("--excel", is_flag=True, help="Print CSV that keeps its accents in Excel.")
    @wraps(printing)
    def with_format(format: Format, excel: bool, **values: Any) -> None:
        if excel and format == "json":
            raise click.BadParameter("It prints CSV, not JSON.", param_hint="--excel")
        printing(format="csv" if excel else format, excel=excel, **values)

    return with_format


def output_file(command: Command) -> Command:
    """Add `--output`, which sends whatever the command prints to a file."""

    @click.option(
        "--output", metavar="FILE", type=FILE, help="Write the results to this file, in UTF-8."
    )
    @wraps(command)
    def redirected(output: Path | None, **values: Any) -> None:
        if output is None or str(output) == "-":
            return command(**values)
        if _is_an_input(output, values.values()):
            message = f"{output} is a photo, a kingdom or a file of this command. Name another."
            raise click.BadParameter(message, param_hint="--output")
        make_folder(output.parent, "--output")
        try:
            with (
                output.open("w", encoding="utf-8", errors="backslashreplace") as file,
                redirect_stdout(file),
            ):
                command(**values)
        except OSError as error:
            raise click.ClickException(f"{output} cannot be written: {error.strerror}.") from None

    return redirected


def _format_flag(*formats: Format) -> Callable[[Command], Command]:
    return click.option(
        "--format", type=click.Choice(formats), default="text", help="How to print the results."
    )


def _is_an_input(output: Path, values: Iterable[Any]) -> bool:
    """Whether writing there would destroy a photo, a typed kingdom or a file that was named."""
    for value in values:
        for named in value if isinstance(value, tuple) else [value]:
            with suppress(OSError, ValueError):
                if isinstance(named, str | Path) and output.samefile(named):
                    return True
    with suppress(ScorerError):
        if is_typed(output):
            parse_kingdom(read_typed(output))
            return True
    return output.suffix.lower() in PHOTO_SUFFIXES
