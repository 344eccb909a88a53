"""Standings, records and the Dynasty's sums."""

import pytest
from msgspec import Raw, json
from msgspec.structs import replace

from scorer.table import mending, seats, settings
from scorer.table.dynasty import dynasty_of
from scorer.table.model import Board, Edit, Seat, Table, TableRules
from scorer.table.people import People
from scorer.table.record import after_undo, check_table, default_keys, people_of, results_of
from scorer.table.refusals import Malformed, Refused
from scorer.table.results import PlayerResult
from scorer.table.standings import standings_of
from tests.table.tables import BLUE, GREEN, PINK, rematch, seated, snap, totals, with_scores
from tests.webapp.readings import seen

NOBODY = People({})


def dynasty(*tables):
    games = (standings_of(one, {seat.id: seat.person for seat in one.seats}) for one in tables)
    return dynasty_of(dict(zip("123", games, strict=False)), NOBODY)


def sums(*tables):
    return [(line.name, line.rank, line.games, line.total) for line in dynasty(*tables).lines]


def test_a_result_has_all_that_records_need():
    table = seats.give_extra_points(
        with_scores(seated("bo", ann="blue"), ann=GREEN, bo=2), "ann", 1
    )
    who = {"person": "ann", "player_id": "ann", "colour": "blue", "variant": "kingdomino 5"}
    points = {"terrains": {"grassland": 4, "wheat": 0}, "extra": 1}
    assert results_of(table)[0] == PlayerResult("blue", 5, 1, GREEN, **who, **points)
    assert [(one.player, one.won) for one in results_of(table)] == [("blue", True), ("1", False)]


def test_a_lone_kingdom_wins_nothing_and_a_blank_one_is_not_listed():
    table = seats.begin_by_hand(with_scores(seated("ann", "bo"), ann=BLUE), "bo").table
    assert [(one.rank, one.final) for one in results_of(table)] == [(None, False)]


def test_a_total_in_doubt_is_not_exact():
    table = snap(seated(ann="blue"), seen(BLUE, doubts={(0, 1): ["M1"]}))
    assert [one.exact for one in results_of(table)] == [False]
    assert [one.exact for one in results_of(mending.confirm(table, "ann"))] == [True]


def test_the_sample_counts_for_nobody_even_with_names():
    sample = replace(with_scores(ann=5, bo=3), is_sample=True)
    assert [one.counts for one in results_of(sample)] == [False, False]
    assert (rematch(sample, 1).games_before, rematch(sample, 1).is_sample) == (0, False)


def test_players_without_names_have_the_plain_colours():
    table = Table((Seat("a", "ann", "blue"), Seat("b", colour="blue"), Seat("c")))
    assert default_keys(table) == {"a": "blue 2", "b": "blue", "c": "3"}


def test_a_tie_of_three_with_a_bare_total_has_no_tiebreak_under_it():
    standings = standings_of(with_scores(ann="C M2 M0", bo="C W1 W0 W0 W0", cy=4))
    assert [one.rank for one in standings.entries] == [1, 1, 1]
    assert standings.parting(*standings.entries[:2]).decided_by == "shared"
    two = standings_of(with_scores(ann="C M2 M0", bo="C W1 W0 W0 W0", cy=3))
    assert two.parting(*two.entries[:2]).decided_by == "largest_territory"


def test_two_queens_leave_no_winner_until_one_is_removed():
    queen = "C+coins3+queen T0 {}".format
    table = seated("ann", "bo", "cy", rules=TableRules("queendomino"))
    table = with_scores(table, ann=queen("M3"), bo=queen("W1"), cy="C+coins0 T0 F0")
    standings = standings_of(table := mending.confirm(mending.confirm(table, "ann"), "bo"))
    assert standings.provisional and not any(one.final for one in results_of(table))
    assert [one.must_be_mended for one in standings.entries] == [True, True, False]
    assert not standings_of(with_scores(table, bo="C+coins3 T0 W1")).provisional


def test_a_dynasty_adds_up_three_games_by_person():
    games = with_scores(ann=5, bo=3), with_scores(bo=9, cy=1), with_scores(ann=7, bo=0)
    assert sums(*games) == [
        ("ann", 1, [5, None, 7], 12),
        ("bo", 1, [3, 9, 0], 12),
        ("cy", 3, [None, 1, None], 1),
    ]
    assert (dynasty(*games).decided, dynasty(*games).winners) == (True, ["ann", "bo"])
    assert not dynasty(*games[:2]).decided
    assert not dynasty(*games[:2], with_scores(seated("ann", "bo"), ann=70)).decided


def test_a_newcomer_with_a_removed_players_castle_does_not_carry_on_their_sum():
    first = snap(seated(ann="blue", bo="pink"), (BLUE, "blue"), (PINK, "pink"))
    second = snap(seats.remove(rematch(first, 1), "ann"), (GREEN, "blue"), (PINK, "pink"))
    second = seats.say_whose(second, second.seats[1].board.id, None).table
    assert sums(first, second) == [
        ("", 1, [None, 4], 4),
        ("ann", 2, [3, None], 3),
        ("bo", 3, [1, 1], 2),
    ]


def test_someone_without_a_name_who_sat_a_game_out_is_offered_their_sum_again():
    first = snap(Table(()), (BLUE, "blue"), (PINK, "pink"))
    third = seats.remove(rematch(first, 2), first.seats[0].id)
    third = snap(third, (GREEN, "blue"), (PINK, "pink"), absent=first.seats)
    assert (third.seats[1].claim, [line[3] for line in sums(first, third)]) == ("offered", [7, 2])


def test_a_rematch_keeps_players_and_rules_but_no_points():
    table = seats.give_extra_points(with_scores(ann="C W0 W0 F0 F0 L0 L0", bo=3), "ann", 4)
    following = rematch(settings.switch(table, "harmony", on=True), 2)
    rules = TableRules(size=7, switches=("harmony",))
    assert following == replace(seated("ann", "bo", rules=rules), games_before=2, stage="unknown")
    assert (rematch(table, 3).games_before, rematch(with_scores(ann=1), 1).rules.size) == (0, None)


def test_a_new_game_remembers_the_switches_only():
    last = seated("ann", rules=TableRules("queendomino", 7, ("harmony",)))
    kept = TableRules(switches=("harmony",))
    assert settings.first_table(last) == Table((), kept, stage="unknown")
    assert settings.first_table(last.with_seat("ann", is_drawn=True)) == settings.first_table()
    assert settings.everyone_is_in(Table(())).more_may_come


def test_quests_count_only_while_their_expansion_is_on():
    table = settings.draw_quest(with_scores(ann="C W0 W0"), 1, "four_corners:wheat")
    assert (table.rules.quests, totals(table)) == (("", "four_corners:wheat"), {"ann": 0})
    assert len((giants := settings.switch(table, "giants", on=True)).rules.options.quests) == 1
    assert settings.switch(giants, "giants", on=False) == table
    with pytest.raises(Refused, match="already in play"):
        settings.draw_quest(table, 0, "four_corners:wheat")
    for change in (
        lambda: settings.draw_quest(table, 0, "x"),
        lambda: settings.switch(table, "x", on=True),
        lambda: settings.choose_ruleset(table, "x"),
    ):
        with pytest.raises(Malformed):
            change()


def test_those_who_have_left_are_still_referred_to():
    assert people_of(seats.remove(seated("ann", "bo"), "bo")) == {"ann": True, "bo": False}


@pytest.mark.parametrize(
    "unsound",
    [
        [Seat("a", "ann"), Seat("a", "bo")],
        [Seat("a", "ann"), Seat("b", "ann")],
        [Seat(board=Board(id="same")), Seat(board=Board(id="same"))],
        [Seat(colour="tartan")],
        [Seat(board=Board(castle="tartan"))],
        [Seat(board=Board((0, 0, 9999, 9999)))],
        [Seat(board=Board(edits=(Edit(frame=(0, 0, 1, 9999)),)))],
        [Seat(board=Board(edits=(Edit(put={"9999,0": "W0"}),)))],
        [Seat(board=Board(edits=(Edit(),) * 2001))],
        [Seat(board=Board(edits=(Edit(put={"0,0": "X9"}),)))],
    ],
)
def test_a_table_that_no_play_could_make_fails_its_check(unsound):
    check_table(with_scores(snap(seated("bo", ann="blue"), (BLUE, "blue")), bo=PINK))
    with pytest.raises(ValueError):
        check_table(Table(tuple(unsound)))


@pytest.mark.parametrize(
    "part",
    [
        {"corners": [[0]]},
        {"obstacles": 7},
        {"in_view": "x"},
        {"colour_chances": [1]},
        {"evidence": {"squash": "x"}},
    ],
)
def test_a_view_that_could_not_be_settled_again_fails_the_check(part):
    table = snap(seated(ann="blue"), (BLUE, "blue"))
    (view,) = (board := table.board("ann")).views
    view = replace(view, reading=Raw(json.encode(json.decode(view.reading) | part)))
    with pytest.raises(ValueError):
        check_table(table.with_board(replace(board, views=(view,))))


def test_undo_neither_seats_someone_twice_nor_overfills_a_table():
    twice = Table((Seat("a", "ann"), Seat("b", "ann")))
    with pytest.raises(Refused, match="twice"):
        after_undo(twice, seated("ann"), NOBODY)
    with pytest.raises(Refused, match="at most"):
        after_undo(seated(*"abcdef"), seated(*"abcde"), NOBODY)
    assert after_undo(seated(*"abcde"), seated("a"), NOBODY) == seated(*"abcde")


def test_a_seat_that_carries_on_a_sum_does_so_only_within_its_dynasty():
    table = Table((Seat("new", plays_for="old"),))
    assert [rematch(table, played).seats[0].line for played in (2, 3)] == ["old", "new"]


def test_points_by_terrain_add_up_its_territories():
    assert results_of(with_scores(ann="W1 C W1 W0"))[0].terrains == {"wheat": 3}


def test_each_ruleset_and_size_is_a_variant_and_a_kingdom_under_a_total_names_neither():
    table = with_scores(ann="C T0 T0 W0 W0 F0 F0", bo=1)
    assert results_of(table)[0].variant == "queendomino 7"
    assert results_of(with_scores(table, ann=99))[0].variant == "kingdomino 5"


def test_undo_in_an_ordinary_game_takes_back_its_rules_too():
    table = with_scores(ann=1)
    assert after_undo(table, settings.switch(table, "harmony", on=True), NOBODY) == table
