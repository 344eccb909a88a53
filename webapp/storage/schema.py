"""The database's layout, and opening a file without harming it."""

import sqlite3
from pathlib import Path

APPLICATION_ID = 0x4B444F4D  # "KDOM"

# Entry n takes a database from version n to n + 1. Append; never edit a released entry.
MIGRATIONS: tuple[str, ...] = (
    """
    CREATE TABLE games (
        id TEXT PRIMARY KEY,
        kind TEXT NOT NULL,
        created TEXT NOT NULL,
        revision INTEGER NOT NULL,
        state TEXT NOT NULL
    );
    CREATE TABLE photos (
        id TEXT PRIMARY KEY,
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        jpeg BLOB NOT NULL
    );
    CREATE INDEX photos_by_game ON photos (game);
    CREATE TABLE visits (
        browser TEXT NOT NULL,
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        PRIMARY KEY (browser, game)
    );
    CREATE INDEX visits_by_game ON visits (game);
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    """,
)


class UnusableDatabase(Exception):
    """The file cannot be used. The message says why, and what to do."""


def open_database(path: Path) -> sqlite3.Connection:
    """Connect, creating or upgrading the file only once it is known to be ours and sound."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        connection = sqlite3.connect(
            path, isolation_level=None, check_same_thread=False, timeout=15
        )
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(_cannot_open(path, error)) from error
    try:
        _upgrade(connection, _checked_version(connection, path))
    except BaseException as error:
        connection.close()
        if isinstance(error, sqlite3.OperationalError):
            raise UnusableDatabase(_cannot_open(path, error)) from error
        if isinstance(error, sqlite3.DatabaseError):
            raise UnusableDatabase(_left_alone(path, f"is damaged ({error})")) from error
        raise
    return connection


def _cannot_open(path: Path, error: Exception) -> str:
    return f"Cannot open {path} ({error}). Choose another folder with --data."


def _left_alone(path: Path, fault: str) -> str:
    return (
        f"{path} {fault}. It was left untouched. Restore a backup, move the file away, "
        "or choose another folder with --data."
    )


def _checked_version(connection: sqlite3.Connection, path: Path) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    owner = connection.execute("PRAGMA application_id").fetchone()[0]
    if owner != APPLICATION_ID:
        if owner or version or connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise UnusableDatabase(_left_alone(path, "belongs to another program"))
    elif version > len(MIGRATIONS):
        raise UnusableDatabase(
            f"{path} was written by a newer release (version {version}; this one reads up to "
            f"{len(MIGRATIONS)}). It was left untouched. Upgrade, or choose another folder "
            "with --data."
        )
    verdict = connection.execute("PRAGMA quick_check(1)").fetchone()[0]
    if verdict != "ok":
        raise sqlite3.DatabaseError(" ".join(verdict.split()))
    return version


def _upgrade(connection: sqlite3.Connection, version: int) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")
    # A deleted photo leaves the file, rather than lingering in a free page.
    connection.execute("PRAGMA secure_delete = ON")
    if version == 0:
        connection.execute("PRAGMA auto_vacuum = FULL")
    for reached, script in enumerate(MIGRATIONS[version:], version + 1):
        connection.executescript(
            f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {reached};"
            f"PRAGMA application_id = {APPLICATION_ID}; COMMIT;"
        )
