"""What players do to a seat: say whose a kingdom is, swap, give a total, enter by hand, leave."""

from collections.abc import Iterable
from functools import reduce

from msgspec.structs import replace

from scorer.common.messages import Message
from scorer.notation.totals import MOST_POINTS
from scorer.rules.options import STANDARD_SIZE
from scorer.table.boards import layout_of
from scorer.table.further_views import can_join, weigh_new_views, with_views_of
from scorer.table.growing import grown_board, has_grown, with_later_stage
from scorer.table.model import COLOURS, MOST_SEATS, Board, Edit, Seat, Table, TableChange
from scorer.table.places import Picture
from scorer.table.refusals import Malformed, Refused, Stale
from scorer.table.seating import add_seat, displaced, give, seat_boards
from scorer.table.settling import settle_table
from scorer.table.standings import standings_of


def say_whose(table: Table, board_id: str, seat_id: str | None) -> TableChange:
    """Answer "Whose kingdom is this?". No seat means someone new."""
    holder = table.holder(board_id)
    board = table.board(holder.id)
    if seat_id is None:
        table = table.without_seat(holder.id) if holder.claim == "offered" else table
        table = add_seat(table, seat := Seat(colour=board.colour))
    elif not ((seat := table.seat(seat_id)).is_open or seat == holder):
        raise Stale
    return TableChange(seat_boards(give(table, seat.id, board), displaced(seat, board)), (seat.id,))


def swap_kingdoms(table: Table, seat_id: str, other_id: str) -> Table:
    """Players with names take the castles along. For the others, the colours were misread."""
    pair = table.seat(seat_id), table.seat(other_id)
    for seat in pair:
        table = table.with_seat(seat.id, board=None, claim=None)
    for seat, other in (pair, pair[::-1]):
        if other.board and (seat.person or other.person):
            table = table.with_seat(seat.id, board=other.board)
            if other.colour and other.board.colour == other.colour:
                table = table.with_seat(seat.id, colour=other.colour)
                table = table.with_seat(other.id, colour=seat.colour)
        elif other.board:
            table = give(table, seat.id, other.board)
    return seat_boards(table)


def change_castle(table: Table, seat_id: str, colour: str | None) -> Table:
    """Taking the castle of a player who has no kingdom yet gives them this player's."""
    seat = table.seat(seat_id)
    if colour not in (None, *COLOURS):
        raise Malformed
    if colour == seat.colour:
        return table
    for other in table.seats:
        if colour and other.colour == colour and other.board is None:
            table = table.with_seat(other.id, colour=seat.colour)
    board = seat.board and replace(seat.board, castle=colour)
    return seat_boards(table.with_seat(seat_id, colour=colour, board=board, claim=None))


def give_extra_points(table: Table, seat_id: str, points: int | None) -> Table:
    if points is None or abs(points) > MOST_POINTS:
        template = Message("Extra points are a whole number from −{most} to {most}.")
        raise Refused(template.filled(most=MOST_POINTS))
    return table.with_seat(table.seat(seat_id).id, extra=points)


def give_total(table: Table, seat_id: str | None, points: int | None) -> TableChange:
    """Count this total, bonuses included, for a seat or for the next one without a kingdom.

    A kingdom that the seat has is kept beneath it, and still counts if it surely has that total.
    """
    if points is None or not 0 <= points <= MOST_POINTS:
        raise Refused(Message("A total is a whole number from 0 to {most}.", most=MOST_POINTS))
    table, seat = _seat_to_fill(table, seat_id)
    board = replace(seat.board, total=None) if seat.board and not seat.is_in_doubt else Board()
    table = give(table.with_seat(seat.id, extra=0), seat.id, board)
    entry = standings_of(table).entry_of(seat.id)
    if not (
        entry and entry.is_exact and entry.score.total + seat.penalty - seat.head_start == points
    ):
        table = table.with_board(replace(table.board(seat.id), total=points))
    return TableChange(seat_boards(table, displaced(seat, board)), (seat.id,))


def take_total_away(table: Table, seat_id: str) -> Table:
    """The kingdom beneath it counts again, if there is one."""
    board = table.seat(seat_id).board
    if board is None or board.total is None:
        return table
    kept = replace(board, total=None) if layout_of(board).squares else None
    return seat_boards(table.with_seat(seat_id, board=kept))


def begin_by_hand(table: Table, seat_id: str | None, photo: Picture | None = None) -> TableChange:
    """Give a seat, or the next one without a kingdom, an empty grid in place of what it has."""
    size = standings_of(table).options.size or STANDARD_SIZE
    table, seat = _seat_to_fill(table, seat_id)
    table = give(table, seat.id, Board((0, 0, size, size), photo=photo))
    return TableChange(settle_table(seat_boards(table)), (seat.id,))


def seat_castles(table: Table, colours: Iterable[str]) -> Table:
    """Add a player for each of these castles."""
    return reduce(add_seat, (Seat(colour=colour) for colour in colours), table)


def remove(table: Table, seat_id: str) -> Table:
    """Remove a player. In a Dynasty or a tournament, remove their kingdom first, and keep them."""
    seat = table.seat(seat_id)
    if seat.board and (seat.is_drawn or table.games_before) and seat.claim != "offered":
        table = table.with_seat(seat_id, board=None, claim=None)
    else:
        removed = (seat.emptied(), *table.removed) if seat.person else table.removed
        table = replace(table.without_seat(seat_id), removed=removed[:MOST_SEATS])
    return settle_table(seat_boards(table))


def say_it_is_nobodys(table: Table, seat_id: str) -> Table:
    """Drop what is no player's kingdom. A player who waited for theirs goes on waiting."""
    seat = table.seat(seat_id)
    is_made_for_it = seat.claim == "offered" or (seat.claim == "founded" and not seat.person)
    table = table.with_seat(seat_id, board=None, claim=None)
    return settle_table(seat_boards(table.without_seat(seat_id) if is_made_for_it else table))


def say_twins_differ(table: Table, board_ids: tuple[str, str]) -> Table:
    for board_id in board_ids:
        table = table.edited(table.holder(board_id).id, Edit(distinct=True))
    return table


def count_twins_once(table: Table, board_ids: tuple[str, str]) -> TableChange:
    """Count the kingdom for the player who is surer to have it, from both photos or the later."""
    holders = {table.holder(one).id for one in board_ids}
    pair = [seat for seat in table.seats if seat.id in holders]
    if len(pair) != 2:
        raise Stale
    owner, other = sorted(pair, key=lambda seat: (seat.is_in_doubt, not seat.person))
    kept, dropped = sorted((table.board(seat.id) for seat in pair), key=_worth, reverse=True)
    if other.claim == "offered" or (other.claim == "founded" and not other.person):
        table = table.without_seat(other.id)  # It was only made for the second photo.
    joins = can_join(kept, dropped)
    for earlier, later in ((kept, dropped), (dropped, kept)):
        if has_grown(earlier, later, joins=joins):
            grown = grown_board(earlier, later, table.rules.options)
            table = with_later_stage(
                table.with_seat(other.id, board=None, claim=None), owner.id, grown
            )
            return TableChange(settle_table(seat_boards(give(table, owner.id, grown))), (owner.id,))
    joined = with_views_of(kept, dropped) if joins else kept
    table = seat_boards(give(table.with_seat(other.id, board=None, claim=None), owner.id, joined))
    return TableChange(weigh_new_views(table, [kept]), (owner.id,))


def _worth(board: Board) -> tuple[bool, int]:
    """A board that a player has worked on is kept, and otherwise the fuller one."""
    return bool(board.edits), len(layout_of(board).squares)


def _seat_to_fill(table: Table, seat_id: str | None) -> tuple[Table, Seat]:
    """The seat of this id, or the first that waits, or a new one with a free castle."""
    waiting = next((seat for seat in table.seats if seat.board is None), None)
    if seat := table.seat(seat_id) if seat_id else waiting:
        return table, seat
    taken = {seat.colour for seat in table.seats}
    free = (colour for colour in table.rules.options.castle_colours if colour not in taken)
    return add_seat(table, seat := Seat(colour=next(free, None))), seat
