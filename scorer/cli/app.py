"""The entry point. A command's code is imported only when that command is run."""

import atexit
import gc
import io
import os
import pkgutil
import sys
from typing import Any

import click

import scorer
from scorer.cli.messages import ignore_decoder_warnings

_COMMANDS = {
    name: f"scorer.cli.{name}:{name}"
    for name in (
        "score",
        "game",
        "tournament",
        "pair",
        "solitaire",
        "sheep",
        "teach",
        "evaluate",
        "benchmark",
    )
}
_STATUS_AFTER_CTRL_C = 130


def _added_commands() -> dict[str, str]:
    """The commands that other packages add, such as the page's `serve`."""
    from importlib.metadata import entry_points

    return {entry.name: entry.value for entry in entry_points(group="kingdomino.commands")}


class _LazyCommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_added_commands() | _COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        target = _COMMANDS.get(cmd_name) or _added_commands().get(cmd_name)
        return pkgutil.resolve_name(target) if target else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            ctx.exit(_STATUS_AFTER_CTRL_C)


@click.group(
    cls=_LazyCommands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(scorer.__version__, message="%(version)s", help="Show the version.")
def app() -> None:
    """Score Kingdomino from photos and typed grids, offline."""


def main() -> None:
    # NumPy and OpenCV would each start a pool of threads, which small matrices never use.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)  # Importing makes many objects and no garbage.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A name that the terminal's encoding lacks must not end a batch.
            stream.reconfigure(errors="backslashreplace")
    ignore_decoder_warnings()
    # This skips the last garbage collection, which is a noticeable part of scoring one photo.
    atexit.register(gc.freeze)
    app(prog_name="kingdomino")
