import random
from itertools import product

import pytest

from scorer import score_text
from scorer.rules.expansions.lost_treasures import SKULL, SUPPLY, Gem, takes_gem, wins_outright
from scorer.rules.kingdom import Kingdom
from scorer.rules.legality import check_game, check_kingdom
from scorer.rules.options import Options
from scorer.rules.ranking import rank_scores
from scorer.rules.scoring import score_kingdom
from tests.kingdoms import typed

# Four different terrains meet at every corner.
PATCHWORK = typed(" / ".join(["W F W F W", "L G L G L"] * 2 + ["W F W F W"]))


def with_gems(kingdom, gems):
    squares = dict(kingdom.squares())
    for gem in gems:
        for place, mark in gem.quarters.items():
            squares[place] = squares[place].with_marks([*squares[place].marks, mark])
    return Kingdom.from_squares(squares)


def gem_problems(problems):
    return [problem for problem in problems if "gem" in problem.code]


@pytest.mark.parametrize(
    ("colour", "grid"),
    [
        ("yellow", ["W0+gem2 F0", "L0 G0+gem1"]),
        ("green", ["W0+gem2 F0+gem1", "L0 G0"]),
        ("red", ["W0+gem1 F0+gem2", "L0 G0"]),
        ("pink", ["W0+gem1 F0+gem1", "L0+gem1 G0"]),
        ("blue", ["W0+gem3 F0", "L0 G0+skull"]),
        ("joker", ["W0+gem1 F0", "L0 G0"]),
    ],
)
def test_each_gems_face(colour, grid):
    assert with_gems(typed("W F / L G"), [Gem((0, 0), colour)]).lines() == grid


def test_a_skull_makes_its_territory_worth_nothing():
    assert score_text("W0+gem2 W0 F1+skull").kingdoms[0].total == 4


def test_in_a_tie_a_skulls_territory_has_its_size_but_not_its_crowns():
    plain = score_kingdom(typed("W1 W0 C"))
    large = score_kingdom(typed("W1 W0 C F1 F0+skull F0"))
    crowned = score_kingdom(typed("W1 W0 C M3+skull"))
    assert rank_scores([plain, large]).margin == (3, 2)
    assert rank_scores([plain, crowned]).decided_by == "shared"


def test_a_square_takes_the_quarters_of_two_gems():
    kingdom = typed("W0+gem1 F0 W0+gem1 / G0 L1+gem2+gem2 G0 / C L0 .")
    score = score_kingdom(kingdom)
    assert score.total == 1 + 1 + 2 * 5
    assert [line.reason for line in score.lines] == ["Lake +2 crowns; Wheat +1 crown"] * 2
    assert gem_problems(check_kingdom(kingdom)) == []


def test_a_territory_with_crowns_under_a_skull_is_not_bleak():
    options = Options.of(quests=["bleak-king"])
    assert score_kingdom(typed("W W W W1 W+skull"), options).total == 0
    assert score_kingdom(typed("W W W W W+skull"), options).total == 10


@pytest.mark.parametrize(
    ("grid", "code", "positions"),
    [
        ("W+gem1 W / L G", "misplaced_gem", [(0, 0)]),
        ("W+gem1 C / L G", "misplaced_gem", [(0, 0)]),
        ("W+gem3 F+skull / L G", "no_such_gem", [(0, 0), (0, 1)]),
        ("W+gem2 F+gem1 / L+skull G", "no_such_gem", [(1, 0)]),
        ("W+gem1 F . W F / L G C L G+gem1", "no_such_gem", [(1, 4)]),
    ],
)
def test_a_wrong_gem_is_pointed_at(grid, code, positions):
    (problem,) = gem_problems(check_kingdom(typed(grid)))
    assert (problem.code, list(problem.positions)) == (code, positions)


@pytest.mark.parametrize("seed", range(20))
def test_gems_laid_by_the_rules_pass_in_any_turn_and_one_quarter_more_does_not(seed):
    chance = random.Random(seed)
    corners = [corner for corner in product(range(5), repeat=2) if takes_gem(PATCHWORK, corner)]
    colours = chance.sample(list(SUPPLY), 6, counts=list(SUPPLY.values()))
    gems = map(Gem, chance.sample(corners, 6), colours, chance.choices(range(4), k=6))
    kingdom = with_gems(PATCHWORK, gems)
    for turned in (kingdom, kingdom.turned()):
        assert gem_problems(check_kingdom(turned)) == []
        assert score_kingdom(turned).total == score_kingdom(kingdom).total
    # No gem has a skull without three crowns.
    middle = kingdom.at((2, 2))
    spoiled = dict(kingdom.squares()) | {(2, 2): middle.with_marks([*middle.marks, SKULL])}
    (problem,) = gem_problems(check_kingdom(Kingdom.from_squares(spoiled)))
    assert len(problem.positions) == 1


def test_a_game_has_one_joker():
    kingdoms = [typed("W+gem1 F / L G"), typed("C W W"), typed("S M+gem1 / L G")]
    (problem,) = gem_problems(check_game(kingdoms))
    assert (problem.code, problem.kingdoms) == ("too_many_gems", (0, 2))


def test_a_grid_full_of_quarters_is_still_scored():
    (result,) = score_text("W+gem1 F+gem2 " * 20 + "\n" + "L+gem1 G " * 20).kingdoms
    assert result.total == 80
    assert [problem.code for problem in gem_problems(result.problems)] == ["no_such_gem"]


@pytest.mark.parametrize(
    ("colours", "wins"),
    [
        ("yellow green red pink blue", True),
        ("yellow green red pink joker", True),
        ("yellow green red pink pink", False),
        ("yellow green red red joker", False),
    ],
)
def test_five_different_colours_win(colours, wins):
    assert wins_outright(colours.split()) is wins
