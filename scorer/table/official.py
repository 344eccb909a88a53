"""A tournament's table. Its rules, its players and their penalties are the organiser's."""

from typing import NamedTuple

from msgspec.structs import replace

from scorer.common.messages import Message
from scorer.table.boards import layout_of
from scorer.table.model import Seat, Table, TableRules
from scorer.table.refusals import Reserved
from scorer.table.seating import seat_boards

ORGANISERS = Message("This table is part of a tournament, so only its organiser can do that.")


class Terms(NamedTuple):
    rules: TableRules
    seats: dict[str, tuple[str, int]]
    """By the id of each seat, its entrant's id and their penalty."""


def terms_of(table: Table) -> Terms:
    drawn = (seat for seat in table.seats if seat.is_drawn)
    return Terms(table.rules, {seat.id: (seat.person, seat.penalty) for seat in drawn})


def permitted(before: Table, after: Table) -> Table:
    """Return a table that its players have changed, unless they changed a tournament's terms."""
    if before.is_official and terms_of(after) != terms_of(before):
        raise Reserved(ORGANISERS)
    return after


def under(table: Table, terms: Terms) -> Table:
    """The table on these terms. A kingdom whose seat has gone is seated again."""
    if terms_of(table) == terms:
        return table
    drawn = [
        replace(table.find(seat_id) or Seat(seat_id), person=person, penalty=penalty, is_drawn=True)
        for seat_id, (person, penalty) in terms.seats.items()
    ]
    others = [seat for seat in table.seats if seat.id not in terms.seats]
    seats = (*drawn, *(seat for seat in others if not seat.is_drawn))
    loose = (seat.board for seat in others if seat.is_drawn and seat.board)
    scored = [board for board in loose if board.total is not None or layout_of(board).squares]
    return seat_boards(replace(table, seats=seats, rules=terms.rules, more_may_come=False), scored)


def on_its_own(table: Table) -> Table:
    """A copy of a tournament's table as an ordinary game, with the same scores."""
    seats = (
        replace(one, is_drawn=False, extra=one.extra - one.penalty, penalty=0)
        for one in table.seats
    )
    return replace(table, seats=tuple(seats))
