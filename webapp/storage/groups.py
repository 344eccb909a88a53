"""Which games belong together: those of a Dynasty, and a tournament with its tables.

A game's id is the permission to change it, so ids are kept here and never in a state. A
tournament's id is the organiser's link, and its screen's key changes nothing.
"""

from secrets import token_urlsafe
from typing import NamedTuple

from msgspec import Struct

from scorer.rules.ranking import DYNASTY_GAMES
from webapp.storage.database import Database


def new_id() -> str:
    """128 random bits."""
    return token_urlsafe(16)


class Placing(Struct, frozen=True, omit_defaults=True):
    """Where one game belongs."""

    dynasty: str = ""
    """The key that a Dynasty's games share."""
    follows: str = ""
    """The key of the Dynasty whose rematch began this one."""
    is_borrowed: bool = False
    """Whether it was restored only for the sums of its Dynasty's other games."""
    event: str = ""
    slot: str = ""
    """Which of that tournament's tables it is."""


class Succession(NamedTuple):
    games: list[str]
    """The ids of a game's Dynasty, in order."""
    rematch: str | None
    """The game that comes after it."""


class Groups:
    """Call the methods that write inside a transaction."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def placing(self, game_id: str) -> Placing:
        query = "SELECT dynasty, follows, is_borrowed, event, slot FROM placings WHERE game = ?"
        rows = self._db.rows(query, game_id)
        return next((Placing(a, b, bool(c), d, e) for a, b, c, d, e in rows), Placing())

    def place(self, game_id: str, at: Placing) -> None:
        values = game_id, at.dynasty, at.follows, at.is_borrowed, at.event, at.slot
        self._db.write("REPLACE INTO placings VALUES (?, ?, ?, ?, ?, ?)", *values)

    def dynasty(self, key: str, column: str = "dynasty") -> list[str]:
        query = f"SELECT id FROM placings JOIN games ON game = id WHERE {column} = ?"
        return self._db.column(f"{query} ORDER BY created", key) if key else []

    def within_reach(self, browser: str) -> list[str]:
        """The games that a browser lists, and the others of their Dynasties."""
        query = """
            SELECT coalesce(other.game, visits.game) FROM visits
            LEFT JOIN placings AS own USING (game)
            LEFT JOIN placings AS other ON other.dynasty = nullif(own.dynasty, '')
            WHERE browser = ? ORDER BY created
        """
        return list(dict.fromkeys(self._db.column(query, browser)))

    def succession(self, game_id: str, *, is_whole: bool = False) -> Succession:
        """A Dynasty that has lost a game gets another, before it leads on to the next Dynasty.

        `is_whole` says that it needs no more games anyway.
        """
        key = self.placing(game_id).dynasty
        games = self.dynasty(key) or [game_id]
        later = games[games.index(game_id) + 1 :]
        if not later and (len(games) >= DYNASTY_GAMES or is_whole):
            later = self.dynasty(key, "follows")
        return Succession(games, next(iter(later), None))

    def add_rematch(self, game_id: str, rematch: str, *, begins_dynasty: bool) -> None:
        if not (placing := self.placing(game_id)).dynasty:
            self.place(game_id, placing := Placing(new_id()))
        same, after = Placing(placing.dynasty, placing.follows), Placing(new_id(), placing.dynasty)
        self.place(rematch, after if begins_dynasty else same)

    def tables(self, event_id: str) -> dict[str, str]:
        """The ids of a tournament's games, by slot."""
        return dict(self._db.rows("SELECT slot, game FROM placings WHERE event = ?", event_id))

    def showing(self, game_id: str) -> list[str]:
        """The other games whose pages show this one's results."""
        placing = self.placing(game_id)
        others = *self.dynasty(placing.dynasty), placing.event
        return [one for one in others if one not in ("", game_id)]

    def screen_of(self, event_id: str) -> str:
        return "".join(self._db.column("SELECT key FROM screens WHERE event = ?", event_id))

    def event_on(self, key: str) -> str:
        return "".join(self._db.column("SELECT event FROM screens WHERE key = ?", key))

    def add_screen(self, event_id: str, key: str = "") -> None:
        """Give a tournament a screen, unless it has one or the key is taken."""
        self._db.write("INSERT OR IGNORE INTO screens VALUES (?, ?)", key or new_id(), event_id)
