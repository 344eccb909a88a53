"""The rules exactly at their limits, and the words that explain them."""

import pytest

from scorer.common.messages import Message
from scorer.rules.kingdom import longest_span
from scorer.rules.legality import check_game, check_kingdom
from scorer.rules.options import Options
from scorer.rules.ranking import dynasty_is_certain, rank_scores
from scorer.rules.rulesets.kingdomino import KINGDOMINO
from scorer.rules.rulesets.queendomino import QUEENDOMINO
from scorer.rules.scoring import Adjustment, score_kingdom
from tests.kingdoms import typed

QUEENS = {"rules": "queendomino"}


def problems(*grids, **rules):
    kingdoms, options = list(map(typed, grids)), Options.of(**rules)
    return check_game(kingdoms, options) if grids[1:] else check_kingdom(kingdoms[0], options)


def assert_whole(*messages):
    for message in messages:
        assert isinstance(message, Message) and "None" not in message and "{" not in message


@pytest.mark.parametrize(
    ("grids", "rules", "code", "words"),
    [
        (["C C"], {}, "many_castles", "2 castles"),
        (["C W0 W0 F0 F0 L0 L0"], {"size": 5}, "too_big", "1x7, but must fit in 5x5"),
        (["C W3 W0"], {}, "no_such_square", "W3"),
        (["W0 W0 C W0 W0 / W0 W0 . . ."], {}, "too_many_dominoes", "needs 3"),
        (["C+coins3 W0 W0"], {"rules": "kingdomino"}, "foreign_piece", "Kingdomino"),
        (["C W0gg W0"], {}, "too_many_giants", "more giants"),
        (["C W0+building2 W0"], {}, "no_such_tile", "wheat"),
        (["C W0+axeman W0+axeman"], {}, "too_many_tiles", "2 times"),
        (["C+axeman W0 W0"], {}, "misplaced_tile", "A tile needs"),
        (["C M0+token W1"], {}, "misplaced_token", "Tokens lie"),
        (["C W0+gem2 W0"], {}, "misplaced_gem", "corner"),
        (["C T0+church+statue T0"], QUEENS, "two_buildings", "one building"),
        (["C+queen+queen T0 T0"], QUEENS, "two_queens", "2 times"),
        (["C W0+queen W0"], QUEENS, "queen_off_castle", "C+queen"),
        (["C+queen T0 T0", "C+queen W0 W0"], QUEENS, "two_queens", "2 times"),
        (["C+tower T0 T0", "C W0 W0"], QUEENS, "no_queen", "Nobody has the queen"),
        (["C+queen T0 T0", "C+tower W0 W0"], QUEENS, "queen_lacks_towers", "0 and another"),
        (["C M3 W0", "C W0 M3"], {}, "two_boxes", "One box"),
        (["C W0 W0", "W0 W0 C"], {}, "same_kingdom", "more than once"),
        (["C"] * 5, {}, "too_many_players", "5 kingdoms, but this game has 4"),
    ],
)
def test_each_broken_rule_is_told_in_whole_words(grids, rules, code, words):
    found = {one.code: one for one in problems(*grids, **rules)}
    assert_whole(*(one.message for one in found.values()))
    assert words.lower() in found[code].message.lower()
    assert found[code].to_dict()["code"] == code


def test_a_piece_of_another_game_puts_its_square_and_the_total_in_doubt():
    (problem,) = problems("C+coins3 W0 W0", rules="kingdomino")
    assert (problem.positions, problem.needs_review) == (((0, 0),), True)


def test_all_that_the_box_has_may_be_used():
    assert problems("W0 W0 C W0 W0") == []
    assert problems("C W0+building W0+building", "C W0+building F0") == []
    towers = "C+queen" + "+tower" * 8 + " T0 T0", "C" + "+tower" * 7 + " W0 W0"
    assert problems(*towers, **QUEENS) == []


def test_only_the_dominoes_that_run_out_are_marked():
    (problem,) = problems("W0 W0 C W0 W0 / W0 W0 M3 . . / . . W0 . .")
    assert len(problem.positions) == 6


@pytest.mark.parametrize(
    ("grid", "rules"),
    [
        ("C+coins4+queen+knight T0+church T0+statue / W1 W0 T0+sawmill", QUEENS),
        ("C+coins1+tower T0+travelling-castle T0+guardtower / . T0+big-tavern .", QUEENS),
        ("C W0+building W0+axeman / F0+token F0+king L0+token", {}),
        ("W0+gem3 F0 C+gem1 / L0 G0+skull .", {}),
    ],
)
def test_each_line_of_a_score_has_its_name_its_reason_and_its_squares(grid, rules):
    lines = score_kingdom(typed(grid), Options.of(**rules)).lines
    assert lines and all(line.key and line.positions for line in lines)
    assert_whole(*(text for line in lines for text in (line.label, line.reason)))


def test_bonuses_pieces_and_extra_points_all_add_up():
    options = Options.of(middle_kingdom=True, **QUEENS)
    assert score_kingdom(typed("C+coins6"), options, Adjustment(points=3)).total == 15


def test_of_two_largest_territories_the_queen_joins_one_without_a_skull():
    for grid in ("W1+skull W0 C+queen F0 F0", "F0 F0 C+queen W1+skull W0"):
        assert score_kingdom(typed(grid), Options.of(**QUEENS)).total == 2


def test_a_win_outright_is_told_with_both_totals():
    gems = score_kingdom(typed("C W1 W0 W0"), adjustment=Adjustment(wins_outright=True))
    assert rank_scores([gems]).decided_by == "outright"
    ranking = rank_scores([score_kingdom(typed("C M3 M2")), gems])
    assert (ranking.decided_by, ranking.margin) == ("outright", (3, 10))
    assert rank_scores([score_kingdom(typed("C M3 M2")), gems][::-1]).margin == (3, 10)


@pytest.mark.parametrize(
    ("ann", "is_certain"), [((11, 30), True), ((10, 30), False), ((0, 9), True), ((10, 10), True)]
)
def test_a_dynasty_is_certain_when_no_doubt_can_change_who_leads(ann, is_certain):
    games = [{"ann": ann, "bo": (4, 4)}, {"bo": (6, 6)}]
    assert dynasty_is_certain(games) is is_certain


def test_rulebooks_and_spans():
    assert KINGDOMINO != QUEENDOMINO
    assert Options.of(**QUEENS).to_dict()["rules"] == "queendomino"
    assert longest_span([(3, 4), (4, 8)]) == 5
