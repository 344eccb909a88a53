"""A game that goes on: who leads, later photos, and what the players may know."""

import dataclasses
from itertools import permutations

import pytest
from msgspec.structs import replace

from scorer.rules.dominoes import domino_text, parse_dominoes
from scorer.table import arrivals, mending, seats, settings
from scorer.table.advising import advice_for, may_advise
from scorer.table.pieces import lost_treasures
from scorer.table.progress import courses_of, leaders_in_turn
from scorer.table.record import check_table, results_of
from scorer.table.standings import standings_of
from scorer.vision.review.causes import Cause
from tests.kingdoms import typed
from tests.table.tables import grid, layout, photo, seated, snap, told, totals, with_scores
from tests.webapp.readings import seen

BLUE = (
    "W1 W0 C / . . F0 / . . F1",
    "W1 W0 C L0 L1 / M2 M0 F0 L0 L0 / . . F1 . .",
    "W1 W0 C L0 L1 / M2 M0 F0 L0 L0 / M1 S0 F1 F0 G0 / S1 S0 W0 G0 G1 / W0 W0 W0 F0 F0",
)
"""One kingdom as it grows, to 4, 12 and 24 points."""
PINK = (
    "C S2 S0 / L1 L0 .",
    "G2 G0 C S2 S0 / W0 W0 L1 L0 F0 / . . . . F0",
    "G2 G0 C S2 S0 / W0 W0 L1 L0 F0 / F1 W0 L0 W0 F0 / F0 L0 L0 W0 M0 / F0 F0 G0 G0 W0",
)
"""To 6, 10 and 17 points."""


def turned(text):
    return " / ".join(typed(text).turned().lines())


def at_stage(stage, table=None):
    return snap(table or settings.first_table(), (BLUE[stage], "blue"), (PINK[stage], "pink"))


def test_a_game_that_goes_on_has_a_leader_and_no_winner_until_they_say_so():
    table = at_stage(1)
    standings = standings_of(table)
    assert (standings.still_playing, standings.result.rounds_left) == (True, 4)
    assert [(one.final, one.still_playing) for one in results_of(table)] == [(False, True)] * 2
    assert [one.won for one in results_of(settings.say_finished(table, finished=True))] == [1, 0]


def test_full_typed_and_stored_kingdoms_are_finished_with_no_question():
    by_hand = with_scores(replace(seated("ann", "bo"), stage="unknown"), ann=BLUE[0], bo=PINK[0])
    for table in (at_stage(2), by_hand, at_stage(0, seated())):
        assert not standings_of(table).provisional


def test_where_it_could_be_either_it_is_asked_once_everyone_is_in():
    table = snap(settings.first_table(), (BLUE[2], "blue"))
    table = snap(table, (PINK[1], "pink"))
    assert not standings_of(table).asks_if_finished
    table = settings.everyone_is_in(table)
    assert (standings_of(table).asks_if_finished, standings_of(table).provisional) == (True, True)
    playing = settings.say_finished(table, finished=False)
    assert (standings_of(playing).asks_if_finished, standings_of(playing).still_playing) == (0, 1)
    assert not standings_of(snap(playing, (PINK[2], "pink"))).provisional


@pytest.mark.parametrize("order", list(permutations(range(3))))
@pytest.mark.parametrize("at_once", [False, True])
def test_stages_in_any_order_end_as_the_last(order, at_once):
    photos = [
        photo((BLUE[n], "blue"), (turned(PINK[n]) if n == 1 else PINK[n], "pink")) for n in order
    ]
    table = settings.first_table()
    for sent in [photos] if at_once else ([one] for one in photos):
        table = arrivals.receive(table, sent).table
    check_table(table)
    standings = standings_of(table)
    assert (totals(table), standings.provisional) == ({"blue": 24, "pink": 17}, False)
    courses = courses_of(standings.entries)
    assert courses == [[(2, 4), (5, 12), (12, 24)], [(2, 6), (5, 10), (12, 17)]]
    assert leaders_in_turn(courses) == [1, 0]


def test_an_earlier_photo_says_that_it_changed_nothing():
    change = arrivals.receive(table := at_stage(2), [photo((BLUE[0], "blue"))])
    assert told(change) == [(str(arrivals._EARLIER), (table.seats[0].id,))]


def test_a_grown_kingdom_keeps_its_player_their_castle_and_their_points():
    table = at_stage(0, replace(seated(ann="blue", bo="pink"), stage="unknown"))
    table = seats.give_extra_points(table, "ann", 100)
    table = snap(table, (turned(PINK[2]), None), (BLUE[2], None))
    assert totals(table) == {"ann": 124, "bo": 17}
    assert [(one.colour, one.is_in_doubt) for one in table.seats] == [("blue", 0), ("pink", 0)]


@pytest.mark.parametrize(("read_again", "asked"), [("W1", False), ("W0", False), ("L1", True)])
def test_an_answer_follows_its_square_and_is_asked_again_only_if_contradicted(read_again, asked):
    table = snap(settings.first_table(), (BLUE[1].replace("W1", "W0"), "blue"))
    table = mending.mend_square(table, table.seats[0].id, (0, 0), typed("W1 C").at((0, 0)))
    table = snap(table, (turned(BLUE[2].replace("W1", read_again)), "blue"))
    assert (len(table.seats), grid(table)) == (1, turned(BLUE[2]))
    assert (Cause.VIEWS_DIFFER in layout(table).causes) == asked


def test_gems_turn_with_a_kingdom_that_has_grown():
    early = "W1 F0 C / L0 G0 . / L0 G0 ."
    late = "W1 F0 C S0 S1 / L0 G0 M1 M0 . / L0 G0 . . ."

    def with_gem(text):
        table = settings.switch(settings.first_table(), "lost_treasures", on=True)
        table = snap(table, (text, "blue"))
        return lost_treasures.lay_gem(table, table.seats[0].id, (0, 0), "blue")

    table = snap(with_gem(early), (turned(late), "blue"))
    assert totals(table) == totals(with_gem(late))
    assert [one.colour for one in lost_treasures.gems_of(layout(table)).values()] == ["blue"]


def test_nobody_wins_against_a_kingdom_whose_photo_is_a_round_old():
    nearly = PINK[2].replace("F0 F0 G0 G0 W0", "F0 F0 . . W0")
    table = snap(settings.first_table(), (BLUE[1], "blue"), (nearly, "pink"))
    table = snap(table, (BLUE[2], "blue"))
    standings = standings_of(table, {one.id: one.colour for one in table.seats})
    assert (standings.asks_if_finished, standings.left_behind) == (True, ["pink"])
    assert not standings_of(snap(table, (PINK[2], "pink"))).provisional


def test_twins_count_as_the_later_stage_though_the_earlier_was_mended():
    table = snap(settings.first_table(), (BLUE[1], "blue"))
    table = mending.confirm(table, table.seats[0].id)
    table = snap(table, (BLUE[2], "green"))
    table = seats.count_twins_once(table, tuple(one.id for one in table.boards)).table
    assert totals(table) == {"blue": 24}


def test_a_small_kingdom_is_not_taken_for_the_start_of_its_neighbour():
    both = ("C W0 W0", None), ("C W0 W0 / F1 F0 .", None)
    table = snap(settings.first_table(), *both)
    assert [grid(snap(table, *both), seat) for seat in (0, 1)] == [one for one, _ in both]


def with_spares(table, listing, *shown):
    sent = photo(*shown)
    found = dataclasses.replace(sent.found, spares=parse_dominoes(listing))
    return arrivals.receive(table, [sent._replace(found=found)]).table


def test_only_the_latest_photos_dominoes_lie_on_the_table():
    table = with_spares(settings.first_table(), "F0F0 L0L0", (BLUE[0], "blue"))
    table = with_spares(table, "L0L0 W0M3", (PINK[0], "pink"))
    assert table.spares == (("F0", "F0"), ("L0", "L0"), ("W0", "M3"))
    assert with_spares(table, "G0G0", (BLUE[1], "blue")).spares == (("G0", "G0"),)


def test_advice_is_in_the_players_own_grid_and_never_at_a_tournament():
    table = with_spares(settings.first_table(), "F0F0", ("C F1 W0", "blue"))
    seat = table.seats[0].id
    table = mending.resize(table, seat, "top", 1)
    known = advice_for(standings := standings_of(table))
    (fit,) = known.by_seat[seat].fits
    assert (domino_text(fit.domino), fit.gain) == ("F0 F0", 2)
    assert {(0, 1), (2, 1)} & {*fit.places}
    assert len(known.unseen.dominoes) == 46
    assert may_advise(standings)
    assert not may_advise(standings_of(table.with_seat(seat, is_drawn=True)))


def test_a_doubt_that_would_change_a_gain_leaves_no_answer():
    shown = seen("C F1 W0 / L0 L0 .", doubts={(0, 2): ["L0"]})
    table = with_spares(settings.first_table(), "L1W0", shown)
    assert "in doubt" in advice_for(standings_of(table)).by_seat[table.seats[0].id]
