import pytest

from tests.webapp.playing import text_of
from tests.webapp.readings import seen


def test_a_bare_total_is_ranked_listed_and_shared_like_a_kingdom(client, new_game):
    game = new_game(seen("C M2 W0"))
    game.post("total", points="41")
    game.end()
    assert "Green wins On points, 41 to 2." in game.text()
    assert "Green 41 · Blue 2" in text_of(client.get("/history"))
    assert "Green 41" in text_of(client.get(f"/kingdomino/{game.id}/kingdomino.svg"))


def test_a_tie_with_a_bare_total_is_shared_since_it_has_no_territories(new_game):
    game = new_game(seen("C M2 W0"), seen("C F1 W0", "pink"))
    game.post("total", points="2", **game.target(1))
    assert "Blue and Pink share the win Tied on 2." in game.text()


def test_a_total_replaces_a_kingdom_and_a_photo_replaces_a_total(new_game):
    game = new_game(seen("C M2 W0"))
    stale = game.target()
    game.post("total", points="30", **stale)
    assert game.post("total", points="31", **stale).status_code == 409
    assert game.ranking() == [("Blue", 30)]
    game.photograph(seen("C M3 W0"), **game.target())
    assert game.ranking() == [("Blue", 3)]


@pytest.mark.parametrize("typed", ["", "-1", "1000", "4.5", "many"])
def test_a_total_that_is_no_small_whole_number_is_refused(new_game, typed):
    refused = new_game(seen("C M2 W0")).post("total", points=typed)
    assert "a whole number from 0 to 999" in text_of(refused)


def test_a_tie_of_three_with_a_bare_total_names_no_tiebreak(new_game):
    game = new_game(seen("C M2 M0"), seen("C W1 W0 W0 W0", "pink"))
    game.post("total", points=4)
    assert "share the win Tied on 4." in game.text() and "Tied on 4;" not in game.text()
