"""The backup's format: a zip, whose checksums tell a damaged file from a whole one.

    manifest.json    {"program": "kingdomino", "version": 2, "games": [ID, ...]}
    games/ID.json    {"kind", "created", "revision", "state", "photos": [ID, ...]}
    photos/ID.jpg

A game's id is the permission to change it, so the ids in a file are made up for that file.
"""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile, is_zipfile

from webapp.storage.changes import State
from webapp.storage.schema import MIGRATIONS
from webapp.storage.store import Game, NoSuchGame, Store, new_id

_MANIFEST = "manifest.json"
_PROGRAM = "kingdomino"
_VERSION = len(MIGRATIONS)
_MAX_ENTRY_BYTES = 20_000_000
"""Far above any game or kept photo. It bounds the memory that a damaged file can take."""
_ID = re.compile(r"(?<![\w-])[\w-]{22}(?![\w-])", re.ASCII)


class NotABackup(Exception):
    """The file is something else."""


class DamagedBackup(Exception):
    """The file is cut short or changed."""


class NewerBackup(Exception):
    """The file was written by a newer release."""


@dataclass(frozen=True)
class BackedUpGame:
    game: Game
    photos: list[str]


def with_ids(state: State, swap: Callable[[str], str]) -> State:
    """`swap` gets each word that looks like an id. It may well be a player's name."""
    return json.loads(_ID.sub(lambda word: swap(word[0]), json.dumps(state, allow_nan=False)))


class _Chunks(list[bytes]):
    """A file that only collects what is written, so that a backup needs no room on any disk."""

    def write(self, data: bytes, /) -> int:
        self.append(bytes(data))
        return len(data)

    def flush(self) -> None:
        pass

    def close(self) -> None:
        pass

    def drain(self) -> bytes:
        written = b"".join(self)
        self.clear()
        return written


def write_backup(store: Store, game_ids: Iterable[str]) -> Iterator[bytes]:
    """The file, a game at a time. Undo's steps, and the photos that only they hold, stay behind."""
    aliases: defaultdict[str, str] = defaultdict(new_id)
    chunks, written = _Chunks(), []
    with ZipFile(chunks, "w") as archive:
        for game_id in game_ids:
            with suppress(NoSuchGame):  # It was deleted meanwhile.
                _write_game(archive, store, store.get(game_id), aliases)
                written.append(aliases[game_id])
            yield chunks.drain()
        manifest = {"program": _PROGRAM, "version": _VERSION, "games": written}
        archive.writestr(_MANIFEST, json.dumps(manifest))
    yield chunks.drain()


def _write_game(archive: ZipFile, store: Store, game: Game, aliases: defaultdict[str, str]) -> None:
    stored, photos = store.photo_ids(game.id), {}

    def alias(word: str) -> str:
        if word in stored and word not in photos:
            photos[word] = store.photo(game.id, word)
        return aliases[word] if word in photos or store.has(word) else word

    entry = {
        "kind": game.kind,
        "created": game.created.isoformat(),
        "revision": game.revision,
        "state": with_ids(game.state, alias),
        "photos": [aliases[photo_id] for photo_id in photos],
    }
    archive.writestr(f"games/{aliases[game.id]}.json", json.dumps(entry), ZIP_DEFLATED)
    for photo_id, jpeg in photos.items():
        archive.writestr(f"photos/{aliases[photo_id]}.jpg", jpeg)


@contextmanager
def damage_reported() -> Iterator[None]:
    """A changed byte can raise almost anything, in zipfile, zlib, json or a game's scoring."""
    try:
        yield
    except (NotABackup, NewerBackup, MemoryError):
        raise
    except Exception as error:
        raise DamagedBackup from error


class BackupReader:
    """Any call may raise `DamagedBackup`. Opening raises `NotABackup` and `NewerBackup` too."""

    def __init__(self, file: IO[bytes]) -> None:
        if b"games/" not in file.read(100) and not is_zipfile(file):
            raise NotABackup
        with damage_reported():
            self._archive = ZipFile(file)
            if _MANIFEST not in self._archive.namelist():
                raise NotABackup
            manifest = self._json(_MANIFEST)
            if manifest.get("program") != _PROGRAM:
                raise NotABackup
            if manifest["version"] > _VERSION:
                raise NewerBackup
            self.game_ids: list[str] = list(dict.fromkeys(manifest["games"]))

    def game(self, game_id: str) -> BackedUpGame:
        with damage_reported():
            entry = self._json(f"games/{game_id}.json")
            created = datetime.fromisoformat(entry["created"]).astimezone(UTC)
            state = with_ids(dict(entry["state"]), str)  # Fails for what the store would refuse.
            game = Game(game_id, str(entry["kind"]), created, int(entry["revision"]), state)
            return BackedUpGame(game, list(dict.fromkeys(entry["photos"])))

    def photo(self, photo_id: str) -> bytes:
        with damage_reported():
            return self._bytes(f"photos/{photo_id}.jpg")

    def _json(self, name: str) -> Any:
        return json.loads(self._bytes(name))

    def _bytes(self, name: str) -> bytes:
        with self._archive.open(name) as entry:
            data = entry.read(_MAX_ENTRY_BYTES)
            if entry.read(1):
                raise ValueError(f"{name} is too large.")
        return data
