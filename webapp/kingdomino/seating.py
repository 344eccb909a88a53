"""Whose kingdom is whose, and what each player is called."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from flask import flash
from flask_babel import gettext as _

from scorer.rules.kingdom import Kingdom
from scorer.rules.legality import same_kingdom
from webapp.games.stored import short_id
from webapp.handling.refusals import Refusal
from webapp.kingdomino.boards import blank_board, layout_of, read_squares
from webapp.kingdomino.stored import COLOURS, MAX_PLAYERS, Board, StoredPlayer, StoredTable
from webapp.language.words import colour_name

# Two real kingdoms of this many squares never agree on this share of them.
_TWIN_SQUARES = 9
_TWIN_SHARE = 0.8


@dataclass(frozen=True, eq=False)
class Arrival:
    board: Board
    colour: str | None


def names(table: StoredTable) -> dict[str, str]:
    """By player id. Namesakes are numbered, so that no two players read alike."""
    given: dict[str, str] = {}
    for seat, player in enumerate(table["players"], 1):
        colour = player["colour"]
        base = player["name"] or (colour_name(colour) if colour else _("Player %(n)d", n=seat))
        taken = {name.casefold() for name in given.values()}
        options = [base, *(f"{base} {number}" for number in range(2, seat + 1))]
        given[player["id"]] = next(name for name in options if name.casefold() not in taken)
    return given


def too_many_players() -> str:
    return _("A game has five players at most. Remove a kingdom to add another.")


def seat_arrivals(table: StoredTable, arrivals: Sequence[Arrival]) -> list[StoredPlayer]:
    """Give each new kingdom a player, and say what was left out. Returns whose they are."""
    waiting = {player["colour"] for player in table["players"] if player["board"] is None}
    owners = []
    # Those whose castle says where they sit go first, so that no other takes their place.
    for arrival in sorted(arrivals, key=lambda arrival: arrival.colour not in waiting):
        owner = _earlier_sender(table, arrival)
        if owner:
            name = names(table)[owner["id"]]
            flash(_("%(name)s already has this kingdom, so it was not added again.", name=name))
        elif owner := _free_seat(table, arrival.colour):
            owner["board"] = arrival.board
            if arrival.colour is None or owner["colour"] != arrival.colour:
                name = names(table)[owner["id"]]
                if waiting:
                    flash(_("This went to %(name)s. Tap the name to change that.", name=name))
        else:
            flash(too_many_players())
            continue
        owners.append(owner)
    return owners


def give_to(table: StoredTable, player: StoredPlayer, arrivals: Sequence[Arrival]) -> None:
    """A photo taken for one player. A retake ignores the neighbours that it caught."""
    own = next((one for one in arrivals if one.colour == player["colour"]), arrivals[0])
    is_retake = player["board"] is not None
    player["board"] = own.board
    player["colour"] = player["colour"] or own.colour
    if not is_retake:
        seat_arrivals(table, [one for one in arrivals if one is not own])


def seat_by_hand(table: StoredTable, size: int, player: StoredPlayer | None = None) -> StoredPlayer:
    taken = {other["colour"] for other in table["players"]}
    player = player or _free_seat(table, next((c for c in COLOURS if c not in taken), None))
    if player is None:
        raise Refusal(too_many_players())
    player["board"] = blank_board(size)
    return player


def look_alike(one: Kingdom, other: Kingdom) -> bool:
    """Whether these may be two photos of one kingdom, with a square or two misread."""
    squares = set(one.trimmed().squares())
    most = max(len(squares), len(list(other.squares())))
    return most >= _TWIN_SQUARES and any(
        len(squares & set(turn.squares())) >= _TWIN_SHARE * most for turn in _turns(other.trimmed())
    )


def _turns(kingdom: Kingdom) -> Iterator[Kingdom]:
    for _turn in range(4):
        kingdom = kingdom.turned()
        yield kingdom


def _earlier_sender(table: StoredTable, arrival: Arrival) -> StoredPlayer | None:
    """Who has this very kingdom already, as it was read or as it was mended."""
    squares = read_squares(arrival.board)
    sent = Kingdom.from_squares(squares)
    for player in table["players"]:
        board = player["board"]
        # A game's first dominoes can be the same in two kingdoms, and only the castles differ.
        if board and (len(squares) >= _TWIN_SQUARES or player["colour"] == arrival.colour):
            held = read_squares(board), layout_of(board).faces
            if any(same_kingdom(sent, Kingdom.from_squares(one)) for one in held):
                return player
    return None


def _free_seat(table: StoredTable, colour: str | None) -> StoredPlayer | None:
    waiting = [player for player in table["players"] if player["board"] is None]
    if waiting:
        return next((player for player in waiting if player["colour"] == colour), waiting[0])
    if len(table["players"]) >= MAX_PLAYERS:
        return None
    table["players"].append(StoredPlayer(id=short_id(), name="", colour=colour, board=None))
    return table["players"][-1]
