"""A tournament's folder: rounds, then tables, then a file for each player.

Every file under a round is scheduled to be scored, or is known clutter, or is named in a notice
that makes the standings provisional.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from scorer.common.errors import ScorerError
from scorer.common.files import is_output, is_typed, read_typed
from scorer.common.messages import Message
from scorer.game.names import name_in, name_key, without_copy_mark
from scorer.game.results import Notice
from scorer.inputs.corrections import GameFile, game_files
from scorer.inputs.folders import entries_of, files_under, is_folder
from scorer.inputs.round_folders import (
    folder_of_rounds,
    folder_of_tables,
    playing_order,
    subfolders,
)
from scorer.inputs.strays import ARCHIVES, not_scored, stray_files
from scorer.notation.totals import is_bye

LAYOUT = Message("Lay it out as DIR/Round 1/Table 1/Name.jpg.")

_NOBODYS_NAME = re.compile(
    r"(img|pxl|dsc[nf]?|image|photo|foto|whatsapp|signal|table|tavolo|[0-9]{6})(?![a-z])", re.I
)
_OWNER = re.compile(r"\s*(\w+)\s*=\s*(\S.*?)\s*")


@dataclass(frozen=True)
class ScheduledTable:
    round: str
    name: str
    """The round's own name, for the files that lie directly in it."""
    folder: str
    files: tuple[GameFile, ...]


@dataclass(frozen=True)
class Schedule:
    folder: str
    rounds: tuple[str, ...] = ()
    """Their names, in playing order."""
    tables: tuple[ScheduledTable, ...] = ()
    byes: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The players who had a bye, by round."""
    notices: tuple[Notice, ...] = ()


def read_schedule(folder: str, skip: Callable[[str], bool] = lambda path: False) -> Schedule:
    """Raises `ScorerError` when there is no such folder."""
    try:
        entries_of(folder)
    except OSError as error:
        template = Message("The folder cannot be read: {reason}. {advice}")
        message = template.filled(reason=error.strerror, advice=LAYOUT)
        raise ScorerError("unreadable", message) from None
    home = folder_of_rounds(folder)
    notices = [one for where in dict.fromkeys([folder, home]) for one in _check_archives(where)]
    spellings: dict[str, str] = {}
    tables: list[ScheduledTable] = []
    byes = {}
    for path in _round_folders(home, notices):
        files, _ = game_files([path], skip)
        files = [one for one in files if not one.is_stray]  # Such a file names no player.
        files = [_named(one, spellings) for one in files if one.searched or not _can_list(path)]
        scored = [own for one in files for own in one.paths]
        notices += map(not_scored, stray_files(path, scored, skip))
        absent = [one for one in files if _is_bye(one)]
        byes[Path(path).name] = [one.player for one in absent if one.player]
        tables += _tables_of(path, [one for one in files if one not in absent])
        notices += _check_empty(path, skip)
    return Schedule(folder, tuple(byes), tuple(tables), byes, tuple(notices))


def _round_folders(home: str, notices: list[Notice]) -> Iterator[str]:
    """The folders in playing order, without copies of others and those that `--annotate` made."""
    folders = sorted(subfolders(home), key=playing_order)
    names = {name_key(Path(path).name) for path in folders}
    annotated = [path for path in folders if _is_annotations(path)]
    for path in folders:
        original = without_copy_mark(Path(path).name)
        if path in annotated and annotated != folders:
            template = Message("{path} holds only what --annotate wrote, and was passed over.")
            notices.append(Notice(template.filled(path=path)))
        elif original != Path(path).name and name_key(original) in names:
            template = Message(
                "{path} is named like a copy of {round}, and was not counted. "
                "Remove one of the two, or give it a name of its own."
            )
            notices.append(Notice(template.filled(path=path, round=original), needs_review=True))
        else:
            yield path


def _is_annotations(folder: str) -> bool:
    files = list(files_under(folder))
    return all(map(is_output, files)) and not all(map(is_typed, files))


def _can_list(folder: str) -> bool:
    with suppress(OSError):
        entries_of(folder)
        return True
    return False


def _named(file: GameFile, spellings: dict[str, str]) -> GameFile:
    """Add the file's players, each spelled as their name was first written."""

    def spelled(name: str) -> str:
        return spellings.setdefault(name_key(name), name)

    if is_folder(file.path):
        return file
    name, file = name_in(file.path), replace(file, must_count=True)
    owners = [_OWNER.fullmatch(part) for part in name.split(",")]
    if all(owners) and not is_typed(file.path):
        return replace(file, owners=tuple((o[1].lower(), spelled(o[2])) for o in owners if o))
    return replace(file, player=spelled(name))


def _is_bye(file: GameFile) -> bool:
    with suppress(ScorerError):
        return is_typed(file.path) and not file.typed and is_bye(read_typed(file.path))
    return False


def _tables_of(round_folder: str, files: Sequence[GameFile]) -> Iterator[ScheduledTable]:
    tables = subfolders(folder_of_tables(round_folder))
    by_folder: dict[str, list[GameFile]] = {}
    for file in files:
        holders = (table for table in tables if Path(file.path).is_relative_to(table))
        by_folder.setdefault(next(holders, round_folder), []).append(file)
    for folder, own in by_folder.items():
        marked = (
            replace(one, may_be_table=not own[1:] or bool(_NOBODYS_NAME.match(one.player or "")))
            for one in own
        )
        yield ScheduledTable(Path(round_folder).name, Path(folder).name, folder, tuple(marked))


def _check_archives(folder: str) -> Iterator[Notice]:
    """An archive beside the rounds may be a round, unless a folder of its name is there too."""
    unpacked = {name_key(Path(path).name) for path in subfolders(folder)}
    for path in entries_of(folder, ARCHIVES):
        if not is_folder(path) and name_key(Path(path).stem.removesuffix(".tar")) not in unpacked:
            yield not_scored(path)


def _check_empty(round_folder: str, skip: Callable[[str], bool]) -> Iterator[Notice]:
    """An empty round has not begun, but an empty table in a round that has is still out."""

    def is_empty(folder: str) -> bool:
        return all(map(skip, files_under(folder)))

    template = Message("{path} has no photos or typed files yet.")
    if is_empty(round_folder):
        yield Notice(template.filled(path=round_folder))
    else:
        for table in filter(is_empty, subfolders(folder_of_tables(round_folder))):
            yield Notice(template.filled(path=table), needs_review=True)
