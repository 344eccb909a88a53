"""Add a photo from another side."""

import pytest

from scorer.vision.review.causes import Cause
from tests.webapp.kingdomino.test_arrivals import ANNS, BOS, LEFT, spaced, turned
from tests.webapp.readings import seen

GLARED = ANNS.replace("M2", "M1")


def in_glare():
    return seen(GLARED, doubts={(3, 0): ["M2"]}, causes=[Cause.GLARE], covered=[(3, 0)])


def test_a_view_asked_for_one_player_is_theirs_though_the_castle_seems_another(new_game):
    game = new_game(seen(ANNS))
    game.photograph(seen(turned(GLARED), "pink", corners=LEFT), view_of=game.player().id)
    assert "Another view was added" in game.text()
    assert len(game.ranking()) == 1


def test_a_view_of_some_other_kingdom_is_kept_and_said_to_be_another(new_game):
    game = new_game(seen(ANNS))
    game.photograph(seen(BOS, "pink"), view_of=game.player().id)
    assert "This photo does not seem to show the kingdom of Blue." in game.text()
    assert (game.grid(0), game.grid(1)) == (spaced(ANNS), spaced(BOS))


def test_a_clear_view_corrects_a_kingdom_that_was_confirmed(new_game):
    game = new_game(in_glare())
    game.act("confirm")
    game.photograph(seen(turned(ANNS), corners=LEFT))
    assert (game.grid(), game.marked("doubtful")) == (spaced(ANNS), [])
    game.undo()
    assert (game.grid(), game.marked("doubtful")) == (spaced(GLARED), [])


def test_a_view_that_changes_nothing_leaves_a_kingdom_confirmed(new_game):
    game = new_game(in_glare())
    game.act("confirm")
    game.photograph(seen(GLARED, doubts={(3, 0): ["M2"]}, causes=[Cause.GLARE], corners=LEFT))
    assert len(game.player().board.views) == 2
    assert (game.grid(), game.marked("doubtful")) == (spaced(GLARED), [])


@pytest.mark.parametrize("answer", ["M1", "M3"])
def test_a_clear_view_asks_again_about_an_answer_that_it_contradicts(new_game, answer):
    game = new_game(in_glare())
    game.mend("3,0", "M1", answer)
    game.photograph(seen(turned(ANNS), corners=LEFT))
    assert (game.grid(), game.marked("doubtful")) == (spaced(ANNS.replace("M2", answer)), ["3,0"])
    game.mend("3,0", answer, "M2")
    assert (game.grid(), game.marked("doubtful")) == (spaced(ANNS), [])
    assert 'id="question-' not in game.page(0).text


def test_a_further_view_without_a_kingdom_leaves_the_winner_and_the_corrections(new_game):
    game = new_game(seen("C M1 W0"), seen("C F1 S0", "pink"))
    game.mend("0,1", "M1", "M3")
    assert "/corners/" in game.photograph(view_of=game.player().id).location
    assert "Blue wins" in game.text() and "may be missing" not in game.text()
