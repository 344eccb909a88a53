import pytest

from tests.webapp.readings import seen
from webapp.kingdomino.record import results

UNFINISHED = {
    "a doubt": lambda game: game.photograph(seen("C L1 W0", "green", doubts={(0, 1): ["L0"]})),
    "half entered": lambda game: (game.post("by-hand"), game.mend("0,0", ".", "C", seat=2)),
    "an unread photo": lambda game: game.photograph(),
    "waiting": lambda game: (game.rematch(), game.photograph(seen("C M3 W0"))),
}


@pytest.mark.parametrize("case", UNFINISHED)
def test_a_game_with_no_winner_yet_says_so_to_past_games(app, new_game, case):
    def final():
        with app.test_request_context():
            return {result.final for result in results(game.store.get(game.id))}

    game = new_game(seen("C M2 W0"), seen("C F1 W0", "pink"))
    assert final() == {True}
    UNFINISHED[case](game)
    assert final() == {False}


def test_default_names_are_stored_in_no_language(app, new_game):
    game = new_game(seen("C M3 W0"), seen("C M2 W0"), seen("C F1 W0", None), seen("C W0 W0"))
    game.rename("Ann", 3)
    with app.test_request_context(headers={"Accept-Language": "fr"}):
        stored = [(one.player, one.named) for one in results(game.store.get(game.id))]
    assert stored == [("blue", False), ("blue 2", False), ("3", False), ("Ann", True)]
