import json
from dataclasses import replace

import numpy as np
import pytest

from scorer.game.found import Found
from scorer.game.possibilities import Possibilities, Way
from scorer.game.ranking import Entrant, rank_game
from scorer.game.scoring import score_inputs
from scorer.game.stakes import Stake
from scorer.notation.grids import parse_square
from scorer.rules.options import Options
from scorer.vision.reading import EMPTY_KIND, Obstacle
from scorer.vision.review.causes import Cause
from tests.kingdoms import typed
from tests.vision.readings import reading
from tests.vision.solve.test_settle import FULL


def faces(places, tokens):
    return dict(zip(places, map(parse_square, tokens.split()), strict=True))


def allowing(places, *ways):
    listed = (Way(0.5**order, faces(places, way)) for order, way in enumerate(ways))
    return Possibilities(tuple(listed), bounded=True)


def doubtful(grid, places, *ways, cause=Cause.HIDDEN):
    return Entrant(typed(grid), causes=(cause,), possibilities=allowing(places, *ways))


def game_of(*entrants, **rules):
    listed = [Entrant(typed(one)) if isinstance(one, str) else one for one in entrants]
    return rank_game(listed, Options.of(**rules))


def asked(game):
    return [(one.kingdom, one.place, one.stake) for one in game.questions]


TWO_OR_FOUR = doubtful("C G1 G0", [(0, 1)], "G1", "G2")


@pytest.mark.parametrize(
    ("others", "stake"),
    [
        (["C M3 W0"], Stake.WINNER),
        (["C M3 M2", "C M3 W0"], Stake.PLACE),
        (["C M3 M2"], Stake.TOTAL),
        (["C W1 F0"], Stake.TOTAL),
    ],
)
def test_a_question_says_the_most_that_hangs_on_it(others, stake):
    game = game_of(TWO_OR_FOUR, *others)
    assert asked(game) == [(0, (0, 1), stake)]
    assert list(map(str, game.questions[0].answers)) == ["G1", "G2"]
    assert game.in_order[0].result.total_range == (2, 4)
    assert (game.winner_certain, game.needs_review) == (stake is not Stake.WINNER, True)


def test_the_winner_is_asked_about_before_a_leader_of_lesser_doubt():
    last = doubtful("C W0 F0", [(0, 1)], "W0", "W1")
    game = game_of(last, TWO_OR_FOUR, "C M3 W0")
    assert asked(game) == [(1, (0, 1), Stake.WINNER), (0, (0, 1), Stake.TOTAL)]


def test_a_doubt_that_changes_nothing_is_not_asked():
    game = game_of(doubtful("C W1 F0", [(0, 2)], "F0", "L0"), "C M3 W0")
    assert (game.questions, game.needs_review, game.winner_certain) == ((), False, True)


def test_of_two_doubts_only_the_one_that_matters_is_asked():
    both = doubtful("C G1 F0", [(0, 1), (0, 2)], "G1 F0", "G1 L0", "G2 F0")
    assert asked(game_of(both)) == [(0, (0, 1), Stake.TOTAL)]


def test_a_tiebreak_counts_though_the_total_is_sure():
    level = doubtful("C W1 F0 / . . F0", [(1, 2)], "F0", "L0")
    game = game_of(level, "C L1 S0")
    assert game.in_order[0].result.total_range == (1, 1)
    assert asked(game) == [(0, (1, 2), Stake.WINNER)]


def test_a_bonus_counts():
    loose = doubtful("W0 W1 C F0 F0", [(0, 3), (0, 4)], "F0 F0", ". .")
    assert game_of(loose, middle_kingdom=True).ranking[0].result.total_range == (2, 12)


def test_a_domino_that_makes_a_duel_may_cost_another_player_a_bonus():
    full = " / ".join(["W0 " * 5] * 2 + ["W0 W0 C W0 W0"] + ["W0 " * 5] * 2)
    wide = doubtful("C F0 F0 L1 L0", [(0, 5), (0, 6)], ". .", "G0 G0")
    assert not game_of(wide, full, harmony=True).winner_certain


@pytest.mark.parametrize("cause", [Cause.CUT_OFF, Cause.FOREIGN])
def test_a_fault_of_the_whole_photo_has_no_bound(cause):
    game = game_of(Entrant(typed("C W1 F0"), causes=(cause,)), "C M3 M2")
    assert game.in_order[0].result.to_dict()["total_range"] is None
    assert (asked(game), game.winner_certain) == ([(0, None, Stake.WINNER)], False)
    assert game.questions[0].reason == cause.message


def test_no_winner_is_certain_while_someone_may_be_missing():
    assert not rank_game(
        [Entrant(typed("C W1 F0"))], Options(), someone_missing=True
    ).winner_certain


def test_an_answer_gives_the_other_half_and_keeps_the_doubts_elsewhere():
    places = [(0, 1), (0, 2), (1, 0)]
    left = allowing(places, "W0 G1 F0", "W0 G1 F1", "L0 G2 F0").given(faces([(0, 1)], "L0"))
    assert [way.faces for way in left.ways] == [faces(places[1:], w) for w in ("G2 F0", "G2 F1")]


def test_an_answer_that_was_not_listed_rules_nothing_else_out():
    left = allowing([(0, 1), (0, 2)], "W0 G1", "L0 G2").given(faces([(0, 1)], "S0"))
    assert list(map(str, left.answers_at((0, 2)))) == ["G1", "G2"]


def test_a_square_that_an_answer_implies_is_asked_until_the_kingdom_has_it():
    left = allowing([(0, 1), (0, 2)], "W0 G1", "L0 G2").given(faces([(0, 1)], "L0"))
    game = game_of(Entrant(typed("C L0 G1"), causes=(Cause.HIDDEN,), possibilities=left))
    assert asked(game) == [(0, (0, 2), Stake.TOTAL)]


def test_marks_alone_are_all_asked_and_then_nothing_is():
    marks = Possibilities.of_doubts({}, {(0, 3): [parse_square("W0")], (0, 4): [None]})
    for answers, places in (({}, [(0, 3), (0, 4)]), ({(0, 3): None, (0, 4): None}, [])):
        one = Entrant(typed("C W1 F0"), causes=(Cause.OUTLINE,), possibilities=marks.given(answers))
        assert [question.place for question in game_of(one).questions] == places


def test_possibilities_are_stored_as_json():
    allowed = allowing([(0, 1), (-1, 2)], "W0 .", "L0 G2").shifted((1, 1))
    assert Possibilities.from_dict(json.loads(json.dumps(allowed.to_dict()))) == allowed


def test_a_photo_gives_its_range_and_a_typed_rival_decides_the_winner():
    photo = Found("photo.jpg", readings=(reading("C G1~G2 W0", squash=0.6),))
    answer = score_inputs(
        [photo, Found("bo.txt", typed("C M3 W0"))], Options(), finished=True
    ).to_dict()
    assert [one["total_range"] for one in answer["ranking"]] == [[3, 3], [1, 2]]
    assert (answer["winner_certain"], answer["needs_review"]) == (True, True)


def scored(seen, **rules):
    return score_inputs([Found("photo.jpg", readings=(seen,))], Options.of(**rules))


def test_a_covered_gap_may_hold_any_domino_and_one_answer_says_that_it_holds_none():
    seen = reading(*FULL[:4], "F0 F0 . . S0")
    obstacles = np.zeros((7, 7, len(Obstacle)))
    obstacles[5, 3:5, Obstacle.THING] = 1
    game = scored(replace(seen, obstacles=obstacles))
    result, first = game.ranking[0].result, game.questions[0]
    assert (result.total, result.total_range[0]) == (0, 0)
    assert result.total_range[1] == 10  # Two crowns that join the four squares of grassland.
    assert (first.answers[0], "gap" in first.reason) == (None, True)
    assert len(result.reach.possibilities.given({first.place: None}).ways) == 1


def test_a_lone_half_is_asked_about_only_if_some_domino_could_hold_it():
    plain = reading("C F1 W0 L0")
    plain.probabilities[1, 4, EMPTY_KIND] = 0.005
    assert "half of a domino" in scored(plain).ranking[0].result.reasons[0]
    enclosed = ["C W0 W0", "F0 L0|. W0", "F0 F0 F1"]
    assert not scored(reading(*enclosed)).needs_review


def test_a_discard_is_asked_about_in_its_own_words():
    rows = [f"{row} {half}" for row, half in zip(FULL, ["M3", "W0", *"..."], strict=True)]
    game = scored(reading(*rows))
    (question,) = game.questions
    assert (question.place[1], game.ranking[0].result.total_range) == (5, (0, 3))


def test_nothing_outside_the_photo_is_asked_about():
    game = scored(reading(*(f"M3 {row}" for row in FULL), left_edge=0.7))
    assert [question.place for question in game.questions] == [None]


def test_the_castle_is_not_marked_for_the_doubt_of_a_square_beside_it():
    result = scored(reading("C|W0 G1~G2 W0")).ranking[0].result
    assert list(result.doubts) == [(0, 1)]


def test_a_domino_that_another_player_has_narrows_the_range():
    def range_beside(other):
        photos = [Found(f"{n}.jpg", readings=(reading(g),)) for n, g in enumerate(other)]
        return score_inputs(photos, Options()).in_order[0].result.total_range

    assert range_beside(["C G1~G2 W0", "F1 W0 C"]) == (1, 2)
    assert range_beside(["C G1~G2 W0", "W0 G2 C"]) == (1, 1)


def test_a_rivals_own_doubt_puts_the_win_at_stake_only_if_they_could_fall_that_low():
    far_ahead = doubtful("C M3 M2", [(0, 1)], "M3", "M2")
    could_fall = doubtful("C M3 M0", [(0, 1)], "M3", "M0")
    assert (0, (0, 1), Stake.PLACE) in asked(game_of(TWO_OR_FOUR, far_ahead, "C M3 W0"))
    assert (0, (0, 1), Stake.WINNER) in asked(game_of(TWO_OR_FOUR, could_fall, "C M3 W0"))
