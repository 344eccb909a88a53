"""Players' names: how a name is cleaned, and when two names are one person."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, count
from pathlib import Path

from scorer.common.files import PHOTO_SUFFIXES, TYPED_SUFFIXES, is_output, stem_before_mark

_LONGEST = 255
"""As for a file's name. The time to normalise a run of accents grows with its square."""
# These would reverse the text that follows a name.
_DIRECTION_MARKS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
# Unicode counts these as letters, signs or accents, though they show nothing.
_BLANKS = "\u034f\u115f\u1160\u2800\u3164\uffa0" + "".join(map(chr, range(0xFE00, 0xFE10)))
# Phones and word processors each type their own apostrophe and hyphen.
_PLAIN_PUNCTUATION = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc\u2032\u00b4`", "'")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
)
# What Windows, macOS, Linux and browsers add to the name of a copy, in the product's languages.
_COPY_OF = re.compile(r"^cop(?:y of|ie de|ia di) ", re.IGNORECASE)
_COPY_MARK = re.compile(
    r"(?: ?\((?:[0-9]+|cop(?:y|ie|ia)[ 0-9]*)\)|[ _-]+cop(?:y|ie|ia)(?: [0-9]+)?)+$",
    re.IGNORECASE,
)


def clean_name(typed: str) -> str:
    """The name on one line, without characters that would disturb a terminal or a sentence.

    A name in which nothing can be seen becomes empty.

    >>> clean_name(" Mary\\tAnn\\u202e "), clean_name("\\u200b")
    ('Mary Ann', '')
    """
    line = " ".join(typed.split())[:_LONGEST]
    text = without_direction_marks(unicodedata.normalize("NFC", line))
    kept = (" " if unicodedata.category(char) == "Cc" else char for char in text)
    name = " ".join("".join(kept).split())
    return name if name_key(name) else ""


def without_direction_marks(text: str) -> str:
    """Any text that holds a name, such as a path, so that it cannot reverse what follows it."""
    if text.isascii():
        return text
    return "".join(c for c in text if unicodedata.bidirectional(c) not in _DIRECTION_MARKS)


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """What all spellings of one person's name have in common.

    It ignores letter case, spacing, Unicode form, invisible characters, and the style of
    apostrophes and hyphens. Accents count.

    >>> name_key("Chloe\\u0301 B") == name_key("CHLOÉB")
    True
    """
    plain = unicodedata.normalize("NFKD", name[:_LONGEST].translate(_PLAIN_PUNCTUATION))
    return unicodedata.normalize("NFKC", "".join(filter(_is_visible, plain)).casefold())


def same_person(one: str, other: str) -> bool:
    """Whether two names mean one person. An empty name is nobody's."""
    return name_key(one) == name_key(other) != ""


def nearly_same_name(one: str, other: str) -> bool:
    """Whether two names differ only in accents, or by one letter changed, added or swapped.

    >>> nearly_same_name("Chloé", "cloe"), nearly_same_name("Ann1", "Ann2")
    (True, False)
    """
    one, other = _unaccented(name_key(one)), _unaccented(name_key(other))
    while one and one[:1] == other[:1]:
        one, other = one[1:], other[1:]
    while one and one[-1:] == other[-1:]:
        one, other = one[:-1], other[:-1]
    if any(map(str.isdigit, one + other)):
        return False
    return max(len(one), len(other)) < 2 or (len(one) == 2 and one == other[::-1])


def name_in(path: str) -> str:
    """The name of the player that a file is named after.

    >>> name_in("Round 1/Mary  Ann.scored.txt")
    'Mary Ann'
    """
    stem = stem_before_mark(path)
    if is_output(path):
        stem = _COPY_OF.sub("", stem)
    while Path(stem).suffix.lower() in PHOTO_SUFFIXES | TYPED_SUFFIXES:  # An editor added another.
        stem = Path(stem).stem
    return clean_name(stem) or clean_name(Path(path).name)


def without_copy_mark(name: str) -> str:
    """The name that a file or folder had before it was copied or downloaded again.

    >>> without_copy_mark("Round 1 - Copy (2)"), without_copy_mark("Chloé (1)")
    ('Round 1', 'Chloé')
    """
    return _COPY_MARK.sub("", _COPY_OF.sub("", name))


def told_apart(names: Iterable[str], numbered: str = "{} ({})") -> list[str]:
    """The names of one game's players, with a number after each name that is already taken.

    >>> told_apart(["image", "Bo", "Image"])
    ['image', 'Bo', 'Image (2)']
    """
    given: dict[str, str] = {}
    for name in names:
        choices = chain(
            [name], (numbered.format(name[: _LONGEST - 10], number) for number in count(2))
        )
        free = next(one for one in choices if name_key(one) not in given)
        given[name_key(free)] = free
    return list(given.values())


def _is_visible(char: str) -> bool:
    return not (char.isspace() or char in _BLANKS or unicodedata.category(char) in ("Cc", "Cf"))


def _unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
