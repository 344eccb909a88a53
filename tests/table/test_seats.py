"""Whose kingdom is whose, and what players do to a seat."""

import pytest
from msgspec.structs import replace

from scorer.table import seats, settings
from scorer.table.model import Seat, Table, TableRules
from scorer.table.refusals import Malformed, Refused, Stale
from scorer.table.seating import add_seat, most_seats
from scorer.table.standings import standings_of
from tests.table.tables import (
    BLUE,
    GREEN,
    PINK,
    castles,
    claims,
    grid,
    layout,
    rematch,
    seated,
    snap,
    totals,
    with_scores,
)
from tests.webapp.readings import seen

BOTH = (BLUE, "blue"), (PINK, "pink")


@pytest.fixture
def pair():
    return snap(seated(ann="blue", bo="pink"), *BOTH[::-1])


def test_kingdoms_go_to_waiting_players_by_their_castles(pair):
    assert (totals(pair), claims(pair)) == ({"ann": 3, "bo": 1}, ["guessed", "guessed"])
    assert not standings_of(pair).provisional


def test_a_kingdom_that_nobody_waits_for_founds_a_seat():
    table = snap(Table(()), *BOTH)
    assert (totals(table), claims(table)) == ({"blue": 3, "pink": 1}, ["founded", "founded"])


def test_a_castle_of_another_colour_is_asked_about_and_leaves_no_winner():
    table = snap(seated(ann="blue", bo="pink"), (BLUE, "blue"), (PINK, "green"))
    assert (claims(table), standings_of(table).provisional) == (["guessed", "asked"], True)
    change = seats.say_whose(table, table.board("bo").id, None)
    assert totals(change.table) == {"ann": 3, "green": 1}
    assert change.seats == (change.table.seats[2].id,)


def test_players_who_were_seated_first_keep_their_castles_once_they_say_whose():
    table = snap(seated("ann", "bo"), *BOTH)
    assert (claims(table), castles(table)) == (["asked", "asked"], {"ann": None, "bo": None})
    table = seats.say_whose(table, table.board("ann").id, "bo").table
    assert (totals(table), castles(table)) == ({"bo": 3, "ann": 1}, {"bo": "blue", "ann": "pink"})
    following = snap(rematch(table, 1), (GREEN, "pink"), (PINK, "blue"))
    assert (totals(following), claims(following)) == ({"ann": 4, "bo": 1}, ["guessed"] * 2)


def test_a_kingdom_is_not_given_to_someone_who_has_since_got_their_own():
    table = snap(with_scores(seated("ann", "bo", "cy"), ann=9), (BLUE, "blue"))
    with pytest.raises(Stale):
        seats.say_whose(table, table.boards[1].id, "ann")


def test_swapped_kingdoms_take_their_castles_into_the_rematch(pair):
    swapped = seats.swap_kingdoms(pair, "ann", "bo")
    assert (totals(swapped), claims(swapped)) == ({"bo": 3, "ann": 1}, [None, None])
    assert totals(snap(rematch(swapped, 1), (GREEN, "blue"), (PINK, "pink"))) == {"bo": 4, "ann": 1}


def test_a_swap_with_someone_who_waits_takes_the_castle_too():
    table = seats.swap_kingdoms(snap(seated(ann="blue", bo="pink"), BOTH[0]), "ann", "bo")
    assert (totals(table), castles(table)) == ({"bo": 3}, {"ann": "pink", "bo": "blue"})


def test_a_swap_between_players_without_names_corrects_the_colours():
    table = snap(Table(()), *BOTH)
    swapped = seats.swap_kingdoms(table, *(seat.id for seat in table.seats))
    assert totals(swapped) == {"pink": 3, "blue": 1}
    assert [board.colour for board in swapped.boards] == ["blue", "pink"]


def test_taking_the_castle_of_someone_who_waits_gives_them_ones_own():
    table = snap(seated(ann="blue", bo="pink", cy="green"), BOTH[0])
    changed = seats.change_castle(table, "ann", "pink")
    assert castles(changed) == {"ann": "pink", "bo": "blue", "cy": "green"}
    assert (totals(changed), claims(changed)[0], changed.boards[0].colour) == (
        {"ann": 3},
        None,
        "pink",
    )
    assert seats.change_castle(table, "ann", "blue") == table
    with pytest.raises(Malformed):
        seats.change_castle(table, "ann", "tartan")


def test_a_castle_that_comes_back_is_not_silently_the_removed_players(pair):
    table = snap(seats.remove(pair, "ann"), (GREEN, "blue"))
    assert (claims(table), standings_of(table).provisional) == (["guessed", "offered"], True)
    board = table.seats[1].board.id
    assert totals(seats.say_whose(table, board, None).table) == {"blue": 4, "bo": 1}
    assert totals(seats.say_whose(table, board, table.seats[1].id).table) == {"ann": 4, "bo": 1}


def test_in_a_dynasty_a_kingdom_goes_before_its_player(pair):
    table = seats.remove(snap(rematch(pair, 1), *BOTH), "ann")
    assert (totals(table), list(castles(table))) == ({"bo": 1}, ["ann", "bo"])
    assert list(castles(seats.remove(table, "ann"))) == ["bo"]


def test_a_total_lies_over_a_kingdom_which_counts_again_without_it(pair):
    table = with_scores(seats.give_extra_points(pair, "ann", 2), ann=30)
    assert (totals(table)["ann"], grid(table)) == (30, BLUE)
    assert totals(seats.take_total_away(table, "ann"))["ann"] == 3
    assert seats.take_total_away(pair, "ann") == pair


def test_typing_the_total_that_a_kingdom_surely_has_keeps_the_kingdom(pair):
    assert with_scores(pair, ann=3).board("ann").total is None
    assert with_scores(with_scores(pair, ann=30), ann=3).board("ann").total is None
    doubtful = snap(seated(ann="blue"), seen(BLUE, doubts={(0, 1): ["M1"]}))
    assert with_scores(doubtful, ann=3).board("ann").total == 3


def test_a_total_without_a_kingdom_leaves_the_seat_waiting_once_it_is_taken_away():
    assert seats.take_total_away(with_scores(ann=0), "ann") == seated("ann")


def test_a_total_puts_out_a_kingdom_that_was_only_asked_about():
    table = with_scores(snap(seated("ann", "bo"), BOTH[0]), ann=30)
    assert totals(table) == {"ann": 30, "bo": 3}


def test_a_total_for_nobody_goes_to_the_first_who_waits_and_then_to_a_free_castle():
    table = seats.give_total(seated(ann="blue"), None, 5).table
    change = seats.give_total(table, None, 7)
    assert (totals(change.table), change.seats) == (
        {"green": 7, "ann": 5},
        (change.table.seats[1].id,),
    )


@pytest.mark.parametrize(
    ("give", "allowed", "refused"),
    [(seats.give_total, (0, 999), (-1, 1000)), (seats.give_extra_points, (-999, 999), (-1000,))],
)
def test_points_have_limits(pair, give, allowed, refused):
    for points in allowed:
        give(pair, "ann", points)
    for points in (None, *refused):
        with pytest.raises(Refused, match="999"):
            give(pair, "ann", points)


def test_a_kingdom_by_hand_begins_blank_at_the_games_size(pair):
    assert len(layout(seats.begin_by_hand(pair, "ann").table).blanks) == 25
    duel = seats.begin_by_hand(settings.switch(pair, "duel", on=True), "ann").table
    assert layout(duel).frame == (0, 0, 7, 7)
    assert standings_of(duel).awaited == [""]


def test_a_game_seats_five_unless_it_may_be_a_royal_wedding():
    five = seated(*"abcde")
    with pytest.raises(Refused, match="5 players"):
        add_seat(five, Seat())
    assert most_seats(replace(five, rules=TableRules("royal-wedding"))) == 8
    assert most_seats(snap(Table(()), ("C T0 W1", "blue"))) == 8
    assert most_seats(snap(Table((), TableRules("queendomino")), ("C T0 W1", "blue"))) == 5


@pytest.mark.parametrize("named", [False, True])
def test_twins_are_counted_once_for_the_player_with_a_name(named):
    big = "C W1 F0 L0 / G1 G0 S0 S1 / M1 M2 W0 F1"
    table = snap(seated(ann="pink") if named else Table(()), (big, "pink"))
    table = snap(table, (" / ".join(big.split(" / ")[::-1]), "green"))
    boards = tuple(board.id for board in table.boards)
    assert len(standings_of(table).twins) == 1
    once = seats.count_twins_once(table, boards[::-1])
    assert (len(once.table.seats), once.seats) == (1, (table.seats[0].id,))
    assert list(totals(once.table)) == ["ann" if named else "pink"]
    assert standings_of(seats.say_twins_differ(table, boards)).twins == []
    with pytest.raises(Stale):
        seats.count_twins_once(table, (boards[0], boards[0]))


def test_of_twins_the_one_that_was_worked_on_stays_and_a_named_player_keeps_their_seat():
    big = "C W1 F0 L0 / G1 G0 S0 S1 / M1 M2 W0 F1"
    table = with_scores(snap(seated(ann="blue", bo="pink"), (big, "blue")), bo=big[:-1] + "0")
    once = seats.count_twins_once(table, tuple(board.id for board in table.boards)).table
    assert (once.boards, once.seats[1]) == (table.boards[1:], table.seats[1].emptied())


def test_only_a_removed_player_with_a_name_and_that_castle_is_asked_about(pair):
    assert claims(snap(seats.remove(pair, "ann"), (GREEN, "green")))[1] == "founded"
    nameless = snap(Table(()), *BOTH)
    assert (
        claims(snap(seats.remove(nameless, nameless.seats[0].id), (GREEN, "blue")))[1] == "founded"
    )


def test_two_who_played_with_each_others_castles_have_traded_them_for_the_rematch():
    table = snap(seated(ann="blue", bo="pink"), (BLUE, "pink"), sender="ann")
    assert castles(table) == {"ann": "blue", "bo": "pink"}
    table = snap(table, (PINK, "blue"), sender="bo")
    assert castles(table) == {"ann": "pink", "bo": "blue"}


def test_a_seat_that_was_only_offered_goes_when_its_kingdom_is_anothers(pair):
    table = snap(seats.remove(pair, "ann"), (GREEN, "blue"))
    table = seats.say_whose(table, table.seats[1].board.id, "bo").table
    assert (totals(table)["bo"], "ann" in castles(table)) == (4, False)
