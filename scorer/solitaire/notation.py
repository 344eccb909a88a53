"""The solitaire's typed file: a heading for each era, and under it the table's grid."""

import re
from collections.abc import Sequence

from scorer.common.errors import ScorerError
from scorer.common.messages import Message
from scorer.notation.grids import parse_grid
from scorer.notation.typed_lines import LineError, at_line, numbered_lines
from scorer.notation.typed_rows import is_row
from scorer.rules.kingdom import Kingdom
from scorer.solitaire.rules import ERAS

_HEADING = re.compile(
    r"(?:[0-9]+[,;\t])?"  # A sheet's row number.
    r"[\W_]*(?:era|[eè]re)[\W_]*([0-9]{1,6})(?:\.0+)?(?:\s*\(.*\)|\W+[0-9]+ points?)?[\W_]*",
    re.IGNORECASE,
)
_LONGEST_HEADING = 120


def parse_eras(text: str) -> list[Kingdom]:
    r"""Parse the table at the end of each era, without checking the rules.

    >>> [table.lines() for table in parse_eras("Era 1:\nC W1 F0\nera 2\nC W1@2 L0@2")]
    [['C W1 F0'], ['C W1@2 L0@2']]
    """
    preamble: list[tuple[int, str]] = []
    sections: list[tuple[int, int, list[tuple[int, str]]]] = []
    for number, line in numbered_lines(text):
        words = line.strip(" \t,;")
        if len(words) <= _LONGEST_HEADING and (heading := _HEADING.fullmatch(words)):
            sections.append((number, int(heading[1]), []))
        else:
            (sections[-1][2] if sections else preamble).append((number, line))
    _check_preamble(preamble)
    if not sections:
        raise ScorerError(
            "bad_grid", Message("No era was found. Write 'era 1', and its grid below.")
        )
    tables = []
    # In the file's order, so that a mistyped heading is named, and not the one after it.
    for expected, (number, era, lines) in enumerate(sections, start=1):
        with at_line(number):
            _check_order(era, expected)
        tables.append(_parse_table(era, number, lines))
    return tables


def write_eras(tables: Sequence[Kingdom], notes: Sequence[Sequence[str]] = ()) -> str:
    """Write the file that `parse_eras` reads, with each era's notes as comments above its grid."""
    lines = []
    for index, table in enumerate(tables):
        lines.append(f"era {index + 1}")
        lines += [f"# {note}" for note in (notes[index] if notes else ())]
        width = max((len(str(square)) for _, square in table.squares()), default=1)
        lines += [" ".join(f"{s or '.'!s:{width}}" for s in row).rstrip() for row in table.rows]
    return "\n".join(lines) + "\n"


def _check_order(era: int, expected: int) -> None:
    if not 1 <= era <= ERAS:
        message = Message("the eras are 1 to {last}; got {era}.", last=ERAS, era=era)
    elif era < expected:
        message = Message("era {era} appears twice.", era=era)
    elif era > expected:
        message = Message("era {expected} must come before era {era}.", expected=expected, era=era)
    else:
        return
    raise ScorerError("bad_grid", message)


def _check_preamble(lines: list[tuple[int, str]]) -> None:
    """Refuse squares above the first heading, where only a title may stand."""
    for number, line in lines:
        if is_row(line):
            with at_line(number):
                message = Message("these squares have no era. Write 'era 1' above them.")
                raise ScorerError("bad_grid", message)


def _parse_table(era: int, number: int, lines: list[tuple[int, str]]) -> Kingdom:
    try:
        return parse_grid(lines).trimmed()
    except LineError:
        raise
    except ScorerError as error:
        template = Message("Line {number}, era {era}: {reason}")
        message = template.filled(number=number, era=era, reason=error.message)
        raise ScorerError(error.code, message) from None
