"""A tournament's folder: rounds, then tables, then a file for each player."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from scorer.common.errors import ScorerError
from scorer.common.files import is_output, is_typed
from scorer.common.messages import Message
from scorer.game.names import name_in, name_key
from scorer.game.results import Notice
from scorer.inputs.corrections import GameFile, game_files
from scorer.inputs.folders import entries_of, files_under, is_folder

LAYOUT = Message("Lay it out as DIR/Round 1/Table 1/Name.jpg.")


@dataclass(frozen=True)
class ScheduledTable:
    round: str
    name: str
    """The round's own name, for the files directly in it."""
    folder: str
    files: tuple[GameFile, ...]


@dataclass(frozen=True)
class Schedule:
    folder: str
    tables: tuple[ScheduledTable, ...] = ()
    notices: tuple[Notice, ...] = ()


def read_schedule(folder: str, skip: Callable[[str], bool] = lambda path: False) -> Schedule:
    """Raises `ScorerError` when there is no such folder."""
    try:
        rounds = list(filter(is_folder, entries_of(folder)))
    except OSError as error:
        message = Message(
            "The folder cannot be read: {reason}. {advice}", reason=error.strerror, advice=LAYOUT
        )
        raise ScorerError("unreadable", message) from None
    written = [path for path in rounds if _is_annotations(path)]
    tables, notices = [], []
    for path in rounds:
        if path in written and written != rounds:
            message = Message(
                "{path} holds only what --annotate wrote, and was passed over.", path=path
            )
            notices.append(Notice(message))
            continue
        files, copies = game_files([path], skip)
        if copies:
            message = Message(
                "Typed readings in {path} are not beside their photos, and were passed over.",
                path=path,
            )
            notices.append(Notice(message))
        own = _tables_of(path, files)
        tables += own
        played = {table.folder for table in own} | set(map(_table_folder(path), copies))
        with suppress(OSError):
            for empty in filter(is_folder, entries_of(path)) if own else [path]:
                if empty not in played:
                    notices.append(
                        Notice(Message("{path} has no photos or typed files yet.", path=empty))
                    )
    return Schedule(folder, _with_players(tables), tuple(notices))


def _is_annotations(folder: str) -> bool:
    files = list(files_under(folder))
    return all(map(is_output, files)) and not all(map(is_typed, files))


def _table_folder(round_folder: str) -> Callable[[str], str]:
    """From a file's path to its table's, both spelled as the search spells them."""

    def table_of(path: str) -> str:
        first, *deeper = Path(path).relative_to(round_folder).parts or ("",)
        is_table = deeper or (first and is_folder(path))
        return path[: len(round_folder) + 1 + len(first)] if is_table else round_folder

    return table_of


def _tables_of(round_folder: str, files: list[GameFile]) -> list[ScheduledTable]:
    table_of = _table_folder(round_folder)
    by_folder: dict[str, list[GameFile]] = {}
    for file in files:
        if file.searched or not _can_list(round_folder):
            by_folder.setdefault(table_of(file.path), []).append(file)
    return [
        ScheduledTable(Path(round_folder).name, Path(folder).name, folder, tuple(own))
        for folder, own in by_folder.items()
    ]


def _can_list(folder: str) -> bool:
    with suppress(OSError):
        entries_of(folder)
        return True
    return False


def _with_players(tables: list[ScheduledTable]) -> tuple[ScheduledTable, ...]:
    """Each file named for its player, as that name was first written."""
    spellings: dict[str, str] = {}

    def named(file: GameFile) -> GameFile:
        if is_folder(file.path):
            return file
        name = name_in(file.path)
        return replace(file, player=spellings.setdefault(name_key(name), name))

    return tuple(replace(table, files=tuple(map(named, table.files))) for table in tables)
