import random

import pytest
from hypothesis import given

from scorer.rules.dominoes import BASE_BOX
from scorer.rules.legality import check_game, check_kingdom, same_kingdom
from scorer.rules.options import Options
from tests.kingdoms import any_kingdom, played, typed


def codes(problems):
    return [problem.code for problem in problems]


@pytest.mark.parametrize(
    ("grid", "code", "positions"),
    [
        ("W0 W0", "no_castle", []),
        ("C W0 W0 C", "many_castles", [(0, 0), (0, 3)]),
        ("C . W0 W0", "disconnected", [(0, 2), (0, 3)]),
        ("C W0 W0 W0 W0 W0 F0 F0 F0", "too_big", []),
        ("C W3 W0", "no_such_square", [(0, 1)]),
        ("C W2 F1", "expansion_square", [(0, 1)]),
        ("W0 M3 C M3 W0", "too_many_squares", [(0, 1), (0, 3)]),
        ("S0 S0 C S0 S0", "too_many_dominoes", [(0, 0), (0, 1), (0, 3), (0, 4)]),
        ("W0 W0 C F0", "not_dominoes", [(0, 3)]),
        ("C M3 F0", "not_dominoes", [(0, 1), (0, 2)]),
        ("C W0 W0 F0 F0", "placement", [(0, 3), (0, 4)]),
        ("C W1gg F0", "too_many_giants", [(0, 1)]),
        ("C W0@2 W0@2", "stacked", [(0, 1), (0, 2)]),
    ],
)
def test_each_broken_rule_points_at_its_squares(grid, code, positions):
    (problem,) = check_kingdom(typed(grid))
    assert (problem.code, list(problem.positions)) == (code, positions)


def test_messages_give_the_figures_and_count_from_one():
    assert check_kingdom(typed("W0 M3 C M3 W0"))[0].message == (
        "There are 2 M3 squares, but a box has 1. See row 1, column 2; row 1, column 4."
    )


def test_the_given_size_is_enforced():
    wide = typed("W0 W0 C W0 W0 W0 F0")
    assert codes(check_kingdom(wide, Options.of(size=5))) == ["too_big"]
    assert check_kingdom(wide) == []


def test_the_expansion_joins_the_box_when_asked_for_or_when_a_giant_stands():
    assert check_kingdom(typed("C W2 F1"), Options.of(giants=True)) == []
    assert check_kingdom(typed("C W2g F1")) == []


@pytest.mark.parametrize(
    ("players", "size", "giants"), [(4, 5, False), (2, 7, False), (5, 5, True)]
)
@pytest.mark.parametrize("seed", range(5))
def test_a_game_played_by_the_rules_has_no_problems(players, size, giants, seed):
    chance = random.Random(seed)
    options = Options.of(size=size, giants=giants)
    pile = chance.sample(options.box, len(options.box))
    kingdoms = [played(pile[player::players], chance, size) for player in range(players)]
    assert [check_kingdom(kingdom, options) for kingdom in kingdoms] == [[]] * players
    assert check_game(kingdoms, options) == []


def test_a_domino_in_two_kingdoms_needs_two_boxes():
    (problem,) = check_game([typed("C M3 W0"), typed("C L3"), typed("C W0 M3")])
    assert (problem.code, problem.kingdoms) == ("two_boxes", (0, 2))


def test_a_kingdom_sent_twice_is_noticed_in_any_turn():
    kingdom = typed("C F0 F0 / W0 W0 .")
    (problem,) = check_game([kingdom, typed("C L0 L0"), kingdom.turned()])
    assert (problem.code, problem.kingdoms) == ("same_kingdom", (0, 2))
    assert not same_kingdom(kingdom, kingdom.mirrored())


def test_the_number_of_players_follows_the_game():
    kingdoms = [played([domino], random.Random(0)) for domino in BASE_BOX[12:17]]
    assert codes(check_game(kingdoms)) == ["too_many_players"]
    assert check_game(kingdoms, Options.of(giants=True)) == []
    assert codes(check_game(kingdoms[:3], Options.of(size=7))) == ["too_many_players"]


@pytest.mark.parametrize(
    ("values", "found"),
    [
        ({"harmony": True, "middle_kingdom": True}, []),
        ({"harmony": True, "quests": ["harmony", "bleak-king", "bleak-king"]}, []),
        ({"harmony": True, "quests": ["lost-corner", "bleak-king"]}, ["too_many_quests"]),
    ],
)
def test_a_game_draws_two_quests(values, found):
    assert codes(check_game([typed("C W0 W0")], Options.of(**values))) == found


@given(any_kingdom)
def test_turning_a_kingdom_does_not_make_it_legal(kingdom):
    problems = check_kingdom(kingdom)
    assert set(codes(problems)) == set(codes(check_kingdom(kingdom.turned())))
    assert all(kingdom.at(place) for problem in problems for place in problem.positions)
