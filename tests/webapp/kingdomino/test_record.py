import pytest

from tests.webapp.readings import seen

UNFINISHED = {
    "a doubt": lambda game: game.photograph(seen("C L1 W0", "green", doubts={(0, 1): ["L0"]})),
    "half entered": lambda game: (game.post("by-hand"), game.mend("0,0", ".", "C", seat=2)),
    "an unread photo": lambda game: game.photograph(),
    "waiting": lambda game: (game.rematch(), game.photograph(seen("C M3 W0"))),
}


@pytest.mark.parametrize("case", UNFINISHED)
def test_a_game_with_no_winner_yet_says_so_to_past_games(new_game, case):
    def final():
        return {result.final for result in game.store.summaries.results(game.id)}

    game = new_game(seen("C M2 W0"), seen("C F1 W0", "pink"))
    assert final() == {True}
    UNFINISHED[case](game)
    assert final() == {False}


def test_default_names_are_stored_in_no_language(new_game):
    game = new_game(seen("C M3 W0"), seen("C M2 W0"), seen("C F1 W0", None), seen("C W0 W0"))
    game.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "fr"
    game.rename("Ann", 3)
    stored = [(one.player, one.person) for one in game.store.summaries.results(game.id)]
    assert stored == [("blue", ""), ("blue 2", ""), ("3", ""), ("blue 3", game.player(3).person)]
