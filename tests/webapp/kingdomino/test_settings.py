import re

import pytest

from tests.webapp.readings import seen

FULL = "W1 W0 W0 W0 W0/F0 F0 F0 F0 F0/L0 L0 C L0 L0/G0 G0 G0 G0 G0/W0 S0 S0 S0 W0"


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
    game.switch("giants", "off")
    assert game.ranking() == [("Blue", 6)]
    game.switch("giants")
    assert game.ranking() == [("Blue", 4)]


def test_the_expansion_adds_its_squares_to_the_editor(new_game):
    game = new_game(seen("C M2 W0"))

    def offered():
        return set(re.findall(r'name="square" value="(.*?)"', game.page(0, square="0,1").text))

    base = offered()
    game.switch("giants")
    assert len(base) == 18
    assert offered() - base == {"W2", "F2", "L2"}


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
    assert game.state.rules.quests == ("bleak_king", "")
