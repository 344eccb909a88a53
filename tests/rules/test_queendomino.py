import csv
import random

import pytest

from scorer import ScorerError, Square, Terrain, score_game, score_text
from scorer.game.ranking import Entrant, rank_game
from scorer.rules.options import Options
from scorer.rules.rulesets.queendomino import QUEENDOMINO
from tests.kingdoms import played, typed


def scored(grid, **rules):
    return score_text(grid.replace("/", "\n"), **rules).kingdoms[0]


def game(*grids, **rules):
    return score_game([grid.replace("/", "\n") for grid in grids], **rules)


def codes(result):
    return [problem.code for problem in result.problems]


def test_the_rulebooks_example_adds_up_to_71(samples):
    (result,) = score_text(samples / "typed" / "queendomino.txt").kingdoms
    by_terrain = dict.fromkeys(QUEENDOMINO.terrains, 0)
    for territory in result.territories:
        by_terrain[territory.terrain] += territory.points
    assert list(by_terrain.values()) == [3, 3, 6, 16, 1, 12, 0]
    assert result.bonuses == {
        "queendomino:coins": 3,
        "queendomino:sawmill": 6,
        "queendomino:church": 8,
        "queendomino:travelling-castle": 3,
        "queendomino:big-tavern": 2,
        "queendomino:statue": 5,
        "queendomino:guardtower": 3,
    }
    assert (result.total, result.warnings, result.needs_review) == (71, [], False)


@pytest.mark.parametrize(
    ("grid", "total"),
    [
        ("C+coins11+queen G1 G0 W1/T0+church G0+tower T0+sawmill F1", 17),
        ("C+coins2 T0", 0),
        ("C+coins30 T0", 10),
        ("C T0+queens-tower T0+queens-tower T0", 6),
        ("C+queen T0 T0 W1", 3),
        ("C T0+bakery T0+bakery W0 F0 W0", 8),
        ("C+knight+knight T0+training-camp W0+knight+tower", 3),
        ("C" + "+knight" * 22 + " T0+training-camp", 22),
        ("C T0+fishmonger L0 T0+weaver G0 T0+magic-school/. S0 M0 T0+foundry . .", 8),
        ("C T0+safe T0+small-tavern T0+fortified-castle", 7),
        ("C+queen M3g M1 T0", 8),
        ("C+queen T0+statue W0+queen W0+building", 11),
        ("C+queen W1+skull W0 T0", 0),
    ],
)
def test_totals(grid, total):
    assert scored(grid).total == total


@pytest.mark.parametrize(
    ("grid", "quest", "total"),
    [
        ("C+queen W0 W0/. W0 W0/. W0 F1", "bleak-king", 6),
        ("W0 W0 W0 W0 W0/. . C+queen . ./L1 L0 L0 L0 L0", "bleak-king", 20),
        ("C+queen . ./W1 W1 W0/W0 . .", "megalomania", 22),
        ("C+queen . ./W0 W0 W0+king", "lost-corner", 4),
    ],
)
def test_the_queen_is_a_crown_for_quests_where_she_helps_most(grid, quest, total):
    assert scored(grid, giants=True, quests=[quest]).total == total


def test_two_queens_leave_no_winner_even_when_the_players_confirm_them():
    entrants = [Entrant(typed(grid), confirmed=True) for grid in ("C+queen T0 T0", "C+queen W1 S0")]
    result = rank_game(entrants, Options())
    assert not result.winner_certain
    assert "only one queen" in result.questions[0].reason


def test_the_box_is_the_published_one(shared_data):
    with (shared_data / "queendomino" / "dominoes.csv").open() as file:
        rows = list(csv.reader(file))[1:]
    assert {
        int(number): (Square(Terrain(one), int(crowns)), Square(Terrain(other), int(more)))
        for number, one, crowns, other, more in rows
    } == QUEENDOMINO.dominoes


@pytest.mark.parametrize("seed", range(5))
def test_a_played_kingdom_has_no_warning(seed):
    chance = random.Random(seed)
    kingdom = played(chance.sample(QUEENDOMINO.box, 12), chance)
    assert scored("/".join(kingdom.lines()), rules="queendomino").warnings == []


@pytest.mark.parametrize(
    ("grid", "rules", "name", "problems"),
    [
        ("C W0 W0", None, "kingdomino", []),
        ("C T0 T0", None, "queendomino", []),
        ("C+coins3 W0 W0", None, "queendomino", []),
        ("C+queen W0 W0", None, "queendomino", []),
        ("C W0+queen W0", None, "kingdomino", []),
        ("C W0 M3", "queendomino", "queendomino", ["not_dominoes"]),
        ("C W0 M3/T0 T0 .", "Royal Wedding", "royal-wedding", []),
        ("C T0 T0", "kingdomino", "kingdomino", ["expansion_square"]),
        ("C+coins9 W0 W0", "kingdomino", "kingdomino", ["foreign_piece"]),
        ("C W0+queen W0/T0 T0 .", None, "queendomino", ["queen_off_castle"]),
    ],
)
def test_the_game_is_named_or_shown_by_the_kingdom(grid, rules, name, problems):
    result = scored(grid, rules=rules)
    assert (result.options.ruleset.name, codes(result)) == (name, problems)


@pytest.mark.parametrize(
    ("grid", "code", "cause"),
    [
        ("C W0+statue W0", "building_off_town", "only on a town. See row 1, column 2"),
        ("C T0+safe+statue T0", "two_buildings", "one building at most"),
        ("C T0+big-tavern T0+big-tavern", "too_many_pieces", "2 times, but the box has 1"),
        ("C T0 T0" + "+tower" * 16, "too_many_pieces", "16 times, but the box has 15"),
        ("C+queen+queen T0 T0", "two_queens", "only one queen"),
    ],
)
def test_a_piece_that_cannot_be_there_gets_its_cause(grid, code, cause):
    result = scored(grid)
    assert (codes(result), result.needs_review) == ([code], True)
    assert cause in result.warnings[0]


@pytest.mark.parametrize(
    ("one", "other", "problems", "review"),
    [
        ("+queen+tower", "+tower", [], False),
        ("+queen", "+queen", ["two_queens"], True),
        ("+queen+tower", "+tower+tower", ["queen_lacks_towers"], True),
        ("+queen", "+tower", ["queen_lacks_towers"], False),
        ("+tower", "+tower", ["no_queen"], True),
        ("+knight" * 12, "+knight" * 11, ["too_many_pieces"], True),
    ],
)
def test_the_pieces_of_a_whole_game_are_checked(one, other, problems, review):
    result = game(f"C{one} T0 T0", f"C{other} W0 W0")
    assert (codes(result), result.needs_review) == (problems, review)


@pytest.mark.parametrize(
    ("grid", "cause"),
    [
        ("C+coins T0", "needs its number"),
        ("C T1 W0", "no crowns"),
        ("C town", "written T0"),
        ("C+coins11+coins12 T0", "Line 1: .coins is written twice"),
        ("C+coins11 T0/T0+coins3 .", "Line 2: .coins is written twice"),
        ("Ana/Coins: 11/C T0 T0", "Line 2: 'Coins: 11' would not be counted"),
    ],
)
def test_a_slip_is_refused_with_what_to_write(grid, cause):
    with pytest.raises(ScorerError, match=cause):
        scored(grid)


@pytest.mark.parametrize("title", ["T1", "To Ann", "T2 final"])
def test_a_title_that_starts_with_t_is_no_town(title):
    assert scored(f"{title}/C W1 W0").grid == ["C W1 W0"]


def test_crowns_break_no_tie():
    grids = "W1 W0 C L1 L0", "G1 C L1 F1/. W0 M1 ./. W0 . ."
    assert game(*grids).decided_by == "crowns"
    assert game(*grids, rules="queendomino").decided_by == "shared"


@pytest.mark.parametrize(
    ("rules", "sizes"),
    [("queendomino", [5, 7, 5, 5, 5, 5, 5, 5]), ("royal-wedding", [5, 5, 7, 7, 5, 5, 5, 5])],
)
def test_the_number_of_players_gives_the_size(rules, sizes):
    grids = ["C W0 W0", "C F0 F0", "C L0 L0", "C G0 G0", "C S0 S0", "C T0 T0"]
    grids += ["C F1 W0", "C L1 W0"]
    games = [game(*grids[:count], rules=rules) for count in range(1, 9)]
    assert [one.options.size for one in games] == sizes
    assert codes(games[-1]) == (["too_many_players"] if rules == "queendomino" else [])


def test_an_unknown_game_is_refused():
    with pytest.raises(ValueError, match="kingdomino, queendomino, royal-wedding"):
        scored("C", rules="carcassonne")
