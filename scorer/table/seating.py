"""Whose kingdom is whose.

A castle's colour is only evidence. So the kingdoms that went to waiting players by their castles
are all seated again whenever another comes, until a player says whose they are.
"""

from collections.abc import Iterable, Sequence
from itertools import permutations
from math import prod

from msgspec.structs import replace

from scorer.common.messages import Message
from scorer.rules.kingdom import CASTLE_COLOURS, Terrain
from scorer.rules.options import STANDARD_SIZE
from scorer.rules.rulesets.queendomino import ROYAL_WEDDING
from scorer.table.model import Board, Seat, Table
from scorer.table.places import short_id
from scorer.table.refusals import Refused

TOO_MANY = Message("This game has {most} players at most. Remove a kingdom to add another.")

_SEATS_IN_ANY_GAME = 5
_MISREAD = 0.04
"""How often a castle has another colour than it shows, however clear it looks."""
_SURE = 0.9
"""A seat less likely than this is asked about."""
_CLEARLY_NOT = 0.15
"""So is a seat whose colour the castle has less chance than this of having."""
_NO_EVIDENCE = 1 / len(CASTLE_COLOURS)
_NEWCOMER = -1


def most_seats(table: Table, arrivals: Iterable[Board] = ()) -> int:
    """Until the game is named, a town may mean Royal Wedding."""
    options = table.rules.options
    rows = (row for board in (*arrivals, *table.boards) if board.seen for row in board.seen.grid)
    may_be_both = not options.ruleset_is_known and any(Terrain.TOWN.letter in row for row in rows)
    ruleset = ROYAL_WEDDING if may_be_both else options.ruleset
    return max(_SEATS_IN_ANY_GAME, ruleset.most_players[STANDARD_SIZE])


def add_seat(table: Table, seat: Seat) -> Table:
    if len(table.seats) >= most_seats(table):
        raise Refused(TOO_MANY.filled(most=most_seats(table)))
    return replace(table, seats=(*table.seats, seat))


def colour_chance(board: Board, colour: str | None) -> float:
    """The chance that the board's castle has this colour."""
    chances = dict(zip(CASTLE_COLOURS, board.seen.colours if board.seen else (), strict=False))
    if board.castle:
        chances = {one: float(one == board.castle) for one in CASTLE_COLOURS}
    if colour not in chances:
        return _NO_EVIDENCE
    return (1 - _MISREAD) * chances[colour] + _MISREAD * _NO_EVIDENCE


def seat_boards(table: Table, arrivals: Sequence[Board] = (), absent: Iterable[Seat] = ()) -> Table:
    """Give these kingdoms, and those seated by a guess, to the players in the likeliest way.

    `absent` are the seats of the Dynasty's other games, whose players may have come back.
    """
    room = max(most_seats(table, arrivals) - len(table.boards), 0)
    table = replace(table, turned_away=table.turned_away or len(arrivals) > room)
    seats, absent = [seat for seat in table.seats if seat.is_open], [*table.removed, *absent]
    boards = [*(seat.board for seat in seats if seat.board), *arrivals[:room]]
    slots = [*range(len(seats)), *[_NEWCOMER] * (len(boards) - len(seats))]
    fits = [
        {slot: _fit(table, board, None if slot == _NEWCOMER else seats[slot]) for slot in slots}
        for board in boards
    ]
    ways = {
        way: prod(fit[slot] for fit, slot in zip(fits, way, strict=True))
        for way in permutations(slots, len(boards))
    }
    for seat in seats:
        table = _vacate(table, seat.id)
    for index, slot in enumerate(max(ways, key=ways.__getitem__)):
        board = boards[index]
        chance = sum(weight for way, weight in ways.items() if way[index] == slot)
        sure = chance >= _SURE * sum(ways.values())
        if slot == _NEWCOMER:
            seat = _newcomer(table, board.colour, absent)
        else:
            seat, sure = seats[slot], sure and fits[index][slot] >= _CLEARLY_NOT
        if slot == _NEWCOMER or seat.claim == "offered":
            is_new = sure and not (seat.person or seat.plays_for)
            seat = replace(seat, board=board, claim="founded" if is_new else "offered")
            table = replace(table, seats=(*table.seats, seat))
        else:
            table = table.with_seat(seat.id, board=board, claim="guessed" if sure else "asked")
    return follow_castles(table)


def give(table: Table, seat_id: str, board: Board) -> Table:
    """Give a seat this kingdom in place of its own, because someone said so."""
    for other in table.seats:
        if other.id != seat_id and other.board and other.board.id == board.id:
            table = _vacate(table, other.id)
    seat = table.seat(seat_id)
    if seat.colour and not seat.person:  # The colour is all the name that this player has.
        board = replace(board, castle=seat.colour)
    return table.with_seat(seat_id, board=board, claim=None)


def displaced(seat: Seat, board: Board) -> list[Board]:
    """The guess that needs another seat once this one is given `board`."""
    return [seat.board] if seat.board and seat.board.id != board.id and seat.is_open else []


def follow_castles(table: Table) -> Table:
    """Give each player the colour of their kingdom's castle, so that the next game knows them."""
    said = {one.id: one.board.colour for one in table.seats if one.board and not one.is_in_doubt}
    read = [colour for colour in said.values() if colour]
    is_clear = len(said) == len(table.seats) and len(set(read)) == len(read)
    for seat_id, colour in said.items():
        seat = table.seat(seat_id)
        rivals = [one for one in table.seats if one.colour == colour and one.id != seat_id]
        if seat.claim == "founded":
            table = table.with_seat(seat_id, colour=colour or (seat.person and seat.colour) or None)
        elif colour and seat.colour is None and not (rivals or seat.is_open):
            table = table.with_seat(seat_id, colour=colour)
        elif colour and is_clear and all(one.person or not one.colour for one in (seat, *rivals)):
            for rival in rivals:
                table = table.with_seat(rival.id, colour=seat.colour)
            table = table.with_seat(seat_id, colour=colour)
    return table


def _vacate(table: Table, seat_id: str) -> Table:
    if table.seat(seat_id).claim == "offered":
        return table.without_seat(seat_id)
    return table.with_seat(seat_id, board=None, claim=None)


def _newcomer(table: Table, colour: str | None, absent: Iterable[Seat]) -> Seat:
    """A seat for this castle: that of someone absent who had it, or else a new one."""
    here = {key for seat in table.seats for key in (seat.line, seat.person, seat.colour) if key}
    for seat in absent if colour else ():
        if seat.colour == colour and not here & {seat.line, seat.person, colour}:
            line = seat.plays_for if seat.person else seat.line
            return replace(seat.emptied(), id=short_id(), plays_for=line)
    return Seat(colour=colour)


def _fit(table: Table, board: Board, seat: Seat | None) -> float:
    """The chance that a board's castle is this player's. Without a colour, any free one fits."""
    if seat and seat.colour:
        return colour_chance(board, seat.colour)
    taken = {other.colour for other in table.seats}
    free = [colour_chance(board, colour) for colour in CASTLE_COLOURS if colour not in taken]
    return sum(free) / len(free) if free else _NO_EVIDENCE
