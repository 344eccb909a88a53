"""Results as lines of CSV."""

import csv
import io
from collections.abc import Iterable

from scorer.common.spreadsheet import as_text
from scorer.game.names import without_direction_marks


def csv_line(cells: Iterable[object]) -> str:
    """One row without its line end, in which users' text stays text.

    >>> csv_line(["=Ana", -3, True, None])
    "'=Ana,-3,true,"
    """
    line = io.StringIO()
    csv.writer(line).writerow(map(_cell, cells))
    return line.getvalue().removesuffix("\r\n")


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    return as_text(without_direction_marks(value)) if isinstance(value, str) else value
