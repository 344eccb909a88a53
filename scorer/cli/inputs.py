"""From the paths on a command line to the files to score."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from scorer.api import Found, find_kingdoms
from scorer.errors import ScorerError
from scorer.files import PHOTO_SUFFIXES, TYPED_SUFFIXES, is_typed, read_typed

OUTPUT_MARK = ".scored"
"""Ends the stem of every file that `--annotate` writes."""

# The files that systems and office programs leave beside a user's own.
_STRAY = re.compile(r"\.|~\$|__MACOSX$|@eaDir$")


def list_inputs(paths: Iterable[str]) -> list[str]:
    """Each path as given, and each folder's files in natural order.

    A folder with nothing to score stays in the list, to get an error of its own.
    """
    return [file for path in paths for file in _files_in(path) or [path]]


def read_input(path: str) -> Found:
    if _is_folder(path):
        problem = "has no photos or typed files" if os.access(path, os.R_OK) else "cannot be read"
        return Found(path, error=ScorerError("unreadable", f"The folder {problem}."))
    found = find_kingdoms(path)
    if found.error and found.error.code == "bad_grid" and (command := _other_game(path)):
        message = f"This is not one kingdom. Score it with `kingdomino {command}`."
        return Found(path, error=ScorerError("bad_grid", message))
    return found


def failed_input(path: str, reason: str) -> Found:
    return Found(path, error=ScorerError("unreadable", f"The file could not be read: {reason}."))


def folder_of(path: str) -> str:
    return path if _is_folder(path) else str(Path(path).parent)


def natural_key(name: str) -> tuple[list[str | int], str]:
    """Sorts `table2` before `Table10`."""
    parts = re.split("([0-9]+)", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def _other_game(path: str) -> str | None:
    """The command that does read this typed file, if there is one."""
    from scorer.sheep.notation import parse_field
    from scorer.solitaire.notation import parse_eras

    for command, parse in (("solitaire", parse_eras), ("sheep", parse_field)):
        with suppress(ScorerError):
            parse(read_typed(path))
            return command
    return None


def _is_folder(path: str) -> bool:
    # Unlike Path.is_dir, this never raises, and does not take "" for the current folder.
    return os.path.isdir(path)  # noqa: PTH112


def _files_in(path: str) -> list[str]:
    if not _is_folder(path):
        return []
    files = list(_walk(path, set()))
    originals = [file for file in files if not Path(file).stem.endswith(OUTPUT_MARK)]
    # A folder of nothing but our own output is there to have its mended readings scored.
    return originals or [file for file in files if is_typed(file)]


def _walk(folder: str, visited: set[Path]) -> Iterator[str]:
    real = Path(folder).resolve()
    if real in visited:
        return
    visited.add(real)
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: natural_key(entry.name))
    except OSError:
        yield folder
        return
    for entry in entries:
        if _STRAY.match(entry.name):
            continue
        if _is_folder(entry.path):
            yield from _walk(entry.path, visited)
        elif Path(entry.name).suffix.lower() in PHOTO_SUFFIXES | TYPED_SUFFIXES:
            yield entry.path
