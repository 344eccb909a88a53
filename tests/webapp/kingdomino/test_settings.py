import re

import pytest

from tests.webapp.playing import text_of
from tests.webapp.readings import seen

FULL = "W1 W0 W0 W0 W0/F0 F0 F0 F0 F0/L0 L0 C L0 L0/G0 G0 G0 G0 G0/W0 S0 S0 S0 W0"


@pytest.mark.parametrize(
    ("blue", "green", "verdict"),
    [
        ("C F1 F0", "C L1 W0", "Blue wins On points, 2 to 1."),
        (
            "C F1 F0 W0",
            "C M2 L0 L0 L0",
            "Green wins Tied on 2; Green has the largest territory, 3 to 2.",
        ),
        (
            "C F1 F0",
            "C M2 L0 L0",
            "Green wins Tied on 2 and on the largest territory; Green has the most crowns, 2 to 1.",
        ),
        ("C F1 F0", "C L1 L0", "Blue and Green share the win Tied on 2, on the largest territory"),
    ],
)
def test_the_ranking_says_what_decided_it(new_game, blue, green, verdict):
    assert verdict in new_game(seen(blue), seen(green, "green")).text()


def test_the_switches_add_their_bonuses(new_game):
    game = new_game(seen(FULL))
    totals = []
    for rule, state in [("middle_kingdom", "on"), ("harmony", "on"), ("duel", "on")]:
        game.switch(rule, state)
        game.switch(rule, state)  # From a second phone.
        totals.append(game.ranking()[0][1])
    assert totals == [15, 20, 15]
    assert game.bonuses() == {"Middle Kingdom": "+10", "Harmony": "0"}


def test_a_wide_kingdom_turns_the_duel_on_until_it_is_turned_off(new_game):
    game = new_game(seen("C W0 W0 W0 W0 W0"))
    assert re.search(r'aria-checked="true"><span>Mighty Duel', game.page().text)
    game.switch("duel", "off")
    assert "but must fit in 5" in game.text()


def test_giants_cover_crowns_only_while_the_expansion_is_on(new_game):
    game = new_game(seen("C M2 M1"))
    game.switch("giants")
    game.mend("0,1", "M2", "M2g")
    assert game.ranking() == [("Blue", 4)]
    assert "A photo gives only the base game’s squares." in game.text()
    game.switch("giants", "off")
    assert game.ranking() == [("Blue", 6)]
    game.switch("giants")
    assert game.ranking() == [("Blue", 4)]


def test_the_expansion_adds_its_squares_and_giants_to_the_editor(new_game):
    game = new_game(seen("C M2 W0"))

    def offered():
        return set(re.findall(r'name="square" value="(.*?)"', game.page(0, square="0,1").text))

    base = offered()
    game.switch("giants")
    assert len(base) == 18
    assert offered() - base == {"W2", "F2", "L2", "M2g", "M2gg"}


@pytest.mark.parametrize(
    ("quest", "grid", "line"),
    [
        ("local_business:lake", FULL, "Local business · Lake +10"),
        ("four_corners:wheat", FULL, "Four corners · Wheat +20"),
        ("lost_corner", FULL.replace("C", "L0").replace("W1", "C"), "Lost corner +20"),
        ("bleak_king", FULL, "Bleak king +20"),
        ("megalomania", "C W1 F1 L1", "Megalomania +10"),
    ],
)
def test_each_quest_scores_while_the_expansion_is_on(new_game, quest, grid, line):
    game = new_game(seen(grid))
    game.switch("giants")
    game.post("quests/1", quest=quest, was="")
    name, points = line.rsplit(" ", 1)
    assert game.bonuses() == {name: points}
    game.switch("giants", "off")
    assert game.bonuses() == {}


def test_a_quest_is_not_drawn_twice_or_replaced_unseen(new_game):
    game = new_game(seen(FULL))
    game.post("quests/0", quest="bleak_king", was="")
    assert game.post("quests/1", quest="bleak_king", was="").status_code == 422
    assert game.post("quests/0", quest="lost_corner", was="").status_code == 409
    assert game.post("quests/1", quest="nonsense", was="").status_code == 400
    assert game.state["rules"]["quests"] == ["bleak_king", ""]


def test_a_name_stays_text_on_every_page(new_game):
    name = '"><img src=x> %(n)s {{7*7}}'
    game = new_game(seen("C F1 W0"), seen("C W0 W0", "pink"))
    game.rename(name)
    game.photograph(seen("C F1 W0"))
    pages = [game.page(0), game.page(0, sheet="player"), game.page(1, sheet="player")]
    game.rematch()
    pages += [game.page(0), game.page(0, sheet="remove"), game.client.get("/history")]
    for page in pages:
        assert name in text_of(page)
        assert "<img src=x>" not in page.text


def test_a_name_is_tidied_and_limited(new_game):
    game = new_game(seen("C F1 W0"))
    game.rename("  Zoe\u0308\n\x1b[2J \u202eB ")
    assert game.player()["name"] == "Zoë [2J B"
    assert game.rename("x" * 31).status_code == 422
    game.rename(" ")
    assert game.ranking() == [("Blue", 1)]


def test_a_name_and_a_colour_from_two_phones_both_hold(new_game):
    game = new_game(seen("C F1 W0"))
    game.rename("Ann")
    game.rename("", was_name="", colour="pink")
    assert (game.player()["name"], game.player()["colour"]) == ("Ann", "pink")
    assert game.rename("Bo", was_name="").status_code == 409


def test_kingdoms_can_be_swapped(new_game):
    game = new_game(seen("C M2 W0"), seen("C F1 W0", "pink"))
    game.act("swap", other=game.player(1)["id"])
    assert game.ranking() == [("Pink", 2), ("Blue", 1)]


def test_a_shared_photo_goes_with_its_last_kingdom(new_game):
    game = new_game(seen("C M2 W0"), seen("C F1 W0", "pink"))
    photo = f"/g/{game.id}/photos/{game.player()['board']['seen']['picture']['photo']}.jpg"
    game.act("remove")
    assert game.ranking() == [("Pink", 1)]
    assert game.client.get(photo).status_code == 200
    game.act("remove")
    assert game.client.get(photo).status_code == 404
    assert "Add a kingdom" in game.text()


def test_a_rematch_keeps_players_and_rules_and_is_the_same_game_for_everyone(new_game):
    game = new_game(seen("C F1 W0"))
    game.rename("Ann")
    game.switch("harmony")
    assert game.post("rematch").location == game.post("rematch").location
    assert "Go to the rematch" in game.text()
    game.rematch()
    assert "Ann No kingdom yet" in game.text()
    assert game.state["rules"]["harmony"]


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


def test_equal_sums_share_a_dynasty(new_game):
    game, _ = play_dynasty(new_game, (1, 0), (0, 3), (2, 0))
    assert "Dynasty Blue and Pink share the win" in game.text()


def test_a_dynasty_with_a_deleted_game_names_no_winner(new_game):
    game, ids = play_dynasty(new_game, (1, 0), (0, 3), (2, 1))
    game.client.post(f"/g/{ids[1]}/delete")
    assert "Dynasty Blue leads so far · Game 3 of 3 · A deleted game is left out." in game.text()


def test_removing_a_kingdom_in_a_dynasty_keeps_its_player(new_game):
    game, _ = play_dynasty(new_game, (1, 0), (2, 3))
    game.act("remove")
    assert "Blue No kingdom yet" in game.text()
    assert "Blue 1 – 1" in game.text()
