import pytest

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


@pytest.mark.parametrize(
    ("grids", "is_certain"),
    [
        (["C+queen T0 W1", "C+queen T0 M3"], False),
        (["C+queen+queen T0 W1", "C T0 M3"], False),
        (["C+queen T0 W1", "C+queen T0 M3", None], False),
        (["C+queen T0 W1", "C T0 M3"], True),
        (["C+tower T0 W1", "C T0 M3"], True),
    ],
)
def test_nobody_can_vouch_for_two_queens(grids, is_certain):
    entrants = [
        Entrant(typed(one), confirmed=True) if one else Entrant.of_total(1) for one in grids
    ]
    assert rank_game(entrants, Options.of(rules="queendomino")).winner_certain == is_certain
