"""What photos do to a game."""

import numpy as np
import pytest
from msgspec.structs import replace

from scorer.rules.kingdom import Square, Terrain
from scorer.table import arrivals, mending, seats
from scorer.table.model import Table, TableRules, UnreadPhoto
from scorer.table.standings import standings_of
from scorer.table.truth import checked_photos, why_no_truth
from scorer.vision.reading import LeftOut
from scorer.vision.review.causes import Cause
from tests.table.tables import (
    BLUE,
    GREEN,
    PINK,
    claims,
    grid,
    layout,
    photo,
    seated,
    snap,
    told,
    totals,
    with_scores,
)
from tests.webapp.readings import seen

BIG = "C W1 F0 L0 / G1 G0 S0 S1 / M1 M2 W0 F1"
OTHER = "L1 L0 C F0 / W0 W0 G2 F1 / S2 M3 G0 W1"
ASIDE = ((0.1, 0.1), (0.7, 0.2), (0.8, 0.9), (0.2, 0.7))
MINE = Square(Terrain.MINE, 3)


def left_out(needs_review=True):
    return LeftOut(np.array(ASIDE), needs_review)


@pytest.fixture
def table():
    return snap(seated(ann="blue", bo="pink"), (BIG, "blue"), (OTHER, "pink"))


def test_only_several_whole_kingdoms_at_once_show_that_everyone_is_in():
    assert snap(snap(Table(()), (BLUE, "blue")), (PINK, "pink")).more_may_come
    assert snap(Table(()), (BLUE, "blue"), seen(PINK, "pink", causes=[Cause.CUT_OFF])).more_may_come
    assert not snap(Table(()), (BLUE, "blue"), (PINK, "pink")).more_may_come


def test_queendominos_small_kingdoms_one_at_a_time_make_no_finished_duel():
    table = snap(snap(Table((), TableRules("queendomino")), (BLUE, "blue")), (PINK, "pink"))
    standings = standings_of(table)
    assert (standings.options.size, standings.more_may_come) == (5, True)
    assert standings_of(replace(table, more_may_come=False)).options.size == 7
    wide = snap(
        snap(Table((), table.rules), ("C W0 W0 F0 F0 L0 L0", "blue")),
        (PINK, "pink"),
    )
    assert (standings_of(wide).options.size, standings_of(wide).more_may_come) == (7, False)


def test_the_same_photo_again_adds_nothing_and_another_side_adds_a_view(table):
    again = arrivals.receive(table, [photo((BIG, "blue"))])
    assert (again.table, again.seats) == (table, ("ann",))
    assert told(again) == [
        ("{names} already has this kingdom, so it was not added again.", ("ann",))
    ]
    further = arrivals.receive(table, [photo(seen(BIG, corners=ASIDE))])
    assert [len(board.views) for board in further.table.boards] == [2, 1]
    assert told(further) == [("Another view was added for {names}.", ("ann",))]
    assert (further.seats, len(further.table.pictures)) == (("ann",), 2)


def test_a_view_that_was_asked_for_may_show_another_kingdom(table):
    change = arrivals.receive(table, [photo((GREEN, "green"))], view_of="ann")
    assert told(change) == [("This photo does not seem to show the kingdom of {names}.", ("ann",))]
    assert (len(change.table.boards), change.seats) == (3, (change.table.seats[2].id,))


def test_a_players_own_photo_is_theirs_whatever_its_castle():
    waiting = seated(ann="blue", bo="pink")
    change = arrivals.receive(waiting, [photo((BLUE, "blue"))], sender="bo")
    assert (totals(change.table), claims(change.table), change.seats) == (
        {"bo": 3},
        [None, None],
        ("bo",),
    )
    both = snap(waiting, (BLUE, "blue"), (PINK, "pink"), sender="bo")
    assert (totals(both), claims(both)) == ({"ann": 3, "bo": 1}, ["guessed", None])


def test_a_kingdom_without_a_seat_leaves_the_game_open_until_that_is_dismissed():
    full = with_scores(a=1, b=2, c=3, d=4, e=5)
    change = arrivals.receive(full, [photo((BLUE, "blue"))])
    assert "5 players at most" in told(change)[0][0] and standings_of(change.table).provisional
    assert arrivals.nobody_is_missing(change.table, "a photo").turned_away
    assert arrivals.nobody_is_missing(change.table, None) == full


def test_what_a_photo_left_out_may_be_a_player(table):
    table = snap(table, (GREEN, "green"), left_out())
    (missed,) = table.left_out
    assert standings_of(table).someone_may_be_missing
    assert arrivals.nobody_is_missing(table, None) == table
    assert arrivals.nobody_is_missing(table, missed.picture.photo).left_out == ()
    assert arrivals.drop_unread(table, None, missed.id).left_out == ()


def test_a_further_view_in_which_nothing_is_found_hides_no_player(table):
    picture = photo().picture
    viewed = arrivals.keep_unread(table, UnreadPhoto(picture, "ann", is_view=True))
    assert not standings_of(viewed).provisional
    assert standings_of(arrivals.keep_unread(table, UnreadPhoto(picture))).provisional
    assert arrivals.drop_unread(viewed, picture.photo) == table


def test_a_retake_replaces_one_kingdom_and_ignores_the_neighbours(table):
    change = arrivals.retake(table, "ann", photo((OTHER, "pink"), (GREEN, "green")))
    assert (grid(change.table), change.table.seats[1], change.seats) == (
        GREEN,
        table.seats[1],
        ("ann",),
    )
    theirs = arrivals.retake(table, "ann", photo((OTHER, "pink")))
    assert (theirs.table, told(theirs)[0][1]) == (table, ("bo",))
    unclear = arrivals.retake(table, "ann", photo((GREEN, "green"), (PINK, "yellow")))
    assert (unclear.table.seats, unclear.table.unread[0].seat) == (table.seats, "ann")
    assert told(unclear) == [("It is not clear which kingdom belongs to {names}.", ("ann",))]


def between_corners(table, shown, view=0):
    marked = photo(shown)._replace(picture=table.board("ann").views[view].picture)
    return arrivals.read_again(table, "ann", marked)


@pytest.mark.parametrize("view", [0, 1])
def test_marking_the_corners_keeps_the_corrections_and_the_other_views(table, view):
    table = mending.mend_square(snap(table, seen(BIG, corners=ASIDE)), "ann", (2, 0), MINE)
    change = between_corners(table, seen(BIG, corners=ASIDE[1:] + ASIDE[:1], sure=0.9), view)
    before, after = table.board("ann").views, change.table.board("ann").views
    assert [one in before for one in after] == [bool(view), not view]
    assert (grid(change.table), change.notices) == (BIG.replace("M1", "M3"), ())


def test_corners_that_take_in_another_row_leave_each_correction_on_its_square(table):
    table = mending.mend_square(table, "ann", (2, 0), MINE)
    change = between_corners(table, (f"W0 W0 . . / {BIG}", "blue"))
    assert grid(change.table) == "W0 W0 . . / " + BIG.replace("M1", "M3")


def test_corners_around_quite_another_kingdom_say_what_is_dropped(table):
    assert between_corners(table, (GREEN, "blue")).notices == ()
    change = between_corners(mending.mend_square(table, "ann", (2, 0), MINE), (GREEN, "blue"))
    assert (grid(change.table), told(change)[0][1]) == (GREEN, ("ann",))
    assert "Undo brings them back" in told(change)[0][0]


def test_a_misreading_needs_every_kingdom_entered_and_one_mended(table):
    def reason(table):
        return why_no_truth(standings_of(table), table.board("ann"))

    mended = mending.mend_square(table, "bo", (0, 0), MINE)
    assert "Nothing in this photo has been mended" in reason(table)
    assert reason(mended) is reason(seats.change_castle(table, "bo", "green")) is None
    (shown,) = checked_photos(standings_of(mended), mended.board("ann")).values()
    assert [one.seat.id for one in shown] == ["ann", "bo"]
    by_hand = seats.begin_by_hand(table, "ann", photo().picture).table
    assert "First enter every kingdom" in reason(by_hand)
    doubtful = snap(seated(ann="blue"), seen(BIG, doubts={(0, 1): ["W0"]}))
    assert "First enter every kingdom" in reason(mending.mend_square(doubtful, "ann", (2, 0), MINE))
    assert layout(mending.confirm(doubtful, "ann")).confirmed
    assert reason(mending.confirm(doubtful, "ann")) is None
