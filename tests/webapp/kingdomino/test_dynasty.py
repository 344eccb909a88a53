import csv
import json
import re

import pytest

from scorer.table.standings import standings_of
from tests.webapp.playing import files, restore
from tests.webapp.readings import seen


def test_a_rematch_keeps_players_and_rules_and_is_the_same_game_for_everyone(new_game):
    game = new_game(seen("C F1 W0"))
    game.rename("Ann")
    game.switch("harmony")
    assert game.post("rematch").location == game.post("rematch").location
    assert "Go to the rematch" in game.text()
    game.rematch()
    assert "Ann No kingdom yet" in game.text()
    assert game.state.rules.switches == ("harmony",)


def play_dynasty(new_game, *rounds):
    """Each round is Blue's crowns and Pink's."""
    game, ids = None, []
    for blue, pink in rounds:
        kingdoms = seen(f"C M{blue} W0"), seen(f"C M{pink} S0", "pink")
        if game:
            game.rematch()
            game.photograph(*kingdoms)
        game = game or new_game(*kingdoms)
        ids.append(game.id)
    return game, ids


def test_three_games_make_a_dynasty_and_a_fourth_starts_afresh(new_game):
    game, _ = play_dynasty(new_game, (1, 0), (0, 3), (2, 1))
    assert "Pink wins · Game 3 of 3 Player 1 2 3 Total Pink 0 3 1 4 Blue 1 0 2 3" in game.text()
    game.rematch()
    assert "Dynasty" not in game.text()


@pytest.mark.parametrize("doubtful_game", range(3))
def test_an_open_doubt_in_any_game_leaves_the_dynasty_undecided(new_game, doubtful_game):
    game, ids = play_dynasty(new_game, (1, 0), (0, 3), (2, 1))
    game.id = ids[doubtful_game]
    game.photograph(seen("C M0 G0", doubts={(0, 1): ["M3"]}), **game.target(0))
    game.id = ids[2]
    assert "Dynasty Pink leads so far" in game.text()
    game.id = ids[doubtful_game]
    game.mend("0,1", "M0", "M0")
    game.id = ids[2]
    assert "Dynasty Pink wins" in game.text()


def test_a_rematch_keeps_a_duel_that_turned_itself_on(new_game):
    game = new_game(seen("C W0 W0 W0 W0 W0 W1"), seen("C F1 F0", "pink"))
    game.rematch()
    assert game.state.rules.size == 7


@pytest.mark.parametrize("change", ["mend", "delete"])
def test_a_change_to_an_earlier_game_tells_the_later_ones_open_pages(new_game, store, change):
    game, ids = play_dynasty(new_game, (1, 0), (0, 3), (2, 1))
    before = store.revision(ids[2])
    game.id = ids[0]
    game.mend("0,1", "M1", "M3") if change == "mend" else game.client.post(f"/g/{ids[0]}/delete")
    assert store.revision(ids[2]) > before


def test_equal_sums_share_a_dynasty(new_game):
    game, _ = play_dynasty(new_game, (1, 0), (0, 3), (2, 0))
    assert "Dynasty Blue and Pink share the win" in game.text()


def test_deleting_the_middle_game_joins_the_others_and_leaves_a_third_to_play(new_game):
    game, ids = play_dynasty(new_game, (1, 0), (0, 3), (2, 1))
    game.client.post(f"/g/{ids[1]}/delete")
    assert "Dynasty Blue leads so far · Game 2 of 3 · A deleted game is left out." in game.text()
    game.id = ids[0]
    game.rematch()
    assert game.id == ids[2]
    game.rematch()
    game.photograph(seen("C M0 W0"), seen("C M3 S0", "pink"))
    assert "Pink wins · Game 3 of 3 Player 1 2 3 Total Pink 0 1 3 4 Blue 1 2 0 3" in game.text()


def test_a_deleted_rematch_can_be_played_again(new_game):
    game, ids = play_dynasty(new_game, (1, 0), (0, 3))
    game.client.post(f"/g/{ids[1]}/delete")
    game.id = ids[0]
    assert "Go to the rematch" not in game.text()
    game.rematch()
    assert "Game 2 of 3" in game.text()


def past_players(game, ids):
    for game_id in ids:
        game.client.get(f"/g/{game_id}")
    rows = csv.DictReader(game.client.get("/history.csv").text.splitlines())
    return sorted(row["player"] for row in rows)


def test_a_name_given_in_game_two_holds_in_all_three_until_it_is_undone(new_game):
    game, ids = play_dynasty(new_game, (1, 0), (0, 3), (2, 1))
    game.id = ids[1]
    game.rename("Ann")
    assert past_players(game, ids) == ["Ann"] * 3 + ["Pink"] * 3
    game.undo()
    assert past_players(game, ids) == ["Blue"] * 3 + ["Pink"] * 3


def test_people_who_change_castles_by_changing_the_names_keep_their_points(new_game):
    game, ids = play_dynasty(new_game, (1, 0))
    game.rename("Ann", 0)
    game.rename("Bo", 1)
    game.rematch()
    game.rename("Bo", 0)
    game.rename("Ann", 1)
    game.photograph(seen("C M2 W0"), seen("C M3 S0", "pink"))
    assert "Ann 1 3 4 Bo 0 2 2" in game.text()
    game.id = ids[0]
    assert game.ranking() == [("Ann", 1), ("Bo", 0)]


def test_someone_who_sits_a_game_out_is_one_row(new_game):
    game, _ = play_dynasty(new_game, (1, 2))
    game.rename("Bo", 1)
    game.rematch()
    game.act("remove", 1)
    game.photograph(seen("C M1 W0"))
    game.rematch()
    game.photograph(seen("C M1 W0"), seen("C M3 S0", "pink"))
    assert "Total Bo 2 – 3 5 Blue 1 1 1 3 " in game.text()


def test_someone_added_late_to_both_games_is_one_row_by_name(new_game):
    game, ids = play_dynasty(new_game, (1, 0), (2, 1))
    for game.id, name, kingdom in zip(ids, ("Cléo", "CLÉO"), ("C L1 W0", "C G2 W0"), strict=True):
        game.photograph(seen(kingdom, None))
        game.rename(name, 2)
    assert "Cléo 1 2 3" in game.text()


def test_undo_in_a_game_keeps_its_rematch(new_game):
    game, _ = play_dynasty(new_game, (1, 0))
    game.switch("harmony")
    following = game.post("rematch").location
    game.undo()
    assert game.state.rules.switches == ()
    assert game.post("rematch").location == following


def test_removing_a_kingdom_in_a_dynasty_keeps_its_player(new_game):
    game, _ = play_dynasty(new_game, (1, 0), (2, 3))
    game.act("remove")
    assert "Blue No kingdom yet" in game.text()
    assert "Blue 1 – 1" in game.text()


@pytest.mark.slow
@pytest.mark.parametrize("at_once", [4, 1], ids=["together", "one by one"])
def test_real_castles_take_three_games_to_their_players(app, client, store, shared_data, at_once):
    folder = shared_data / "photos"
    lines = map(json.loads, (folder / "cropped.jsonl").read_text().splitlines())
    truth = {line["photo"]: line["kingdoms"][0] for line in lines}
    address, greens = "/kingdomino", 0
    for first in (1, 17, 37):
        names = [f"cropped/{number:02}.jpg" for number in range(first, first + 4)]
        for start in range(0, 4, at_once):
            photos = files(*((folder / name).read_bytes() for name in names[start:][:at_once]))
            landing = client.post(f"{address}/photos", data={"photo": photos}).location
            game_id = re.split("[/?#]", landing)[2]
            address = f"/kingdomino/{game_id}"
        entries = standings_of(store.get(game_id).state).entries
        (green,) = (entry for entry in entries if entry.seat.colour == "green")
        assert green.rank == 1
        assert green.score.total in [
            truth[n]["score"] for n in names if truth[n]["castle"] == "green"
        ]
        greens += green.score.total
        address = client.post(f"{address}/rematch").location.replace("/g/", "/kingdomino/")
    assert greens == 163


def test_a_dynasty_that_loses_a_game_after_the_next_has_begun_can_still_finish(new_game):
    game, ids = play_dynasty(new_game, (1, 0), (0, 3), (2, 1), (0, 2))
    game.client.post(f"/g/{ids[1]}/delete")
    game.id = ids[2]
    game.rematch()
    game.photograph(seen("C M3 W0"), seen("C M0 S0", "pink"))
    assert "Blue wins · Game 3 of 3 Player 1 2 3 Total Blue 1 2 3 6 Pink 0 1 0 1" in game.text()
    game.rematch()
    assert game.id == ids[3]


def test_a_guest_of_the_third_game_backs_up_its_sums_but_lists_only_that_game(app, new_game):
    game, _ = play_dynasty(new_game, (1, 0), (0, 3), (2, 1))
    (guest := app.test_client()).get(f"/g/{game.id}")
    page = restore(new_phone := app.test_client(), guest.get("/backup").data)
    (game.id,) = re.findall(r'<li id="game-(.*?)"', page.text)
    game.client = new_phone
    assert "Pink wins · Game 3 of 3 Player 1 2 3 Total Pink 0 3 1 4 Blue 1 0 2 3" in game.text()
    new_phone.post(f"/g/{game.id}/delete")
    assert len(game.store.all_games()) == 3
