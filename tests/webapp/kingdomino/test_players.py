import re

import pytest

from tests.webapp.playing import text_of
from tests.webapp.readings import seen

SHEETS = ["player", "remove", "extra", "view", "retake", "typed"]


def test_a_name_stays_text_on_every_page(new_game):
    name = '"><img src=x> %(n)s {{7*7}}'
    game = new_game(seen("C F1 W0"), seen("C W0 W0", "pink"))
    game.rename(name)
    game.photograph(seen("C F1 W0"))
    pages = [game.page(0), game.page(0, sheet="player"), game.page(1, sheet="player")]
    game.rematch()
    pages += [game.page(0), game.page(0, sheet="leave"), game.client.get("/history")]
    for page in pages:
        assert name in text_of(page)
        assert "<img src=x>" not in page.text


def test_a_name_is_tidied_and_limited(new_game):
    game = new_game(seen("C F1 W0"))
    game.rename("  Zoe\u0308\n\x1b[2J \u202eB ")
    assert game.name() == "Zoë [2J B"
    assert game.rename("x" * 31).status_code == 422
    game.rename(" ")
    assert game.ranking() == [("Blue", 1)]


def test_a_name_and_a_colour_from_two_phones_both_hold(new_game):
    game = new_game(seen("C F1 W0"))
    game.rename("Ann")
    game.rename("", was_name="", colour="pink")
    assert (game.name(), game.player().colour) == ("Ann", "pink")
    assert game.rename("Bo", was_name="").status_code == 409


def test_kingdoms_can_be_swapped(new_game):
    game = new_game(seen("C M2 W0"), seen("C F1 W0", "pink"))
    game.act("swap", other=game.player(1).id)
    assert game.ranking() == [("Pink", 2), ("Blue", 1)]


def test_removing_a_player_can_be_undone_with_their_photo(new_game):
    game = new_game(seen("C M2 W0"))
    game.rename("Ann")
    game.act("remove")
    assert "Add a kingdom" in game.text()
    assert game.undo().location.endswith(game.player().id)
    assert game.ranking() == [("Ann", 2)]
    assert game.client.get(re.search(r'"(/g/[^"]+\.jpg)"', game.page().text)[1]).status_code == 200


def test_someone_who_is_removed_and_added_again_keeps_their_name(new_game):
    game = new_game(seen("C M2 W0"), seen("C F1 W0", "pink"))
    game.rename("Ann")
    game.act("remove")
    game.photograph(seen("C L1 L1 L1", "green"), seen("C M3 W0"))
    assert game.ranking() == [("Green", 9), ("Ann", 3), ("Pink", 1)]


def test_known_names_are_offered_unless_they_are_at_the_table(new_game):
    earlier = new_game(seen("C M2 W0"), seen("C F1 W0", "pink"), seen("C L1 W0", "green"))
    earlier.rename("Ann", 0)
    earlier.rename("Bo", 1)
    earlier.page()
    game = new_game(seen("C M2 W0"), seen("C F1 W0", "pink"))

    def offered():
        return re.findall(r'name="known" value="(.*?)"', game.page(1, sheet="player").text)

    assert sorted(offered()) == ["Ann", "Bo"]
    game.rename("", known="Bo")
    assert (game.name(), offered()) == ("Bo", ["Ann"])


@pytest.mark.slow
@pytest.mark.parametrize("query", [*({"sheet": sheet} for sheet in SHEETS), {"square": "0,1"}])
def test_a_sheet_names_its_player_and_is_not_drawn_once_they_have_gone(new_game, query):
    game = new_game(seen("C M2 W0"), seen("C F1 W0", "pink"))
    query = {"player": game.player(1).id, **query}

    def titles():
        page = game.client.get(f"/g/{game.id}", query_string=query).text
        return re.findall(r'<h2 id="sheet-title">(.*?)</h2>', page)

    assert ["Pink" in title for title in titles()] == [True]
    game.act("remove", 1)
    assert titles() == []


def test_the_shown_players_name_opens_their_sheet(new_game):
    game = new_game(seen("C M2 W0"), seen("C F1 W0", "pink"))
    link = re.search(r'"owner" href="([^"]*)"', game.page(1).text)[1].replace("&amp;", "&")
    assert "Swap kingdoms with Blue" in text_of(game.client.get(link))


def test_extra_points_count_in_the_ranking_of_this_game_only(new_game):
    game = new_game(seen("C M2 W0"), seen("C F1 W0", "pink"))
    game.act("extra", points="−5", was="0")
    assert game.ranking() == [("Pink", 1), ("Blue", -3)]
    assert re.search("Extra points −5 .* −3 points", game.text(0))
    assert game.act("extra", points="4", was="0").status_code == 409
    game.rematch()
    game.photograph(seen("C M2 W0"))
    assert game.ranking() == [("Blue", 2)]


@pytest.mark.parametrize("typed", ["1.5", "ten", "1000", "9" * 5000], ids=lambda typed: typed[:5])
def test_extra_points_that_are_no_small_whole_number_are_refused(new_game, typed):
    refused = new_game(seen("C M2 W0")).act("extra", points=typed, was="0")
    assert "a whole number from −999 to 999" in text_of(refused)
