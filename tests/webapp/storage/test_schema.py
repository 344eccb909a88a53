import csv
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest

from tests.webapp.playing import text_of
from webapp.app import create_app
from webapp.storage import schema
from webapp.storage.schema import UnusableDatabase
from webapp.storage.store import DATABASE_NAME, Store

# Each was written when its version was new, with drawn pictures only. Never regenerate them.
VERSION_1 = Path(__file__).with_name("version-1.sqlite3")
VERSION_2 = Path(__file__).with_name("version-2.sqlite3")
VERSION_3 = Path(__file__).with_name("version-3.sqlite3")


@pytest.fixture
def database(tmp_path, request):
    """Ask for this before `app`, which then opens it."""
    (tmp_path / "data").mkdir()
    return Path(
        shutil.copy(getattr(request, "param", VERSION_1), tmp_path / "data" / DATABASE_NAME)
    )


def execute(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def overwrite(path, start, replacement):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(replacement)


def open_every_game(client, store):
    for game in store.all_games():
        page = client.get(f"/g/{game.id}")
        assert page.status_code == 200
        for photo in re.findall(r'"(/g/[^"]+\.jpg)"', page.text):
            assert client.get(photo).data.startswith(b"\xff\xd8")
    rows = csv.DictReader(client.get("/history.csv").text.splitlines())
    return [(row["game"], int(row["total"])) for row in rows]


def test_the_games_of_version_1_open_with_the_scores_they_had(database, client, store):
    assert open_every_game(client, store) == [
        *(("sheep", total) for total in (7, 0, 5, 5, 4)),
        *(("solitaire", total) for total in (13, 147)),
        *(("kingdomino", total) for total in (2, 41, 3)),
    ]


def test_version_1_keeps_its_games_and_photos_and_each_browsers_list(database, request):
    execute(database, f"INSERT INTO visits SELECT '{'b' * 22}', id FROM games")
    before = [execute(database, f"SELECT * FROM {table}") for table in ("games", "photos")]
    client = request.getfixturevalue("client")
    assert [execute(database, f"SELECT * FROM {table}") for table in ("games", "photos")] == before
    client.set_cookie("kingdomino_browser", "b" * 22)
    page = client.get("/history")
    assert page.text.count('<li id="game-') == 6
    assert "Four eras 1 0 147.0" in text_of(page) and "Zoë 41 · Blue 3" in text_of(page)


def test_a_first_start_that_is_interrupted_is_finished_by_the_next(database, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Store, "summarise", Mock(side_effect=KeyboardInterrupt))
        create_app(database.parent)
    create_app(database.parent).extensions["store"].close()
    assert execute(database, "SELECT count(*), sum(total) FROM results") == [(10, 227)]


@pytest.mark.parametrize("database", [VERSION_2], indirect=True)
def test_version_2_keeps_its_scores_its_steps_and_its_receipts(database, client, store):
    client.set_cookie("kingdomino_browser", "b" * 22)
    tally, _, _, rematch, _ = store.all_games()
    with store.transaction():  # Today's scoring must agree with what was stored.
        for game in store.all_games():
            store.summarise(game.id)
    assert open_every_game(client, store) == [
        *(("sheep", total) for total in (9, 7)),
        *(("solitaire", total) for total in (147, 27)),
        *(("kingdomino", total) for total in (21, 3)),
    ]
    repeat = client.post("/sheep/tally", headers={"Idempotency-Key": "first"})
    assert repeat.location == f"/g/{tally.id}"
    assert ".jpg" in client.post(f"/g/{rematch.id}/undo", follow_redirects=True).text
    assert open_every_game(client, store)[4] == ("kingdomino", 21)


@pytest.mark.parametrize("database", [VERSION_3], indirect=True)
def test_version_3_keeps_its_people_its_dates_and_its_open_game(database, client, store):
    client.set_cookie("kingdomino_browser", "b" * 22)
    stored = {game.id: store.summaries.results(game.id) for game in store.all_games()}
    with store.transaction():  # Today's scoring must agree with what was stored.
        for game_id in stored:
            store.summarise(game_id)
    assert {game_id: store.summaries.results(game_id) for game_id in stored} == stored
    assert [total for _kind, total in open_every_game(client, store)] == [3, 2, 41, 1, 3, 1, 2, 1]
    text = text_of(client.get("/history"))
    assert all(row in text for row in ("Bo 3 2 15.0", "Anna 1 1 2.0", "Cy 1 0 1.0", "Ann 1 0 1.0"))
    assert text.count("Provisional") == 1 and "4 Mar 2021" in text


def test_a_dynasty_from_version_1_can_be_carried_on(database, client, store):
    rematch = next(game for game in store.all_games() if game.state.get("earlier"))
    third = client.post(f"/kingdomino/{rematch.id}/rematch", follow_redirects=True)
    assert "Zoë 41 – – 41 Blue 3 2 – 5" in text_of(third)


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
