from scorer.game.ranking import Entrant, rank_game
from scorer.rules.options import Options
from tests.kingdoms import typed


def test_a_bare_total_is_ranked_as_it_is_and_breaks_no_rule():
    entrants = [Entrant(typed("C M3 W0")), Entrant.of_total(67), Entrant.of_total(9, -10)]
    game = rank_game(entrants, Options.of(harmony=True, middle_kingdom=True))
    assert [(one.index, one.total) for one in game.ranking] == [(1, 67), (0, 3), (2, -1)]
    best = game.ranking[0].result.to_dict()
    assert (best["grid"], best["bonuses"], best["warnings"]) == ([], {}, [])
    assert (game.needs_review, game.warnings) == (False, [])


def test_a_tie_with_a_bare_total_is_shared():
    game = rank_game([Entrant(typed("C M3 W0")), Entrant.of_total(3)], Options())
    assert ([one.rank for one in game.ranking], game.decided_by) == ([1, 1], "shared")
