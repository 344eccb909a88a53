"""A tournament owns its entrants and its tables, whatever players and backups do."""

import io
import re
from unittest.mock import Mock
from zipfile import ZipFile

import pytest

from tests.webapp.playing import restore, text_of
from tests.webapp.readings import seen
from tests.webapp.tournament.organising import Tournament
from webapp.backup import restoring


@pytest.fixture
def cup(client):
    """Two duels. The second has its totals."""
    cup = Tournament(client, ["Ana", "Ben", "Cy", "Dev"], table_size=2)
    cup.draw()
    cup.give_totals(1, 2, 20, 10)
    return cup


@pytest.fixture
def table(cup, app, new_game):
    """The first table on a player's phone, with both kingdoms photographed."""
    game = new_game(seen("C W0 W0"), browser=app.test_client())
    game.id = cup.game_id(1, 1)
    game.page()
    game.photograph(seen("C M3 M2"), **game.target(0))
    game.photograph(seen("C F1 S0", "pink"), **game.target(1))
    return game


def choose(page, client, kept):
    (choice,) = re.findall(r'action="(/restore/[^"]+)"', page.text)
    client.post(choice, data={"kept": kept})


def events(store):
    return [one.id for one in store.all_games() if one.kind == "tournament"]


def test_no_name_that_a_player_corrects_or_merges_reaches_the_standings(cup, table, new_game):
    own = new_game(seen("C L1 L0"), browser=table.client)
    own.rename("Annie")
    standings, person = cup.standings(), table.player(0).person
    assert table.rename("Zed").status_code == 403
    renamed = table.client.post(f"/people/{person}/name", data={"name": "Zed"})
    assert "Zed" in text_of(table.client.get(renamed.location))
    table.client.post(f"/people/{own.player().person}/merge", data={"other": person})
    assert "Annie 10" in text_of(table.client.get("/history"))
    assert cup.standings() == standings and "Tables in: 2 of 2" in cup.text()


def test_a_total_keeps_the_photographed_kingdom_and_can_be_emptied(cup, table):
    first = cup.tables(1)[0][0]
    cup.give_totals(1, 1, 10, "")
    assert table.player(0).board.total is None
    cup.give_totals(1, 1, 50, "")
    assert cup.column("total")[first] == "50"
    cup.give_totals(1, 1, "", 50, was="50")
    assert (cup.column("total")[first], table.grid()) == ("10", "C M3 M2")
    cup.give_totals(1, 2, "", 10, was="10")
    assert f"Still out: no score for {cup.tables(1)[1][0]}" in cup.text()


def test_a_typed_giant_and_the_removal_of_a_no_show_are_refused_with_the_reason(cup, table):
    table.act("remove", 1)
    before = table.state
    for refused in (table.act("typed", grid="C F1g F0"), table.act("remove", 1)):
        assert refused.status_code == 403 and "only its organiser" in text_of(refused)
    assert table.state == before


def test_a_tables_undo_after_a_swap_and_a_penalty_takes_back_only_its_score(cup, table):
    (first, second), (third, _) = cup.tables(1)
    cup.seat(1, second, "swap", place="1", other=cup.id_of(third))
    cup.seat(1, first, "penalty", points="4")
    table.undo()
    assert (cup.seated(1, 1), table.ranking()) == ([first, third], [(first, 6)])


def test_a_tables_copy_with_other_rules_does_not_come_back_into_the_tournament(cup, table, app):
    restore(elsewhere := app.test_client(), table.client.get("/backup").data)
    for link in re.findall(r'<li id="game-(.*?)"', elsewhere.get("/history").text):
        switch = {"rule": "middle_kingdom", "state": "on"}
        assert elsewhere.post(f"/kingdomino/{link}/switch", data=switch).status_code == 303
    before = table.state
    restore(table.client, elsewhere.get("/backup").data)
    assert table.state == before


def test_a_backup_has_no_key_to_the_big_screen_and_its_copy_gets_its_own(cup, table, app):
    backup, screen = cup.client.get("/backup").data, cup.screen
    restore(app.test_client(), backup)
    (copy,) = set(events(cup.store)) - {cup.id}
    cup.give_totals(1, 1, 77, 1)
    assert cup.screen == screen != f"/tournament/screen/{cup.store.groups.screen_of(copy)}"
    assert " 77 " in text_of(app.test_client().get(screen))
    with ZipFile(io.BytesIO(backup)) as archive:
        everything = b"".join(map(archive.read, archive.namelist()))
    assert screen.rpartition("/")[2].encode() not in everything


@pytest.mark.parametrize("deleted", [0, 1])
def test_each_of_two_versions_that_are_kept_has_its_own_tables(cup, table, app, deleted):
    restore(elsewhere := app.test_client(), cup.client.get("/backup").data)
    (copy,) = set(events(cup.store)) - {cup.id}
    elsewhere.post(f"/tournament/{copy}/players", data={"names": "Elif"})
    backup = elsewhere.get("/backup").data
    elsewhere.post(f"/g/{copy}/delete")
    cup.post("players", names="Femi")
    choose(restore(cup.client, backup), cup.client, "both")
    standings = cup.standings()
    cup.client.post(f"/g/{events(cup.store)[deleted]}/delete")
    (cup.id,) = events(cup.store)
    assert cup.standings() == standings and "Tables in: 2 of 2" in cup.text()


@pytest.mark.parametrize(("kept", "rounds"), [("other", 1), ("mine", 0)])
def test_a_backup_can_bring_back_a_draw_that_was_undone(cup, kept, rounds):
    backup, standings, screen = cup.client.get("/backup").data, cup.standings(), cup.screen
    cup.in_round(1, "undo", scored=1)
    choose(restore(cup.client, backup), cup.client, kept)
    assert "Which version" not in restore(cup.client, backup).text
    assert (cup.standings() == standings, cup.screen) == (bool(rounds), screen)
    assert len(cup.store.all_games()) == 1 + 2 * rounds


def test_a_restore_that_is_killed_leaves_no_table_without_its_tournament(cup, monkeypatch):
    backup, standings = cup.client.get("/backup").data, cup.standings()
    cup.client.post(f"/g/{cup.id}/delete")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(cup.store.groups, "place", Mock(side_effect=[None, KeyboardInterrupt]))
        patch.setattr(restoring, "_COMMIT_SECONDS", 0.001)
        restore(cup.client, backup)
    assert cup.store.all_games() == []
    restore(cup.client, backup)
    (cup.id,) = events(cup.store)
    assert (cup.standings(), len(cup.store.all_games())) == (standings, 3)


def test_the_organiser_is_told_when_a_correction_changes_who_qualified(cup, table):
    loser = cup.tables(1)[0][1]
    cup.draw(kind="final")
    table.post("total", points=99, **table.target(1))
    assert f"Now qualified: {loser}." in cup.text()
    cup.post("final/keep")
    assert "Now qualified" not in cup.text()
