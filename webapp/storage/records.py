"""What the stored results say about people. A browser knows only the games that it has opened."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from webapp.storage.database import Database

_OWN_RESULTS = "visits CROSS JOIN results USING (game) WHERE browser = ?"


class KnownPerson(NamedTuple):
    """A person, with the name and the castle of their latest game."""

    id: str
    name: str
    colour: str


@dataclass(frozen=True)
class PlayerRecord:
    """One person's finished games of one variant."""

    kind: str
    variant: str
    person: str
    player: str
    named: bool
    games: int
    wins: int
    average: float | None
    """`None` while every total is in doubt."""


class PlayedGame(NamedTuple):
    """One finished game of one person."""

    game_id: str
    player_id: str
    kind: str
    variant: str
    played_text: str
    total: int
    rank: int | None
    exact: bool
    terrains_text: str

    # These are parsed when asked for, since a person may have thousands of games.
    @property
    def played(self) -> datetime:
        return datetime.fromisoformat(self.played_text)

    @property
    def terrains(self) -> dict[str, int]:
        return json.loads(self.terrains_text)


class Rivalry(NamedTuple):
    """How often a person finished ahead of, level with and behind another."""

    person: str
    name: str
    ahead: int
    level: int
    behind: int


class Records:
    def __init__(self, database: Database) -> None:
        self._db = database

    def table(self, browser: str) -> list[PlayerRecord]:
        """Everyone's records, most wins first. A shared win counts for each."""
        # Beside a single max(), SQLite takes the name from the row of that latest game.
        query = f"""
            SELECT kind, variant, person, player, named, count(*), sum(rank IS 1) AS wins,
                avg(CASE WHEN exact THEN total END) AS average, max(played)
            FROM {_OWN_RESULTS} AND final AND person != ''
            GROUP BY kind, variant, person ORDER BY wins DESC, average DESC
        """
        return [PlayerRecord(*row[:-1]) for row in self._db.rows(query, browser)]

    def people(self, browser: str, last_games: int = -1) -> list[KnownPerson]:
        """Everyone with a name, the latest to play first. `last_games` looks no further back."""
        query = """
            SELECT person, player, colour, max(played) AS latest
            FROM (SELECT game, played FROM visits WHERE browser = ? ORDER BY played DESC LIMIT ?)
            CROSS JOIN results USING (game) WHERE named AND person != ''
            GROUP BY person ORDER BY latest DESC, seat
        """
        return [KnownPerson(*row[:-1]) for row in self._db.rows(query, browser, last_games)]

    def game_ids(self, browser: str, person: str) -> list[str]:
        """All the games that a person has a result in, finished or not."""
        return [game_id for (game_id,) in self._of_person("game", browser, person)]

    def games(self, browser: str, person: str) -> list[PlayedGame]:
        """A person's finished games, oldest first."""
        columns = "game, player_id, kind, variant, played, total, rank, exact, terrains"
        rows = self._of_person(columns, browser, person, "AND final ORDER BY played")
        return list(map(PlayedGame._make, rows))

    def earlier_best(self, browser: str, person: str, variant: str, played: datetime) -> int | None:
        """A person's highest total in this variant before the given time."""
        rest = "AND variant = ? AND final AND exact AND played < ? ORDER BY total DESC LIMIT 1"
        rows = self._of_person("total", browser, person, rest, variant, played.isoformat())
        return rows[0][0] if rows else None

    def rivalries(self, browser: str, person: str, variant: str) -> list[Rivalry]:
        """The most frequent opponent first. Places that a doubt could swap are left out."""
        query = """
            SELECT other.person, other.player, sum(own.rank < other.rank),
                sum(own.rank = other.rank), sum(own.rank > other.rank), max(played)
            FROM results AS own CROSS JOIN visits USING (game)
                CROSS JOIN results AS other USING (game)
            WHERE browser = ? AND own.person = ? AND own.variant = ? AND own.final
                AND other.person NOT IN ('', own.person)
                AND (own.exact AND other.exact OR 1 IN (own.rank, other.rank))
            GROUP BY other.person ORDER BY count(*) DESC, other.player
        """
        return [Rivalry(*row[:-1]) for row in self._db.rows(query, browser, person, variant)]

    def _of_person(
        self, columns: str, browser: str, person: str, rest: str = "", *values: object
    ) -> list[Any]:
        query = (
            f"SELECT {columns} FROM results CROSS JOIN visits USING (game) "
            f"WHERE browser = ? AND person = ? {rest}"
        )
        return self._db.rows(query, browser, person, *values)
