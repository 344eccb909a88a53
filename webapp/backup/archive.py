"""The backup's format: a zip, whose checksums tell a damaged file from a whole one.

    manifest.json    {"program": "kingdomino", "version": 3, "games": [ID, ...]}
    games/ID.json    {"kind", "created", "revision", "state", "photos": [ID, ...],
                      "ancestry": [FINGERPRINT, ...], "listed": BOOL}
    photos/ID.jpg

Version 2 has no `ancestry` or `listed`. A game's id is the permission to change it,
so the ids in a file are made up for that file.
"""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile, is_zipfile

from webapp.backup.unpacking import BoundedZip, UnpacksHugely
from webapp.storage.ancestry import fingerprint_of
from webapp.storage.changes import State
from webapp.storage.schema import MIGRATIONS
from webapp.storage.store import Game, NoSuchGame, Store, encode_state, new_id

_MANIFEST = "manifest.json"
_PROGRAM = "kingdomino"
_VERSION = len(MIGRATIONS)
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
    ancestry: list[str]
    """The fingerprints of its states, oldest first. The last is its present state's."""
    is_listed: bool
    """Whether it is in its owner's past games. A tournament's tables are not."""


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


def write_backup(store: Store, browser: str, game_ids: Iterable[str]) -> Iterator[bytes]:
    """The file, a game at a time. Undo's steps, and the photos that only they hold, stay behind."""
    aliases: defaultdict[str, str] = defaultdict(new_id)
    chunks, written = _Chunks(), []
    with ZipFile(chunks, "w") as archive:
        for game_id in game_ids:
            with suppress(NoSuchGame):  # It was deleted meanwhile.
                _write_game(archive, store, browser, store.get(game_id), aliases)
                written.append(aliases[game_id])
            yield chunks.drain()
        manifest = {"program": _PROGRAM, "version": _VERSION, "games": written}
        archive.writestr(_MANIFEST, json.dumps(manifest))
    yield chunks.drain()


def _write_game(
    archive: ZipFile, store: Store, browser: str, game: Game, aliases: defaultdict[str, str]
) -> None:
    earlier = store.ancestry.of(game.id)[:-1]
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
        "ancestry": earlier,
        "listed": store.summaries.has_visited(browser, game.id),
    }
    archive.writestr(f"games/{aliases[game.id]}.json", json.dumps(entry), ZIP_DEFLATED)
    for photo_id, jpeg in photos.items():
        archive.writestr(f"photos/{aliases[photo_id]}.jpg", jpeg)


@contextmanager
def damage_reported() -> Iterator[None]:
    """A changed byte can raise almost anything, in zipfile, zlib, json or a game's scoring."""
    try:
        yield
    except (NotABackup, NewerBackup, UnpacksHugely, MemoryError):
        raise
    except Exception as error:
        raise DamagedBackup from error


class BackupReader:
    """Any call may raise `DamagedBackup` or `UnpacksHugely`.

    Opening also raises `NotABackup` and `NewerBackup`.
    """

    def __init__(self, file: IO[bytes]) -> None:
        if b"games/" not in file.read(100) and not is_zipfile(file):
            raise NotABackup
        with damage_reported():
            try:
                self._archive = BoundedZip(file, _MANIFEST)
            except LookupError:
                raise NotABackup from None
            manifest = self._archive.read_json(_MANIFEST)
            if manifest.get("program") != _PROGRAM:
                raise NotABackup
            if manifest["version"] > _VERSION:
                raise NewerBackup
            self.game_ids: list[str] = list(dict.fromkeys(manifest["games"]))
        self._owners: dict[str, str] = {}

    def game(self, game_id: str) -> BackedUpGame:
        with damage_reported():
            entry = self._archive.read_json(f"games/{game_id}.json")
            created = datetime.fromisoformat(entry["created"]).astimezone(UTC)
            state = dict(entry["state"])
            present = fingerprint_of(encode_state(state))  # Fails for what the store would refuse.
            game = Game(game_id, str(entry["kind"]), created, int(entry["revision"]), state)
            photos = list(dict.fromkeys(entry["photos"]))
            # One photo that many games claimed would be unpacked for each of them.
            if any(self._owners.setdefault(photo, game_id) != game_id for photo in photos):
                raise UnpacksHugely
            earlier = " ".join(entry.get("ancestry", ())).split()
            return BackedUpGame(game, photos, [*earlier, present], bool(entry.get("listed", True)))

    def photo(self, photo_id: str) -> bytes:
        with damage_reported():
            return self._archive.read(f"photos/{photo_id}.jpg")
