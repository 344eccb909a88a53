import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from webapp.storage import schema
from webapp.storage.schema import UnusableDatabase
from webapp.storage.store import DATABASE_NAME, Store

VERSION_1 = Path(__file__).with_name("version-1.sqlite3")


@pytest.fixture
def database(tmp_path):
    (tmp_path / "data").mkdir()
    return Path(shutil.copy(VERSION_1, tmp_path / "data" / DATABASE_NAME))


def execute(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def overwrite(path, start, replacement):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(replacement)


HARM = {
    "newer": (lambda path: execute(path, "PRAGMA user_version = 99"), "newer release"),
    "foreign": (lambda path: execute(path, "PRAGMA application_id = 0"), "another program"),
    "no header": (lambda path: overwrite(path, 0, b"x" * 100), "is damaged"),
    "bad pages": (lambda path: overwrite(path, 4096 * 2, b"\xff" * 4096 * 3), "is damaged"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "is damaged"),
}


@pytest.mark.parametrize("case", HARM)
def test_an_unusable_database_is_named_and_left_untouched(database, case):
    harm, words = HARM[case]
    harm(database)
    before = database.read_bytes()
    with pytest.raises(UnusableDatabase, match=f"{words}.*left untouched"):
        Store(database.parent)
    assert database.read_bytes() == before
    assert list(database.parent.iterdir()) == [database]


def test_a_folder_that_cannot_be_made_is_named(database):
    with pytest.raises(UnusableDatabase, match=r"Cannot open .*--data"):
        Store(database / "below-a-file")


def test_a_migration_runs_once(database, monkeypatch):
    added = "ALTER TABLE games ADD COLUMN note TEXT"
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, added))
    for _ in range(2):
        Store(database.parent).close()
    assert execute(database, "PRAGMA user_version") == [(len(schema.MIGRATIONS),)]
    assert execute(database, "SELECT DISTINCT note FROM games") == [(None,)]


def test_a_migration_that_fails_changes_nothing(database, monkeypatch):
    before = execute(database, "SELECT * FROM photos")
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, "DELETE FROM photos; NONSENSE"))
    with pytest.raises(UnusableDatabase):
        Store(database.parent)
    assert execute(database, "SELECT * FROM photos") == before != []
