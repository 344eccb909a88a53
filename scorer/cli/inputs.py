"""From the paths on a command line to the files to score."""

import os
import stat
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from scorer.cli.messages import tell
from scorer.errors import ScorerError
from scorer.files import is_typed
from scorer.inputs.folders import files_under, is_folder
from scorer.inputs.found import Found
from scorer.inputs.names import is_output

_MOST_NAMED = 10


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


def list_inputs(paths: Iterable[str]) -> list[str]:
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
    return listed


def tell_passed_over(readings: Sequence[str], advice: str) -> None:
    if readings:
        hidden = len(readings) - _MOST_NAMED
        named = ", ".join(readings[:_MOST_NAMED]) + (f" and {hidden} more" if hidden > 0 else "")
        tell(f"Passed over these typed readings: {named}. {advice}")


def failed_input(path: str, reason: str) -> Found:
    return Found(path, error=ScorerError("unreadable", f"The file could not be read: {reason}."))
