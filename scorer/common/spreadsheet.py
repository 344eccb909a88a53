"""Writing users' text into CSV."""

import re

# Excel starts a new cell at a semicolon in many countries, and then takes no notice of quotes.
_FORMULA_START = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"]*[=+\-@＝＋－＠])|^(?=[\t\r\n])""")


def as_text(cell: str) -> str:
    """Put an apostrophe wherever a spreadsheet would see the start of a formula.

    >>> as_text("=1+1.jpg"), as_text("Bob;=2+2;.txt")
    ("'=1+1.jpg", "Bob;'=2+2;.txt")
    """
    return _FORMULA_START.sub("'", cell)
