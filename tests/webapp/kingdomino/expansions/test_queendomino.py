from urllib.parse import parse_qs, urlsplit

import pytest

from scorer.table.boards import layout_of
from scorer.table.pieces.queendomino import open_questions
from scorer.table.standings import standings_of
from tests.webapp.readings import seen

ANN = "C T0 T0 / F1 T0 W0"
BO = "C T0 M3 / . T0 L1"


def asked(reply):
    """The player and the question that a reply leads to."""
    assert reply.status_code == 303
    query = parse_qs(urlsplit(reply.location).query)
    return query.get("player", [None])[0], query.get("ask", [None])[0]


@pytest.fixture
def game(new_game):
    game = new_game(seen(ANN, None), seen(BO, None))
    game.post("ruleset", rules="queendomino")
    return game


@pytest.fixture
def answer(game, send):
    """Call with a question and its answer. Returns the seat and the question that come next."""

    def post(question, value="", seat=0, was=None, **fields):
        if question == "queen":
            reply = send(game, "queendomino/queen", seat, host=value, was=was or "")
        elif "," in question:
            form = {"place": question, "was": was or "T0", "building": value}
            reply = send(game, "queendomino/build", seat, **form | fields)
        else:
            reply = send(game, "queendomino/count", seat, ask=question, count=value, was=was or 0)
        if reply.status_code != 303:
            return reply.status_code
        player, following = asked(reply)
        return player and [one.id for one in game.state.seats].index(player), following

    return post


def has_winner(game):
    return standings_of(game.state).result.winner_certain


def test_a_photo_with_towns_offers_queendomino_in_one_tap(new_game):
    game = new_game(seen(ANN), seen("C W1 F0", "pink"))
    assert "Score it as Queendomino" in game.text()
    assert asked(game.post("ruleset", rules="queendomino")) == (game.player(0).id, "0,1")
    assert "Score it as Queendomino" not in game.text()
    assert "Add them" in game.text()
    assert game.post("ruleset", rules="chess").status_code == 400


def test_a_kingdomino_game_is_asked_nothing(new_game):
    assert "queendomino-offer" not in new_game(seen("C W1 F0")).page(0).text


@pytest.mark.slow
def test_each_player_is_asked_only_what_scores_and_nobody_wins_before_that(game, answer):
    game.end()
    assert "Town 1 of 3" in game.text(0, piece="queendomino", ask="0,1")
    assert "2 for each territory: Forest" in game.text(0, piece="queendomino", ask="0,1")
    assert answer("0,1", "sawmill") == (0, "0,2")
    assert answer("0,2", "training-camp") == (0, "1,1")
    assert answer("1,1") == (0, "coins")
    assert answer("coins", 11) == (0, "knights")
    assert answer("knights", 4) == (1, "0,1")
    assert answer("0,1", seat=1, empty="1,1") == (1, "coins")
    assert answer("coins", 0, seat=1) == (1, "queen")
    assert not has_winner(game)
    assert answer("queen", game.player(0).id, seat=1) == (None, None)
    assert has_winner(game)
    assert [points for _, points in game.ranking()] == [13, 4]
    pad = game.text(0).partition("Score pad")[2]
    assert pad.startswith(" Points Coins 11 coins, at 3 a point 3 Wheat 0 Forest 1×1 1 Lake 0")
    assert "Town 3×1 3 Queen" in pad
    assert "Training camp 4 knights 4" in pad
    assert "13 points" in pad
    assert "Feuille de score" in game.text(0, language="fr")
    game.undo()
    assert not has_winner(game)


def test_an_answer_can_be_changed_but_not_over_another_phones(game, answer):
    answer("0,1", "statue")
    assert answer("0,1", "safe") == 409
    answer("0,1", "safe", was="T0+statue")
    answer("coins", 7)
    assert answer("coins", 9) == 409
    answer("coins", 9, was=7)
    answer("queen", game.player(0).id)
    assert answer("queen", game.player(1).id) == 409
    answer("queen", game.player(1).id, was=game.player(0).id)
    assert game.grid(0) == "C+coins9 T0+safe T0 / F1 T0 W0"
    assert game.grid(1).startswith("C+queen ")


@pytest.mark.parametrize(
    ("question", "value", "status"),
    [("coins", -1, 422), ("towers", 16, 422), ("coins", "x", 422), ("0,1", "queen", 400)],
)
def test_an_impossible_answer_is_refused(answer, question, value, status):
    assert answer(question, value) == status


def test_a_building_whose_town_was_mended_away_can_be_taken_off(game, answer):
    answer("0,1", "statue")
    game.mend("0,1", "T0+statue", "W0")
    assert "A building stands only on a town." in game.text(0)
    answer("0,1", was="W0+statue")
    assert game.grid().startswith("C W0 T0")


def test_a_kingdom_that_is_typed_with_its_coins_is_asked_nothing(new_game, samples):
    game = new_game(seen("C W1 F0"))
    game.act("typed", grid=(samples / "typed" / "queendomino.txt").read_text())
    assert [points for _, points in game.ranking()] == [71]
    assert "queendomino-offer" not in game.page(0).text


def test_a_player_who_comes_later_is_not_asked_about_a_queen_who_is_taken(game, answer):
    answer("coins", 0)
    answer("queen", game.player(0).id)
    game.photograph(seen("C W1 F0", None))
    answer("coins", 3, seat=2)
    assert open_questions(layout_of(game.player(2).board)) == []


def test_a_host_whose_towers_were_not_asked_for_is_not_doubted(game, answer):
    answer("0,1", "travelling-castle", seat=1)
    answer("coins", 0, seat=1)
    answer("towers", 2, seat=1)
    answer("queen", game.player(0).id)
    assert "her host has" not in game.text()
    answer("towers", 1)
    assert "her host has 1 and another player has 2" in game.text()


@pytest.mark.slow
def test_royal_wedding_seats_eight_with_the_castles_of_both_boxes(new_game):
    grids = [ANN, "C W1 F0", "C L1 W0 / G0 G0 .", "C S0 S0 S1 W0", "C M2 W0 / F0 F0 .", BO]
    game = new_game(*(seen(grid, None) for grid in grids))
    game.post("ruleset", rules="royal-wedding")
    for seat, colour in enumerate(["red", "orange", "purple", "white", "blue", "pink"]):
        game.rename("", seat, colour=colour)
    names = {name for name, _ in game.ranking()}
    assert names == {"Red", "Orange", "Purple", "White", "Blue", "Pink"}
    assert "at most" not in game.text()
    assert [game.post("by-hand").status_code for _ in range(3)] == [303, 303, 422]


def test_two_queens_are_to_be_mended_and_cannot_be_vouched_for(new_game):
    game = new_game(seen("C T0 M3"), seen("C T0 W1", "pink"), seen("C T0 F0", "green"))
    game.post("ruleset", rules="queendomino")
    for seat, grid in enumerate(("C+coins3+queen T0 M3", "C+coins3+queen T0 W1", "C+coins0 T0 F0")):
        game.act("typed", seat, grid=grid)
        game.act("confirm", seat)
    text = game.text()
    assert "Mend the pieces of Player 1" in text and "Yes, it matches" not in text
    assert "Player 1 wins" not in text
    game.act("typed", 1, grid="C+coins3 T0 W1")
    assert "Player 1 wins" in game.text()
