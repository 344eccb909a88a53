"""Splits a list of players into rows of cells, without its comments and blank lines."""

import csv
import re
from dataclasses import dataclass

from scorer.common.errors import ScorerError
from scorer.common.messages import Message
from scorer.notation.typed_lines import split_lines

MOST_LINES = 5_000
MOST_CELLS = 50_000

_SEPARATORS = "\t;|,"
_STATED_SEPARATOR = re.compile(r'"?sep=(.)"?[\s,;]*', re.IGNORECASE)
# `#1 Ana` is a numbered name, and `#,Name` a heading.
_COMMENT = re.compile(r'"?#(?![0-9]|"? *[\t;|,]+ *[^\s;|,])|```|//')
_RULE = re.compile(r"[-=_:+|*\s]*")
_INVISIBLE = re.compile(r"[\ufeff\u200b\x1a]|\x1b\[[0-9;]*m")


@dataclass(frozen=True)
class ListRow:
    number: int
    """The number of its line."""
    cells: tuple[str, ...]
    separator: str
    """What stands between its cells. It is `, ` where commas are followed by a space."""
    after_gap: bool
    """Whether a blank line or a rule comes before it."""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def list_rows(text: str) -> list[ListRow]:
    lines = split_lines(_INVISIBLE.sub("", text).rstrip())
    if len(lines) > MOST_LINES or sum(map(text.count, _SEPARATORS)) > MOST_CELLS:
        template = Message("A list of players may have {lines} lines and {cells} cells.")
        raise ScorerError("too_large", template.filled(lines=MOST_LINES, cells=MOST_CELLS))
    stated = _STATED_SEPARATOR.fullmatch(lines[0])
    skipped = {index for index, line in enumerate(lines) if _COMMENT.match(line.lstrip())}
    skipped |= {0} if stated else set()
    lines = ["" if index in skipped else line for index, line in enumerate(lines)]
    separator = stated[1] if stated else _commonest_separator(lines)
    reader = csv.reader((f"{one}\n" for one in lines), delimiter=separator, skipinitialspace=True)
    rows: list[ListRow] = []
    start, after_gap = 0, False
    try:
        for cells in reader:
            if not _RULE.fullmatch("".join(cells)):
                between = ", " if f"{separator} " == ", " in lines[start] else separator
                rows.append(ListRow(start + 1, tuple(map(_bare, cells)), between, after_gap))
                after_gap = False
            elif start not in skipped:
                after_gap = True
            start = reader.line_num
    except csv.Error:
        raise too_long(start + 1) from None
    return rows


def too_long(line: int) -> ScorerError:
    template = Message("Line {number} is too long for a name, or its quotes do not close.")
    return ScorerError("unreadable", template.filled(number=line))


def _commonest_separator(lines: list[str]) -> str:
    unquoted = [re.sub('"[^"]*"', "", line) for line in lines]
    return max(_SEPARATORS, key=lambda sign: sum(sign in line for line in unquoted))


def _bare(cell: str) -> str:
    """Without the stars that a chat or Markdown puts around bold text."""
    cell = cell.strip()
    return cell.strip("*_") if cell[:1] == cell[-1:] else cell
