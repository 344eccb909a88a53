"""Which states each game has had, so that Restore can tell an older copy from a newer one."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass

from webapp.storage.database import Database

_QUOTED_ID = re.compile(r'"[\w-]{22}"', re.ASCII)


def fingerprint_of(state_json: str) -> str:
    """A short name for a state. It ignores the ids of games and photos, which every copy renews."""
    return hashlib.sha256(_QUOTED_ID.sub("null", state_json).encode()).hexdigest()[:10]


@dataclass(frozen=True)
class Rival:
    """A backup's version of a game that was changed here too. It waits, unlisted, for a choice."""

    id: str
    original: str


class Ancestry:
    """Call the methods that write inside a transaction."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def of(self, game_id: str) -> list[str]:
        """The fingerprints of a game's states, oldest first. The last is its present state's."""
        query = "SELECT earlier, state FROM games LEFT JOIN ancestry ON game = id WHERE id = ?"
        for earlier, state in self._db.rows(query, game_id):
            return [*(earlier or "").split(), fingerprint_of(state)]
        return [""]  # It was deleted meanwhile.

    def add(self, game_id: str, fingerprints: Iterable[str]) -> None:
        """Note that the game descends from these states."""
        self._db.write(
            "INSERT INTO ancestry VALUES (?, ?) "
            "ON CONFLICT DO UPDATE SET earlier = earlier || ' ' || excluded.earlier",
            *(game_id, " ".join(fingerprints)),
        )

    def replace(self, game_id: str, fingerprints: Iterable[str]) -> None:
        self._db.write("DELETE FROM ancestry WHERE game = ?", game_id)
        self.add(game_id, fingerprints)

    def rivals(self, browser: str) -> list[Rival]:
        query = "SELECT game, original FROM rivals WHERE browser = ? ORDER BY rowid"
        return [Rival(*row) for row in self._db.rows(query, browser)]

    def add_rival(self, browser: str, rival: Rival) -> None:
        self._db.write("INSERT INTO rivals VALUES (?, ?, ?)", rival.id, rival.original, browser)

    def forget_rival(self, rival: Rival) -> None:
        self._db.write("DELETE FROM rivals WHERE game = ?", rival.id)
