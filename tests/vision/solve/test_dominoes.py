"""A half tells on which side its other half lies, and which domino it is."""

import json
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from scorer.rules.dominoes import BASE_BOX
from scorer.rules.rulesets.queendomino import QUEENDOMINO
from scorer.vision.reading import CASTLE_KIND, FACE_SHARES, FOREIGN_KIND, Obstacle, Reading
from scorer.vision.review.causes import Cause
from scorer.vision.review.settle import settle
from scorer.vision.solve.candidates import find_candidates
from scorer.vision.solve.spares import spare_dominoes
from scorer.vision.solve.views import merge_views
from tests.vision.readings import hidden, reading, with_dominoes

ROWS = "W0 M3 W0 G2 L0", "W0 F0 C G0 L0", "W0 F0 F1 G0 L1", "W1 F0 W0 S0 F0", "L0 F0 F0 S0 F0"
LAID = {
    ((0, 0), (0, 1)): 48,
    ((0, 2), (0, 3)): 41,
    ((0, 4), (1, 4)): 7,
    ((1, 0), (2, 0)): 1,
    ((1, 1), (2, 1)): 3,
    ((1, 3), (2, 3)): 10,
    ((2, 2), (3, 2)): 24,
    ((2, 4), (3, 4)): 32,
    ((3, 0), (4, 0)): 20,
    ((3, 1), (4, 1)): 4,
    ((3, 3), (4, 3)): 12,
}
KINGDOM = [*ROWS[:4], "L0 F0 . S0 ."]
WHOLE = with_dominoes(reading(*KINGDOM), LAID)


def test_a_hidden_square_is_told_by_its_other_half():
    (found,) = settle([hidden(WHOLE, (0, 1), by=Obstacle.CASTLE)])
    assert (found.kingdom.lines(), found.causes) == (KINGDOM, ())


def test_from_its_faces_alone_that_square_is_a_question():
    (found,) = settle([hidden(reading(*KINGDOM), (0, 1), by=Obstacle.CASTLE)])
    assert (found.causes, list(found.doubts)) == ((Cause.HIDDEN,), [(0, 1)])


def test_a_stored_reading_keeps_what_its_halves_tell():
    stored = Reading.from_dict(json.loads(json.dumps(hidden(WHOLE, (0, 1)).to_dict())))
    assert np.array_equal(stored.halves, hidden(WHOLE, (0, 1)).halves)
    assert settle([stored])[0].kingdom.lines() == KINGDOM


def test_a_second_view_brings_its_halves_turned_with_it():
    def turned(values):
        return np.rot90(values, -1)

    seen = hidden(WHOLE, (0, 1))
    across = replace(
        reading(*KINGDOM),
        probabilities=turned(seen.probabilities),
        obstacles=turned(seen.obstacles),
        sides=np.roll(turned(seen.sides), 1, axis=2),
        halves=turned(seen.halves),
    )
    (merged,) = merge_views([[hidden(reading(*KINGDOM), (0, 0), (0, 1))], [across]])
    (found,) = settle([merged.reading])
    assert (found.kingdom.lines(), found.causes) == (KINGDOM, ())


def test_the_seams_give_the_cut_into_dominoes():
    cut = find_candidates(WHOLE).best_cut
    assert set(cut.dominoes) == {tuple((row + 1, col + 1) for row, col in pair) for pair in LAID}


def test_details_that_contradict_the_plain_dominoes_count_for_nothing():
    misleading = {((0, 0), (0, 1)): 36, ((0, 2), (0, 3)): 13, ((1, 0), (2, 0)): 14}
    misleading |= {((0, 4), (1, 4)): 37, ((1, 1), (2, 1)): 17, ((1, 3), (2, 3)): 39}
    (found,) = settle([hidden(with_dominoes(reading(*KINGDOM), LAID | misleading), (0, 1))])
    assert found.needs_review
    assert "M3" in {str(faces[0, 1]) for _, faces in found.ways}


def test_queendomino_goes_by_the_seams_and_not_by_kingdominos_details():
    seen = hidden(with_dominoes(reading("C W0 G2"), {((0, 1), (0, 2)): 41}), (0, 2))
    assert not settle([seen])[0].needs_review
    assert settle([seen], QUEENDOMINO.box)[0].needs_review


def test_seams_that_fit_no_kingdom_are_set_aside():
    wrong = replace(WHOLE, sides=np.roll(WHOLE.sides, 1, axis=2))
    (found,) = settle([wrong])
    assert (found.kingdom.lines(), found.causes) == (KINGDOM, ())


def test_a_half_that_points_under_a_hand_has_its_partner_there():
    (found,) = settle([hidden(WHOLE, (4, 3), (4, 4), is_tile=0.4)])
    assert (found.kingdom.lines(), found.causes) == (KINGDOM, ())


@pytest.mark.parametrize(
    ("obstacle", "cause"), [(Obstacle.THING, Cause.COVERED), (Obstacle.GLARE, Cause.GLARE)]
)
def test_a_hidden_gap_may_hold_any_domino(obstacle, cause):
    (found,) = settle([hidden(WHOLE, (0, 0), (0, 1), by=obstacle, is_tile=0.4)])
    assert (found.causes, found.kingdom.lines()[0]) == ((cause,), ". . W0 G2 L0")
    assert ("W0", "M3") in {(str(faces[0, 0]), str(faces[0, 1])) for _, faces in found.ways}


def test_a_kingdom_that_glare_whitens_has_no_bound_and_no_square_to_ask_about():
    places = set(product(range(4), range(5))) - {(1, 2)}
    whitened = replace(hidden(WHOLE, *places, by=Obstacle.GLARE), causes=(Cause.ARTWORK,))
    (found,) = settle([whitened])
    assert (found.causes, found.details) == ((Cause.GLARE,), ("blinded",))
    assert (found.ways, found.doubts) == ((), {})


def test_a_five_by_five_crop_of_a_duel_is_told_by_a_half_that_points_out_of_it():
    rows = ["W0 W0 F0 F0 L0", "W0 W0 F0 F0 L0", "L0 L0 C G0 G0", "F0 F0 G0 G0 S0", "F0 F0 L0 L0 S0"]
    crop = with_dominoes(reading(*rows), {((0, 0), (0, -1)): 1, ((1, 0), (1, -1)): 2})
    crop = replace(crop, in_view=crop.filled.astype(float))
    assert settle([replace(crop, sides=None)], size=5)[0].causes == ()
    assert settle([crop], size=5)[0].causes == (Cause.CUT_OFF,)


def test_a_domino_at_the_edge_that_matches_nothing_may_be_a_discard():
    (found,) = settle([reading("C F1 W0", "L0 F0 F0", "L0 . .", "M2 S0 .")])
    assert (found.causes, found.details) == ((Cause.OUTLINE,), ("discard",))
    assert set(found.doubts) == {(3, 0), (3, 1)}


@pytest.mark.parametrize(
    ("rows", "laid"),
    [
        (("W0 M3", "L1 F0"), {((0, 0), (0, 1)): 48, ((1, 0), (1, 1)): 32}),
        (("W0 L1", "M3 F0"), {((0, 0), (1, 0)): 48, ((0, 1), (1, 1)): 32}),
    ],
)
def test_spare_dominoes_are_named_with_their_corners(rows, laid):
    seen = hidden(with_dominoes(reading(*rows), laid), (1, 1))
    found = spare_dominoes(seen, has_towns=False)
    assert {one.faces for one in found} == {BASE_BOX[47], BASE_BOX[31]}
    (mine,) = (one.corners * 20 for one in found if one.faces == BASE_BOX[47])
    across = [(1, 1), (3, 1), (3, 2), (1, 2)]
    assert mine == pytest.approx(
        np.array(across if rows[0] == "W0 M3" else [(2, 1), (2, 3), (1, 3), (1, 1)])
    )


@pytest.mark.parametrize("kind", [CASTLE_KIND, FOREIGN_KIND])
def test_a_flat_thing_that_looks_like_no_face_is_asked_about(kind):
    seen = reading(*KINGDOM)
    seen.probabilities[1, 5] = 0
    seen.probabilities[1, 5, :CASTLE_KIND] = 0.3 * FACE_SHARES
    seen.probabilities[1, 5, kind] = 0.7
    (found,) = settle([seen])
    assert (found.causes, found.covered) == ((Cause.COVERED,), [(0, 4)])
    assert not any(face and face.is_castle for face in found.doubts[0, 4])
