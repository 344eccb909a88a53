"""Which folders of a tournament are its rounds and tables, and in which order they were played."""

import re
from contextlib import suppress
from pathlib import Path

from scorer.inputs.folders import entries_of, is_folder, natural_key

_ROUND_WORD = re.compile(r"\b(round|ronde|manche|tour|turno|r ?[0-9])(?![a-z])|final", re.I)
_TABLE_WORD = re.compile(r"\b(table|tavolo|t ?[0-9])(?![a-z])", re.I)
_KNOCKOUT_STAGES = (r"\bquart", r"\b[sd]emi", r"\bfinal|(?<=grand)final")


def subfolders(folder: str) -> list[str]:
    """In natural order. A folder that cannot be read has none."""
    with suppress(OSError):
        return list(filter(is_folder, entries_of(folder)))
    return []


def folder_of_rounds(folder: str) -> str:
    """Go down through any folder that only wraps the rounds, as unpacking an archive leaves."""
    while len(inside := subfolders(folder)) == 1 and _holds_rounds(inside[0]):
        if Path(inside[0]).is_symlink():
            break
        folder = inside[0]
    return folder


def folder_of_tables(round_folder: str) -> str:
    """The round's own folder, or the only thing in it, where that holds the tables."""
    with suppress(OSError):
        inside = entries_of(round_folder)
        if len(inside) == 1 and (tables := subfolders(inside[0])):
            is_table = _TABLE_WORD.search(Path(inside[0]).name)
            if not is_table and (tables[1:] or _TABLE_WORD.search(Path(tables[0]).name)):
                return inside[0]
    return round_folder


def playing_order(folder: str) -> tuple[int, object]:
    """A sort key: natural order, but with quarterfinals, semifinals and the final last."""
    name = Path(folder).name
    stages = enumerate(_KNOCKOUT_STAGES, start=1)
    return next((n for n, word in stages if re.search(word, name, re.I)), 0), natural_key(name)


def _holds_rounds(folder: str) -> bool:
    inside = subfolders(folder)
    names = [Path(one).name for one in inside]
    if any(map(_TABLE_WORD.search, names)):
        return False
    is_round = _ROUND_WORD.search(Path(folder).name)
    return not is_round and (any(map(_ROUND_WORD.search, names)) or any(map(subfolders, inside)))
