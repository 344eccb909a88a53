from collections import Counter

import numpy as np
import pytest

from models.render.solitaire_games import legal_moves, play_game
from models.solitaire_trial import report, true_grid, try_game
from scorer.common.errors import ScorerError
from tests.eras import table


def places(grid, number, era):
    moves = legal_moves(dict(table(grid).squares()), number, era)
    return {(move.first, move.second, move.layer) for move in moves if move.layer > 1}


def test_a_domino_stacks_level_with_a_half_on_its_own_terrain():
    wheat_and_lake = 14
    assert places("W0 F0 L0@2", wheat_and_lake, 1) == set()
    assert places("W0 F0 L0@2", wheat_and_lake, 3) == {((0, 0), (0, 1), 2)}
    assert places("C F0", wheat_and_lake, 2) == {((0, 0), (0, 1), 2), ((0, 1), (0, 0), 2)}


@pytest.mark.parametrize("keen", [False, True])
def test_a_game_plays_the_box_in_four_piles(keen):
    eras = play_game(np.random.default_rng(0), keen=keen)
    assert [len(laid) for laid in eras] == [12, 24, 36, 48]
    assert sorted(one.number for one in eras[-1]) == list(range(1, 49))
    assert all(one.layer <= era for era, laid in enumerate(eras, start=1) for one in laid)


@pytest.mark.slow
def test_a_game_from_true_grids_meets_the_measure():
    tallies = try_game(1, 1, true_grid)
    total = sum(tallies, Counter())
    assert (total["eras"], total["right_after_two"], total["silent"]) == (4, 4, 0)
    assert "Right after two questions at most    100.0%" in report({"all": total})


def test_a_refused_photo_loses_its_era_and_those_after_it():
    def camera(dominoes, rng):
        if len(dominoes) > 12:
            raise ScorerError("no_kingdom", "No kingdom.")
        return true_grid(dominoes, rng)

    assert [tally["right_after_two"] for tally in try_game(1, 0, camera)] == [1, 0, 0, 0]
