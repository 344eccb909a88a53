"""Games, their photos and who has seen them. All the queries are here."""

import json
import secrets
import sqlite3
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from webapp.storage.schema import open_database

DATABASE_NAME = "games.sqlite3"
STORAGE_CAP = 1_000_000_000
# Mending may run this far past the cap, so that a full store still finishes its games.
EDIT_ALLOWANCE = 10_000_000

_GAME_COLUMNS = "id, kind, created, revision, state"


class NoSuchGame(LookupError):
    """The link leads to no game, or to no photo of it."""


class StorageFull(Exception):
    """The change would take the database past its cap, or the disk is full."""


@dataclass
class Game:
    id: str
    kind: str
    created: datetime
    revision: int
    """Rises with each change, so that open pages know when to reload."""
    state: dict[str, Any]
    """JSON whose form belongs to the kind."""


def new_id() -> str:
    """128 random bits: knowing a game's id is the only permission there is."""
    return secrets.token_urlsafe(16)


class Store:
    """One database, shared by threads. A change is on disk when its call returns."""

    def __init__(self, folder: Path, cap: int = STORAGE_CAP) -> None:
        self.cap = cap
        self._db = open_database(folder / DATABASE_NAME)
        self._lock = threading.RLock()

    def close(self) -> None:
        with self._lock:
            self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Everything inside happens together or not at all. Inner ones join the outer."""
        with self._lock:
            if self._db.in_transaction:
                yield
                return
            self._db.execute("BEGIN IMMEDIATE")
            try:
                yield
                self._db.commit()
            except BaseException as error:
                self._db.rollback()
                if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
                    raise StorageFull from error
                raise

    def secret_key(self) -> str:
        """Made at first start."""
        with self.transaction():
            self._db.execute(
                "INSERT OR IGNORE INTO settings VALUES ('secret_key', ?)", (secrets.token_hex(32),)
            )
            return str(self._rows("SELECT value FROM settings WHERE name = 'secret_key'")[0][0])

    def create(self, kind: str, state: dict[str, Any]) -> Game:
        game = Game(new_id(), kind, datetime.now(UTC), 1, state)
        with self.transaction():
            self._db.execute(
                "INSERT INTO games VALUES (?, ?, ?, ?, ?)",
                (game.id, kind, game.created.isoformat(), game.revision, _encode(state)),
            )
            self._stay_under(self.cap)
        return game

    def get(self, game_id: str, kind: str | None = None) -> Game:
        rows = self._rows(f"SELECT {_GAME_COLUMNS} FROM games WHERE id = ?", game_id)
        if not rows or kind not in (None, rows[0][1]):
            raise NoSuchGame(game_id)
        return _game(rows[0])

    def revision(self, game_id: str) -> int:
        rows = self._rows("SELECT revision FROM games WHERE id = ?", game_id)
        if not rows:
            raise NoSuchGame(game_id)
        return int(rows[0][0])

    @contextmanager
    def editing(self, game_id: str, kind: str | None = None) -> Iterator[Game]:
        """The latest game, whose `state` is saved on leaving. An exception saves nothing."""
        with self.transaction():
            game = self.get(game_id, kind)
            before = _encode(game.state)
            yield game
            after = _encode(game.state)
            if after != before:
                game.revision += 1
                self._db.execute(
                    "UPDATE games SET state = ?, revision = ? WHERE id = ?",
                    (after, game.revision, game.id),
                )
            if len(after) > len(before):
                self._stay_under(self.cap + EDIT_ALLOWANCE)

    def delete(self, game_id: str) -> None:
        """With its photos."""
        with self.transaction():
            self._db.execute("DELETE FROM games WHERE id = ?", (game_id,))

    def add_photo(self, game_id: str, jpeg: bytes) -> str:
        photo_id = new_id()
        with self.transaction():
            self._db.execute("INSERT INTO photos VALUES (?, ?, ?)", (photo_id, game_id, jpeg))
            self._stay_under(self.cap)
        return photo_id

    def photo(self, game_id: str, photo_id: str) -> bytes:
        rows = self._rows("SELECT jpeg FROM photos WHERE game = ? AND id = ?", game_id, photo_id)
        if not rows:
            raise NoSuchGame(game_id)
        return bytes(rows[0][0])

    def keep_photos(self, game_id: str, photo_ids: Collection[str]) -> None:
        """Delete the game's other photos."""
        with self.transaction():
            for (photo_id,) in self._rows("SELECT id FROM photos WHERE game = ?", game_id):
                if photo_id not in photo_ids:
                    self._db.execute("DELETE FROM photos WHERE id = ?", (photo_id,))

    def note_visit(self, browser: str, game_id: str) -> None:
        if self._rows("SELECT 1 FROM visits WHERE browser = ? AND game = ?", browser, game_id):
            return
        with self.transaction():
            self._db.execute(
                "INSERT OR IGNORE INTO visits SELECT ?, id FROM games WHERE id = ?",
                (browser, game_id),
            )
            self._stay_under(self.cap + EDIT_ALLOWANCE)

    def games_seen_by(self, browser: str) -> list[Game]:
        """Newest first."""
        query = (
            f"SELECT {_GAME_COLUMNS} FROM games JOIN visits ON game = id "
            "WHERE browser = ? ORDER BY created DESC"
        )
        return [_game(row) for row in self._rows(query, browser)]

    def all_games(self) -> list[Game]:
        """Newest first. For the computer's owner: no page may show this."""
        query = f"SELECT {_GAME_COLUMNS} FROM games ORDER BY created DESC"
        return [_game(row) for row in self._rows(query)]

    def _stay_under(self, limit: int) -> None:
        query = (
            "SELECT (page_count - freelist_count) * page_size "
            "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        )
        if self._rows(query)[0][0] > limit:
            raise StorageFull

    def _rows(self, query: str, *values: str) -> list[Any]:
        with self._lock:
            return self._db.execute(query, values).fetchall()


def _encode(state: dict[str, Any]) -> str:
    return json.dumps(state, separators=(",", ":"), allow_nan=False)


def _game(row: tuple[str, str, str, int, str]) -> Game:
    game_id, kind, created, revision, state = row
    return Game(game_id, kind, datetime.fromisoformat(created), revision, json.loads(state))
