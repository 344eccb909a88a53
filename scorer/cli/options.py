"""The arguments and flags that several commands share. Each is a decorator for a command."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, Literal

import click

from scorer.common.errors import ScorerError
from scorer.rules.choices import RULE_OPTIONS, chosen_options
from scorer.rules.options import OptionError

Format = Literal["text", "json", "csv"]
Command = Callable[..., None]

FILE = click.Path(dir_okay=False, readable=False, path_type=Path)
FOLDER = click.Path(file_okay=False, readable=False, path_type=Path)

paths = click.argument("paths", metavar="PATH...", nargs=-1, required=True)
report = click.option(
    "--report",
    metavar="FILE.html",
    type=FILE,
    help="Write one page, fit to print, with every ranking, photo and sum.",
)
best = click.option(
    "--best", is_flag=True, help="Also find the best kingdom that each player's dominoes allowed."
)
finished = click.option(
    "--finished", is_flag=True, help="The game is over, whatever its photos look like."
)
jobs = click.option(
    "--jobs",
    type=click.IntRange(min=1),
    help="How many processes to use. By default it depends on the amount of work.",
)
annotate = click.option(
    "--annotate",
    metavar="DIR",
    type=FOLDER,
    help="Write each photo here with its territories outlined, and its typed reading.",
)


def rule_options(command: Command) -> Command:
    """Add the flags that choose the rules. The command receives them as one value, `options`."""

    @wraps(command)
    def with_options(**values: Any) -> None:
        chosen = {keyword: values.pop(keyword) for keyword in RULE_OPTIONS}
        try:
            options = chosen_options(**{key: one for key, one in chosen.items() if one is not None})
            command(options=options, **values)
        except OptionError as error:
            raise click.BadParameter(error.message, param_hint=f"--{error.option}") from None

    for keyword, one in reversed(RULE_OPTIONS.items()):
        click.option(
            one.flag,
            keyword,
            is_flag=one.is_switch,
            multiple=one.repeats,
            metavar=one.metavar,
            help=one.help,
        )(with_options)
    return with_options


def taught_box(command: Command) -> Command:
    """Add `--box`. The command receives it opened, and its `options` follow the box's game.

    It goes below `rule_options` and `--output`, which must not write over the box.
    """

    @click.option("--box", metavar="FILE", type=FILE, help="Read with a box that `teach` wrote.")
    @wraps(command)
    def with_box(box: Path | None, **values: Any) -> None:
        if box is None:
            return command(box=None, **values)
        from scorer.teaching.files import open_box

        try:
            taught = open_box(box)
        except ScorerError as error:
            raise click.BadParameter(f"{box}: {error.message}", param_hint="--box") from None
        try:
            if "options" in values:
                values["options"] = taught.in_play(values["options"])
            command(box=taught, **values)
        except OptionError as error:
            raise click.BadParameter(error.message, param_hint=f"--{error.option}") from None

    return with_box


def make_folder(folder: Path, flag: str) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        message = f"The folder cannot be made: {error.strerror}."
        raise click.BadParameter(message, param_hint=flag) from None
