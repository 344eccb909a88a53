"""A scan, from readings written as grids."""

from dataclasses import replace

import numpy as np
import pytest

from scorer.game.scoring import score_inputs
from scorer.rules.options import Options
from scorer.scan.guidance import Guidance
from scorer.scan.session import Scan
from scorer.scan.thresholds import MOST_GROUPS
from scorer.vision.reading import Obstacle, TableReading
from scorer.vision.review.causes import Cause
from tests.vision.readings import hidden, reading

ANN = ("W1 F0 F0 F0 L1", "W0 W0 C F1 F0", ". L0 L0 L0 .")
BEN = ("G0 G0 G2 W0 .", "S0 S0 C S0 M2")
UNSURE_ANN = ("W1~W0 F0 F0 F0 L1", *ANN[1:])
MISREAD_ANN = ("W0 F0 F0 F0 L1", *ANN[1:])


def from_a_seat(rows, **evidence):
    """Seen at a slant, so that a turn of the grid is a step round the table."""
    seen = reading(*rows, **evidence)
    return replace(seen, corners=seen.corners * (1, 0.6))


def turned(rows):
    return [" ".join(row.split()[::-1]) for row in rows[::-1]]


class Scanning:
    def __init__(self):
        self.scan, self.frames = Scan(Options()), 0

    def show(self, *readings, **conditions):
        self.frames += 1
        return self.scan.take(self.frames, TableReading(readings), (1000, 1000), **conditions)

    def game(self):
        ranking = score_inputs(list(self.scan.best_frames().values()), Options()).ranking
        return sorted((one.total, not one.result.needs_review) for one in ranking)


@pytest.fixture
def phone():
    return Scanning()


def totals(state):
    return sorted((one.total, one.is_sure) for one in state.kingdoms)


def test_a_kingdom_that_leaves_and_comes_back_counts_once(phone):
    (first,) = phone.show(from_a_seat(ANN)).kingdoms
    away = phone.show(from_a_seat(BEN))
    assert [one.outline is not None for one in away.kingdoms] == [False, True]
    back = phone.show(from_a_seat(turned(ANN)))
    assert back.kingdoms[0].number == first.number
    assert totals(back) == phone.game() == [(8, True), (9, True)]
    assert list(phone.scan.best_frames()) == [1, 2]
    assert back.guidance is Guidance.GO_ON


def test_a_doubt_held_still_stays_though_a_like_frame_is_sure(phone):
    phone.show(from_a_seat(UNSURE_ANN))
    for rows in (UNSURE_ANN, MISREAD_ANN) * 3:
        state = phone.show(from_a_seat(rows))
    assert not state.kingdoms[0].is_sure
    assert list(phone.scan.best_frames()) == [1]


@pytest.mark.parametrize(
    "better", [from_a_seat(turned(ANN)), from_a_seat(ANN)], ids=["other side", "sharper"]
)
def test_a_new_view_settles_a_doubt(phone, better):
    assert not phone.show(from_a_seat(UNSURE_ANN, sharpness=0.13)).kingdoms[0].is_sure
    assert totals(phone.show(better)) == phone.game() == [(9, True)]


def test_a_view_at_the_frames_edge_gives_way_to_one_with_a_border(phone):
    phone.show(from_a_seat(UNSURE_ANN, frame_distance=0.4))
    assert totals(phone.show(from_a_seat(ANN))) == [(9, True)]


LOST_A_DOMINO = (UNSURE_ANN[0], ANN[1], ". L0 . . .")


def test_a_like_frame_that_finds_a_lost_domino_is_taken(phone):
    phone.show(from_a_seat(LOST_A_DOMINO))
    phone.show(from_a_seat(ANN))
    assert list(phone.scan.best_frames()) == [2]


def test_a_doubtful_frame_that_loses_a_domino_leaves_a_sure_kingdom_alone(phone):
    phone.show(from_a_seat(ANN, sharpness=0.13))
    assert totals(phone.show(from_a_seat(LOST_A_DOMINO))) == [(9, True)]
    assert list(phone.scan.best_frames()) == [1]


def test_two_sure_frames_that_differ_leave_a_question(phone):
    phone.show(from_a_seat(MISREAD_ANN))
    (kingdom,) = phone.show(from_a_seat(ANN)).kingdoms
    assert not kingdom.is_sure
    assert phone.game() == [(kingdom.total, False)]


def test_a_part_gives_way_to_the_whole_kingdom(phone):
    part = [row.split(" ", 1)[1] for row in ANN]
    assert phone.show(from_a_seat(part, left_edge=0)).guidance is Guidance.WHOLE_KINGDOM
    assert totals(phone.show(from_a_seat(ANN))) == [(9, True)]
    assert phone.scan.frames_in_use() == [2]


def test_a_castle_with_one_domino_is_never_a_sure_player_beside_a_grown_kingdom(phone):
    phone.show(from_a_seat(("C M2 W0",)))
    assert totals(phone.show(from_a_seat(ANN))) == phone.game() == [(2, False), (9, True)]


def test_less_than_half_a_kingdom_only_gets_guidance(phone):
    state = phone.show(replace(from_a_seat(BEN), causes=(Cause.CUT_OFF,)))
    assert (state.kingdoms, state.guidance) == ((), Guidance.WHOLE_KINGDOM)


UNBUILDABLE = ("M3 M3 M3 M3", "M3 C M3 M3")


def test_what_no_box_builds_is_a_player_only_if_seen_again(phone):
    assert totals(phone.show(from_a_seat(UNBUILDABLE))) == []
    assert totals(phone.show(from_a_seat(UNBUILDABLE))) == phone.game() == [(147, False)]


FULL = ("W0 M3 W0 G0 L0", "W0 M2 G0 G0 L0", "W0 M2 C G2 L0", "S1 S0 L1 F0 F0", "W0 S0 F0 F0 F0")


def under_glare(rows):
    return hidden(from_a_seat(FULL), *np.ndindex(rows, 5), by=Obstacle.GLARE)


@pytest.mark.parametrize("rows_hidden", [3, 5])
def test_a_kingdom_lost_in_glare_gets_guidance_and_counts_once_it_is_read(phone, rows_hidden):
    for _ in range(3):
        state = phone.show(under_glare(rows_hidden))
        assert (state.kingdoms, state.guidance) == ((), Guidance.OUT_OF_GLARE)
    assert totals(phone.show(from_a_seat(FULL))) == phone.game() == [(33, True)]


def test_a_kingdom_that_glare_partly_blinds_is_listed_without_a_total(phone):
    for _ in range(2):
        state = phone.show(under_glare(2))
    assert (totals(state), state.guidance) == ([(None, False)], Guidance.OUT_OF_GLARE)
    assert totals(phone.show(from_a_seat(FULL))) == phone.game() == [(33, True)]


def test_something_illegible_is_not_a_new_player_in_every_frame(phone):
    for _ in range(MOST_GROUPS + 2):
        state = phone.show(from_a_seat(BEN), hidden(from_a_seat(["W0 W0"]), (0, 0), (0, 1)))
    assert (totals(state), state.guidance) == ([(8, True)], Guidance.CLOSER)
    assert len(phone.scan.frames_in_use()) <= MOST_GROUPS


def test_two_kingdoms_are_never_joined_by_their_castles_colour(phone):
    pink = {"colour_chances": (0.001, 0.001, 0.997, 0.001)}
    phone.show(replace(from_a_seat(ANN), **pink))
    for _ in range(2):
        state = phone.show(replace(from_a_seat(UNBUILDABLE), **pink))
    assert [(one.total, one.outline is not None) for one in state.kingdoms] == [
        (9, False),
        (147, True),
    ]


def test_a_player_who_discarded_a_lot_still_counts(phone):
    duel = ["G0 G0 G0 G0 G1 W0 .", "F0 F0 F0 F0 F1 W0 .", "W0 W0 W0 W0 C L0 L0"]
    duel += ["L0 L0 L1 W0 L1 F0 .", "S0 S0 S1 W0 M2 S0 ."]
    phone.show(from_a_seat(duel))
    assert len(phone.show(from_a_seat(ANN)).kingdoms) == 2


def test_the_guidance_names_what_would_help(phone):
    assert phone.show().guidance is Guidance.POINT
    assert phone.show(is_dark=True).guidance is Guidance.MORE_LIGHT
    blurred = phone.show(replace(from_a_seat(ANN), causes=(Cause.BLURRED,)))
    assert (totals(blurred), blurred.guidance) == ([(9, False)], Guidance.HOLD_STILL)
    beside_the_castle = ("W1 F0~L0 F0 F0 L1", *ANN[1:])
    assert phone.show(from_a_seat(beside_the_castle, squash=0.5)).guidance is Guidance.STEP_ASIDE
    assert phone.show(from_a_seat(BEN)).guidance is Guidance.GO_BACK
    assert phone.scan.frames_in_use() == [4, 5]


def test_the_outline_goes_round_the_squares(phone):
    (kingdom,) = phone.show(reading(*ANN)).kingdoms
    assert kingdom.outline * 20 == pytest.approx(np.array([(1, 1), (6, 1), (6, 4), (1, 4)]))
