import numpy as np
import pytest

from scorer.common.errors import ScorerError
from scorer.notation.grids import parse_square
from scorer.solitaire.inference.infer import infer_layers
from scorer.solitaire.inference.views import certainly, view_of_grid
from scorer.solitaire.rules import score_era
from tests.eras import sample_game, table, turned


def inferred(*tables, answers=()):
    return [era.seen for era in infer_layers([view_of_grid(one) for one in tables], answers)]


def test_a_first_era_is_flat_and_asks_nothing():
    first = sample_game()[0]
    (seen,) = inferred(first)
    assert (seen.table, seen.questions, seen.unsure, seen.follows) == (first, {}, (), True)


@pytest.mark.slow
def test_each_era_comes_back_turned_as_its_photo():
    first, second, *_ = sample_game()
    _, seen = inferred(turned(first, 1), turned(second, 2))
    faces = [(place, square.face) for place, square in turned(second, 2).squares()]
    assert [(place, square.face) for place, square in seen.table.squares()] == faces
    assert seen.follows


def test_a_square_covered_by_its_own_kind_is_settled_by_its_partner():
    first, second, *_ = sample_game()
    # The forest looks unchanged, but the new wheat beside it has no other partner.
    assert (str(first.at((4, 1))), str(second.at((5, 1)))) == ("F1", "F1@2")
    _, seen = inferred(first, second)
    assert str(seen.table.at((5, 1))) == "F1@2"
    assert (5, 1) not in seen.questions


@pytest.mark.slow
def test_answering_every_question_leads_to_the_true_counts():
    tables = sample_game()
    answers = [{} for _ in tables]
    for _ in range(6):
        eras = inferred(*tables, answers=answers)
        if not any(era.questions for era in eras):
            break
        for era, truth, given in zip(eras, tables, answers, strict=True):
            given |= {place: truth.at(place) for place in list(era.questions)[:1]}
    assert any(answers)
    assert [score_era(era.table, n).points for n, era in enumerate(eras, 1)] == [27, 44, 50, 26]


def test_the_player_has_the_last_word_even_against_the_rules():
    first = sample_game()[0]
    answers = {(0, 3): parse_square("M3@4"), (0, 2): None, (-1, 3): parse_square("W3")}
    (era,) = infer_layers([view_of_grid(first)], [answers])
    assert era.origin == (-1, 0)
    assert era.seen.table.lines()[:2] == [". . . W3 . . .", ". . . M3@4 . . ."]


def first_era_with(place, **chances):
    view = dict(view_of_grid(sample_game()[0]))
    view[place] = sum(chance * certainly(parse_square(name)) for name, chance in chances.items())
    return infer_layers([view])[0].seen


def test_the_box_corrects_a_doubtful_square():
    # Its only neighbour is a crowned lake, and no domino pairs that with a swamp.
    seen = first_era_with((2, 6), S0=0.7, W0=0.3)
    assert (str(seen.table.at((2, 6))), seen.questions) == ("W0", {})


def test_a_doubt_that_the_box_leaves_is_asked_about():
    seen = first_era_with((0, 3), S1=0.6, S2=0.4)
    assert {place: list(map(str, options)) for place, options in seen.questions.items()} == {
        (0, 3): ["S1", "S2"]
    }


def test_a_doubt_that_changes_no_count_is_only_marked():
    seen = first_era_with((5, 4), G0=0.7, W0=0.3)
    assert (seen.questions, seen.unsure) == ({}, ((5, 4),))


def test_the_same_photo_twice_does_not_follow():
    first = sample_game()[0]
    assert [era.follows for era in inferred(first, first)] == [True, False]


@pytest.mark.slow
def test_photos_in_the_wrong_order_do_not_follow():
    first, second, *_ = sample_game()
    assert not all(era.follows for era in inferred(second, first))


def test_a_lone_castle_and_a_bare_table_are_no_era():
    assert not inferred(table("C"))[0].follows
    (era,) = infer_layers([{(0, 0): certainly(None)}])
    assert (era.seen.table.rows, era.seen.follows) == ((), False)


def test_more_squares_than_a_box_has_are_refused():
    view = dict.fromkeys(np.ndindex(13, 13), certainly(parse_square("W0")))
    with pytest.raises(ScorerError, match="more squares than one box has"):
        infer_layers([view])
