"""Recognises a remark that names a piece or crowns, in any of the product's languages."""

import re
import unicodedata
from functools import cache
from importlib.resources import files

from scorer.rules.rulesets import MARKS

# Words for pieces that are shorter than any mark's label.
_SHORT_NAMES = "crown couronne corona gem gemme gemma jeton gettone segnalino archer arciere"
_LEADING_WORDS = (
    "with under has and plus an? the one two three "
    "avec sous et une? le la les des deux trois "
    "con sotto e piu un[ao] il lo i due tre"
)


def names_pieces(words: list[str]) -> bool:
    """Whether the words start by saying what lies on a square, so that they change the score.

    >>> names_pieces(["avec", "2", "géants"]), names_pieces(["well", "played"])
    (True, False)
    """
    return bool(_pattern().match(_plain(" ".join(words))))


@cache
def _pattern() -> re.Pattern[str]:
    # Loaded here because few files have a remark, and the catalogues are slow to read.
    from babel.messages.pofile import read_po

    labels = [mark.label.template for mark in MARKS.values()]
    names = [*MARKS, *labels, *_SHORT_NAMES.split()]
    for path in (files("scorer") / "translations").iterdir():
        with path.open("rb") as file:
            names += [str(entry.string) for entry in read_po(file) if entry.id in labels]
    # An Italian plural changes the last vowel, and the other languages add a letter.
    forms = (re.sub(r"(?<=...)[aeo]$", "[aeio]", _plain(name)) for name in names)
    leading = "|".join(_LEADING_WORDS.split())
    return re.compile(rf"(?:(?:{leading}) )*(?:x )?(?:{'|'.join(filter(None, forms))})[sx]?\b")


def _plain(text: str) -> str:
    """The words of a text, in lower case and without accents, digits or punctuation."""
    letters = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.lower()))
    return " ".join(re.findall(r"[^\W\d_]+", letters))
