from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorer import score_game
from scorer.advice.answer import advise
from scorer.rules.dominoes import parse_dominoes
from scorer.rules.kingdom import Kingdom
from scorer.rules.options import Options
from scorer.rules.quests import HARMONY, MIDDLE_KINGDOM
from scorer.rules.room import stock_of
from scorer.rules.scoring import score_kingdom
from tests.advice.brute_force import dead_places, futures, gains_of
from tests.drafting import game_states
from tests.kingdoms import typed

RULES = [
    Options.of(size=5),
    Options.of(size=5, harmony=True, middle_kingdom=True),
    Options.of(size=7, middle_kingdom=True),
    Options.of(size=5, giants=True, quests=["bleak-king", "four-corners:wheat"]),
    Options.of(size=5, rules="queendomino"),
]


def played_so_far(chance, options, turns):
    states = game_states(chance, options.box, 1, options.size, care=0.6)
    return next(islice(states, turns - 1, None))[0]


def advice_of(*grids, **keywords):
    game = score_game([grid.replace("/", "\n") for grid in grids], advice=True, **keywords)
    return game.in_order[0].result.advice


@given(st.integers(0, 9999), st.sampled_from(RULES))
def test_places_and_gains_match_brute_force(seed, options):
    chance = Random(seed)
    kingdom = played_so_far(chance, options, chance.randint(1, options.size**2 // 2))
    domino = chance.choice(options.box)
    (fit,) = advise(kingdom, [domino], stock_of(options.box), options).fits
    gains = gains_of(kingdom, domino, options)
    assert fit.gain == max(gains.values(), default=None)
    if gains:
        laid = dict(zip(fit.places, domino, strict=True))
        assert gains[fit.places] == fit.gain
        assert fit.kingdom == Kingdom.from_squares(dict(kingdom.squares()) | laid)


@settings(max_examples=40)
@given(st.integers(0, 9999))
def test_dead_places_bonuses_and_the_tidiest_place_match_brute_force(seed):
    chance, options = Random(seed), RULES[0]
    kingdom = played_so_far(chance, options, chance.randint(9, 11))
    domino, *others = dominoes = chance.sample(options.box, 3)
    advice, squares = (
        advise(kingdom, [domino], stock_of(dominoes), options),
        dict(kingdom.squares()),
    )
    assert set(advice.dead) == dead_places(squares, dominoes, 5)
    ends = list(map(Kingdom.from_squares, futures(squares, dominoes, 5)))
    assert advice.harmony_possible == any(HARMONY.points(one, 5) for one in ends)
    assert advice.middle_kingdom_possible >= any(MIDDLE_KINGDOM.points(one, 5) for one in ends)
    (fit,) = advice.fits
    dead_after = {
        places: len(dead_places(squares | dict(zip(places, domino, strict=True)), others, 5))
        for places, gain in gains_of(kingdom, domino, options).items()
        if gain == fit.gain
    }
    assert dead_after.get(fit.places) == min(dead_after.values(), default=None)


def test_a_gap_is_dead_once_no_domino_of_its_terrains_is_left():
    kingdom = typed("M2 M2 . . M1/S0 M3 M0 M2 W0/C W0 W0 W0 W0/F0 F0 F0 F0 F0/L0 L0 L0 L0 L0")
    for left, dead in (("W0F0 G0G0", ((0, 2), (0, 3))), ("W0F0 S0M2", ())):
        advice = advise(kingdom, [], stock_of(parse_dominoes(left)), RULES[0])
        assert (advice.dead, advice.harmony_possible) == (dead, not dead)


@pytest.mark.parametrize(
    ("grids", "harmony", "middle"),
    [
        (["C F1 W0"], True, True),
        (["C F1 W0 W0 W0"], True, False),
        (["F0 . F0/F0 C F0/. W0 W0"], True, True),
        (["W0 W0 F0 F0 ./. C F0 F0 ./W0 W0 L0 L0 ./. . L0 L0 F0/. . . . L0"], False, False),
        (["C F1 W0", "C F0 F0/L0 L0 F0/G0 G0 F0", "C S0 S0"], False, True),
    ],
    ids=["begun", "off centre", "open", "a hole", "a discard"],
)
def test_which_bonuses_are_still_possible(grids, harmony, middle):
    advice = advice_of(*grids)
    assert (advice.harmony_possible, advice.middle_kingdom_possible) == (harmony, middle)


@pytest.mark.parametrize(
    ("grid", "rules", "number", "gain", "mark"),
    [
        ("C W0+farmer W0", None, 1, 6, "W0+token"),
        ("C+queen T0+bakery W0", "queendomino", 1, 3, "W0"),
    ],
)
def test_a_gain_counts_the_pieces_in_play(grid, rules, number, gain, mark):
    (fit,) = advice_of(grid, rules=rules, offer=number).fits
    assert (fit.gain, mark in " ".join(fit.grid)) == (gain, True)
    assert score_kingdom(fit.kingdom).total == score_kingdom(typed(grid)).total + gain


@pytest.mark.parametrize(
    ("grid", "reason"),
    [
        ("W0 W0", "one whole kingdom"),
        ("C . W0 W0", "one whole kingdom"),
        ("C" + " W0" * 40, "fits the game’s size"),
        ("41", "one whole kingdom"),
        ("C W0+gem1 W0", "drawn by chance"),
        ("C W0+statue W0", "in doubt"),
    ],
)
def test_no_answer_has_its_reason(grid, reason):
    assert reason in advice_of(grid)
