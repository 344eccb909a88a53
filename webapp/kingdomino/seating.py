"""Whose kingdom is whose.

A castle's colour is only evidence. So the kingdoms that went to waiting players by their castles
are all seated again whenever another comes, until a player says whose they are.
"""

from collections.abc import Sequence
from itertools import permutations
from math import prod

from flask import flash
from flask_babel import gettext as _

from scorer.rules.kingdom import CASTLE_COLOURS
from webapp.games.stored import short_id
from webapp.handling.refusals import Refusal
from webapp.kingdomino.people import absent_people, empty_seat
from webapp.kingdomino.stored import Board, StoredPlayer, StoredTable, most_seats, options_of

_MISREAD = 0.04
"""How often a castle has another colour than it shows, however clear it looks."""
_SURE = 0.9
"""A seat less likely than this is asked about."""
_CLEARLY_NOT = 0.15
"""So is a seat whose colour the castle has less chance than this of having."""
_NO_EVIDENCE = 1 / len(CASTLE_COLOURS)
_NEWCOMER = -1


def too_many_players() -> str:
    return _(
        "A game has five players at most, or six in Royal Wedding. Remove a kingdom to add another."
    )


def is_open(player: StoredPlayer) -> bool:
    """Whether the player has no kingdom, or only a guess at one."""
    return player["board"] is None or player["board"].get("seat") in ("guessed", "asked")


def colour_chance(board: Board, colour: str | None) -> float:
    """The chance that the board's castle has this colour."""
    chances = board["seen"].get("colours") if board["seen"] else None
    if not chances or colour not in CASTLE_COLOURS:
        return _NO_EVIDENCE
    return (1 - _MISREAD) * chances[CASTLE_COLOURS.index(colour)] + _MISREAD * _NO_EVIDENCE


def seat(table: StoredTable, arrivals: Sequence[Board] = ()) -> None:
    """Give these kingdoms, and those seated by a guess, to the players in the likeliest way."""
    room = most_seats(table, arrivals) - sum(
        player["board"] is not None for player in table["players"]
    )
    if len(arrivals) > room:
        flash(too_many_players())
        table["turned_away"] = True
    seats = [player for player in table["players"] if is_open(player)]
    boards = [*(player["board"] for player in seats if player["board"]), *arrivals[:room]]
    slots = [*range(len(seats)), *[_NEWCOMER] * (len(boards) - len(seats))]
    fits = [
        {slot: _fit(table, board, None if slot == _NEWCOMER else seats[slot]) for slot in slots}
        for board in boards
    ]
    ways = {
        way: prod(fit[slot] for fit, slot in zip(fits, way, strict=True))
        for way in permutations(slots, len(boards))
    }
    for player in seats:
        player["board"] = None
    for index, slot in enumerate(max(ways, key=ways.__getitem__)):
        board = boards[index]
        chance = sum(weight for way, weight in ways.items() if way[index] == slot)
        sure = chance >= _SURE * sum(ways.values())
        if slot == _NEWCOMER:
            owner = add_player(table, castle_colour(board))
            board["seat"] = "founded" if sure else "asked"
        else:
            owner = seats[slot]
            board["seat"] = "guessed" if sure and fits[index][slot] >= _CLEARLY_NOT else "asked"
        owner["board"] = board


def give(table: StoredTable, player: StoredPlayer, board: Board) -> list[Board]:
    """Give a kingdom to a player because someone said so. Returns a guess that it displaced."""
    held = player["board"]
    displaced = [held] if held and held is not board and is_open(player) else []
    for other in table["players"]:
        if other["board"] is board:
            other["board"] = None
    board.pop("seat", None)
    player["board"] = board
    return displaced


def player_for_hand_entry(table: StoredTable) -> StoredPlayer:
    waiting = next((player for player in table["players"] if player["board"] is None), None)
    taken = {player["colour"] for player in table["players"]}
    free = (colour for colour in options_of(table).castle_colours if colour not in taken)
    return waiting or add_player(table, next(free, None))


def add_player(table: StoredTable, colour: str | None) -> StoredPlayer:
    """Add a player. If someone absent from this game or Dynasty had that castle, it is them."""
    if len(table["players"]) >= most_seats(table):
        raise Refusal(too_many_players())
    player = StoredPlayer(id=short_id(), name="", colour=colour, board=None)
    if colour and all(other["colour"] != colour for other in table["players"]):
        for person in absent_people(table):
            if person["colour"] == colour:
                seat_is_free = all(other["id"] != person["id"] for other in table["players"])
                player = empty_seat(person)
                player["id"] = person["id"] if seat_is_free else short_id()
                break
    table["players"].append(player)
    return player


def follow_castles(table: StoredTable) -> None:
    """Update the players' colours from their castles, which a later photo may have corrected."""
    everyone_is_here = all(player["board"] for player in table["players"])
    for player in table["players"]:
        if (board := player["board"]) is None:
            continue
        colour = castle_colour(board)
        if board.get("seat") == "founded":
            player["colour"] = colour or (player["colour"] if player["name"] else None)
        elif player["colour"] is None and everyone_is_here and board.get("seat") != "asked":
            taken = any(other["colour"] == colour for other in table["players"])
            player["colour"] = None if taken else colour


def castle_colour(board: Board) -> str | None:
    return board["seen"].get("colour") if board["seen"] else None


def _fit(table: StoredTable, board: Board, player: StoredPlayer | None) -> float:
    """The chance that a board's castle is this player's. Without a colour, any free one fits."""
    if player and player["colour"]:
        return colour_chance(board, player["colour"])
    taken = {other["colour"] for other in table["players"]}
    free = [colour_chance(board, colour) for colour in CASTLE_COLOURS if colour not in taken]
    return sum(free) / len(free) if free else _NO_EVIDENCE
