"""What earlier releases stored opens whole."""

import csv
import io
import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest

from tests.webapp.playing import text_of
from tests.webapp.storage.shown import shown_to
from webapp.app import create_app
from webapp.storage import upgrade
from webapp.storage.store import DATABASE_NAME, Store

# Each was written by the release of its version, with drawn pictures only. Never regenerate them.
# A JSON file holds what that release showed to each browser of the database of the same name.
STORED = Path(__file__).parent


def execute(path, statement, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement, values).fetchall()


@pytest.fixture
def database(tmp_path):
    """Call with a file's name before asking for `app`, which then opens it."""
    (tmp_path / "data").mkdir()
    return lambda name: shutil.copy(STORED / f"{name}.sqlite3", tmp_path / "data" / DATABASE_NAME)


@pytest.fixture
def browser(request):
    def with_cookie(letter="b"):
        client = request.getfixturevalue("app").test_client()
        client.set_cookie("kingdomino_browser", letter * 22)
        return client

    return with_cookie


def store_of(client):
    return client.application.extensions["store"]


def open_every_game(client):
    for game in store_of(client).all_games():
        page = client.get(f"/g/{game.id}")
        assert page.status_code == 200
        for photo in re.findall(r'"(/g/[^"]+\.jpg)"', page.text):
            assert client.get(photo).data.startswith(b"\xff\xd8")
    rows = csv.DictReader(client.get("/history.csv").text.splitlines())
    return [(row["game"], int(row["total"])) for row in rows]


def restore(client, name):
    form = {"backup": (io.BytesIO((STORED / name).read_bytes()), name)}
    return text_of(client.post("/restore", data=form, follow_redirects=True))


def change_state(path, kind, change, nth=0):
    game_id, state = execute(
        path, "SELECT id, state FROM games WHERE kind = ? ORDER BY created", kind
    )[nth]
    change(state := json.loads(state))
    execute(path, "UPDATE games SET state = ? WHERE id = ?", json.dumps(state), game_id)
    return game_id


VERSION_2_TOTALS = [
    *(("sheep", total) for total in (9, 7)),
    *(("solitaire", total) for total in (147, 27)),
    *(("kingdomino", total) for total in (21, 3)),
]


def test_version_1_keeps_its_scores_its_photos_and_each_browsers_list(database, browser):
    path = database("version-1")
    execute(path, "INSERT INTO visits SELECT ?, id FROM games", "b" * 22)
    photos = execute(path, "SELECT * FROM photos")
    page = browser().get("/history")
    assert page.text.count('<li id="game-') == 6
    assert "Four eras 1 0 147.0" in text_of(page) and "Zoë 41 · Blue 3" in text_of(page)
    assert execute(path, "SELECT * FROM photos") == photos
    assert open_every_game(browser()) == [
        *(("sheep", total) for total in (7, 0, 5, 5, 4)),
        *(("solitaire", total) for total in (13, 147)),
        *(("kingdomino", total) for total in (2, 41, 3)),
    ]


@pytest.mark.parametrize("later_name", ["Zoë", "Zed"])
def test_a_dynasty_from_version_1_is_carried_on_by_its_seats(database, browser, later_name):
    path = database("version-1")
    second = change_state(path, "kingdomino", lambda s: s["players"][0].update(name=later_name), 1)
    third = browser().post(f"/kingdomino/{second}/rematch", follow_redirects=True)
    assert f"{later_name} 41 – – 41 Blue 3 2 – 5" in text_of(third)


def test_in_version_1_one_wide_kingdom_made_a_duel_and_a_name_could_be_there_twice(
    database, browser
):
    def add_a_wide_kingdom(state):
        row = {f"0,{col}": "W0" if col else "C" for col in range(7)}
        board = {"id": "w", "frame": [0, 0, 1, 7], "seen": None, "edits": [{"id": "e", "put": row}]}
        state["players"].append({"id": "third", "name": "Zoë", "colour": None, "board": board})

    game_id = change_state(database("version-1"), "kingdomino", add_a_wide_kingdom)
    assert "Zoë 2" in text_of(browser().get(f"/g/{game_id}"))
    assert store_of(browser()).get(game_id).state.rules.size == 7


def test_version_2_keeps_its_scores_its_steps_and_its_receipts(database, browser):
    database("version-2")
    tally, _, _, rematch, _ = store_of(client := browser()).all_games()
    assert open_every_game(client) == VERSION_2_TOTALS
    repeat = client.post("/sheep/tally", headers={"Idempotency-Key": "first"})
    assert repeat.location == f"/g/{tally.id}"
    assert ".jpg" in client.post(f"/g/{rematch.id}/undo", follow_redirects=True).text
    assert open_every_game(client)[4] == ("kingdomino", 21)


def test_version_3_keeps_its_people_its_dates_and_its_open_game(database, browser):
    database("version-3")
    assert [total for _kind, total in open_every_game(browser())] == [3, 2, 41, 1, 3, 1, 2, 1]
    text = text_of(browser().get("/history"))
    assert all(row in text for row in ("Bo 3 2 15.0", "Anna 1 1 2.0", "Cy 1 0 1.0", "Ann 1 0 1.0"))
    assert text.count("Provisional") == 1 and "4 Mar 2021" in text


@pytest.mark.parametrize("name", ["version-3-event", "version-4"])
def test_each_browser_is_shown_the_same_scores_people_wins_standings_and_links(
    database, browser, name
):
    database(name)
    expected = json.loads((STORED / f"{name}.json").read_text(encoding="utf-8"))
    assert {one: shown_to(browser(one)) for one in "bgs"} == expected["browsers"]
    assert "Pink 1 1 9.0 Blue 1 0 7.0" in text_of(browser().get("/history"))
    assert "Spring Cup" in text_of(browser("x").get(f"/tournament/screen/{expected['screen']}"))


def test_strangers_who_typed_one_name_in_version_3_have_a_person_each(database, browser):
    database("version-3-event")
    people = store_of(browser()).people.of("b" * 22)
    john = people.named("John").id  # Both browsers first typed Jon.
    assert browser("s").post(f"/people/{john}/name", data={"name": "X"}).status_code == 404
    browser().post(f"/people/{john}/name", data={"name": "Johnny"})
    assert "Johnny" not in text_of(browser("s").get("/history"))
    assert "Johnny" in text_of(browser("g").get("/history"))


@pytest.mark.parametrize(("name", "games"), [("version-3-event", 7), ("version-4", 7)])
def test_a_backup_is_restored_whole_and_adds_nothing_to_its_own_database(
    database, browser, tmp_path, name, games
):
    database(name)
    backup = name.removesuffix("-event") + ".backup"
    assert f"{games} games were here already" in restore(browser(), backup)
    elsewhere = create_app(tmp_path / "elsewhere")
    (client := elsewhere.test_client()).get("/")
    assert f"{games} games were restored" in restore(client, backup)
    assert shown_to(client, with_links=False) == shown_to(browser(), with_links=False)
    store_of(client).close()


def test_a_backup_of_version_2_is_restored_whole(browser):
    assert "5 games were restored" in restore(browser(), "version-2.backup")
    assert open_every_game(browser()) == VERSION_2_TOTALS
    assert "5 games were here already" in restore(browser(), "version-2.backup")


def test_an_old_backup_finds_its_people_under_their_new_names(database, browser):
    database("version-3-event")
    store = store_of(client := browser())
    client.post(
        f"/people/{store.people.of('b' * 22).named('Sam').id}/name", data={"name": "Samuel"}
    )
    before = shown_to(client, with_links=False)
    client.post(f"/g/{store.summaries.listed('b' * 22)[1]}/delete")
    assert "Is Sam" not in restore(client, "version-3.backup")
    assert shown_to(client, with_links=False) == before


def test_two_copies_of_a_tournament_that_shared_their_tables_get_their_own(database, browser):
    path = database("version-3-event")
    ((original,),) = execute(path, "SELECT id FROM games WHERE kind = 'tournament'")
    copy = "INSERT INTO games SELECT 'copy', kind, ?, 1, state FROM games WHERE id = ?"
    execute(path, copy, "2030-01-01T00:00:00+00:00", original)
    standings = browser().get(f"/tournament/{original}/standings.csv").data
    browser().post(f"/g/{original}/delete")
    assert browser().get("/tournament/copy/standings.csv").data == standings
    open_every_game(browser())


def test_a_table_that_version_3_had_lost_or_renamed_is_mended(database, browser):
    path = database("version-3-event")
    ((event, state),) = execute(path, "SELECT id, state FROM games WHERE kind = 'tournament'")
    execute(
        path, "DELETE FROM games WHERE id = ?", json.loads(state)["rounds"][1]["tables"][0]["game"]
    )
    change_state(path, "kingdomino", lambda table: table["players"][0].update(name="Zed"), -2)
    text = text_of(browser().get(f"/g/{event}"))
    assert "Tables in: 0 of 1" in text and "Round 1 Tables in: 2 of 2" in text


@pytest.mark.parametrize("kind", ["tournament", "kingdomino"])
def test_a_damaged_game_is_set_aside_and_the_others_open(database, browser, kind):
    path = database("version-3-event")
    damaged = change_state(path, kind, lambda state: state.pop("rules"))
    assert "This game is damaged" in text_of(browser().get(f"/g/{damaged}"))
    assert browser().get("/history").text.count('<li id="game-') == 7
    assert "games were here already" in text_of(
        browser().post(
            "/restore",
            data={"backup": (io.BytesIO(browser().get("/backup").data), "b")},
            follow_redirects=True,
        )
    )


def test_an_upgrade_that_is_interrupted_leaves_the_version_before(database, monkeypatch):
    path = database("version-3-event")
    games = execute(path, "SELECT * FROM games")
    monkeypatch.setattr(upgrade.StoredPeople, "know", Mock(side_effect=KeyboardInterrupt))
    with pytest.raises(KeyboardInterrupt):
        Store(path.parent)
    assert (execute(path, "PRAGMA user_version"), execute(path, "SELECT * FROM games")) == (
        [(3,)],
        games,
    )


def test_a_first_start_that_is_interrupted_is_finished_by_the_next(database, monkeypatch):
    path = database("version-1")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Store, "summarise", Mock(side_effect=KeyboardInterrupt))
        create_app(path.parent)
    create_app(path.parent).extensions["store"].close()
    assert execute(path, "SELECT count(*), sum(total) FROM results") == [(10, 227)]
