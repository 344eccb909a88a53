import pytest

from scorer.rules.ranking import rank_dynasty, rank_scores
from scorer.rules.scoring import Adjustment, score_kingdom
from tests.kingdoms import typed


@pytest.mark.parametrize(
    ("grids", "places", "decided_by", "margin"),
    [
        (["C W1 W0", "C M3 F0"], [(1, 1), (0, 2)], "points", (3, 2)),
        (["C W1 W0", "C M2 F0 F0 F0"], [(1, 1), (0, 2)], "largest_territory", (3, 2)),
        (["C W1 W0", "C M2 F0 F0"], [(1, 1), (0, 2)], "crowns", (2, 1)),
        (["C W0", "C W1 W0", "C L1 L0"], [(1, 1), (2, 1), (0, 3)], "shared", (2, 2)),
        (["C M3", "C W1", "C L1"], [(0, 1), (1, 2), (2, 2)], "points", (3, 1)),
        (["C W1"], [(0, 1)], "points", None),
        ([], [], None, None),
    ],
)
def test_worked_examples(grids, places, decided_by, margin):
    ranking = rank_scores([score_kingdom(typed(grid)) for grid in grids])
    assert (ranking.places, ranking.decided_by, ranking.margin) == (places, decided_by, margin)


def test_a_crown_under_a_giant_breaks_no_tie():
    # Both score 2, and the first has more crowns printed but fewer in view.
    covered, free = typed("W1 W0 C M3ggg"), typed("F0 F0 C M2")
    ranking = rank_scores([score_kingdom(covered), score_kingdom(free)])
    assert (ranking.places[0].player, ranking.decided_by, ranking.margin) == (1, "crowns", (2, 1))


def test_an_outright_win_beats_any_points():
    gems = score_kingdom(typed("C W1 W0"), adjustment=Adjustment(wins_outright=True))
    ranking = rank_scores([score_kingdom(typed("C M3 M2")), gems])
    assert (ranking.places, ranking.decided_by) == ([(1, 1), (0, 2)], "outright")
    assert ranking.margin == (2, 10)


def test_a_dynasty_sums_its_games_and_shares_equal_sums():
    games = [{"a": 30, "b": 40, "c": 10}, {"a": 45, "b": 30, "c": 50}, {"a": 20, "b": 25, "c": 5}]
    assert rank_dynasty(games) == [("a", 1, 95), ("b", 1, 95), ("c", 3, 65)]
