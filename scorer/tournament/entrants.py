"""Lists of players' names, and hints that two names may be one player."""

import re
from collections.abc import Iterable

from scorer.common.errors import ScorerError
from scorer.common.messages import Message
from scorer.game.names import clean_name, name_key, without_copy_mark
from scorer.notation.lists.names import names_in_list


def listed_names(text: str) -> list[str]:
    """The players in a typed, pasted or exported list, without its titles, numbers and addresses.

    Raises `ScorerError` for a list that is unclear, or that has a name twice.

    >>> listed_names('Name\\n1. Ana\\n\\n"Moss, Rita";;\\n# away: Cy')
    ['Ana', 'Moss, Rita']
    """
    names: dict[str, str] = {}
    for number, written in names_in_list(text):
        if not (name := clean_name(written)):
            continue
        if name_key(name) in names:
            template = Message(
                "Line {number}: {name} is listed twice. Add an initial if they are two people."
            )
            raise ScorerError("unreadable", template.filled(number=number, name=name))
        names[name_key(name)] = name
    return list(names.values())


def words_of(name: str) -> frozenset[str]:
    """The same for names that differ only in punctuation, word order or the mark of a copy.

    >>> words_of("Moss, Rita") == words_of("Rita Moss (1)")
    True
    """
    return frozenset(map(name_key, re.findall(r"[^\W_]+", without_copy_mark(name)) or [name]))


def as_known(names: Iterable[str], known: Iterable[str]) -> list[str]:
    """Each name in the spelling that it has among the known ones, if it is there."""
    spellings = {name_key(name): name for name in known}
    return [spellings.get(name_key(name), name) for name in names]
