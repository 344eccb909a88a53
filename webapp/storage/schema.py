"""The database's layout, and opening a file without harming it."""

import sqlite3
from pathlib import Path

from webapp.storage.database import Database
from webapp.storage.upgrade import upgrade_database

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
    """
    CREATE TABLE steps (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        browser TEXT NOT NULL,
        made TEXT NOT NULL,
        parts TEXT NOT NULL,
        photos TEXT NOT NULL,
        change BLOB NOT NULL
    );
    CREATE INDEX steps_by_game ON steps (game);
    CREATE INDEX steps_by_age ON steps (made);
    CREATE TABLE receipts (
        id INTEGER PRIMARY KEY,
        key BLOB NOT NULL UNIQUE,
        status INTEGER NOT NULL,
        location TEXT NOT NULL,
        content_type TEXT NOT NULL,
        body BLOB NOT NULL,
        notices TEXT NOT NULL
    );
    ALTER TABLE visits ADD COLUMN created TEXT NOT NULL DEFAULT '';
    UPDATE visits SET created = (SELECT games.created FROM games WHERE id = game);
    CREATE INDEX visits_by_date ON visits (browser, created, game);
    CREATE TABLE results (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        kind TEXT NOT NULL,
        person TEXT NOT NULL,
        player TEXT NOT NULL,
        total INTEGER NOT NULL,
        rank INTEGER,
        detail TEXT NOT NULL,
        final INTEGER NOT NULL,
        named INTEGER NOT NULL,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;
    CREATE INDEX results_by_total ON results (kind, total) WHERE final;
    CREATE TABLE records (
        browser TEXT NOT NULL,
        kind TEXT NOT NULL,
        person TEXT NOT NULL,
        player TEXT NOT NULL,
        named INTEGER NOT NULL,
        latest TEXT NOT NULL,
        lines INTEGER NOT NULL,
        games INTEGER NOT NULL,
        wins INTEGER NOT NULL,
        points INTEGER NOT NULL,
        PRIMARY KEY (browser, kind, person)
    ) WITHOUT ROWID;
    CREATE INDEX records_left_empty ON records (lines) WHERE lines = 0;
    CREATE TABLE unsummarised (game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE);
    INSERT INTO unsummarised SELECT id FROM games;
    """,
    """
    ALTER TABLE visits ADD COLUMN played TEXT NOT NULL DEFAULT '';
    UPDATE visits SET played = created;
    CREATE INDEX visits_by_play ON visits (browser, played, game);
    DROP TABLE records;
    DROP TABLE results;
    CREATE TABLE results (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        kind TEXT NOT NULL,
        player TEXT NOT NULL,
        total INTEGER NOT NULL,
        rank INTEGER,
        detail TEXT NOT NULL,
        final INTEGER NOT NULL,
        named INTEGER NOT NULL,
        person TEXT NOT NULL,
        player_id TEXT NOT NULL,
        colour TEXT NOT NULL,
        variant TEXT NOT NULL,
        exact INTEGER NOT NULL,
        low INTEGER,
        high INTEGER,
        terrains TEXT NOT NULL,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;
    CREATE INDEX results_by_total ON results (kind, total) WHERE final;
    CREATE INDEX results_by_person ON results (person, variant, total);
    INSERT OR IGNORE INTO unsummarised SELECT id FROM games;
    CREATE TABLE ancestry (
        game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        earlier TEXT NOT NULL
    );
    CREATE TABLE rivals (
        game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        original TEXT NOT NULL,
        browser TEXT NOT NULL
    );
    """,
    """
    CREATE TABLE people (id TEXT PRIMARY KEY, keeper TEXT, same_as TEXT, state TEXT);
    CREATE INDEX people_by_merge ON people (same_as);
    CREATE TABLE appearances (
        game TEXT REFERENCES games ON DELETE CASCADE, person TEXT REFERENCES people, seated INTEGER,
        PRIMARY KEY (game, person)
    ) WITHOUT ROWID;
    CREATE INDEX appearances_by_person ON appearances (person, seated);
    CREATE TABLE known (
        browser TEXT, person TEXT REFERENCES people ON DELETE CASCADE, counts_for TEXT,
        PRIMARY KEY (browser, person)
    );
    CREATE TABLE apart (browser TEXT, one TEXT, other TEXT);
    CREATE TABLE placings (
        game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        dynasty TEXT, follows TEXT, is_borrowed INTEGER, event TEXT, slot TEXT
    );
    CREATE INDEX placings_by_dynasty ON placings (dynasty);
    CREATE INDEX placings_by_predecessor ON placings (follows);
    CREATE INDEX placings_by_event ON placings (event);
    CREATE TABLE screens (
        key TEXT PRIMARY KEY, event TEXT UNIQUE REFERENCES games ON DELETE CASCADE
    );
    ALTER TABLE rivals RENAME TO old_rivals;
    CREATE TABLE rivals (
        game TEXT REFERENCES games ON DELETE CASCADE, original TEXT, from_file INTEGER,
        browser TEXT, PRIMARY KEY (game, browser)
    );
    INSERT INTO rivals SELECT game, original, 1, browser FROM old_rivals;
    DROP TABLE old_rivals;
    DELETE FROM results;
    ALTER TABLE results RENAME named TO counts;
    ALTER TABLE results ADD COLUMN extra INTEGER;
    ALTER TABLE results ADD COLUMN owner_in_doubt INTEGER;
    ALTER TABLE results ADD COLUMN head_start INTEGER;
    ALTER TABLE results ADD COLUMN still_playing INTEGER;
    INSERT INTO settings VALUES ('names_revision', 0);
    """,
)
_CONVERSIONS = {4: upgrade_database}
"""What follows the script that reaches a version, in the same transaction."""


class UnusableDatabase(Exception):
    """The file cannot be used. The message says why, and what to do."""


def open_database(path: Path, *, verify: bool = True) -> sqlite3.Connection:
    """Connect, creating or upgrading the file only once it is known to be ours and sound."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        connection = sqlite3.connect(
            path, isolation_level=None, check_same_thread=False, timeout=15
        )
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(_cannot_open(path, error)) from error
    try:
        version = _checked_version(connection, path)
        if verify:
            _verify(connection)
        _upgrade(connection, version)
    except BaseException as error:
        connection.close()
        if isinstance(error, sqlite3.OperationalError):
            raise UnusableDatabase(_cannot_open(path, error)) from error
        if isinstance(error, sqlite3.DatabaseError):
            raise UnusableDatabase(_left_alone(path, f"is damaged ({error})")) from error
        raise
    return connection


def _cannot_open(path: Path, error: Exception) -> str:
    is_full = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
    advice = "Free some room on its disk" if is_full else "Check its permissions"
    return f"Cannot open {path} ({error}). {advice}, or choose another folder with --data."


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
    return version


def _verify(connection: sqlite3.Connection) -> None:
    verdict = connection.execute("PRAGMA quick_check(1)").fetchone()[0]
    if verdict != "ok":
        raise sqlite3.DatabaseError(" ".join(verdict.split()))


def _upgrade(connection: sqlite3.Connection, version: int) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA synchronous = FULL")
    # Temporary files would fail on a full disk, and a phone's browser has nowhere to put them.
    connection.execute("PRAGMA temp_store = MEMORY")
    # A deleted photo leaves the file, rather than lingering in a free page.
    connection.execute("PRAGMA secure_delete = ON")
    if version == 0:
        connection.execute("PRAGMA auto_vacuum = FULL")
    for reached, script in enumerate(MIGRATIONS[version:], version + 1):
        connection.executescript(
            f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {reached};"
            f"PRAGMA application_id = {APPLICATION_ID};"
        )
        if reached in _CONVERSIONS:
            _CONVERSIONS[reached](Database(connection, lambda notes: None))
        connection.execute("COMMIT")
