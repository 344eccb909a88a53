"""Fitting text into a drawing, where nothing wraps."""

import unicodedata


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def text_width(text: str, size: float) -> float:
    """Estimate a text's width on the high side, since only the browser knows its fonts."""
    return size * sum(map(_letter_width, text))


def fitted(text: str, size: float, room: float) -> float:
    """The font size, at most `size`, at which the text fits."""
    return round(min(size, room / max(text_width(text, 1), 1)), 1)


def _letter_width(letter: str) -> float:
    if letter in "MWmw@%" or unicodedata.east_asian_width(letter) in "WF":
        return 1.12
    return 0.36 if letter in " .,:'ijlI" else 0.8 if letter.isupper() else 0.66
