"""The page asks what matters first, and lets the rest wait."""

import re

import pytest
from msgspec.structs import replace

from scorer.table.standings import standings_of
from scorer.vision.review.causes import Cause
from tests.vision.readings import reading
from tests.webapp.readings import seen

ONE_OR_TWO = "C G1~G2 W0"


@pytest.fixture
def table(new_game):
    """Call with a doubtful reading, which the box settles, and the others' typed kingdoms."""

    def start(grid, *others):
        game = new_game()
        game.camera.use_the_box()
        game.photograph(reading(grid), instead_of=game.state.unread[0].picture.photo)
        for other in others:
            game.enter(other)
        game.client.post(f"/kingdomino/{game.id}/everyone")
        return game

    return start


def standings(game):
    with game.client.application.test_request_context():
        return standings_of(game.state)


def card(game):
    found = re.search(r'<form id="question-.*?</form>', game.page().text, re.DOTALL)
    return found[0] if found else ""


def test_a_doubt_that_could_change_the_winner_is_asked_at_once(table):
    game = table(ONE_OR_TWO, "C W1 F0")
    assert standings(game).provisional
    assert "This could change who wins." in card(game)
    assert re.findall(r'name="square" value="(.*?)"', card(game)) == ["G1", "G2"]
    landing = game.mend("0,1", "G1", "G2", in_card=1).location
    assert "square=" not in landing
    assert (card(game), standings(game).provisional) == ("", False)


def test_a_doubt_about_a_total_waits_and_the_winner_is_named(table):
    game = table(ONE_OR_TWO, "C M3 W0")
    assert [one.result.total_range for one in standings(game).entries] == [(3, 3), (1, 2)]
    assert (card(game), standings(game).provisional) == ("", False)
    assert "Check the totals" in game.text()
    assert "This only changes a total." in game.text(0, square="0,1")
    game.mend("0,1", "G1", "G1")
    assert "Check the totals" not in game.text()


def test_extra_points_can_make_a_waiting_question_urgent(table):
    game = table(ONE_OR_TWO, "C M3 W0")
    game.act("extra", points=2, was=0)
    assert "This could change who wins." in card(game)


def test_a_doubt_that_changes_nothing_is_neither_asked_nor_marked(table):
    game = table("C W1 F0~L0", "C M3 W0")
    assert (standings(game).questions, game.marked("doubtful")) == ([], [])
    assert "Needs a look" not in game.text()


def test_one_answer_settles_both_halves_of_a_domino(table):
    game = table("C F0 F0 L1~. W0~.", "C M3 W0")
    assert len(standings(game).questions) == 1
    game.mend("0,3", "L1", ".")
    assert (game.grid(), standings(game).questions) == ("C F0 F0 . .", [])


def test_questions_stay_on_their_squares_when_a_row_is_added(table):
    game = table(ONE_OR_TWO, "C M3 W0")
    game.act("resize", change="add-top")
    assert game.marked("doubtful") == ["0,1"]
    assert standings(game).entries[1].result.total_range == (1, 2)


def test_a_game_stored_without_its_possibilities_asks_about_each_mark(table):
    game = table(ONE_OR_TWO, "C M3 W0")
    with game.store.editing(game.id) as stored:
        board = stored.state.boards[0]
        stored.state = stored.state.with_board(
            replace(board, seen=replace(board.seen, allowed=None))
        )
    assert (standings(game).provisional, game.marked("doubtful")) == (True, ["0,1"])
    game.mend("0,1", "G1", "G1")
    assert not standings(game).provisional


def test_a_fault_of_the_whole_photo_shows_the_photo_beside_the_drawing(new_game):
    game = new_game(seen("C F1 W0", causes=[Cause.BLURRED]))
    assert "Does the drawing match the table?" in card(game)
    assert 'class="miniature"' in card(game)
    assert 'id="review"' not in game.page(0).text
    game.act("confirm")
    assert card(game) == ""


@pytest.mark.parametrize("grid", ["C M3 M3", "C" + " W0" * 8])
def test_a_kingdom_that_no_box_could_build_can_be_scored_as_it_lies(new_game, grid):
    game = new_game(seen(grid), seen("C L1 W0", "pink"))
    assert "Needs a look" in game.text()
    assert "Score it as it lies" in game.text(0)
    game.act("confirm")
    assert "Needs a look" not in game.text()
