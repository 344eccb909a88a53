"""Counting aloud, and the head start that goes with playing against a child."""

import pytest

from scorer.table import counting, naming
from scorer.table.dynasty import rematch
from scorer.table.naming import Company
from scorer.table.people import People
from scorer.table.record import results_of
from scorer.table.refusals import Refused, Reserved, Stale
from scorer.table.standings import standings_of
from tests.table.tables import seated, totals, with_scores
from tests.table.test_people import people_called


def to_count(grid):
    (entry,) = standings_of(with_scores(ann=grid)).entries
    return counting.territories_to_count(entry.result)


def questions(grid):
    return [(one.squares, one.crowns, one.product) for one in to_count(grid)]


def test_the_territories_that_score_are_counted_from_the_easiest():
    asked = questions("M2 M0 M1 C / W0 W0 F1 F0")
    assert [[one.answer for one in three] for three in asked] == [[2, 1, 2], [3, 3, 9]]
    for one in (one for three in asked for one in three):
        assert one.answer in one.choices
        assert one.choices == sorted(set(one.choices))
        assert (len(one.choices), min(one.choices) > 0) == (4, True)


def test_a_finger_counts_squares_then_crowns_then_in_steps_of_the_crowns():
    ((squares, crowns, product),) = questions("M2 M0 M1 C")
    assert squares.tallies == [((0, 0), 1), ((0, 1), 2), ((0, 2), 3)]
    assert crowns.tallies == [((0, 0), 1), ((0, 0), 2), ((0, 2), 3)]
    assert [one.number for one in product.tallies] == [3, 6, 9]
    assert 3 + 3 in product.choices


@pytest.mark.parametrize(
    ("grid", "crowns", "guests"), [("M3g M0 C", 2, []), ("F1 F0+gem2 C", 3, [(0, 1)] * 2)]
)
def test_pieces_cover_crowns_or_bring_their_own(grid, crowns, guests):
    (counted,) = to_count(grid)
    assert (counted.crowns.answer, counted.guests) == (crowns, guests)


def test_nothing_gives_the_winner_away_until_every_kingdom_is_counted():
    table = counting.count_aloud(with_scores(ann="C W1 F0", bo="C M3 W0", cy=2), on=True)
    for seat, hidden in (("ann", ["ann", "bo"]), ("bo", ["bo"])):
        standings = standings_of(table)
        assert [one.seat.id for one in standings.shown_order] == ["ann", "bo", "cy"]
        assert [one.seat.id for one in standings.shown_order if standings.hides(one)] == hidden
        table = counting.mark_counted(table, seat)
    assert [one.seat.id for one in standings_of(table).shown_order] == ["bo", "cy", "ann"]


def test_a_tournaments_table_hides_nothing_and_gives_no_head_start():
    table = seated("ann").with_seat("ann", is_drawn=True)
    assert not counting.count_aloud(table, on=True).counts_aloud
    with pytest.raises(Reserved):
        naming.give_head_start(Company(table, people_called("Ann"), {}), "ann", 5)


@pytest.fixture
def company():
    table = with_scores(ann="C W1 F0", bo="C M3 W0")
    return naming.give_head_start(Company(table, people_called("Ann", "Bo"), {}), "ann", 5)


def test_a_head_start_counts_for_the_win_and_goes_on_to_the_rematch(company):
    first = results_of(company.table)[0]
    assert (first.person, first.total, first.head_start, first.won) == ("ann", 6, 5, True)
    assert [one.head_start for one in rematch(company.table, 1, company.people).seats] == [5, 0]


def test_a_head_start_follows_its_person_and_not_the_seat(company):
    assert totals(naming.name_seat(company, "bo", "Ann", "other").table) == {"ann": 8, "bo": 1}
    assert totals(naming.name_seat(company, "ann", "").table)[None] == 1


@pytest.mark.parametrize("points", [None, -1, 100])
def test_a_head_start_is_a_small_number(company, points):
    with pytest.raises(Refused, match="0 to 99"):
        naming.give_head_start(company, "ann", points)


def test_a_head_start_needs_a_person():
    table = seated("ann").with_seat("ann", person="")
    with pytest.raises(Stale):
        naming.give_head_start(Company(table, People({}, []), {}), "ann", 5)
