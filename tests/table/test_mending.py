"""A player's edits, and what later photos make of them."""

import pytest
from msgspec.structs import replace

from scorer.notation.grids import parse_square
from scorer.table import arrivals, mending, seats, settings
from scorer.table.boards import likeliest
from scorer.table.dynasty import dynasty_of
from scorer.table.model import Table
from scorer.table.people import People
from scorer.table.record import results_of
from scorer.table.refusals import Malformed, Refused, Stale
from scorer.table.standings import standings_of
from scorer.vision.review.causes import Cause
from tests.kingdoms import typed
from tests.table.tables import BLUE, grid, layout, photo, seated, snap, totals, with_scores
from tests.vision.readings import reading
from tests.webapp.readings import seen

BIG = "C W1 F0 L0 / G1 G0 S0 S1 / M1 M2 W0 F1"
ASIDE = ((0.1, 0.1), (0.7, 0.2), (0.8, 0.9), (0.2, 0.7))


def mend(table, place, token, seat="ann"):
    return mending.mend_square(table, seat, place, parse_square(token))


def retype(table, text):
    return mending.retype(table, "ann", typed(text))


@pytest.fixture
def glared():
    """The first square of the last row may have two crowns."""
    return snap(seated(ann="blue"), seen(BIG, doubts={(2, 0): ["M2"]}, causes=[Cause.GLARE]))


@pytest.fixture
def boxed(monkeypatch):
    """With the real box. Ann has the only G1 domino or the G2 one, and Bo has 3."""
    monkeypatch.undo()
    table = with_scores(seated("ann", "bo", "cy"), bo=3)
    return snap(table, reading("C G1~G2 W0"), sender="ann")


def test_a_square_is_answered_once_and_only_inside_the_grid(glared):
    answered = mend(glared, (2, 0), "M1")
    assert (layout(glared).doubts, layout(answered).doubts) == ({(2, 0)}, set())
    assert mend(answered, (2, 0), "M1") == answered
    assert grid(mend(answered, (0, 3), ".")).startswith("C W1 F0 . /")
    choices = likeliest(glared.board("ann"), (2, 0), glared.rules.options)
    assert list(map(str, choices[:2])) == ["M1", "M2"]
    with pytest.raises(Stale):
        mend(glared, (3, 0), "W0")
    for token in ("W0@2", "W1gg"):
        with pytest.raises(Malformed):
            mend(glared, (0, 1), token)


def test_a_corrected_face_keeps_the_pieces_that_can_still_lie_there():
    table = with_scores(ann="C M2g+token W0")
    assert grid(mend(table, (0, 1), "M1")) == "C M1g+token W0"
    assert grid(mend(table, (0, 1), "F0")) == "C F0+token W0"
    assert (grid(mend(table, (0, 1), "C")), grid(mend(table, (0, 1), "M3g"))) == (
        "C C W0",
        "C M3g W0",
    )
    hidden = retype(settings.switch(with_scores(ann="C M2g W0"), "giants", on=False), "C M3 W0")
    assert grid(settings.switch(hidden, "giants", on=True)) == "C M3g W0"
    assert grid(retype(table, "C M2 W0")) == "C M2 W0"


@pytest.mark.parametrize("change", ["square", "frame"])
def test_a_confirmation_lasts_until_the_next_edit(glared, change):
    table = mending.confirm(glared, "ann")
    assert (layout(table).confirmed, standings_of(table).entries[0].is_exact) == (True, True)
    edited = (
        mend(table, (0, 1), "W0") if change == "square" else mending.resize(table, "ann", "top", 1)
    )
    assert not layout(edited).confirmed


def test_rows_come_and_go_within_limits_and_move_no_place(glared):
    table = mending.resize(mending.resize(glared, "ann", "top", 1), "ann", "left", 1)
    assert (layout(table).frame, layout(table).place_of((3, 1))) == ((-1, -1, 3, 4), (2, 0))
    assert standings_of(table).questions[0].place in (None, (2, 0))
    cut = mending.resize(glared, "ann", "bottom", -1)
    assert (grid(cut), layout(cut).doubts) == (BIG.rpartition(" / ")[0], set())
    for _ in range(11):
        glared = mending.resize(glared, "ann", "right", 1)
    for table, side, step in ((glared, "right", 1), (with_scores(ann=BLUE), "top", -1)):
        with pytest.raises(Refused, match="1 to 15"):
            mending.resize(table, "ann", side, step)


@pytest.mark.parametrize(
    ("text", "frame"),
    [
        (f"W0 W0 . . / {BIG}", (-1, 0, 3, 4)),
        ("W1 F0 L0 / G0 S0 S1 / M2 W0 F1", (0, 1, 3, 4)),
        ("G1 G0 S0 S1 / M1 M2 W0 F1", (1, 0, 3, 4)),
        ("L0 L0 / C L1", (0, 0, 2, 2)),
    ],
)
def test_typed_text_is_laid_where_most_squares_stay(glared, text, frame):
    table = retype(glared, text)
    assert (grid(table), layout(table).frame) == (text, frame)
    assert ((2, 0) in layout(table).doubts) == ("M1" in text)
    assert retype(glared, BIG) == glared


def test_entry_by_hand_steps_back_one_square_at_a_time():
    blank = seats.begin_by_hand(seated("ann"), "ann").table
    table = mend(blank, (0, 0), ".")
    assert len(layout(table).blanks) == 24
    assert mending.step_back(mend(table, (0, 3), "C"), "ann") == (table, (0, 3))
    assert mending.step_back(blank, "ann") == (blank, (0, 0))


def test_a_clear_view_corrects_a_confirmed_kingdom_and_asks_again_about_an_answer(glared):
    clear = seen(BIG.replace("M1", "M2"), corners=ASIDE)
    corrected = snap(mending.confirm(glared, "ann"), clear)
    assert (grid(corrected), layout(corrected).confirmed) == (BIG.replace("M1", "M2"), False)
    disputed = snap(mend(glared, (2, 0), "M1"), clear)
    assert (grid(disputed), layout(disputed).doubts) == (BIG, {(2, 0)})
    assert layout(snap(mend(glared, (2, 0), "M2"), clear)).doubts == set()
    assert layout(snap(mend(glared, (0, 1), "W0"), clear)).doubts == set()
    assert layout(snap(mending.confirm(glared, "ann"), seen(BIG, corners=ASIDE))).confirmed


def test_a_view_that_was_asked_for_joins_though_its_castle_seems_another(glared):
    table = snap(glared, seen(BIG.replace("M1", "M2"), "pink", corners=ASIDE), view_of="ann")
    assert [len(board.views) for board in table.boards] == [2]


def test_a_kingdom_that_was_typed_is_not_added_again_by_its_photo():
    table = with_scores(seated(ann="blue"), ann=BIG)
    assert snap(table, (BIG, "blue")) == table


def test_a_photo_that_is_not_the_kingdoms_own_retakes_it(glared):
    assert grid(arrivals.read_again(glared, "ann", photo((BLUE, "blue"))).table) == BLUE


def test_a_doubt_gives_a_range_and_a_question_on_its_own_place(boxed):
    table = mending.resize(mending.resize(boxed, "ann", "top", 1), "ann", "left", 1)
    standings = standings_of(table)
    assert [(one.low, one.high) for one in results_of(table)] == [(None, None), (1, 2)]
    assert [one.place for one in standings.questions_about(standings.entries[1])] == [(0, 1)]
    assert totals(mend(table, (0, 1), "G2")) == {"bo": 3, "ann": 2}


def test_what_a_misread_kingdom_implied_goes_when_it_is_corrected(boxed):
    table = snap(boxed, reading("F0 F0 C G1 W0"), sender="cy")
    assert (grid(table), layout(table).doubts) == ("C G2 W0", set())
    table = mend(table, (0, 3), "G2", "cy")
    assert (grid(table), layout(table).doubts) == ("C G1 W0", {(0, 1)})
    confirmed = snap(mending.confirm(boxed, "ann"), reading("F0 F0 C G1 W0"), sender="cy")
    assert grid(confirmed) == "C G1 W0"


@pytest.mark.parametrize(("ahead", "is_decided"), [(0, True), (1, False), (2, False), (3, True)])
def test_a_dynasty_is_decided_once_no_doubt_could_change_its_winner(boxed, ahead, is_decided):
    """Bo wins the first game by one point or two."""
    games = [with_scores(boxed, cy=0), with_scores(ann=ahead, bo=0), with_scores(ann=0, bo=0)]
    dynasty = dynasty_of(dict(zip("abc", map(standings_of, games), strict=True)), People({}))
    assert (dynasty.decided, dynasty.in_doubt, dynasty.game_ids) == (is_decided, ["a"], [*"abc"])


def test_only_a_change_of_box_or_size_reads_the_photos_again(monkeypatch):
    table = snap(Table(()), ("C M3 M3", "blue"))
    monkeypatch.undo()
    assert settings.switch(table, "harmony", on=True).seats == table.seats
    assert settings.switch(table, "duel", on=False).seats != table.seats
    assert settings.switch(table, "duel", on=False).rules == replace(table.rules, size=5)
