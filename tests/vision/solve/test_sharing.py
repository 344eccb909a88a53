"""The kingdoms of a game come from one box."""

import numpy as np

from scorer.vision.review.settle import settle
from scorer.vision.solve.candidates import find_candidates
from scorer.vision.solve.sharing import share_one_box
from tests.vision.readings import TOKENS, reading


def with_costs(seen, place, **costs):
    """The reading with these nats against some faces at a place, and many against the rest."""
    chances = np.full(seen.probabilities.shape[2], 1e-12)
    for token, cost in costs.items():
        chances[TOKENS.index(token)] = np.exp(-cost)
    seen.probabilities[place[0] + 1, place[1] + 1] = chances / chances.sum()
    return seen


def test_another_kingdom_holding_the_domino_settles_a_doubt():
    doubtful, _ = settle([reading("C G1~G2 W0"), reading("C G1 W0")])
    assert (doubtful.kingdom.lines(), doubtful.causes) == (["C G2 W0"], ())


def test_the_order_of_the_kingdoms_does_not_matter():
    _, doubtful = settle([reading("C G1 W0"), reading("C G1~G2 W0")])
    assert doubtful.kingdom.lines() == ["C G2 W0"]


def test_kingdoms_from_two_boxes_are_read_as_they_are():
    both = settle([reading("C M3 W0"), reading("C M3 W0")])
    assert [(one.kingdom.lines(), one.causes) for one in both] == [(["C M3 W0"], ())] * 2


def test_two_doubtful_kingdoms_do_not_both_take_the_only_domino():
    each = [find_candidates(reading(row)) for row in ("C M3|M2 W0", "C M3~M2 W0")]
    assert [one.best.total for one in share_one_box(each)] == [3, 2]


def test_a_square_dropped_for_want_of_a_partner_stays_in_doubt():
    seen = with_costs(reading("C W0 W0 S0"), (0, 3), **{"S0": 0, ".": 4})
    odd, _ = settle([seen, reading("C G1 W0")])
    assert (odd.kingdom.lines(), odd.needs_review) == (["C W0 W0"], True)


def test_a_clash_between_two_kingdoms_casts_no_doubt_on_a_third():
    clashing = with_costs(reading("C G1 W0"), (0, 1), G1=0, G2=4.5)
    *_, third = settle([clashing, reading("C G1 W0"), reading("C F1 L0")])
    assert (third.kingdom.lines(), third.causes) == (["C F1 L0"], ())


def test_a_kingdom_that_gives_way_keeps_a_bound_on_its_doubt():
    clashing = with_costs(reading("C G1 W0"), (0, 1), G1=0, G2=4.5, S2=6.5)
    doubtful, _ = settle([clashing, reading("C G1 W0")])
    assert {"G2", "S2"} <= {str(faces[0, 1]) for _, faces in doubtful.ways}


def test_a_kingdom_that_seemed_sure_shares_the_doubt_of_a_clash():
    wavering = with_costs(reading("C G1 W0"), (0, 1), G1=0, G2=4.5)
    misread = with_costs(reading("C G1 W0"), (0, 1), G1=0, S2=6.5)
    assert [one.needs_review for one in settle([wavering, misread])] == [True, True]
