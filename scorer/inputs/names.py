"""Players' names, as their files give them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

OUTPUT_MARK = ".scored"
"""Ends the stem of every file that `--annotate` writes."""


def is_output(path: str) -> bool:
    return Path(path).stem.lower().endswith(OUTPUT_MARK)


def name_in(path: str) -> str:
    """The player that a file is named after.

    >>> name_in("Round 1/Mary  Ann.scored.txt")
    'Mary Ann'
    """
    stem = Path(path).stem
    stem = stem[: -len(OUTPUT_MARK)] if is_output(path) else stem
    return " ".join(unicodedata.normalize("NFC", stem).split()) or Path(path).name


def name_key(name: str) -> str:
    """The same for names that differ only in letter case, spacing or Unicode form.

    >>> name_key("Chloe\u0301 B") == name_key("CHLOÉB")
    True
    """
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", name).casefold())
    return "".join(c for c in folded if not c.isspace() and unicodedata.category(c) != "Cf")


def look_alike(one: str, other: str) -> bool:
    """Whether two keys differ only in accents, or by one letter changed, added or swapped.

    >>> look_alike("chloé", "cloe"), look_alike("brain", "brian"), look_alike("ann1", "ann2")
    (True, True, False)
    """
    one, other = _unaccented(one), _unaccented(other)
    while one and one[:1] == other[:1]:
        one, other = one[1:], other[1:]
    while one and one[-1:] == other[-1:]:
        one, other = one[:-1], other[:-1]
    if any(map(str.isdigit, one + other)):
        return False
    return max(len(one), len(other)) < 2 or (len(one) == 2 and one == other[::-1])


def told_apart(names: Sequence[str]) -> list[str]:
    """With a number after each repeat.

    >>> told_apart(["image", "Bo", "image"])
    ['image', 'Bo', 'image (2)']
    """
    seen: Counter[str] = Counter()
    distinct = []
    for name in names:
        seen[name] += 1
        distinct.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return distinct


def natural_key(name: str) -> tuple[list[str | int], str]:
    """Sorts `table2` before `Table10`."""
    parts = re.split("([0-9]+)", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def _unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
