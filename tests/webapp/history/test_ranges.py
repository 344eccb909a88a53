"""A certain winner beside a total that is still in doubt."""

import csv

import pytest

from tests.vision.readings import reading
from tests.webapp.playing import text_of


@pytest.fixture
def game(new_game):
    """Ann has 1 or 2 points, and Bo has 6."""
    game = new_game()
    game.camera.use_the_box()
    game.photograph(reading("C G1~G2 W0"), instead_of=game.state.unread[0].picture.photo)
    game.enter("C F1 F1 F0")
    game.end()
    game.page()
    game.rename("Ann")
    game.rename("Bo", 1)
    return game


def test_the_ranking_and_the_picture_name_the_winner_and_give_the_range(client, game):
    for text in (game.text(), text_of(client.get(f"/kingdomino/{game.id}/kingdomino.svg"))):
        assert "Bo wins On points, whatever the squares in doubt turn out to be." in text
        assert "1 to 2" in text


def test_past_games_counts_the_win_and_leaves_the_total_out_of_the_average(client, game):
    text = text_of(client.get("/history"))
    assert "Bo 1 1 6.0 Ann 1 0 –" in text and "Bo 6 · Ann 1–2" in text
    rows = csv.DictReader(client.get("/history.csv").text.splitlines())
    bounds = [(row["provisional"], row["total_low"], row["total_high"]) for row in rows]
    assert bounds == [("false", "6", "6"), ("false", "1", "2")]


def test_a_dynasty_is_crowned_when_no_total_in_the_range_changes_its_winner(game):
    for points in ("10", "12"):
        game.rematch()
        for seat in range(2):
            game.post("total", points=points, **game.target(seat))
    text = game.text()
    assert "Bo wins the Dynasty ≈ 28 points" in text
    assert "A total of game 1 is not certain yet." in text
