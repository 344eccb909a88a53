"""A kingdom that is lost in glare has no total, in any list or sum."""

from dataclasses import replace

import pytest

from scorer.table.record import results_of
from scorer.vision.review import settle
from scorer.vision.review.causes import Cause
from tests.table.tables import BLUE, seated, snap, with_scores
from tests.table.test_event import Cup
from tests.table.test_results import dynasty
from tests.webapp.readings import at_face_value, seen


@pytest.fixture(autouse=True)
def glare_blinds(no_box, monkeypatch):
    def settled(reading):
        details = ("blinded",) if Cause.GLARE in reading.causes else ()
        return replace(at_face_value(reading), details=details)

    monkeypatch.setattr(settle, "settle", lambda readings, *box: [*map(settled, readings)])


def lost_in_glare(table, seat):
    return snap(table, seen(BLUE, causes=[Cause.GLARE]), sender=seat)


def test_only_an_exact_total_is_listed_as_a_plain_number():
    table = lost_in_glare(with_scores(seated("ann", "bo", "cy"), bo=7), "ann")
    table = snap(table, seen("C G2 G0 W0 W0", "green", causes=[Cause.CUT_OFF]), sender="cy")
    texts = {one.person: one.total_text for one in results_of(table)}
    assert texts == {"ann": "?", "bo": "7", "cy": "≈4"}


def test_a_dynasty_has_no_sum_for_it():
    second = lost_in_glare(with_scores(seated("ann", "bo"), bo=7), "ann")
    lines = dynasty(with_scores(ann=5, bo=3, cy=1), second).lines
    assert {one.name: (*one.game_texts, one.total_text) for one in lines} == {
        "ann": ("5", "?", "?"),
        "bo": ("3", "7", "10"),
        "cy": ("1", "–", "1"),
    }


def test_its_table_adds_nothing_to_a_tournaments_standings():
    cup = Cup("ab")
    cup.score(b=7)
    cup.games = {slot: lost_in_glare(game, "a") for slot, game in cup.games.items()}
    (table,) = cup.progress.rounds[0].tables
    assert (table.status, [one.total for one in table.seats]) == ("doubt", [None, None])
