import numpy as np
import pytest

from models.render.solitaire_games import play_game, seen_from_above
from scorer.solitaire.faults import check_era
from scorer.solitaire.rules import score_era
from tests.eras import table, turned

FLAT = "C W1 F0 / . W0 F1"
STACKED = "C W1@2 L0@2 / . W0 F1"


def faults(grid, era, before=None, **options):
    found = check_era(table(grid), era, before and table(before), **options)
    return [(fault.code, list(fault.positions)) for fault in found]


@pytest.mark.parametrize(
    ("before", "grid", "era"),
    [
        pytest.param(None, FLAT, 1, id="a first era"),
        pytest.param(FLAT, STACKED, 2, id="a stacked domino"),
        pytest.param(FLAT, "L1@2 F0@2 F0 / . W0 F1", 2, id="the castle matches anything"),
        pytest.param(FLAT, ". L0 . . / . L0 . . / . C W1 F0 / . . W0 F1", 2, id="grown upward"),
        pytest.param(STACKED, ". C / W0 W1@2 / F1 L0@2", 3, id="typed from another side"),
    ],
)
def test_a_table_that_can_have_happened_has_no_warning(before, grid, era):
    assert faults(grid, era, before) == []


@pytest.mark.parametrize(
    ("before", "grid", "era", "code", "positions"),
    [
        (STACKED, "C W1 L0@2 / . W0 F1", 3, "sank", [(0, 1)]),
        (FLAT, "C W1@2 L0@2 / . W0 .", 2, "vanished", [(1, 2)]),
        (FLAT, "C W1 L0 / . W0 F1", 2, "changed", [(0, 2)]),
        ("L1@2 F0@2 F0 / . W0 F1", "C F0@2 F0 / . W0 F1", 3, "sank", [(0, 0)]),
        (FLAT, "C W1@3 L0@3 / . W0 F1", 2, "above_its_era", [(0, 1), (0, 2)]),
        (None, STACKED, 1, "above_its_era", [(0, 1), (0, 2)]),
        (FLAT, "C W1@2 F0 / . W0 F1", 2, "not_level", [(0, 1)]),
        (STACKED, "C W1@3 L0@2 / . W0@2 F1", 3, "not_level", [(0, 1), (1, 1)]),
        (FLAT, "C L0@2 L0@2 / . W0 F1", 2, "mismatched", [(0, 1), (0, 2)]),
        (FLAT, "C W1g@2 L0@2 / . W0 F1", 2, "giants", [(0, 1)]),
        (None, "W1 F0 / W0 F1", 1, "no_castle", []),
        (FLAT, "C W3@2 L0@2 / . W0 F1", 2, "no_such_square", [(0, 1)]),
    ],
)
def test_what_cannot_have_happened_is_pointed_at(before, grid, era, code, positions):
    assert faults(grid, era, before) == [(code, positions)]


def test_a_half_that_never_showed_may_have_been_the_match():
    assert faults("C W1 F0 / L0@2 G0@2 F1 / W0 . .", 2, FLAT) == []


def test_an_era_has_twelve_dominoes():
    row = "C W1 F0" + " W0" * 20
    assert faults(row + " L0" * 4, 2, "C W1 F0") == []
    assert faults(row + " L0" * 6, 2, "C W1 F0") == [("too_many_dominoes", [])]
    assert ("too_many_dominoes", []) in faults(row + " L0" * 4, 1)


def test_guessed_layers_are_not_held_against_the_player():
    assert faults("C W1@2 F0 / . W0 F1", 2, FLAT, layers_known=False) == []


@pytest.mark.slow
def test_a_table_far_beyond_one_box_is_only_counted():
    huge = "/".join(["W0 " * 200] * 200)
    assert [code for code, _ in faults(huge, 2, huge)] == ["too_many_squares"]


@pytest.mark.parametrize("seed", range(6))
def test_a_legal_game_has_no_warning_from_any_side(seed):
    eras = play_game(np.random.default_rng(seed), keen=False)
    tables = [turned(seen_from_above(laid), (seed + era) % 4) for era, laid in enumerate(eras)]
    for era, (before, now) in enumerate(zip([None, *tables], tables, strict=False), start=1):
        assert check_era(now, era, before) == []


def test_an_expansions_pieces_are_ignored_with_a_warning():
    pieces = table("C W1+skull F0+building")
    assert score_era(pieces, 1).points == 1
    assert [(fault.code, fault.positions) for fault in check_era(pieces, 1, None)] == [
        ("pieces", ((0, 1), (0, 2)))
    ]
