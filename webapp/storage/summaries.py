"""Each game's results, and which browsers have opened it.

The results are written with every change, so that listing games never reads or scores one.
"""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from datetime import datetime

from scorer.game.names import name_key
from webapp.storage.database import Database

_BATCH = 250
_PLAYED = "coalesce(json_extract(state, '$.played'), games.created)"


def person_named(name: str) -> str:
    """The id of whoever first plays under this name. Every phone and backup agrees on it."""
    return hashlib.sha256(name_key(name).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class PlayerResult:
    """One player's line in the list of past games, and one row of the CSV."""

    player: str
    total: int
    rank: int | None = None
    """`None` when there was nobody to beat."""
    detail: str = ""
    """For the CSV alone: the grid, the eras or the enclosures."""
    final: bool = True
    """False while the game has no winner. It then counts for no win, average or best."""
    named: bool = True
    """False where nobody typed the name: `player` is then a key for `GameKind.default_name`."""
    person: str = ""
    """The id of the person whose record this counts for, or "" for nobody's."""
    player_id: str = ""
    """The player's id in the game's state."""
    colour: str = ""
    variant: str = ""
    """Totals are compared only within one variant of a kind. See `GameKind.variant_title`."""
    exact: bool = True
    """False while the total is in doubt. It then counts for no average or best."""
    low: int | None = None
    high: int | None = None
    """With `low`, the range of a total that is in doubt, if it has one."""
    terrains: Mapping[str, int] = field(default_factory=dict)
    """The points that each terrain scored."""

    @property
    def won(self) -> bool:
        return self.final and self.rank == 1


_COLUMNS = [one.name for one in fields(PlayerResult)]


@dataclass(frozen=True)
class GameSummary:
    id: str
    kind: str
    played: datetime
    results: list[PlayerResult]


class Summaries:
    """The stored results and visits. Call the methods that write inside a transaction."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def put(self, game_id: str, results: Sequence[PlayerResult]) -> None:
        self._db.write("DELETE FROM unsummarised WHERE game = ?", game_id)
        self._db.write("DELETE FROM results WHERE game = ?", game_id)
        for seat, one in enumerate(results):
            values = vars(one) | {"terrains": json.dumps(one.terrains)}
            self._db.write(
                f"INSERT INTO results (game, kind, seat, {', '.join(values)}) "
                f"SELECT id, kind, ?{', ?' * len(values)} FROM games WHERE id = ?",
                *(seat, *values.values(), game_id),
            )
        self._db.write(
            f"UPDATE visits SET played = (SELECT {_PLAYED} FROM games WHERE id = ?) WHERE game = ?",
            *(game_id, game_id),
        )

    def add_visit(self, browser: str, game_id: str) -> None:
        self._db.write(
            "INSERT OR IGNORE INTO visits (browser, game, created, played) "
            f"SELECT ?, id, created, {_PLAYED} FROM games WHERE id = ?",
            *(browser, game_id),
        )

    def has_visited(self, browser: str, game_id: str) -> bool:
        query = "SELECT 1 FROM visits WHERE browser = ? AND game = ?"
        return bool(self._db.rows(query, browser, game_id))

    def missing(self) -> list[str]:
        """The games that a migration has left to be summarised."""
        return [game_id for (game_id,) in self._db.rows("SELECT game FROM unsummarised")]

    def results(self, game_id: str) -> list[PlayerResult]:
        query = f"SELECT {', '.join(_COLUMNS)} FROM results WHERE game = ? ORDER BY seat"
        results = []
        for row in self._db.rows(query, game_id):
            values = dict(zip(_COLUMNS, row, strict=True))
            values |= {flag: bool(values[flag]) for flag in ("final", "named", "exact")}
            results.append(PlayerResult(**values | {"terrains": json.loads(values["terrains"])}))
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
        query = (
            "SELECT game FROM visits CROSS JOIN games ON game = id WHERE browser = ? AND kind = ? "
            "ORDER BY visits.created DESC LIMIT 1"
        )
        return next((game_id for (game_id,) in self._db.rows(query, browser, kind)), None)

    def summary(self, game_id: str) -> GameSummary | None:
        rows = self._db.rows(f"SELECT id, kind, {_PLAYED} FROM games WHERE id = ?", game_id)
        return self._summary(*rows[0]) if rows else None

    def best(self, browser: str, kind: str, besides: str = "") -> int | None:
        """The highest final total in this browser's games."""
        query = (
            "SELECT total FROM results CROSS JOIN visits USING (game) "
            "WHERE kind = ? AND final AND browser = ? AND game != ? ORDER BY total DESC LIMIT 1"
        )
        return next((total for (total,) in self._db.rows(query, kind, browser, besides)), None)

    def _summary(self, game_id: str, kind: str, played: str) -> GameSummary:
        return GameSummary(game_id, kind, datetime.fromisoformat(played), self.results(game_id))
