"""Which states each game has had, so that an older copy can be told from a newer one."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from enum import Flag, auto
from typing import NamedTuple

from scorer.game.names import name_key
from scorer.table.people import People
from scorer.table.results import PlayerResult
from webapp.storage.database import Database


class Ahead(Flag):
    """Which of two versions has changes that the other lacks."""

    NEITHER = 0
    OURS = auto()
    THEIRS = auto()
    BOTH = OURS | THEIRS


class Version(NamedTuple):
    ancestry: Sequence[str]
    """A random mark for each state that it has had. The last is its present state's."""
    scores: list[object]
    tables: "Mapping[str, Version]"
    """A tournament's, by slot."""

    @property
    def marks(self) -> list[str]:
        """Its ancestry, after the present marks of its tables."""
        return [*(one.ancestry[-1] for one in self.tables.values()), *self.ancestry]

    def compared_with(self, theirs: "Version") -> Ahead:
        ahead = self._own_lead(theirs)
        for slot, table in self.tables.items():
            if slot not in theirs.tables:
                ahead |= Ahead.OURS if table.scores else Ahead.NEITHER
        for slot, table in theirs.tables.items():
            if table.ancestry[-1] not in self.ancestry:  # Or a player has chosen against it.
                ahead |= self.tables[slot]._own_lead(table) if slot in self.tables else Ahead.THEIRS
        return ahead

    def _own_lead(self, theirs: "Version") -> Ahead:
        ours, others = self.ancestry, theirs.ancestry
        if ours[-1] == others[-1]:
            return Ahead.NEITHER
        if ours[-1] in others and not (others[-1] in ours and len(ours) >= len(others)):
            return Ahead.THEIRS
        if others[-1] in ours:
            return Ahead.OURS
        return Ahead.NEITHER if self.scores and self.scores == theirs.scores else Ahead.BOTH


def scores_of(results: Iterable[PlayerResult], people: People) -> list[object]:
    """What two copies with the same results have in common, though their people's ids differ."""

    def name(one: PlayerResult) -> str:
        return name_key(people.shared(one.person).name) if one.person in people.persons else ""

    return [(one.player, name(one), one.total, one.rank, one.detail, one.final) for one in results]


class Rival(NamedTuple):
    """Another version of a game that a browser lists. It waits, unlisted, for a choice."""

    id: str
    original: str
    from_file: bool
    """Whether a backup brought it. Otherwise the browser has opened its link."""


class Versions:
    """Call the methods that write inside a transaction."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def ancestry(self, game_id: str) -> list[str]:
        marks = self._db.column("SELECT earlier FROM ancestry WHERE game = ?", game_id)
        return "".join(marks).split() or [""]  # It may have been deleted meanwhile.

    def set_ancestry(self, game_id: str, marks: Iterable[str]) -> None:
        self._db.write("REPLACE INTO ancestry VALUES (?, ?)", game_id, " ".join(marks))

    def listed_copies(self, browser: str, kind: str, created: datetime) -> list[str]:
        """When a game was begun is the same in every copy of it, while its id is not."""
        query = (
            "SELECT game FROM visits CROSS JOIN games ON game = id "
            "WHERE browser = ? AND visits.created = ? AND kind = ?"
        )
        return self._db.column(query, browser, created.isoformat(), kind)

    def rivals(self, browser: str) -> list[Rival]:
        query = "SELECT game, original, from_file FROM rivals WHERE browser = ? ORDER BY rowid"
        return list(map(Rival._make, self._db.rows(query, browser)))

    def add_rival(self, browser: str, rival: Rival) -> None:
        self._db.write("INSERT OR IGNORE INTO rivals VALUES (?, ?, ?, ?)", *rival, browser)

    def forget_rival(self, browser: str, game_id: str) -> None:
        self._db.write("DELETE FROM rivals WHERE browser = ? AND game = ?", browser, game_id)
