"""The steps that Undo can take back, and whose each one is."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from msgspec import Struct, field, json

from webapp.storage.changes import StateChange
from webapp.storage.database import Database
from webapp.storage.people import PeopleChange

MAX_STEPS = 200
"""The most steps that one game keeps. Entering a duel by hand takes about 100."""
STEP_LIFE = timedelta(days=30)
"""Steps hold on to discarded photos, so they do not stay for ever."""


@dataclass(frozen=True)
class UndoStep:
    id: int
    browser: str
    parts: frozenset[str]


class StepChange(Struct, frozen=True):
    """All that one step changed: its game, others of the Dynasty by id, and people."""

    own: StateChange
    others: dict[str, StateChange] = {}
    people: PeopleChange = field(default_factory=PeopleChange)

    def packed(self) -> tuple[str, bytes]:
        """Its parts, and itself."""
        people = [*(one.id for one, _ in self.people.persons), *self.people.links]
        return json.encode(self.own.parts + people).decode(), zlib.compress(json.encode(self), 1)


class UndoSteps:
    """The steps of every game. Call the methods that write inside a transaction."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def add(self, game_id: str, browser: str, change: StepChange, photos: Iterable[str]) -> None:
        """Store a step. `photos` are the ids of those that the game showed before the change."""
        self._db.write(
            "INSERT INTO steps (game, browser, made, photos, parts, change) "
            "VALUES (?, ?, ?, ?, ?, ?)",
            *(game_id, browser, datetime.now(UTC).isoformat(), " ".join(photos), *change.packed()),
        )
        self._db.write(
            "DELETE FROM steps WHERE id IN "
            "(SELECT id FROM steps WHERE game = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
            game_id,
            MAX_STEPS,
        )

    def next_for(self, game_id: str, browser: str) -> UndoStep | None:
        """The step that Undo takes back next.

        That is this browser's latest, unless a later step changed the same part and must go first.
        A browser with no step of its own gets the game's latest.
        """
        query = "SELECT id, browser, parts FROM steps WHERE game = ? ORDER BY id"
        steps = [
            UndoStep(id_, author, frozenset(json.decode(parts)))
            for id_, author, parts in self._db.rows(query, game_id)
        ]
        if not steps:
            return None
        chosen = ([step for step in steps if step.browser == browser] or steps)[-1]
        for step in steps:
            if step.id > chosen.id and step.parts & chosen.parts:
                chosen = step
        return chosen

    def take(self, step: UndoStep) -> StepChange:
        """Remove the step, and return its change."""
        ((packed,),) = self._db.rows("SELECT change FROM steps WHERE id = ?", step.id)
        self._db.write("DELETE FROM steps WHERE id = ?", step.id)
        return json.decode(zlib.decompress(packed), type=StepChange)

    def any_after(self, game_id: str, step: UndoStep) -> bool:
        query = "SELECT 1 FROM steps WHERE game = ? AND id > ?"
        return bool(self._db.rows(query, game_id, step.id))

    def photos(self, game_id: str) -> set[str]:
        """The ids of the photos that Undo could bring back."""
        rows = self._db.rows("SELECT DISTINCT photos FROM steps WHERE game = ?", game_id)
        return {photo for (photos,) in rows for photo in photos.split()}

    def expire(self) -> list[str]:
        """Remove old steps, and return their games."""
        oldest = (datetime.now(UTC) - STEP_LIFE).isoformat()
        games = self._db.rows("SELECT game FROM steps WHERE made < ?", oldest)
        self._db.write("DELETE FROM steps WHERE made < ?", oldest)
        return list({game_id for (game_id,) in games})
