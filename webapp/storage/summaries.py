"""Each game's results, who has opened it, and each browser's running totals.

They are written with every change, so that listing games never reads or scores one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from scorer.game.names import name_key
from webapp.storage.database import Database

_BATCH = 250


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

    @property
    def won(self) -> bool:
        return self.final and self.rank == 1


@dataclass(frozen=True)
class GameSummary:
    id: str
    kind: str
    created: datetime
    results: list[PlayerResult]


@dataclass(frozen=True)
class PlayerRecord:
    player: str
    named: bool
    games: int
    wins: int
    average: float


class Summaries:
    """Call whatever changes them inside a transaction."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def put(self, game_id: str, results: Sequence[PlayerResult]) -> None:
        self._db.write("DELETE FROM unsummarised WHERE game = ?", game_id)
        self._count(game_id, -1)
        self._db.write("DELETE FROM results WHERE game = ?", game_id)
        for seat, one in enumerate(results):
            self._db.write(
                "INSERT INTO results SELECT id, ?, kind, ?, ?, ?, ?, ?, ?, ? "
                "FROM games WHERE id = ?",
                *(seat, name_key(one.player), one.player, one.total, one.rank, one.detail),
                *(one.final, one.named, game_id),
            )
        self._count(game_id, +1)

    def add_visit(self, browser: str, game_id: str) -> None:
        if not self.has_visited(browser, game_id):
            self._db.write(
                "INSERT INTO visits SELECT ?, id, created FROM games WHERE id = ?", browser, game_id
            )
            self._count(game_id, +1, browser)

    def has_visited(self, browser: str, game_id: str) -> bool:
        query = "SELECT 1 FROM visits WHERE browser = ? AND game = ?"
        return bool(self._db.rows(query, browser, game_id))

    def missing(self) -> list[str]:
        """The games that a migration has left to be summarised."""
        return [game_id for (game_id,) in self._db.rows("SELECT game FROM unsummarised")]

    def results(self, game_id: str) -> list[PlayerResult]:
        query = (
            "SELECT player, total, rank, detail, final, named FROM results "
            "WHERE game = ? ORDER BY seat"
        )
        return [
            PlayerResult(player, total, rank, detail, bool(final), bool(named))
            for player, total, rank, detail, final, named in self._db.rows(query, game_id)
        ]

    def games(self, browser: str | None, after: Sequence[str] = ()) -> Iterator[GameSummary]:
        """Newest first, read as they are needed. `after` is a game's time in ISO form and its id.

        `None` gives every browser's, for the computer's owner: no page may show that.
        """
        if browser is None:
            rows = self._db.rows("SELECT id, kind, created FROM games ORDER BY created DESC")
            yield from (self._summary(*row) for row in rows)
            return
        query = (
            "SELECT game, kind, visits.created FROM visits JOIN games ON game = id "
            "WHERE browser = ? AND (visits.created, game) < (?, ?) "
            "ORDER BY visits.created DESC, game DESC LIMIT ?"
        )
        created, game_id = after or ("~", "")  # The tilde sorts after every date.
        while rows := self._db.rows(query, browser, created, game_id, _BATCH):
            yield from (self._summary(*row) for row in rows)
            game_id, _kind, created = rows[-1]

    def games_begun_at(self, browser: str, created: datetime) -> list[str]:
        query = "SELECT game FROM visits WHERE browser = ? AND created = ?"
        return [game_id for (game_id,) in self._db.rows(query, browser, created.isoformat())]

    def records(self, browser: str, kind: str, most: int | None = None) -> list[PlayerRecord]:
        """Most wins first. A shared win counts for each."""
        query = (
            "SELECT player, named, games, wins, 1.0 * points / games AS average FROM records "
            "WHERE browser = ? AND kind = ? AND games ORDER BY wins DESC, average DESC LIMIT ?"
        )
        return [PlayerRecord(*row) for row in self._db.rows(query, browser, kind, most or -1)]

    def names(self, browser: str, most: int) -> list[str]:
        """Those that were typed in this browser's games, the latest first."""
        query = (
            "SELECT player, max(latest) FROM records WHERE browser = ? AND named "
            "GROUP BY person ORDER BY 2 DESC, person LIMIT ?"
        )
        return [player for player, _latest in self._db.rows(query, browser, most)]

    def best(self, browser: str, kind: str, besides: str = "") -> int | None:
        """The highest final total in this browser's games."""
        query = (
            "SELECT total FROM results CROSS JOIN visits USING (game) "
            "WHERE kind = ? AND final AND browser = ? AND game != ? ORDER BY total DESC LIMIT 1"
        )
        return next((total for (total,) in self._db.rows(query, kind, browser, besides)), None)

    def _summary(self, game_id: str, kind: str, created: str) -> GameSummary:
        return GameSummary(game_id, kind, datetime.fromisoformat(created), self.results(game_id))

    def _count(self, game_id: str, sign: int, browser: str | None = None) -> None:
        """Add the game's results to its visitors' totals, or take them out."""
        self._db.write(
            """
            INSERT INTO records
            SELECT browser, kind, person, player, named, created,
                sign, sign * final, sign * (final AND rank IS 1), sign * final * total
            FROM visits JOIN results USING (game), (SELECT ? AS sign)
            WHERE game = ? AND browser = coalesce(?, browser)
            ON CONFLICT (browser, kind, person) DO UPDATE SET
                player = CASE WHEN excluded.latest >= latest THEN excluded.player ELSE player END,
                named = CASE WHEN excluded.latest >= latest THEN excluded.named ELSE named END,
                latest = max(latest, excluded.latest),
                lines = lines + excluded.lines,
                games = games + excluded.games,
                wins = wins + excluded.wins,
                points = points + excluded.points
            """,
            sign,
            game_id,
            browser,
        )
        self._db.write("DELETE FROM records WHERE lines = 0")
