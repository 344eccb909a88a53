"""What the stored results say about people. A browser knows only the games that it has opened."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

from scorer.table.people import People, Person
from scorer.table.regulars import Regular
from scorer.table.results import UNREAD
from webapp.storage.database import Database

_COUNTED = "final AND counts"
_AMONG = "IN (SELECT value FROM json_each(?))"
_BUILT = "(total - head_start)"


class PlayerRecord(NamedTuple):
    """One person's finished games of one variant. A game for one has a key in a person's place."""

    kind: str
    variant: str
    person: Person | str
    games: int
    wins: int
    average: float | None
    """`None` while every total is in doubt."""


class PlayedGame(NamedTuple):
    """One finished game of one person."""

    game_id: str
    player_id: str
    variant: str
    played_text: str
    total: int
    """Without a head start."""
    rank: int | None
    exact: bool
    terrains_text: str
    is_unread: bool

    # These are parsed when asked for, since a person may have thousands of games.
    @property
    def played(self) -> datetime:
        return datetime.fromisoformat(self.played_text)

    @property
    def terrains(self) -> dict[str, int]:
        return json.loads(self.terrains_text)


class Rivalry(NamedTuple):
    """How often a person finished ahead of, level with and behind another."""

    person: Person
    ahead: int
    level: int
    behind: int


class Records:
    """One browser's. Those whom it counts as one person are added up."""

    def __init__(self, database: Database, browser: str, people: People) -> None:
        self._db, self._browser, self.people = database, browser, people

    def table(self) -> list[PlayerRecord]:
        """Everyone's records, most wins first. A shared win counts for each."""
        query = f"""
            SELECT person, kind, variant, count(*), sum(rank IS 1), sum(exact),
                sum(exact * {_BUILT})
            FROM visits CROSS JOIN results USING (game)
            WHERE browser = ? AND {_COUNTED} AND person != '' GROUP BY kind, variant, person
        """
        rows = self._added_up(self._db.rows(query, self._browser), 4)
        records = [
            PlayerRecord(kind, variant, person, games, wins, points / exact if exact else None)
            for (person, kind, variant), (games, wins, exact, points) in rows
        ]
        return sorted(
            records, key=lambda one: (-one.wins, one.average is None, -(one.average or 0))
        )

    def regulars(self, last_games: int = -1) -> list[Regular]:
        """Everyone with a name, the latest to play first. `last_games` looks no further back."""
        # Beside a single max(), SQLite takes the colour from the row of that latest game.
        query = """
            SELECT person, colour, max(played) AS latest
            FROM (SELECT game, played FROM visits WHERE browser = ? ORDER BY played DESC LIMIT ?)
            CROSS JOIN results USING (game) WHERE counts GROUP BY person ORDER BY latest DESC, seat
        """
        found: dict[str, Regular] = {}
        for person, colour, latest in self._db.rows(query, self._browser, last_games):
            if person in self.people.persons:
                one = self.people[person]
                found.setdefault(one.id, Regular(one.id, one.name, colour, latest))
        return list(found.values())

    def games(self, person: str) -> list[PlayedGame]:
        """A person's finished games, oldest first."""
        columns = f"game, player_id, variant, played, {_BUILT}, rank, exact, terrains"
        columns += f", detail = '{UNREAD}'"
        return list(map(PlayedGame._make, self._of_person(columns, person, "ORDER BY played")))

    def earlier_best(self, person: str, variant: str, played: datetime) -> int | None:
        """A person's highest total in this variant before the given time."""
        rest = "AND variant = ? AND exact AND played < ? ORDER BY 1 DESC LIMIT 1"
        rows = self._of_person(_BUILT, person, rest, variant, played.isoformat())
        return rows[0][0] if rows else None

    def rivalries(self, person: str, variant: str) -> list[Rivalry]:
        """The most frequent opponent first. Places that a doubt could swap are left out."""
        query = f"""
            SELECT other.person, sum(own.rank < other.rank), sum(own.rank = other.rank),
                sum(own.rank > other.rank)
            FROM results AS own CROSS JOIN visits USING (game)
                CROSS JOIN results AS other USING (game)
            WHERE browser = ? AND own.person {_AMONG} AND own.variant = ?
                AND own.final AND own.counts AND other.person NOT IN ('', own.person)
                AND (own.exact AND other.exact OR 1 IN (own.rank, other.rank))
            GROUP BY other.person
        """
        rows = self._db.rows(query, self._browser, json.dumps(self.people.group(person)), variant)
        found = (Rivalry(other, *counts) for (other,), counts in self._added_up(rows, 3))
        return sorted(found, key=lambda one: (-one.ahead - one.level - one.behind, one.person.name))

    def _added_up(self, rows: list[Any], sums: int) -> Iterator[tuple[Any, list[int]]]:
        """Each row begins with a person's id, and ends with so many numbers to add."""
        added: defaultdict[Any, Counter[int]] = defaultdict(Counter)
        for person, *rest in rows:
            who = self.people[person] if person in self.people.persons else person
            added[who, *rest[:-sums]].update(dict(enumerate(rest[-sums:])))
        return ((key, list(numbers.values())) for key, numbers in added.items())

    def _of_person(self, columns: str, person: str, rest: str, *values: object) -> list[Any]:
        query = (
            f"SELECT {columns} FROM results CROSS JOIN visits USING (game) "
            f"WHERE browser = ? AND person {_AMONG} AND {_COUNTED} {rest}"
        )
        return self._db.rows(query, self._browser, json.dumps(self.people.group(person)), *values)
