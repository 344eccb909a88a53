"""Tables made to order. A seat's id is its player's name, and so is their person's."""

from secrets import token_hex

from scorer.game.found import Found
from scorer.table import arrivals, dynasty, mending, seats
from scorer.table.boards import layout_of
from scorer.table.model import Seat, Table, TableRules
from scorer.table.people import People, Person
from scorer.table.places import Picture
from scorer.table.sightings import ReadPhoto
from scorer.table.standings import standings_of
from scorer.vision.reading import LeftOut
from tests.kingdoms import typed
from tests.webapp.readings import seen

BLUE, PINK, GREEN = "C M3 W0", "C F1 S0 / . L0 L0", "C G2 G0 W0 W0"
"""They score 3, 1 and 4."""


def photo(*shown):
    """Each is a reading, a grid with its castle's colour, or something that is left out."""
    left_out = tuple(one for one in shown if isinstance(one, LeftOut))
    settled = (seen(*one) if type(one) is tuple else one for one in shown if one not in left_out)
    picture = Picture(token_hex(8), (400, 300))
    readings = tuple(getattr(one, "reading", one) for one in settled)
    return ReadPhoto(picture, Found(picture.photo, readings=readings, left_out=left_out))


def snap(table, *shown, **options):
    return arrivals.receive(table, [photo(*shown)], **options).table


def seated(*names, rules=TableRules(), **colours):  # noqa: B008
    """These people, and these with their castles, all waiting."""
    waiting = (Seat(one, one, colour) for one, colour in (dict.fromkeys(names) | colours).items())
    return Table(tuple(waiting), rules, more_may_come=False)


def with_scores(table=None, **scores):
    """A number is a bare total, and a text a kingdom that is entered by hand."""
    table = table or seated(*scores)
    for seat, score in scores.items():
        if isinstance(score, int):
            table = seats.give_total(table, seat, score).table
        else:
            table = mending.retype(seats.begin_by_hand(table, seat).table, seat, typed(score))
    return table


def rematch(table, games_played):
    persons = {seat.person: Person(seat.person, seat.person) for seat in table.seats if seat.person}
    return dynasty.rematch(table, games_played, People(persons, list(persons)))


def totals(table):
    """By person, or else by castle."""
    entries = standings_of(table).entries
    return {one.seat.person or one.seat.colour: one.score.total for one in entries}


def castles(table):
    return {seat.person: seat.colour for seat in table.seats}


def claims(table):
    return [seat.claim for seat in table.seats]


def layout(table, seat=0):
    return layout_of(table.seats[seat].board)


def grid(table, seat=0):
    return " / ".join(layout(table, seat).kingdom(table.rules.options).lines())


def told(change):
    return [(str(one.message), one.seats) for one in change.notices]
