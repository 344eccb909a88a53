import re

from tests.webapp.readings import seen


def test_giants_stand_on_a_square_and_step_off_again(new_game, send):
    game = new_game(seen("C M2 M1"))
    assert 'name="giants"' not in game.page(0, square="0,1").text
    game.switch("giants")
    assert re.findall(r'name="giants" value="(.)"', game.page(0, square="0,1").text) == [*"012"]
    send(game, "giants/stand", place="0,1", was="M2", giants="2")
    assert game.grid() == "C M2gg M1"
    assert send(game, "giants/stand", place="0,1", was="M2", giants="1").status_code == 409
    assert send(game, "giants/stand", place="0,1", was="M2gg", giants="3").status_code == 400
    send(game, "giants/stand", place="0,1", was="M2gg", giants="0")
    assert game.grid() == "C M2 M1"


def test_a_drawn_quest_shows_its_reward_and_cannot_be_drawn_again(new_game):
    game = new_game(seen("C M2 W0"))
    game.switch("giants")
    game.post("quests/0", quest="lost_corner", was="")
    settings = game.page().text.partition('id="quests"')[2]
    assert "+20 with the castle in a corner" in settings
    assert re.findall(r'value="lost_corner" (\w+)', settings) == ["selected", "disabled"]


def test_a_third_quest_gets_a_warning(new_game):
    game = new_game(seen("C M2 W0"))
    for rule in ("giants", "harmony", "middle_kingdom"):
        game.switch(rule)
    assert "a game draws two" not in game.text()
    game.post("quests/0", quest="lost_corner", was="")
    assert "3 quests were scored, but a game draws two" in game.text()


def test_a_giant_goes_with_the_crown_that_it_stood_on(new_game, send):
    game = new_game(seen("C W0 W0"))
    for expansion in ("giants", "court"):
        game.switch(expansion)
    send(game, "court/lay", place="0,1", was="W0", piece="building")
    send(game, "giants/stand", place="0,1", was="W0+building", giants="1")
    send(game, "court/lay", place="0,1", was="W0g+building", piece="")
    assert game.grid() == "C W0 W0"


def test_a_typed_giant_without_a_crown_can_be_taken_off(new_game, send):
    game = new_game(seen("C W0 W0"))
    game.act("typed", grid="C W0g W0")
    assert re.findall(r'name="giants" value="(.)"', game.page(0, square="0,1").text) == ["0"]
    send(game, "giants/stand", place="0,1", was="W0g", giants="0")
    assert game.grid() == "C W0 W0"
