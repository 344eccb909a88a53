"""The answers to requests that changed something, so that a repeat gets the same answer."""

import json
from dataclasses import dataclass

from webapp.storage.database import Database

MAX_RECEIPTS = 20_000
"""The changes of some hundreds of games: far more than come between a request and its repeat."""


@dataclass(frozen=True)
class Receipt:
    status: int
    location: str
    content_type: str
    body: bytes
    notices: list[str]


class Receipts:
    """The stored answers. Call `add` and `redact` inside a transaction."""

    def __init__(self, database: Database) -> None:
        self._db = database

    def find(self, key: bytes) -> Receipt | None:
        query = "SELECT status, location, content_type, body, notices FROM receipts WHERE key = ?"
        for status, location, content_type, body, notices in self._db.rows(query, key):
            return Receipt(status, location, content_type, body, json.loads(notices))
        return None

    def add(self, key: bytes, receipt: Receipt) -> None:
        """Store an answer. This fails if the key already has one."""
        self._db.write(
            "INSERT INTO receipts VALUES (NULL, ?, ?, ?, ?, ?, ?)",
            key,
            receipt.status,
            receipt.location,
            receipt.content_type,
            receipt.body,
            json.dumps(receipt.notices),
        )
        self._db.write("DELETE FROM receipts WHERE id <= last_insert_rowid() - ?", MAX_RECEIPTS)

    def redact(self, game_id: str) -> None:
        """Erase the notices about a deleted game, since they may name its players.

        The receipts stay, so that a late repeat of a request does not create the game again.
        """
        self._db.write(
            "UPDATE receipts SET notices = '[]' WHERE notices != '[]' AND instr(location, ?)",
            game_id,
        )
