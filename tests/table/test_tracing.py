"""Entering unknown artwork, with looks that are made to order."""

import dataclasses

import numpy as np
import pytest
from msgspec import json

from scorer.game.found import Found
from scorer.rules.rulesets import EVERY_RULESET
from scorer.table import arrivals, mending, settings, tracing
from scorer.table.boards import layout_of
from scorer.table.filling import Looks, fill_in
from scorer.table.model import Table
from scorer.table.places import Picture, PlaceInPhoto, notation, parse_place, place_key
from scorer.table.record import check_table
from scorer.table.sightings import ReadPhoto
from scorer.table.standings import standings_of
from scorer.teaching.resembling import lookalike
from scorer.vision.reading import EMPTY_KIND, KINDS, Reading, kinds_of
from tests.kingdoms import typed
from tests.webapp.readings import MIDDLE, seen

PICTURE = Picture("a", (400, 300))


def photo(*settled, name="a"):
    return ReadPhoto(
        Picture(name, (400, 300)), Found("", readings=tuple(s.reading for s in settled))
    )


def shown(table, seat):
    layout = layout_of(table.seats[seat].board)
    return " ".join(
        "?"
        if at in layout.blanks
        else notation(layout.squares.get(at)) + "~" * (at in layout.guessed)
        for at in layout.frame.places
    )


class Entering:
    """Two kingdoms, in which places with the same letter look alike."""

    def __init__(self):
        table = settings.first_table()
        for name, grid, colour in (("a", "C W1 F0 F0 F0", "blue"), ("b", "C L0 L0", "pink")):
            strange = photo(seen(grid, colour, causes=["artwork"]), name=name)
            table = arrivals.receive(table, [strange]).table
        self.table = tracing.trace_strange_boards(table)
        letters = np.array([*"xabab", *"xbc"])
        places = [(one.id, key) for one in self.table.boards for key in one.tracing.places]
        self.looks = Looks(places, (letters[:, None] == letters).astype(float))

    def fill(self, seat):
        self.table = fill_in(self.table, self.table.seats[seat].id, self.looks)

    def name(self, seat, column, face):
        square, seat_id = typed(f"C {face}").at((0, 1)), self.table.seats[seat].id
        self.table = mending.mend_square(self.table, seat_id, (0, column), square)
        self.fill(seat)


def test_lookalikes_are_filled_in_and_only_in_the_kingdom_at_hand():
    game = Entering()
    assert shown(game.table, 0) == "C~ ? ? ? ?"
    game.name(0, 1, "G0")
    game.name(0, 2, "S0")
    assert [shown(game.table, n) for n in (0, 1)] == ["C~ G0 S0 G0~ S0~", "C~ ? ?"]
    game.fill(1)
    assert shown(game.table, 1) == "C~ S0~ ?"
    check_table(json.decode(json.encode(game.table), type=Table))


def test_nothing_that_was_filled_in_counts_until_it_is_accepted():
    game = Entering()
    for seat, column, face in ((0, 1, "G0"), (0, 2, "W0"), (1, 2, "F0")):
        game.name(seat, column, face)
    table = settings.everyone_is_in(game.table)
    for seat in table.seats:
        assert standings_of(table).provisional and tracing.next_to_enter(table).id == seat.id
        table = mending.confirm(table, seat.id)
    assert shown(table, 0) == "C G0 W0 G0 W0" and tracing.next_to_enter(table) is None
    assert not any(one.unfinished or one.layout.confirmed for one in standings_of(table).entries)


def test_a_guess_is_withdrawn_when_two_names_fit_it():
    game = Entering()
    game.name(0, 2, "S0")
    game.name(0, 4, "S1")
    game.fill(1)
    assert shown(game.table, 1) == "C~ ? ?"


@pytest.mark.parametrize(
    ("alike", "name"), [((0.95, 0.5), "G0"), ((0.7, 0.1), None), ((0.9, 0.88), None)]
)
def test_a_lookalike_is_close_and_has_no_rival(alike, name):
    assert lookalike(np.array(alike), {0: "G0", 1: "G1"}) == name


def test_a_kingdom_that_was_only_in_doubt_is_entered_too_but_not_a_sure_or_confirmed_one():
    kingdoms = [
        seen("C W1 F0", "blue", causes=["artwork"]),
        seen("C L1 F0", "pink", doubts={(0, 1): ["L0"]}),
        seen("C G0 G0", "green"),
        seen("C S0 S0", "yellow", causes=["artwork"]),
    ]
    table = settings.first_table()
    for name, one in zip("abcd", kingdoms, strict=True):
        table = arrivals.receive(table, [photo(one, name=name)]).table
    table = tracing.trace_strange_boards(mending.confirm(table, table.seats[3].id))
    assert [bool(one.tracing) for one in table.boards] == [True, True, False, False]
    assert [tracing.must_be_traced(table, photo(one)) for one in kingdoms[1:3]] == [True, False]


def test_a_kingdom_whose_gap_may_be_a_plain_half_is_entered_too():
    unsure = seen("C G0 G0/W0 W0 .", "pink")
    unsure.reading.probabilities[2, 3] = 0
    unsure.reading.probabilities[2, 3, [EMPTY_KIND, 0]] = 0.7, 0.3
    table = Entering().table
    assert tracing.must_be_traced(table, photo(unsure))
    assert not tracing.must_be_traced(table, photo(seen("C G0 G0/W0 W0 .", "pink")))


def test_a_sure_reading_of_its_photo_takes_the_place_of_a_kingdom_that_is_being_entered():
    table = Entering().table
    table = arrivals.read_again(table, table.seats[0].id, photo(seen("C W1 F0 F0 F0"))).table
    assert shown(table, 0) == "C W1 F0 F0 F0" and not table.boards[0].tracing


def test_the_same_photo_twice_adds_one_kingdom():
    table, sent = settings.choose_ruleset(settings.first_table(), "origins"), photo(seen("C W1 F0"))
    for _ in range(2):
        table = tracing.receive_photos(table, [sent], None).table
    assert len(table.boards) == 1


@pytest.mark.parametrize(("tiles", "columns"), [(4, 5), (5, 5)])
def test_a_doubtful_place_is_shown_while_the_kingdom_has_room(tiles, columns):
    empty = [0.99, *[0.1] * tiles, 0.7, 0.99]
    places = {f"0,{n}": PlaceInPhoto(MIDDLE, {".": one}) for n, one in enumerate(empty)}
    assert tracing.board_over(PICTURE, places).frame == (0, 1, 1, 1 + columns)


def test_marked_corners_give_an_even_grid_in_any_order():
    board = tracing.board_between(PICTURE, [(0.9, 0.5), (0.1, 0.1), (0.1, 0.5), (0.9, 0.1)], 2, 4)
    assert sorted(layout_of(board).blanks) == [*map(parse_place, board.tracing.places)]
    corners = board.tracing.places[place_key((1, 3))].corners
    assert np.allclose(corners, [(0.7, 0.3), (0.9, 0.3), (0.9, 0.5), (0.7, 0.5)])


def test_a_stored_reading_keeps_its_games_faces():
    reading, origins = seen("C W1 F0").reading, kinds_of(EVERY_RULESET["origins"].box)
    assert Reading.from_dict(reading.to_dict()).kinds == KINDS
    assert Reading.from_dict(dataclasses.replace(reading, kinds=origins).to_dict()).kinds == origins
    # What is stored lists its chances in this order, which therefore must never change.
    assert (
        " ".join(map(notation, origins)) == "D0 J1 G0 G1 Q2 L0 L1 J0 Q1 V2 M3 Q0 V1 V3 D1 J2 T0 C ."
    )
