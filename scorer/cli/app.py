"""The entry point. A command's code is imported only when that command is run."""

import atexit
import gc
import io
import os
import pkgutil
import sys
import warnings
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

_COMMANDS = {
    "score": "scorer.cli.score:score",
    "game": "scorer.cli.game:game",
    "tournament": "scorer.cli.tournament:tournament",
    "solitaire": "scorer.cli.solitaire:solitaire",
    "sheep": "scorer.cli.sheep:sheep",
    "evaluate": "scorer.cli.evaluate:evaluate",
    "benchmark": "scorer.cli.benchmark:benchmark",
}


def _added_commands() -> dict[str, str]:
    """The commands that other packages add, such as the page's `serve`."""
    from importlib.metadata import entry_points

    return {entry.name: entry.value for entry in entry_points(group="kingdomino.commands")}


class _LazyCommands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(_added_commands() | _COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        target = _COMMANDS.get(cmd_name) or _added_commands().get(cmd_name)
        if target is None:
            return None
        single = typer.Typer(add_completion=False, rich_markup_mode="markdown")
        single.command(cmd_name)(pkgutil.resolve_name(target))
        return typer.main.get_command(single)


app = typer.Typer(
    cls=_LazyCommands,
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(version("kingdomino-scorer"))
        raise typer.Exit


@app.callback()
def kingdomino(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Score Kingdomino from photos and typed grids, offline."""


def ignore_decoder_warnings() -> None:
    """Pillow warns of broken metadata, which changes no score."""
    warnings.filterwarnings("ignore", module="PIL")


def _plain_score(arguments: list[str]) -> TyperCommand | None:
    """`score` with paths and at most `--format`, without building its flags.

    For any flag at all Typer imports pydantic, which takes longer than reading a photo.
    """
    if arguments[:1] != ["score"] or os.name == "nt":  # There Typer expands the wildcards.
        return None
    from scorer.cli.options import TableFormat
    from scorer.cli.score import score

    paths, output, words = [], "text", iter(arguments[1:])
    for word in words:
        if word == "--format":
            output = next(words, "")
        elif word.startswith("--format="):
            output = word.partition("=")[2]
        else:
            paths.append(word)
    if not paths or any(path.startswith("-") for path in paths) or output not in list(TableFormat):
        return None
    run = partial(score, paths, TableFormat(output))
    return TyperCommand("score", callback=run, add_help_option=False)


def _run_and_leave(command: TyperCommand) -> None:
    """End without unloading OpenCV and onnxruntime, once every later exit handler has run."""
    status: int | None = None

    @atexit.register
    def leave() -> None:
        with suppress(OSError, ValueError):
            if status is not None:
                sys.stdout.flush()
                sys.stderr.flush()
                os._exit(status)

    try:
        command.main([], prog_name="kingdomino")
    except SystemExit as stop:
        status = stop.code if isinstance(stop.code, int) else None
        raise


def main() -> None:
    # NumPy and OpenCV would each start a pool of threads, which small matrices never use.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)  # Importing makes many objects and no garbage.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A name that the terminal's encoding lacks must not end a batch.
            stream.reconfigure(errors="backslashreplace")
    ignore_decoder_warnings()
    # Spares the last garbage collection, which is a noticeable part of scoring one photo.
    atexit.register(gc.freeze)
    if command := _plain_score(sys.argv[1:]):
        _run_and_leave(command)
    else:
        app(prog_name="kingdomino")
