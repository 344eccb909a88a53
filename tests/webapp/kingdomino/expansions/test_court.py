import re

import pytest

from tests.webapp.readings import seen

GRID = "W0 W0 W0 W0 / F0 F0 C L0 / . . . L0"


@pytest.fixture
def game(new_game):
    covered = [(0, 1), (0, 0), (1, 3)]
    game = new_game(seen(GRID, covered=covered), seen("C G0 G0", "pink"))
    game.switch("court")
    return game


def covered(game):
    return re.findall(r'id="covered-(\d,\d)"', game.page(0).text)


def test_with_the_switch_off_the_page_asks_and_offers_nothing(game):
    game.switch("court", "off")
    assert covered(game) == []
    assert 'name="piece"' not in game.page(0, square="0,0").text
    assert "Blue wins" in game.text()


def test_covered_squares_are_asked_about_until_each_is_explained(game, send):
    assert covered(game) == ["0,1", "0,0", "1,3"]
    assert "Blue wins" not in game.text()
    assert "Swordsman" in game.text(0, piece="covered", at="0,1")
    send(game, "court/lay", place="0,1", was="W0", piece="swordsman")
    assert covered(game) == ["0,0", "1,3"]
    send(game, "covered/dismiss", places=["0,0", "1,3"])
    assert covered(game) == []
    assert "Blue wins" in game.text()
    assert game.ranking()[0] == ("Blue", 3)


def test_only_the_tokens_that_a_character_scores_are_asked_for(game, send):
    send(game, "covered/dismiss", places=["0,0", "0,1", "1,3"])
    send(game, "court/lay", place="0,1", was="W0", piece="farmer")
    assert "Blue wins" not in game.text()
    offered = re.findall(
        r'name="token" value="(.*?)".*?" (checked)?>', game.page(0, piece="court").text
    )
    assert offered == [("0,0", "checked"), ("0,2", "")]

    send(game, "court/tokens", offered=["0,0", "0,2"], token=["0,2"], was="")
    assert game.grid().startswith("W0 W0+farmer W0+token W0 /")
    assert "Blue wins" in game.text()
    assert "Farmer 3 + 3 × 1 wheat token around +6" in game.text(0)
    assert "Fermier 3 + 3 × 1 jeton blé autour +6" in game.text(0, language="fr")

    # A second character asks again, for its own.
    send(game, "court/lay", place="1,0", was="F0", piece="lumberjack")
    assert "Blue wins" not in game.text()


def test_tokens_set_on_another_phone_are_not_overwritten(game, send):
    send(game, "court/lay", place="0,1", was="W0", piece="farmer")
    form = {"offered": ["0,0", "0,2"], "was": ""}
    send(game, "court/tokens", token=["0,2"], **form)
    assert send(game, "court/tokens", token=["0,2"], **form).status_code == 303
    assert send(game, "court/tokens", token=["0,0"], **form).status_code == 409


def test_a_piece_replaces_another_and_can_be_taken_off(game, send):
    send(game, "court/lay", place="0,0", was="W0", piece="token")
    send(game, "court/lay", place="0,0", was="W0+token", piece="building")
    assert game.ranking()[0] == ("Blue", 4)
    send(game, "court/lay", place="0,0", was="W0+building", piece="")
    assert game.grid() == GRID


def test_a_buildings_crown_that_the_camera_read_is_counted_once(new_game, send):
    game = new_game(seen("C W1 W0", covered=[(0, 1)]))
    game.switch("court")
    send(game, "court/lay", place="0,1", was="W1", piece="building")
    assert game.grid() == "C W0+building W0"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"piece": "building2"}, 400),
        ({"piece": "skull"}, 400),
        ({"place": "x"}, 400),
        ({"place": "1,2", "was": "C"}, 400),
        ({"place": "2,0", "was": "."}, 409),
        ({"was": "F0"}, 409),
        ({"board": "another"}, 409),
    ],
)
def test_a_wrong_or_stale_form_changes_nothing(game, send, fields, status):
    form = {"place": "0,0", "was": "W0", "piece": "king"} | fields
    assert send(game, "court/lay", **form).status_code == status
    assert game.grid() == GRID


def test_marks_score_over_http_with_no_switch(client, samples):
    texts = [(samples / "typed" / name).read_text() for name in ("court.txt", "lost-treasures.txt")]
    ranking = client.post("/api/game", data={"text": texts}).json["ranking"]
    assert [entry["total"] for entry in ranking] == [60, 50]
    assert ranking[0]["bonuses"] == {"court:fisherman": 9, "court:king": 5, "court:lumberjack": 9}
