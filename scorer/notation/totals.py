"""A player's file that holds no kingdom: only their total, or the word `bye`."""

import re

from scorer.notation.typed_lines import numbered_lines

MOST_POINTS = 999


def parse_total(text: str) -> int | None:
    """The total, if the text holds one whole number and nothing else but comments.

    >>> parse_total("# counted by hand\\n67;;"), parse_total("C W1"), parse_total("6 7")
    (67, None, None)
    """
    word = _content(text).replace("−", "-")
    return int(word) if re.fullmatch(r"[+-]?[0-9]{1,3}", word) else None


def is_bye(text: str) -> bool:
    return _content(text).casefold() == "bye"


def _content(text: str) -> str:
    return " ".join(line for _, line in numbered_lines(text)).strip(" \t,;")
