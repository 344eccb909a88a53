"""What a browser has chosen for all its games."""

from webapp.storage.database import Database


class Preferences:
    def __init__(self, database: Database) -> None:
        self._db = database

    def is_on(self, browser: str, name: str) -> bool:
        return bool(self._db.rows("SELECT 1 FROM settings WHERE name = ?", f"{name} {browser}"))

    def switch(self, browser: str, name: str, *, on: bool) -> None:
        """Call it inside a transaction."""
        change = (
            "REPLACE INTO settings VALUES (?, 1)" if on else "DELETE FROM settings WHERE name = ?"
        )
        self._db.write(change, f"{name} {browser}")
