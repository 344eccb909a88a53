"""From paths to the files to score."""

import os
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from scorer.common.errors import ScorerError
from scorer.common.files import PHOTO_SUFFIXES, TYPED_SUFFIXES, read_typed
from scorer.common.messages import Message
from scorer.game.found import Found
from scorer.inputs.found import find_kingdoms

if TYPE_CHECKING:
    from scorer.teaching.box import TaughtBox

# The files that systems and office programs leave beside a user's own.
_STRAY = re.compile(r"\.|~\$|__MACOSX$|@eaDir$")
_SCORED = PHOTO_SUFFIXES | TYPED_SUFFIXES


def natural_key(name: str) -> tuple[list[str | int], str]:
    """A sort key that puts `table2` before `Table10`."""
    parts = re.split("([0-9]+)", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def is_folder(path: str) -> bool:
    # Unlike Path.is_dir, this never raises, and does not take "" for the current folder.
    return os.path.isdir(path)  # noqa: PTH112


def folder_of(path: str) -> str:
    return path if is_folder(path) else str(Path(path).parent)


def entries_of(folder: str, suffixes: Collection[str] | None = _SCORED) -> list[str]:
    """Its folders, and its files with these suffixes or any, in natural order. Raises `OSError`."""
    return [
        entry.path
        for entry in sorted(os.scandir(folder), key=lambda entry: natural_key(entry.name))
        if not _STRAY.match(entry.name)
        and (
            suffixes is None or Path(entry.name).suffix.lower() in suffixes or is_folder(entry.path)
        )
    ]


def files_under(
    folder: str, suffixes: Collection[str] | None = _SCORED, visited: set[Path] | None = None
) -> Iterator[str]:
    """Every photo and typed file, and each folder that cannot be read, to get its own error."""
    visited = set() if visited is None else visited
    real = Path(folder).resolve()
    if real in visited:
        return
    visited.add(real)
    try:
        entries = entries_of(folder, suffixes)
    except OSError:
        yield folder
        return
    for path in entries:
        yield from files_under(path, suffixes, visited) if is_folder(path) else [path]


def read_input(path: str, box: "TaughtBox | None" = None) -> Found:
    """Like `find_kingdoms`, but it explains an empty folder and a file of another game."""
    if is_folder(path):
        if os.access(path, os.R_OK):
            message = Message("The folder has no photos or typed files.")
        else:
            message = Message("The folder cannot be read.")
        return Found(path, error=ScorerError("unreadable", message))
    found = find_kingdoms(path, box)
    if found.error and found.error.code == "bad_grid" and (command := _other_game(path)):
        message = Message(
            "This is not one kingdom. Score it with `kingdomino {command}`.", command=command
        )
        return Found(path, error=ScorerError("bad_grid", message))
    return found


def _other_game(path: str) -> str | None:
    """The command that does read this typed file, if there is one."""
    from scorer.sheep.notation import parse_field
    from scorer.solitaire.notation import parse_eras

    for command, parse in (("solitaire", parse_eras), ("sheep", parse_field)):
        with suppress(ScorerError):
            parse(read_typed(path))
            return command
    return None
