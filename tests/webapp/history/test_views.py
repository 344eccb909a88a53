import csv
import html
import io
import re
import time
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from tests.webapp.games.tally import TallyGame
from tests.webapp.playing import text_of
from tests.webapp.readings import seen
from webapp.history import views
from webapp.storage import summaries


def played(new_game, **crowns):
    game = new_game(*(seen(f"C M{n} {'WS'[seat]}0") for seat, n in enumerate(crowns.values())))
    for seat, name in enumerate(crowns):
        game.rename(name, seat)
    game.end()
    game.page()
    return game


def exported(client):
    return list(csv.DictReader(io.StringIO(client.get("/history.csv").data.decode("utf-8-sig"))))


def test_a_browser_lists_only_the_games_that_it_has_opened(app, client, new_game):
    game = played(new_game, Ann=2, Bo=1)
    stranger = app.test_client()
    assert game.id in client.get("/history").text
    for path in ("/", "/history", "/history.csv", f"/history?delete={game.id}"):
        assert game.id not in stranger.get(path).text
    stranger.get(f"/g/{game.id}")
    assert game.id in stranger.get("/history").text


def test_records_count_wins_and_averages_by_name(client, new_game):
    played(new_game, Ann=3, Bo=0)
    played(new_game, ann=2, Bo=2)
    played(new_game, Bo=3)  # Nobody was beaten.
    assert "Games Wins Average Ann 2 2 2.5 Bo 3 1 1.7" in text_of(client.get("/history"))


def test_a_kingdom_that_was_never_entered_is_not_beaten_and_not_averaged(client, new_game):
    game = played(new_game, Ann=2)
    game.post("by-hand")
    assert "Ann leads so far" in game.text()
    assert [(row["player"], row["rank"]) for row in exported(client)] == [("Ann", "")]


def test_the_csv_has_a_row_for_each_player(client, new_game):
    game = played(new_game, Zoë=1, Bo=2)
    rows = exported(client)
    assert [(r["player"], r["rank"], r["total"], r["detail"]) for r in rows] == [
        ("Bo", "1", "2", "C M2 S0"),
        ("Zoë", "2", "1", "C M1 W0"),
    ]
    assert rows[0]["link"] == f"http://localhost/g/{game.id}"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", '=A1,"x"'])
def test_a_name_cannot_become_a_formula(client, new_game, name):
    played(new_game, **{name: 1})
    assert exported(client)[0]["player"] == "'" + name


def test_a_name_cannot_become_a_formula_where_semicolons_part_the_cells(client, new_game):
    played(new_game, **{"Ann;=1+1": 1})
    assert '"Ann;\'=1+1"' in client.get("/history.csv").text


def test_deleting_removes_the_game_and_its_photo_from_the_file(client, new_game, tmp_path):
    game = played(new_game, Annabel=1)
    database = tmp_path / "data" / "games.sqlite3"
    assert b"JFIF" in database.read_bytes()
    page = client.post(f"/g/{game.id}/delete", follow_redirects=True)
    assert "The game and its photos were deleted." in text_of(page)
    assert client.get(f"/g/{game.id}").status_code == 404
    assert b"JFIF" not in database.read_bytes()
    assert b"Annabel" not in database.read_bytes()


def test_a_kind_from_a_newer_release_does_not_break_the_list(client, store):
    game = store.create("queendomino", {})
    assert "newer release" in text_of(client.get(f"/g/{game.id}"))
    assert client.get("/history").status_code == 200


def test_a_game_without_a_winner_counts_for_nothing_until_it_has_one(client, new_game):
    game = played(new_game, Ann=2, Bo=1)
    game.post("by-hand")
    page = client.get("/history")
    assert "Wins" not in text_of(page) and "winner" not in page.text
    assert "Provisional" in text_of(page)
    assert {row["provisional"] for row in exported(client)} == {"true"}
    client.post(f"/g/{game.id}/undo")
    assert "Ann 1 1 2.0 Bo 1 0 1.0" in text_of(client.get("/history"))


def test_a_name_in_another_case_spacing_or_form_is_one_person(app, client, new_game):
    played(new_game, **{"marie lou": 2, "Bo": 1})
    played(new_game, **{"ＭarieLou": 3, "Cy": 1})
    new_game(seen("C F1 W0")).page()
    assert "marie lou 2 2 2.5" in text_of(client.get("/history"))
    records = app.extensions["store"].records
    known = records(client.get_cookie("kingdomino_browser").value).regulars()
    assert [person.name for person in known] == ["marie lou", "Cy", "Bo"]
    assert records("another browser").regulars() == []


def test_default_names_follow_the_reader_and_not_the_writer(client, new_game):
    new_game(seen("C F1 W0")).page()
    TallyGame(client, ("pink", 3))
    page = text_of(client.get("/history", headers={"Accept-Language": "fr"}))
    assert "Bleu 1" in page and "Rose 3" in page


def test_every_game_is_on_one_page_and_none_is_read(client, store, monkeypatch):
    monkeypatch.setattr(views, "GAMES_A_PAGE", 2)
    monkeypatch.setattr(summaries, "_BATCH", 2)
    games = [TallyGame(client, ("blue", n)).id for n in range(1, 6)]
    monkeypatch.setattr(store, "get", None)
    pages, address = [], ["/history"]
    while address:
        page = client.get(html.unescape(address[0])).text
        pages.append(re.findall(r'<li id="game-(.*?)"', page))
        address = re.findall(r'id="older" class="button" href="(.*?)#', page)
    assert pages == [games[:2:-1], games[2:0:-1], games[:1]]
    assert [row["total"] for row in exported(client)] == ["5", "4", "3", "2", "1"]
    assert client.get("/solitaire").status_code == 200


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="Windows cannot change a process's zone.")
def test_the_list_and_the_csv_give_the_same_time_with_its_zone(client, store, monkeypatch):
    game = TallyGame(client, ("blue", 7)).game
    with store.transaction():
        store.add(
            old := replace(game, id="old", created=datetime(2025, 1, 1, 2, 10, tzinfo=UTC)), "a"
        )
        store.summarise(old)
    client.get("/g/old")
    try:
        with monkeypatch.context() as zone:
            zone.setenv("TZ", "NST3:30")
            time.tzset()
            assert '22:40:00-03:30">31 Dec 2024, 22:40<' in client.get("/history").text
            assert exported(client)[-1]["date"] == "2024-12-31T22:40:00-03:30"
    finally:
        time.tzset()
