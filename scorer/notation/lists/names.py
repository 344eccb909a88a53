"""Finds the names in a list of players, or says what is unclear about it.

A list is a table with a column of names, names that run on between commas, or a name on each line.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from scorer.common.errors import ScorerError
from scorer.common.messages import Message
from scorer.notation.lists.cells import (
    LONGEST_CELL,
    heading_of,
    is_footer,
    is_tick,
    is_title,
    may_be_name,
    number_of,
    without_contact,
    without_mark,
)
from scorer.notation.lists.rows import ListRow, list_rows, too_long
from scorer.notation.typed_lines import quoted

_MOST_TITLES = 5
_MOST_WORDS = 8
_LAST_AND = re.compile(r"(?:^| )(?:and|et|e|&) ")

_NAME_OR_TITLE = Message(
    "Line {number}: is {text} a player? If not, delete the line or put # before it. "
    "If so, write it like the other names."
)
_WHICH_COLUMN = Message(
    "Line {number}: it is unclear which of {first} and {second} is a player. Put one name on "
    "each line, or write Name above the column of names. Put quotes around a name with a comma."
)
_NO_NAME = Message("Line {number} has no name. An e-mail address or a number is never shown.")
_SECOND_LIST = Message(
    "Line {number}: {text} seems to start another list. Delete that line, and anybody who "
    "does not play."
)

Listed = tuple[int, str]
"""A name as it is written, with the number of its line."""


def names_in_list(text: str) -> list[Listed]:
    """Raises `ScorerError` where a player could be lost, or something else be taken for one."""
    rows = list_rows(text)
    if len(rows) > 1 and is_footer(rows[-1].filled[0]):
        rows.pop()
    for index, row in enumerate(rows[: min(_MOST_TITLES + 1, len(rows) - 1)]):
        if _is_heading(row, rows[index + 1]):
            return _checked(_under_heading(row, rows[index + 1 :]))
    rows = _below_titles(rows)
    if not any(may_be_name(cell) or "@" in cell for row in rows for cell in row.cells):
        return _checked([(row.number, row.filled[0]) for row in rows])  # Players go by numbers.
    return _checked(_without_heading(rows))


def _is_heading(row: ListRow, below: ListRow) -> bool:
    if len(row.filled) == 1:  # It may head one column of several, or be a title.
        is_above_names = may_be_name(below.cell(row.cells.index(row.filled[0])))
        is_in_table = len(row.cells) == len(below.cells) > 1 < len(below.filled)
        names_a_column = heading_of(row.filled[0]) in ("whole", "first")
        return names_a_column and is_in_table and is_above_names and not _has_headings(below)
    return _has_headings(row)


def _has_headings(row: ListRow) -> bool:
    return len(row.filled) > 1 and (row.filled[0] == "#" or any(map(heading_of, row.filled)))


def _under_heading(heading: ListRow, rows: list[ListRow]) -> list[Listed]:
    rows = [row for row in rows if row.filled != heading.filled]  # Each page may repeat it.
    columns: dict[str | None, list[int]] = {}
    for column, cell in enumerate(heading.cells):
        if any(row.cell(column) for row in rows):
            columns.setdefault(heading_of(cell), []).append(column)
    whole, first, last = (columns.get(part, []) for part in ("whole", "first", "last"))
    # Beside Prénom, Nom is the surname. Beside Cognome, Nome is the first name.
    parts = [first, last] if first and last else [first, whole, last]
    parts = [part for part in parts if part] or [columns.get("nickname", [])]
    if parts == [[]]:
        parts = [[one for one in columns.get(None, []) if one in _name_columns(rows)]]
    for part in parts:
        if len(part) > 1:
            raise _unclear(heading.number, heading.cell(part[0]), heading.cell(part[1]))
    return list(_in_columns(rows, [column for part in parts for column in part]))


def _below_titles(rows: list[ListRow]) -> list[ListRow]:
    if rows:  # As in "Players: Ana, Ben".
        label, _, rest = rows[0].cells[0].partition(": ")
        if rest and is_title(label) and (len(rows[0].filled) > 1 or heading_of(label)):
            rows = [replace(rows[0], cells=(rest, *rows[0].cells[1:])), *rows[1:]]
    if len(rows) == 1 and any(map(heading_of, rows[0].filled)):  # The names may follow it.
        first, *others = rows[0].filled
        names_follow = heading_of(first) == "whole" and others and not any(map(heading_of, others))
        return [replace(rows[0], cells=tuple(others))] if names_follow else []
    numbers = [number_of(row.filled[0]) for row in rows[: _MOST_TITLES + 2]]
    if "1" in numbers and numbers[(start := numbers.index("1")) + 1 :][:1] == ["2"]:
        return rows[start:]
    top = rows[: min(_MOST_TITLES, len(rows) - 1)]
    rows = rows[len(list(takewhile(lambda row: is_title(row.filled[0]), top))) :]
    if len(rows) > 2 and _stands_apart(rows[0], rows[1:]):
        raise _refusal(_NAME_OR_TITLE, rows[0].number, " ".join(rows[0].filled))
    return rows


def _stands_apart(first: ListRow, others: Sequence[ListRow]) -> bool:
    """Whether the first line differs from all the rest as a title would."""
    if not _is_marked(first) and all(map(_is_marked, others)):
        return number_of(others[0].filled[0]) != "2"
    is_above_gap = others[0].after_gap and not any(row.after_gap for row in others[1:])
    return is_above_gap and _words(first) > max(map(_words, others))


def _is_marked(row: ListRow) -> bool:
    return without_mark(row.filled[0], bare_numbers=True) != row.filled[0]


def _words(row: ListRow) -> int:
    return len(" ".join(row.filled).split())


def _without_heading(rows: list[ListRow]) -> list[Listed]:
    if len(rows) > 1 and len(columns := _name_columns(rows)) == 1:
        return list(_in_columns(rows, columns))
    worded = [(row, [cell for cell in row.cells if may_be_name(cell)]) for row in rows]
    crowded = [(row, own) for row, own in worded if len(own) > 1]
    widths = [len(own) for _, own in worded if own]
    is_prose = all(row.separator == ", " for row, _ in crowded)
    if len(rows) == 1 and crowded:
        runs_on = not is_prose or len(_run_on(*crowded[0])) > 2
    else:
        runs_on = is_prose and len(set(widths)) > 1 and max(widths) > 2 and min(widths[:-1]) > 1
    if runs_on:
        return [(row.number, name) for row, own in worded for name in _run_on(row, own)]
    if not crowded or (len(rows) > 2 and is_prose and max(widths) == 2):  # As in "Moss, Rita".
        return [(row.number, ", ".join(own) or row.filled[-1]) for row, own in worded]
    row, own = crowded[0]
    raise _unclear(row.number, *own[:2])


def _run_on(row: ListRow, names: list[str]) -> list[str]:
    addresses = [cell for cell in row.cells if "@" in cell and not may_be_name(cell)]
    if len(addresses) not in (0, len(names)):
        raise _refusal(_NO_NAME, row.number)
    return [*names[:-1], *filter(None, _LAST_AND.split(names[-1], 1))] if names else []


def _name_columns(rows: Sequence[ListRow]) -> list[int]:
    """The columns with words in them, apart from ticks and what is said of everybody alike."""
    words: dict[int, list[str]] = {}
    for row in rows:
        for column, cell in enumerate(row.cells):
            if may_be_name(cell):
                words.setdefault(column, []).append(cell)
    varied = [
        column
        for column, own in words.items()
        if not all(map(is_tick, own)) and (len(own) < 3 or len(set(own)) > 1)
    ]
    return sorted(varied or words)


def _in_columns(rows: Sequence[ListRow], columns: Sequence[int]) -> Iterator[Listed]:
    for row in rows:
        if name := " ".join(filter(None, (row.cell(column) for column in columns))):
            yield row.number, name
        elif any(map(str.isalpha, "".join(row.cells))):  # Otherwise it is a free, numbered seat.
            raise _refusal(_NO_NAME, row.number)


def _checked(listed: Sequence[Listed]) -> list[Listed]:
    """The names without their marks and addresses."""
    numbers = [number_of(cell) for _, cell in listed if may_be_name(cell)]
    bare_numbers = numbers == ["1"] or 2 * len(set(numbers) - {None}) > max(len(numbers), 2)
    names = []
    for line, cell in listed:
        if len(cell) > LONGEST_CELL or "\n" in cell:
            raise too_long(line)
        if not (unmarked := without_mark(cell, bare_numbers)):
            continue
        if not (name := without_contact(unmarked)):
            raise _refusal(_NO_NAME, line)
        if name.endswith(":") or heading_of(name) == "whole":
            raise _refusal(_SECOND_LIST, line, name)
        if len(name.split()) > _MOST_WORDS:
            raise _refusal(_NAME_OR_TITLE, line, name)
        names.append((line, name))
    return names


def _refusal(template: Message, line: int, text: str = "") -> ScorerError:
    return ScorerError("unreadable", template.filled(number=line, text=quoted(text)))


def _unclear(line: int, first: str, second: str) -> ScorerError:
    message = _WHICH_COLUMN.filled(number=line, first=quoted(first), second=quoted(second))
    return ScorerError("unreadable", message)
