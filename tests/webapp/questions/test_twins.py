"""Are these the same kingdom?"""

import re

import pytest

from scorer.vision.review.causes import Cause
from tests.webapp.kingdomino.test_arrivals import ANNS, BOS, spaced
from tests.webapp.readings import seen

QUESTION = "Are these the same kingdom?"
MIRRORED = "/".join(" ".join(row.split()[::-1]) for row in ANNS.split("/"))


def answer(game, which, **fields):
    shown = dict(re.findall(r'name="(one|other)" value="(.*?)"', game.page().text))
    return game.client.post(f"/kingdomino/{game.id}/twins/{which}", data=shown | fields)


@pytest.fixture
def game(new_game):
    """Blue's kingdom came twice: first as it is, and then mirrored."""
    game = new_game(seen(ANNS), seen(BOS, "pink"))
    game.photograph(seen(MIRRORED, None), everyone=1)
    return game


def test_a_mirrored_copy_is_shown_beside_the_first_and_counted_once(game):
    card = game.page().text.partition('id="twins-')[2].partition("</form>")[0]
    shown = [game.player(seat).board.id for seat in (0, 2)]
    assert sorted(re.findall(r'href="#figure-(.*?)"', card)) == sorted(shown)
    assert "wins" not in game.text()
    answer(game, "same")
    assert (len(game.state.seats), game.grid()) == (2, spaced(ANNS))
    assert len(game.player().board.views) == 1
    assert " wins" in game.text()
    game.undo()
    assert QUESTION in game.text()


def test_two_players_may_have_kingdoms_alike(game):
    answer(game, "different")
    assert QUESTION not in game.text()
    assert "so far" not in game.text()
    assert len(game.ranking()) == 3


def test_an_answer_about_a_kingdom_that_another_phone_removed_is_refused(game):
    boards = [player.board.id for player in game.state.seats]
    game.act("remove", 2)
    assert answer(game, "same", one=boards[0], other=boards[2]).status_code == 409
    assert len(game.ranking()) == 2


def test_the_named_player_keeps_the_kingdom_and_both_photos(new_game):
    game = new_game(seen(ANNS))
    game.photograph(seen(ANNS.replace("S1", "S0"), "pink"))
    game.rename("Ann", 1)
    answer(game, "same")
    (player,) = game.state.seats
    assert (game.name(), len(player.board.views)) == ("Ann", 2)


def test_saying_that_they_differ_answers_no_other_doubt(new_game):
    small = seen("C F1 F0", "pink", {(0, 1): ["F0"]}, [Cause.SEEN_TWICE, Cause.GLARE])
    game = new_game(seen("C F1 F0/W0 W0 ."), seen(BOS, "green"), small)
    assert "Blue" in game.text().partition(QUESTION)[2][:20]
    answer(game, "different")
    assert QUESTION not in game.text()
    assert game.marked("doubtful", 2) == ["0,1"]
