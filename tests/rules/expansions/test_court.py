import pytest

from scorer import score_text
from scorer.rules.legality import check_game, check_kingdom
from scorer.rules.ranking import rank_scores
from scorer.rules.scoring import score_kingdom
from tests.kingdoms import typed

# Around the middle: 2 wheat tokens, 1 of wood, 3 of fish, and 1 crown. The sheep is out of reach.
MARKET = "W+token W+token F+token G+token / L+token S+{} L+token C / L+token M1 W ."
COURT = "W+swordsman W+axeman W+farmer / G+building2 S+{} M2g / W+light-archer C W+heavy-archer"


@pytest.mark.parametrize(
    ("grid", "character", "points", "reason"),
    [
        (MARKET, "farmer", 9, "3 + 3 × 2 wheat tokens around"),
        (MARKET, "lumberjack", 6, "3 + 3 × 1 wood token around"),
        (MARKET, "fisherman", 12, "3 + 3 × 3 fish tokens around"),
        (MARKET, "shepherdess", 3, "3 + 3 × 0 sheep tokens around"),
        ("G+token G+{} / C G+token", "shepherdess", 9, "3 + 3 × 2 sheep tokens around"),
        (MARKET, "merchant", 14, "2 + 2 × 6 tokens around"),
        (COURT, "king", 3, "1 × 3 crowns around"),
        ("W+gem2 S+{} / F1+skull C", "king", 3, "1 × 3 crowns around"),
        (COURT, "queen", 12, "2 + 2 × 5 characters around"),
        (COURT, "captain", 13, "1 + 3 × 4 soldiers around"),
        (MARKET, "swordsman", 3, "A soldier"),
        (MARKET, "axeman", 3, "A soldier"),
        (MARKET, "light-archer", 4, "A soldier"),
        (MARKET, "heavy-archer", 4, "A soldier"),
    ],
)
def test_each_character(grid, character, points, reason):
    score = score_kingdom(typed(grid.format(character)))
    (line,) = (line for line in score.lines if line.key == f"court:{character}")
    assert (score.bonuses[line.key], line.reason) == (points, reason)


def test_a_building_adds_a_crown_and_a_character_its_points():
    (result,) = score_text("W0+token W0+farmer F1\nW0+building C F0+token").kingdoms
    assert (result.total, result.bonuses, result.crowns) == (11, {"court:farmer": 6}, 2)


def test_a_buildings_crown_breaks_a_tie():
    # Both score 6 with a largest territory of 3, and the building makes it 4 crowns to 2.
    printed, built = typed("W1 W1 W0 C"), typed("W1 W0 W0 C M2 G0+building")
    ranking = rank_scores([score_kingdom(printed), score_kingdom(built)])
    assert (ranking.places[0].player, ranking.decided_by, ranking.margin) == (1, "crowns", (4, 2))


def test_a_giant_may_cover_a_buildings_crown():
    kingdom = typed("C W0g+building W0")
    assert (score_kingdom(kingdom).total, check_kingdom(kingdom)) == (0, [])


@pytest.mark.parametrize(
    ("grid", "code", "columns", "total"),
    [
        ("C W1+token F0", "misplaced_token", [1], 1),
        ("C S0+token S0", "misplaced_token", [1], 0),
        ("C W0+token+token W0+farmer", "misplaced_token", [1], 9),
        ("C W1+axeman F0", "misplaced_tile", [1], 4),
        ("C W0+token+building W0", "misplaced_tile", [1], 2),
        ("C W0+axeman+building W0", "misplaced_tile", [1], 5),
        ("C+axeman W0 W0", "misplaced_tile", [0], 3),
        ("C W0+building2 W0", "no_such_tile", [1], 4),
        ("C M0+building W1", "no_such_tile", [1], 2),
        ("C W0+axeman W0+axeman", "too_many_tiles", [1, 2], 6),
        ("C S0+building S0+building", "too_many_tiles", [1, 2], 4),
    ],
)
def test_a_wrong_piece_is_scored_and_pointed_at(grid, code, columns, total):
    (problem,) = check_kingdom(typed(grid))
    assert (problem.code, problem.positions) == (code, tuple((0, col) for col in columns))
    assert score_kingdom(typed(grid)).total == total


def test_a_game_has_one_of_each_character():
    kingdoms = [typed("C W0+queen W0"), typed("C L0+king L0"), typed("C F0+queen F0")]
    (problem,) = check_game(kingdoms)
    assert problem.kingdoms == (0, 2)
    assert problem.message == "“Queen” appears 2 times, but The Court has 1."
