"""Each game's results, and which browsers have opened it.

The results are written with every change, so that listing games never reads or scores one.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from msgspec import convert, json
from msgspec.structs import asdict

from scorer.table.results import PlayerResult
from webapp.storage.database import Database

_BATCH = 250
_FIELDS = PlayerResult.__struct_fields__
_COLUMNS = ", ".join(_FIELDS)
_PLAYED = "coalesce(json_extract(state, '$.played'), created)"


class GameSummary(NamedTuple):
    id: str
    kind: str
    played: datetime
    results: list[PlayerResult]


class Summaries:
    """The stored results and visits. Call the methods that write inside a transaction."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def put(
        self, game_id: str, kind: str, played: datetime, results: Sequence[PlayerResult]
    ) -> None:
        self._db.write("DELETE FROM unsummarised WHERE game = ?", game_id)
        self._db.write("DELETE FROM results WHERE game = ?", game_id)
        rows = (asdict(one) | {"terrains": json.encode(one.terrains).decode()} for one in results)
        self._db.write_each(
            f"INSERT INTO results (game, kind, seat, {_COLUMNS}) "
            f"VALUES (?, ?, ?{', ?' * len(_FIELDS)})",
            [(game_id, kind, seat, *row.values()) for seat, row in enumerate(rows)],
        )
        self._db.write("UPDATE visits SET played = ? WHERE game = ?", played.isoformat(), game_id)

    def add_visit(self, browser: str, game_id: str, created: datetime, played: datetime) -> None:
        self._db.write(
            "INSERT OR IGNORE INTO visits (browser, game, created, played) VALUES (?, ?, ?, ?)",
            *(browser, game_id, created.isoformat(), played.isoformat()),
        )

    def forget_visit(self, browser: str, game_id: str) -> None:
        self._db.write("DELETE FROM visits WHERE browser = ? AND game = ?", browser, game_id)

    def visitors(self, game_id: str) -> list[str]:
        """The browsers that list a game. The first is its host."""
        return self._db.column("SELECT browser FROM visits WHERE game = ? ORDER BY rowid", game_id)

    def listed(self, browser: str) -> list[str]:
        """The ids of a browser's games, oldest first."""
        return self._db.column(
            "SELECT game FROM visits WHERE browser = ? ORDER BY created", browser
        )

    def missing(self) -> list[str]:
        """The games that an upgrade has left to be summarised."""
        return self._db.column("SELECT game FROM unsummarised")

    def results(self, game_id: str) -> list[PlayerResult]:
        query = f"SELECT {_COLUMNS} FROM results WHERE game = ? ORDER BY seat"
        return list(map(_result, self._db.rows(query, game_id)))

    def of_event(self, event_id: str) -> dict[str, list[PlayerResult]]:
        """The results of a tournament's tables, by slot."""
        query = f"SELECT slot, {_COLUMNS} FROM placings JOIN results USING (game) WHERE event = ?"
        results: dict[str, list[PlayerResult]] = {}
        for slot, *row in self._db.rows(query, event_id):
            results.setdefault(slot, []).append(_result(row))
        return results

    def games(self, browser: str | None, after: Sequence[str] = ()) -> Iterator[GameSummary]:
        """The games that a browser has opened, last played first, read as they are needed.

        `after` is a game's time in ISO form and its id. A `browser` of `None` gives every game,
        for the computer's owner: no page may show that.
        """
        if browser is None:
            rows = self._db.rows(f"SELECT id, kind, {_PLAYED} FROM games ORDER BY 3 DESC")
            yield from (self._summary(*row) for row in rows)
            return
        query = (
            "SELECT game, kind, played FROM visits JOIN games ON game = id "
            "WHERE browser = ? AND (played, game) < (?, ?) ORDER BY played DESC, game DESC LIMIT ?"
        )
        played, game_id = after or ("~", "")  # The tilde sorts after every date.
        while rows := self._db.rows(query, browser, played, game_id, _BATCH):
            yield from (self._summary(*row) for row in rows)
            game_id, _kind, played = rows[-1]

    def last_begun(self, browser: str, kind: str) -> str | None:
        """The id of the newest game of this kind that the browser has opened."""
        return next(iter(self.latest(browser, kind, 1)), None)

    def latest(self, browser: str, kind: str, count: int) -> list[str]:
        query = (
            "SELECT game FROM visits CROSS JOIN games ON game = id WHERE browser = ? AND kind = ? "
            "ORDER BY visits.created DESC LIMIT ?"
        )
        return self._db.column(query, browser, kind, count)

    def summary(self, game_id: str) -> GameSummary | None:
        rows = self._db.rows(f"SELECT id, kind, {_PLAYED} FROM games WHERE id = ?", game_id)
        return self._summary(*rows[0]) if rows else None

    def best(self, browser: str, kind: str, besides: str = "") -> int | None:
        """The highest final total in this browser's games."""
        query = (
            "SELECT total FROM results CROSS JOIN visits USING (game) "
            "WHERE kind = ? AND final AND browser = ? AND game != ? ORDER BY total DESC LIMIT 1"
        )
        return next(iter(self._db.column(query, kind, browser, besides)), None)

    def _summary(self, game_id: str, kind: str, played: str) -> GameSummary:
        return GameSummary(game_id, kind, datetime.fromisoformat(played), self.results(game_id))


def _result(row: Sequence[Any]) -> PlayerResult:
    values = dict(zip(_FIELDS, row, strict=True))
    return convert(
        values | {"terrains": json.decode(values["terrains"])}, PlayerResult, strict=False
    )
