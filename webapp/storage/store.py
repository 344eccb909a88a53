"""Games and their photos. Each commit also writes their undo steps and their summaries."""

import json
import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from webapp.storage.ancestry import Ancestry, fingerprint_of
from webapp.storage.changes import State, StateChange
from webapp.storage.database import Database
from webapp.storage.database import StorageFull as StorageFull
from webapp.storage.receipts import Receipts
from webapp.storage.records import Records
from webapp.storage.schema import open_database
from webapp.storage.steps import UndoSteps
from webapp.storage.summaries import PlayerResult, Summaries

DATABASE_NAME = "games.sqlite3"
STORAGE_CAP = 1_000_000_000
# Mending may run this far past the cap, so that a full store still finishes its games.
EDIT_ALLOWANCE = 10_000_000

_author = ContextVar("author", default="")


class NoSuchGame(LookupError):
    """The link leads to no game, or to no photo of it."""


@dataclass
class Game:
    id: str
    kind: str
    created: datetime
    revision: int
    """Rises with each change, so that open pages know when to reload."""
    state: State
    """JSON whose form belongs to the kind."""
    can_undo: bool = False

    @property
    def played(self) -> datetime:
        """When it was begun, unless the players gave it another date in `state["played"]`."""
        given = self.state.get("played")
        return datetime.fromisoformat(given) if given else self.created


@dataclass(frozen=True)
class _Saved:
    """A state that the open transaction has written."""

    game_id: str
    is_new: bool = False
    step: tuple[str, str] | None = None
    """The state before and after, as JSON, if the change can be undone."""


def new_id() -> str:
    """128 random bits: knowing a game's id is the only permission there is."""
    return secrets.token_urlsafe(16)


class Store:
    """One database, shared by threads. A change is on disk when its transaction ends."""

    def __init__(
        self,
        folder: Path,
        summarise: Callable[[Game], Sequence[PlayerResult]] = lambda game: (),
        *,
        verify: bool = True,
    ) -> None:
        """Open the database. With `verify`, read it all first, to refuse a damaged file."""
        self.cap = STORAGE_CAP
        self._summarise = summarise
        self._db = Database(open_database(folder / DATABASE_NAME, verify=verify), self._finish)
        self.steps = UndoSteps(self._db)
        self.summaries = Summaries(self._db)
        self.records = Records(self._db)
        self.ancestry = Ancestry(self._db)
        self.receipts = Receipts(self._db)
        self.before_create: Callable[[str], None] = lambda browser: None
        """Called with the id of a browser that is beginning a game."""
        self.dependents: Callable[[Game], Iterable[str]] = lambda game: ()
        """Gives the ids of other games whose pages show this game's results."""

    def close(self) -> None:
        self._db.close()

    @property
    def commits(self) -> int:
        return self._db.commits

    @property
    def is_writing(self) -> bool:
        return self._db.is_writing

    def transaction(self) -> AbstractContextManager[None]:
        return self._db.transaction()

    def own_commit(self) -> AbstractContextManager[None]:
        return self._db.own_commit()

    @contextmanager
    def one_request(self, browser: str) -> Iterator[None]:
        """Whatever is written inside is committed together, as one step of that browser's."""
        token = _author.set(browser)
        try:
            with self._db.one_commit():
                yield
        finally:
            _author.reset(token)

    def secret_key(self) -> str:
        """The key that signs cookies. It is made at the first start."""
        query = "SELECT value FROM settings WHERE name = 'secret_key'"
        if not self._db.rows(query):
            with self.transaction():
                self._db.write(
                    "INSERT OR IGNORE INTO settings VALUES ('secret_key', ?)", secrets.token_hex(32)
                )
        return str(self._db.rows(query)[0][0])

    def create(self, kind: str, state: State) -> Game:
        game = Game(new_id(), kind, datetime.now(UTC), 1, state)
        with self.transaction():
            for game_id in self.steps.expire():
                self._drop_unused_photos(game_id)
            self.before_create(_author.get())
            self.add(game)
        return game

    def add(self, game: Game) -> None:
        state = encode_state(game.state)
        with self.transaction():
            self._db.write(
                "INSERT INTO games VALUES (?, ?, ?, ?, ?)",
                *(game.id, game.kind, game.created.isoformat(), game.revision, state),
            )
            self._db.notes.append(_Saved(game.id, is_new=True))
            self._stay_under(self.cap)

    def get(self, game_id: str, kind: str | None = None) -> Game:
        query = (
            "SELECT kind, created, revision, state, "
            "EXISTS (SELECT 1 FROM steps WHERE game = games.id) FROM games WHERE id = ?"
        )
        for found, created, revision, state, steps in self._db.rows(query, game_id):
            if kind in (None, found):
                date = datetime.fromisoformat(created)
                return Game(game_id, found, date, revision, json.loads(state), bool(steps))
        raise NoSuchGame(game_id)

    def has(self, game_id: str) -> bool:
        return bool(self._db.rows("SELECT 1 FROM games WHERE id = ?", game_id))

    def created(self, game_id: str) -> datetime | None:
        """When a game was begun, or `None` if it is gone."""
        rows = self._db.rows("SELECT created FROM games WHERE id = ?", game_id)
        return datetime.fromisoformat(rows[0][0]) if rows else None

    def ids_where(self, kind: str, key: str, value: str) -> list[str]:
        """The games of a kind whose state has this value under this key, newest first."""
        query = "SELECT id FROM games WHERE kind = ? AND json_extract(state, ?) = ?"
        rows = self._db.rows(f"{query} ORDER BY rowid DESC", kind, f"$.{key}", value)
        return [game_id for (game_id,) in rows]

    def all_games(self) -> list[Game]:
        """Every browser's games, newest first. No page may show them, since a link is a key."""
        return [self.get(summary.id) for summary in self.summaries.games(None)]

    def revision(self, game_id: str) -> int:
        rows = self._db.rows("SELECT revision FROM games WHERE id = ?", game_id)
        if not rows:
            raise NoSuchGame(game_id)
        return int(rows[0][0])

    @contextmanager
    def editing(
        self, game_id: str, kind: str | None = None, *, undoable: bool = True
    ) -> Iterator[Game]:
        """Yield the latest game, and save its `state` afterwards unless an exception was raised.

        A change that is not `undoable` adds no step, and stays when other changes are undone.
        """
        with self.transaction():
            game = self.get(game_id, kind)
            before = encode_state(game.state)
            yield game
            after = encode_state(game.state)
            if after != before:
                # It rises once in a transaction, and an edit nested in this one may have done so.
                is_first = all(saved.game_id != game_id for saved in self._db.notes)
                game.revision = self.revision(game_id) + is_first
                self._db.write(
                    "UPDATE games SET state = ?, revision = ? WHERE id = ?",
                    *(after, game.revision, game_id),
                )
                self.ancestry.add(game_id, [fingerprint_of(before)])
                self._db.notes.append(_Saved(game_id, step=(before, after) if undoable else None))
            if len(after) > len(before):
                self._stay_under(self.cap + EDIT_ALLOWANCE)

    def delete(self, game_id: str) -> None:
        """Delete a game with its photos and its steps."""
        with self.transaction():
            if self.has(game_id):
                self._refresh_dependents(self.get(game_id))
            self.receipts.redact(game_id)
            self._db.write("DELETE FROM games WHERE id = ?", game_id)

    def add_photo(self, game_id: str, jpeg: bytes, photo_id: str | None = None) -> str:
        """Store a photo. It is kept while the game's state names it, or Undo could restore it."""
        photo_id = photo_id or new_id()
        with self.transaction():
            self._db.write("INSERT INTO photos VALUES (?, ?, ?)", photo_id, game_id, jpeg)
            self._stay_under(self.cap)
        return photo_id

    def photo(self, game_id: str, photo_id: str) -> bytes:
        query = "SELECT jpeg FROM photos WHERE game = ? AND id = ?"
        for (jpeg,) in self._db.rows(query, game_id, photo_id):
            return bytes(jpeg)
        raise NoSuchGame(game_id)

    def photo_ids(self, game_id: str) -> list[str]:
        return [id_ for (id_,) in self._db.rows("SELECT id FROM photos WHERE game = ?", game_id)]

    def note_visit(self, browser: str, game_id: str) -> None:
        if not self.summaries.has_visited(browser, game_id):
            with self.transaction():
                self.summaries.add_visit(browser, game_id)
                self._stay_under(self.cap + EDIT_ALLOWANCE)

    def summarise(self, game_id: str) -> None:
        """Work out a game's results and store them. Call it inside a transaction."""
        self.summaries.put(game_id, self._summarise(self.get(game_id)))

    def _finish(self, notes: list[_Saved]) -> None:
        by_game: dict[str, list[_Saved]] = {}
        for saved in notes:
            by_game.setdefault(saved.game_id, []).append(saved)
        for game_id, saves in by_game.items():
            if not self.has(game_id):
                continue
            steps = [saved.step for saved in saves if saved.step]
            if steps and not saves[0].is_new:
                self._add_step(game_id, steps[0][0], steps[-1][1])
            self._drop_unused_photos(game_id)
            before = self.summaries.results(game_id)
            self.summarise(game_id)
            if self.summaries.results(game_id) != before:
                self._refresh_dependents(self.get(game_id))

    def _refresh_dependents(self, game: Game) -> None:
        """Raise their revisions, so that phones that have them open draw them again."""
        for game_id in self.dependents(game):
            self._db.write("UPDATE games SET revision = revision + 1 WHERE id = ?", game_id)

    def _add_step(self, game_id: str, before: str, after: str) -> None:
        change = StateChange.between(json.loads(before), json.loads(after))
        if change.parts:
            shown = [photo_id for photo_id in self.photo_ids(game_id) if photo_id in before]
            self.steps.add(game_id, _author.get(), change, shown)

    def _drop_unused_photos(self, game_id: str) -> None:
        query = (
            "SELECT photos.id FROM photos JOIN games ON game = games.id "
            "WHERE game = ? AND NOT instr(state, photos.id)"
        )
        if unshown := {photo_id for (photo_id,) in self._db.rows(query, game_id)}:
            for photo_id in unshown - self.steps.photos(game_id):
                self._db.write("DELETE FROM photos WHERE id = ?", photo_id)

    def _stay_under(self, limit: int) -> None:
        if self._db.size() > limit:
            raise StorageFull


def encode_state(state: State) -> str:
    return json.dumps(state, separators=(",", ":"), allow_nan=False)
