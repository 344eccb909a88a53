from dataclasses import replace

import numpy as np
import pytest

from scorer.game.found import Found
from scorer.game.scoring import score_found
from scorer.rules.options import Options
from scorer.vision.reading import TOWN_KIND, Obstacle
from scorer.vision.review.causes import Cause
from scorer.vision.review.settle import settle
from scorer.vision.solve.candidates import find_candidates
from tests.vision.readings import reading

FULL = ["W0 W0 F0 F0 L0", "W0 W0 F0 F0 L0", "L0 L0 C G0 G0", "F0 F0 G0 G0 S0", "F0 F0 L0 L0 S0"]


def test_a_clear_reading_is_trusted():
    (settled,) = settle([reading("C F1 W0")])
    assert (settled.kingdom.lines(), settled.causes, settled.doubts) == (["C F1 W0"], (), {})


@pytest.mark.parametrize(
    ("seen", "right"),
    [("C F0|W0 M3", "C W0 M3"), ("C F1 W0 L0|.", "C F1 W0"), ("C F1 .|W0", "C F1 W0")],
)
def test_the_box_corrects_a_square(seen, right):
    assert settle([reading(seen)])[0].kingdom.lines() == [right]


def test_what_the_box_cannot_settle_is_asked_with_its_alternative():
    (settled,) = settle([reading("C G1~G2 W0")])
    assert settled.causes == (Cause.UNSURE,)
    assert {place: list(map(str, s)) for place, s in settled.doubts.items()} == {(0, 1): ["G2"]}


def test_doubt_behind_a_castle_is_named_as_hidden():
    assert settle([reading("C G1~G2 W0", squash=0.6)])[0].causes == (Cause.HIDDEN,)


def test_a_view_too_slanted_to_see_behind_the_castle_is_never_trusted():
    assert settle([reading("C F1 W0", squash=0.2)])[0].causes == (Cause.HIDDEN,)


def test_behind_a_castle_the_box_outweighs_how_common_a_square_is():
    assert settle([reading("C S0~S2 W0")])[0].kingdom.lines() == ["C S2 W0"]


def test_clear_evidence_against_the_box_is_kept_and_flagged():
    (settled,) = settle([reading("C M3 M3")])
    assert (settled.kingdom.lines(), settled.causes) == (["C M3 M3"], (Cause.UNBUILDABLE,))


def test_a_domino_beside_a_full_kingdom_is_left_out_and_asked_about():
    rows = [f"{row} {extra}" for row, extra in zip(FULL, ["M3", "W0", ".", ".", "."], strict=True)]
    (settled,) = settle([reading(*rows)])
    assert settled.kingdom.lines() == FULL
    assert settled.causes == (Cause.OUTLINE,)
    assert {place: str(others[0]) for place, others in settled.doubts.items()} == {
        (0, 5): "M3",
        (1, 5): "W0",
    }
    # Scripts index the grid with these, so a result leaves out the places beyond it.
    result = score_found(Found("", readings=(settled.reading,)), Options()).kingdoms[0].to_dict()
    assert (result["doubts"], result["causes"]) == ([], ["outline"])


@pytest.mark.parametrize("domino", [("M3", "W0"), ("L0", "W0")])
@pytest.mark.parametrize("size", [None, 5])
def test_one_domino_past_five_columns_may_be_a_discard(domino, size):
    rows = [f"{row} {half}" for row, half in zip(FULL, [*domino, "."], strict=False)]
    (settled,) = settle([reading(*rows)], size=size)
    assert (settled.kingdom.lines(), settled.causes) == (rows, (Cause.OUTLINE,))
    assert set(settled.doubts) == {(0, 5), (1, 5)}


def test_in_a_duel_a_sixth_column_is_no_discard():
    rows = [f"{row} {half}" for row, half in zip(FULL, ["L0", "W0", "."], strict=False)]
    assert settle([reading(*rows)], size=7)[0].causes == ()


@pytest.mark.parametrize(("size", "causes"), [(None, (Cause.CUT_OFF,)), (5, ())])
def test_five_by_five_in_a_corner_of_the_frame_may_be_part_of_a_duel(size, causes):
    seen = reading(*FULL, left_edge=0)
    seen.corners[..., 1] -= 1 / 20
    assert settle([seen], size=size)[0].causes == causes


@pytest.mark.parametrize(
    ("obstacle", "cause"), [(Obstacle.THING, Cause.COVERED), (Obstacle.GLARE, Cause.GLARE)]
)
def test_a_doubt_under_an_obstacle_is_named_after_it(obstacle, cause):
    seen = reading("C G1~G2 W0")
    obstacles = np.zeros((3, 5, len(Obstacle)))
    obstacles[1, 2, obstacle] = 0.95
    (settled,) = settle([replace(seen, obstacles=obstacles)])
    assert settled.causes == (cause,)
    assert settled.covered == ([(0, 1)] if obstacle is Obstacle.THING else [])


@pytest.mark.parametrize(
    ("evidence", "cause"),
    [({"brightness": 25}, Cause.TOO_DARK), ({"square_pixels": 21}, Cause.TOO_SMALL)],
)
def test_a_doubt_in_a_poor_view_is_named_after_it(evidence, cause):
    assert settle([reading("C G1~G2 W0", **evidence)])[0].causes == (cause,)


def test_nobody_is_told_to_step_back_from_another_game():
    foreign = replace(reading("C F1 W0", left_edge=0), causes=(Cause.FOREIGN,))
    assert settle([foreign])[0].causes == (Cause.FOREIGN,)


@pytest.mark.parametrize(("rows", "cut_off"), [(FULL, False), (["C F1 W0"], True)])
def test_the_frame_cuts_off_only_a_kingdom_that_could_go_on(rows, cut_off):
    assert (Cause.CUT_OFF in settle([reading(*rows, left_edge=0)])[0].causes) == cut_off


def test_noise_cannot_stall_the_search():
    noise = reading(*["W0 " * 14] * 14)
    chances = np.random.default_rng(0).dirichlet(np.ones(19) * 5, (16, 16))
    noise.probabilities[:] = np.insert(chances, TOWN_KIND, 0, axis=2)
    assert find_candidates(noise).unexplored < 2
    assert settle([noise])[0].needs_review
