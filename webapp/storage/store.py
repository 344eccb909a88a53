"""Games and their photos. Each commit also writes their undo steps and their summaries."""

import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from msgspec import json

from scorer.table.people import People
from scorer.table.places import short_id
from scorer.table.results import PlayerResult
from webapp.storage.changes import StateChange
from webapp.storage.database import Database
from webapp.storage.database import StorageFull as StorageFull
from webapp.storage.groups import Groups, new_id
from webapp.storage.people import PeopleChange, StoredPeople
from webapp.storage.preferences import Preferences
from webapp.storage.receipts import Receipts
from webapp.storage.records import Records
from webapp.storage.schema import open_database
from webapp.storage.steps import StepChange, UndoStep, UndoSteps
from webapp.storage.summaries import Summaries
from webapp.storage.versions import Versions

DATABASE_NAME = "games.sqlite3"
STORAGE_CAP = 1_000_000_000
# Mending may run this far past the cap, so that a full store still finishes its games.
EDIT_ALLOWANCE = 10_000_000
_AN_EVENING = timedelta(hours=12)

_author = ContextVar("author", default="")


class NoSuchGame(LookupError):
    """The link leads to no game, or to no photo of it."""


@dataclass(frozen=True, kw_only=True)
class StateForm:
    """What storage must know about one kind of game. Nothing here may depend on a request."""

    state: Any = dict
    """The type of its state, which is checked whenever it is read."""
    results: Callable[[Any], Sequence[PlayerResult]] = lambda state: ()
    """Best first."""
    people: Callable[[Any], Mapping[str, bool]] = lambda state: {}
    """The id of everyone whom a state refers to, and whether they are seated."""
    check: Callable[[Any], object] = lambda state: None
    """Raises an error for a state from a file that has the right type, and is still unsound."""
    after_undo: Callable[[Any, Any, People], Any] = lambda undone, replaced, people: undone
    """Fits an earlier state to what has happened since, or refuses it."""
    complete: Callable[["Store", str], None] = lambda store, game_id: None
    """Makes the games that belong to one agree with it, after a restore or an upgrade."""


@dataclass
class Game:
    kind: str
    state: Any
    id: str = field(default_factory=new_id)
    created: datetime = field(default_factory=lambda: datetime.now(UTC))
    revision: int = 1
    """Rises with each change, so that open pages know when to reload."""
    can_undo: bool = False

    @property
    def played(self) -> datetime:
        """When it was begun, unless the players gave it another date."""
        return (getattr(self.state, "played", None) or self.created).astimezone(UTC)

    @property
    def is_recent(self) -> bool:
        """Whether it is of this evening."""
        return datetime.now(UTC) - self.played < _AN_EVENING


@dataclass(frozen=True)
class _Saved:
    """Something that the open transaction has written."""

    game_id: str
    step_of: str | None = None
    """The game whose Undo takes it back."""
    texts: tuple[str, str] | None = None
    """The state before and after."""
    people: PeopleChange | None = None
    is_new: bool = False


class Store:
    """One database, shared by threads. A change is on disk when its transaction ends."""

    def __init__(
        self, folder: Path, forms: Mapping[str, StateForm] | None = None, *, verify: bool = True
    ) -> None:
        """Open the database. With `verify`, read it all first, to refuse a damaged file."""
        self.cap, self.forms = STORAGE_CAP, forms or {}
        self._db = Database(open_database(folder / DATABASE_NAME, verify=verify), self._finish)
        self.transaction, self.own_commit = self._db.transaction, self._db.own_commit
        self.close, self.held_still = self._db.close, self._db.held_still
        self.steps = UndoSteps(self._db)
        self.summaries = Summaries(self._db)
        self.people = StoredPeople(self._db)
        self.groups = Groups(self._db)
        self.versions = Versions(self._db)
        self.receipts = Receipts(self._db)
        self.preferences = Preferences(self._db)

    @property
    def commits(self) -> int:
        return self._db.commits

    @property
    def is_writing(self) -> bool:
        return self._db.is_writing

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

    def form(self, kind: str) -> StateForm:
        return self.forms.get(kind) or StateForm()

    def records(self, browser: str, people: People | None = None) -> Records:
        return Records(self._db, browser, people or self.people.of(browser))

    def create(self, kind: str, state: Any, *, listed: bool = True) -> Game:
        """Begin a game. The browser that does so lists it, and is its host."""
        game = Game(kind, state)
        with self.transaction():
            for game_id in self.steps.expire():
                self._drop_unused_photos(game_id)
            self.add(game, [short_id()])
            self._db.notes.append(_Saved(game.id, is_new=True))
            if listed and _author.get():
                self.list_game(_author.get(), game)
        return game

    def add(self, game: Game, ancestry: Sequence[str]) -> None:
        """Write a game, without its summary. Call it inside a transaction."""
        self._db.write(
            "INSERT INTO games VALUES (?, ?, ?, ?, ?)",
            *(game.id, game.kind, game.created.isoformat(), game.revision, _text_of(game.state)),
        )
        self.versions.set_ancestry(game.id, ancestry)
        self.stay_under(self.cap)

    def get(self, game_id: str, kind: str | None = None) -> Game:
        game = self.unread(game_id, kind)
        game.state = json.decode(game.state, type=self.form(game.kind).state)
        return game

    def unread(self, game_id: str, kind: str | None = None) -> Game:
        """A game whose state is still JSON."""
        query = (
            "SELECT kind, created, revision, state, "
            "EXISTS (SELECT 1 FROM steps WHERE game = games.id) FROM games WHERE id = ?"
        )
        for found, created, revision, text, steps in self._db.rows(query, game_id):
            if kind in (None, found):
                date = datetime.fromisoformat(created)
                return Game(found, text, game_id, date, revision, bool(steps))
        raise NoSuchGame(game_id)

    def has(self, game_id: str) -> bool:
        return bool(self._db.rows("SELECT 1 FROM games WHERE id = ?", game_id))

    def identity(self, game_id: str) -> tuple[str, str] | None:
        """A game's kind and when it was begun, which all its copies share."""
        return next(
            iter(self._db.rows("SELECT kind, created FROM games WHERE id = ?", game_id)), None
        )

    def all_games(self) -> list[Game]:
        """Every browser's games, newest first. No page may show them, since a link is a key."""
        return [self.get(summary.id) for summary in self.summaries.games(None)]

    def revision(self, game_id: str) -> int:
        for revision in self._db.column("SELECT revision FROM games WHERE id = ?", game_id):
            return int(revision)
        raise NoSuchGame(game_id)

    @contextmanager
    def editing(
        self, game_id: str, kind: str | None = None, *, undoable: bool = True, step_of: str = ""
    ) -> Iterator[Game]:
        """Yield the latest game, and save its `state` afterwards unless an exception was raised.

        A change that is not `undoable` adds no step, and stays when other changes are undone.
        `step_of` is another game whose Undo takes it back.
        """
        with self.transaction():
            game = self.get(game_id, kind)
            before = _text_of(game.state)
            yield game
            if (after := _text_of(game.state)) != before:
                # It rises once in a transaction, and an edit nested in this one may have done so.
                is_first = not any(
                    one.game_id == game_id and not one.people for one in self._db.notes
                )
                game.revision = self.revision(game_id) + is_first
                self._db.write(
                    "UPDATE games SET state = ?, revision = ? WHERE id = ?",
                    *(after, game.revision, game_id),
                )
                self.versions.set_ancestry(game_id, [*self.versions.ancestry(game_id), short_id()])
                step = (step_of or game_id, (before, after)) if undoable else ()
                self._db.notes.append(_Saved(game_id, *step))
            if len(after) > len(before):
                self.stay_under(self.cap + EDIT_ALLOWANCE)

    def note_people(self, game_id: str, change: PeopleChange) -> None:
        """Make a change to people a part of this transaction's step of a game."""
        if change.persons or change.links:
            self._db.notes.append(_Saved(game_id, game_id, people=change))

    def undo(self, game_id: str, step: UndoStep) -> None:
        """Call it inside a transaction."""
        change = self.steps.take(step)
        self.people.revert(step.browser, change.people)
        for changed, own in {game_id: change.own, **change.others}.items():
            with suppress(NoSuchGame), self.editing(changed, undoable=False) as game:
                form, plain = self.form(game.kind), json.decode(_text_of(game.state))
                undone = json.decode(json.encode(own.reverted(plain)), type=form.state)
                people = self.people.of("", form.people(undone))
                game.state = form.after_undo(undone, game.state, people)

    def delete(self, game_id: str) -> None:
        """Delete a game with its photos and its steps, and a tournament with its tables."""
        with self.transaction():
            others = self.groups.showing(game_id)
            owned = list(self.groups.tables(game_id).values())
            if all(self.groups.placing(one).is_borrowed for one in others):
                owned += [] if any(map(self.summaries.visitors, others)) else others
            self._refresh(others)
            for one in (game_id, *owned):
                self.receipts.redact(one)
                self._db.write("DELETE FROM games WHERE id = ?", one)
            self._db.notes.append(_Saved(game_id))

    def add_photo(self, game_id: str, jpeg: bytes, photo_id: str | None = None) -> str:
        """Store a photo. It is kept while the game's state names it, or Undo could restore it."""
        photo_id = photo_id or new_id()
        with self.transaction():
            self._db.write("INSERT INTO photos VALUES (?, ?, ?)", photo_id, game_id, jpeg)
            self.stay_under(self.cap)
        return photo_id

    def move_photos(self, game_id: str, to: str) -> None:
        self._db.write("UPDATE photos SET game = ? WHERE game = ?", to, game_id)

    def photo(self, game_id: str, photo_id: str) -> bytes:
        query = "SELECT jpeg FROM photos WHERE game = ? AND id = ?"
        for jpeg in self._db.column(query, game_id, photo_id):
            return bytes(jpeg)
        raise NoSuchGame(game_id)

    def photo_ids(self, game_id: str) -> list[str]:
        return self._db.column("SELECT id FROM photos WHERE game = ?", game_id)

    def list_game(self, browser: str, game: Game) -> None:
        """Put a game among a browser's past games. Call it inside a transaction."""
        self.summaries.add_visit(browser, game.id, game.created, game.played)
        self.people.introduce(game.id)

    def summarise(self, game: Game, results: Sequence[PlayerResult] | None = None) -> None:
        """Store a game's people and results, or those given. Call it inside a transaction."""
        form = self.form(game.kind)
        results = form.results(game.state) if results is None else results
        self.summaries.put(game.id, game.kind, game.played, results)
        self.people.note_appearances(game.id, form.people(game.state))
        self.people.introduce(game.id)

    def stay_under(self, limit: int) -> None:
        if self._db.size() > limit:
            raise StorageFull

    def _finish(self, notes: list[_Saved]) -> None:
        new = {one.game_id for one in notes if one.is_new}
        for game_id in {one.step_of for one in notes if one.step_of} - new:
            self._add_step(game_id, [one for one in notes if one.step_of == game_id])
        saved = dict.fromkeys(one.game_id for one in notes)
        for game_id in filter(self.has, saved):
            self._drop_unused_photos(game_id)
            before = self.summaries.results(game_id)
            self.summarise(self.get(game_id))  # Reading it back shows that it will open again.
            if game_id in new or self.summaries.results(game_id) != before:
                self._refresh([one for one in self.groups.showing(game_id) if one not in saved])
        if not all(map(self.has, saved)):
            self.people.forget_unused()

    def _refresh(self, game_ids: list[str]) -> None:
        """Raise their revisions, so that phones that have them open draw them again."""
        for game_id in game_ids:
            self._db.write("UPDATE games SET revision = revision + 1 WHERE id = ?", game_id)

    def _add_step(self, game_id: str, saves: list[_Saved]) -> None:
        after = {one.game_id: one.texts[1] for one in saves if one.texts}
        texts = {game_id: ("{}", "{}")}
        texts |= {
            one.game_id: (one.texts[0], after[one.game_id]) for one in saves[::-1] if one.texts
        }
        changes = {id_: StateChange.between(*map(json.decode, both)) for id_, both in texts.items()}
        people = next((one.people for one in saves if one.people), PeopleChange())
        if self.has(game_id):
            shown = [photo for photo in self.photo_ids(game_id) if photo in texts[game_id][0]]
            change = StepChange(changes.pop(game_id), changes, people)
            self.steps.add(game_id, _author.get(), change, shown)

    def _drop_unused_photos(self, game_id: str) -> None:
        query = (
            "SELECT photos.id FROM photos JOIN games ON game = games.id "
            "WHERE game = ? AND NOT instr(state, photos.id)"
        )
        if unshown := set(self._db.column(query, game_id)):
            for photo_id in unshown - self.steps.photos(game_id):
                self._db.write("DELETE FROM photos WHERE id = ?", photo_id)


def _text_of(state: Any) -> str:
    return json.encode(state).decode()
