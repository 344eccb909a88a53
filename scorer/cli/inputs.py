"""From the paths on a command line to the files to score."""

import os
import stat
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from scorer.cli.messages import tell
from scorer.common.errors import ScorerError
from scorer.common.files import RAW_ADVICE, RAW_SUFFIXES, is_output, is_typed
from scorer.common.messages import Message
from scorer.game.found import Found
from scorer.inputs.folders import files_under, is_folder
from scorer.inputs.strays import stray_files

_MOST_NAMED = 10
_SPREADSHEETS = (".xlsx", ".xls", ".ods", ".numbers")


def own_output() -> Callable[[str], bool]:
    """A test for the files that stdout and stderr go to, which the shell has already made."""
    targets = []
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError, AttributeError):
            status = os.fstat(stream.fileno())
            targets += [status] if stat.S_ISREG(status.st_mode) else []

    def is_own(path: str) -> bool:
        with suppress(OSError, ValueError):
            return any(os.path.samestat(target, Path(path).stat()) for target in targets)
        return False

    return is_own


def list_inputs(paths: Sequence[str]) -> list[str]:
    """Each path as given, and each folder's files in natural order.

    A folder with nothing to score stays in the list, to get an error of its own.
    """
    is_own = own_output()
    listed, passed_over = [], []
    for path in paths:
        files = [file for file in files_under(path) if not is_own(file)] if is_folder(path) else []
        readings = [file for file in files if is_output(file) and is_typed(file)]
        originals = [file for file in files if not is_output(file)]
        passed_over += readings if originals else []
        # A folder of nothing but our own output is there to have its mended readings scored.
        listed += originals or readings or ([] if is_own(path) else [path])
    tell_passed_over(passed_over, "Name one to score it; `game` scores it in place of its photo.")
    tell_of_spreadsheets(paths)
    strays = (one for path in filter(is_folder, paths) for one in stray_files(path, listed, is_own))
    raw = [one for one in strays if Path(one).suffix.lower() in RAW_SUFFIXES]
    tell_passed_over(raw, RAW_ADVICE, "files")
    return listed


def tell_of_spreadsheets(paths: Sequence[str]) -> None:
    """One of them may be a player's kingdom."""
    found = (one for path in filter(is_folder, paths) for one in files_under(path, _SPREADSHEETS))
    files = [one for one in found if not is_folder(one)]
    tell_passed_over(files, "To score one, save it as CSV.", "spreadsheets")


def tell_passed_over(files: Sequence[str], advice: str, kind: str = "typed readings") -> None:
    if files:
        hidden = len(files) - _MOST_NAMED
        named = ", ".join(files[:_MOST_NAMED]) + (f" and {hidden} more" if hidden > 0 else "")
        tell(f"Passed over these {kind}: {named}. {advice}")


def failed_input(path: str, reason: str) -> Found:
    message = Message("The file cannot be read: {reason}.", reason=reason)
    return Found(path, error=ScorerError("unreadable", message))
