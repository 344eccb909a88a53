"""Lists of players' names, and hints that two names may be one player."""

import re
from collections.abc import Iterable

from scorer.common.errors import ScorerError
from scorer.common.messages import Message
from scorer.game.names import clean_name, name_key, without_copy_mark
from scorer.notation.typed_lines import split_lines

_LIST_MARK = re.compile(r"^(?:[-*•]|[0-9]+[.)\t])\s*(?=\S)")
_HEADINGS = {"name", "names", "player", "players", "nom", "joueur", "joueurs", "nome", "giocatori"}


def listed_names(text: str) -> list[str]:
    """The name on each line, without a list's numbers or a spreadsheet's quotes and heading.

    Raises `ScorerError` for a name that is there twice, since it may be two people.

    >>> listed_names('Name\\n1. Ana\\n\\n"Moss, Rita";;\\n# away: Cy')
    ['Ana', 'Moss, Rita']
    """
    names: dict[str, str] = {}
    for number, line in enumerate(split_lines(text), start=1):
        bare = _LIST_MARK.sub("", line.strip("\ufeff \t,;"))
        name = clean_name(bare[1:-1] if bare[:1] == '"' == bare[-1:] else bare)
        if not name or name.startswith("#") or (not names and name.casefold() in _HEADINGS):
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
