import io

import pytest
from flask import url_for

from tests.webapp.playing import text_of
from tests.webapp.tournament.organising import Tournament
from webapp.app import create_app
from webapp.kingdomino.sitting import version

NAMES = ["Ana", "Ben", "Cy", "Dev", "Elif", "Femi", "Gus"]


@pytest.fixture
def cup(client):
    """Seven players, with the first round drawn: a table of four, then one of three."""
    cup = Tournament(client, NAMES, switch="harmony")
    cup.draw()
    return cup


@pytest.fixture
def played(cup):
    cup.give_totals(1, 1, 40, 30, 20, 10)
    cup.give_totals(1, 2, 35, 25, 15)
    return cup


def test_each_table_is_a_game_with_its_players_seated_and_the_rules_set(cup, app):
    assert sorted(name for table in cup.tables(1) for name in table) == NAMES
    assert cup.seated(1, 2) == cup.tables(1)[1]
    assert cup.game(1, 2).rules.switches == ("harmony",)
    assert "Round 1 · Table 2 Spring Cup" in text_of(
        app.test_client().get(f"/g/{cup.game_id(1, 2)}")
    )
    sheet = cup.client.get(f"/tournament/{cup.id}/rounds/{cup.state.rounds[0].id}/sheet").text
    assert all(f"/g/{cup.game_id(1, table)}/qr.svg" in sheet for table in (1, 2))


def test_the_organiser_sees_which_tables_are_out_and_is_asked_before_drawing_on(cup):
    cup.give_totals(1, 1, 40, 30, 20, 10)
    cup.give_totals(1, 2, 35, "", "")
    assert ("Tables in: 1 of 2" in cup.text(), cup.text().count("Still out")) == (True, 1)
    assert set(cup.column("provisional").values()) == {"true"}
    assert cup.draw().location.endswith("sheet=draw")
    assert "Round 1 · Table 2 Still out" in cup.text(sheet="draw")
    cup.draw(anyway="yes")
    assert len(cup.state.rounds) == 2


def test_a_second_tap_draws_no_second_round(played):
    played.draw()
    assert played.draw(number=2, anyway="yes").status_code == 409


def test_the_final_seats_the_best_and_decides_the_podium(played):
    (first, third, *_), (second, fourth, _) = played.tables(1)
    played.draw(kind="final")
    assert played.tables(2) == [[first, second, third, fourth]]
    assert "wins" not in played.text()
    played.give_totals(2, 1, 1, 2, 3, 4)
    assert f"{fourth} wins" in played.text()
    assert next(iter(played.column("total").items())) == (fourth, "25")
    assert played.draw().status_code == 409


def test_a_tournament_can_end_without_a_final(played):
    played.post("ended", state="ended")
    assert f"{played.tables(1)[0][0]} wins" in played.text()


def test_players_come_late_leave_and_come_back(played):
    played.post("players", names="Hana\nIvo")
    played.post(f"players/{played.id_of('Ana')}/presence", state="gone")
    played.draw()
    assert {name for table in played.tables(2) for name in table} == {*NAMES[1:], "Hana", "Ivo"}
    assert "Ana" in played.standings()
    played.post(f"players/{played.id_of('Ana')}/presence", state="playing")
    played.draw(anyway="yes")
    assert [len(table) for table in played.tables(3)] == [3, 3, 3]


def test_a_latecomer_takes_a_free_seat_or_a_bye(cup):
    cup.post("players", names="Hana\nIvo")
    assert cup.seat(1, "Hana", "move", was="out", place="1").status_code == 422
    cup.seat(1, "Hana", "move", was="out", place="2")
    cup.seat(1, "Ivo", "move", was="out", place="bye")
    assert cup.seated(1, 2)[-1] == "Hana"
    cup.give_totals(1, 1, 40, 30, 20, 10)
    cup.give_totals(1, 2, 40, 30, 20, 10)
    assert (cup.column("total")["Ivo"], cup.column("wins")["Ivo"]) == ("25", "1")


def test_swapped_players_take_the_scores_of_their_new_seats(played):
    (one, *_), (other, *_) = played.tables(1)
    played.seat(1, one, "penalty", points="3")
    played.seat(1, one, "swap", place="1", other=played.id_of(other))
    totals = played.column("total")
    assert (totals[one], totals[other]) == ("32", "40")
    assert set(played.column("provisional").values()) == {"false"}


def test_a_player_with_a_score_is_not_moved_away_from_it(played):
    refusal = played.seat(1, played.tables(1)[0][0], "move", was="1", place="out")
    assert (refusal.status_code, "already has a score" in text_of(refusal)) == (422, True)


def test_a_penalty_changes_the_tables_winner_and_cannot_vanish_unseen(played):
    first, second, *_ = played.tables(1)[0]
    played.seat(1, first, "penalty", points="15")
    assert (played.column("total")[first], played.column("wins")[second]) == ("25", "1")
    route = f"/kingdomino/{played.game_id(1, 1)}/players/{played.game(1, 1).seats[0].id}/extra"
    played.client.post(route, data={"points": "15", "was": "0"})
    assert "the penalty was changed at the table" in played.text()


def test_a_name_is_corrected_at_its_tables_too(played):
    before = played.column("total")["Ana"]
    route = f"players/{played.id_of('Ana')}/name"
    assert played.post(route, was="Ana", name="BEN").status_code == 422
    played.post(route, was="Ana", name="Anna")
    assert played.column("total")["Anna"] == before


def test_undoing_a_draw_deletes_its_tables_but_no_score_that_was_not_warned_of(cup):
    table = cup.game_id(1, 1)
    cup.give_totals(1, 1, 40, 30, 20, 10)
    assert cup.in_round(1, "undo", scored=0).status_code == 409
    assert "1 table already has scores" in cup.text(sheet="undraw", round=cup.state.rounds[0].id)
    cup.in_round(1, "undo", scored=1)
    assert (cup.state.rounds, cup.store.has(table)) == ((), False)


def test_the_big_screen_follows_the_tables_and_holds_no_key(cup, app):
    guest, screen = app.test_client(), cup.screen
    before = guest.get(f"{screen}/revision").text
    cup.give_totals(1, 1, 47, 30, 20, 10)
    assert guest.get(f"{screen}/revision").text != before
    page = guest.get(screen)
    assert f"1 {cup.tables(1)[0][0]} 47" in text_of(page)
    assert not any(key in page.text for key in (cup.id, cup.game_id(1, 1), cup.game_id(1, 2)))
    assert (
        guest.post(f"{screen.replace('screen/', '')}/rounds", data={"number": 2}).status_code == 404
    )


def test_a_tables_link_changes_only_that_tables_scores(cup, app):
    guest, table = app.test_client(), cup.game_id(1, 1)
    page = guest.get(f"/g/{table}").text
    assert not any(key in page for key in (cup.id, cup.game_id(1, 2)))
    assert guest.post(f"/tournament/{table}/players", data={"names": "Zed"}).status_code == 404
    assert guest.post(f"/g/{table}/delete").status_code == 403
    switch = {"rule": "harmony", "state": "off"}
    assert guest.post(f"/kingdomino/{table}/switch", data=switch).status_code == 403
    with app.test_request_context():
        choose_box = url_for("kingdomino.ruleset", game_id=table)
    assert guest.post(choose_box, data={"rules": "queendomino"}).status_code == 403


def test_removing_a_score_at_the_table_keeps_its_players_seat(played):
    seat = played.game(1, 1).seats[0]
    route = f"/kingdomino/{played.game_id(1, 1)}/players/{seat.id}/remove"
    played.client.post(route, data={"version": version(seat)})
    assert played.seated(1, 1) == played.tables(1)[0]
    assert "Still out" in played.text()


def test_the_report_has_the_standings_and_each_table(played):
    report = played.client.get(f"/tournament/{played.id}/report.html").text
    assert all(text in report for text in ("Spring Cup", "Round 1, Table 2", "wins with 35 points"))


def test_a_backup_holds_the_event_with_its_tables(played, tmp_path):
    backup = played.client.get("/backup").data
    elsewhere = create_app(tmp_path / "elsewhere")
    client = elsewhere.test_client()
    client.get("/")
    client.post("/restore", data={"backup": (io.BytesIO(backup), "backup.zip")})
    store = elsewhere.extensions["store"]
    (restored,) = (one for one in store.all_games() if one.kind == "tournament")
    csv = "/tournament/{}/standings.csv".format
    assert client.get(csv(restored.id)).data == played.client.get(csv(played.id)).data
    store.close()


def test_past_games_loads_a_tournament_once_for_all_its_tables(played, monkeypatch):
    for game in played.store.all_games():
        played.client.get(f"/g/{game.id}")
    loaded, get = [], played.store.get
    monkeypatch.setattr(played.store, "get", lambda *which: loaded.append(which[0]) or get(*which))
    assert text_of(played.client.get("/history")).count("Spring Cup · ") >= 2
    assert loaded.count(played.id) <= 2  # Its own row is the other.


def test_deleting_a_tournament_deletes_its_tables(cup):
    assert "Spring Cup" in text_of(cup.client.get("/history"))
    cup.client.post(f"/g/{cup.id}/delete")
    assert cup.store.all_games() == []


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ("Hana\nhana", "Line 2: hana is listed twice"),
        ("ANA", "already in"),
        ("Joanna " * 7, "each line"),
    ],
)
def test_a_wrong_list_of_names_says_why_and_adds_nobody(cup, names, cause):
    assert cause in text_of(cup.post("players", names=f"{names}\nIvo"))
    assert len(cup.state.entrants) == len(NAMES)


@pytest.mark.parametrize("language", ["en", "fr", "it"])
def test_every_sheet_is_drawn_and_names_stay_text(client, language):
    cup = Tournament(client, ["<i>Ana", "=Ben", "Cy"], title="<i>Cup", table_size=2)
    cup.draw()
    seated = cup.tables(1)[0][0]
    query = {"round": cup.state.rounds[0].id, "table": 1}
    for sheet in [
        "table",
        "seat",
        "player",
        "draw",
        "undraw",
        "settings",
        "screen",
        "organiser",
        "delete",
    ]:
        for name in {seated, "<i>Ana"}:
            asked = query | {"sheet": sheet, "player": cup.id_of(name)}
            page = client.get(
                f"/g/{cup.id}", query_string=asked, headers={"Accept-Language": language}
            )
            assert ('<dialog class="sheet' in page.text, "<i>" in page.text) == (True, False)
    assert "'=Ben" in cup.standings()


def test_one_phone_alone_runs_it_without_qr_codes(tmp_path):
    app = create_app(tmp_path, alone=True)
    cup = Tournament(app.test_client(), NAMES)
    cup.draw()
    assert "QR" not in cup.text(sheet="table", round=cup.state.rounds[0].id, table=1)
    assert f'href="/g/{cup.id}"' in cup.client.get(f"/g/{cup.game_id(1, 1)}").text
    app.extensions["store"].close()
