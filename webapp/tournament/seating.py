"""Changes to who sits where, made both in the event and in the games of its tables."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy

from flask_babel import gettext as _

from scorer.game.names import same_person
from scorer.tournament.draw import TABLE_SIZES, Draw
from webapp.games.stored import short_id
from webapp.handling.context import store
from webapp.handling.refusals import Refusal
from webapp.kingdomino import stored as games
from webapp.kingdomino.stored import StoredPlayer, StoredTable
from webapp.tournament.stored import (
    EventPlayer,
    EventRound,
    EventTable,
    StoredEvent,
    find_player,
    find_table,
    table_of_player,
)

MOST_AT_A_TABLE = max(TABLE_SIZES)


def open_round(event: StoredEvent, draw: Draw, *, final: bool) -> None:
    """Add the round, and a game for each of its tables with the players seated."""
    by_name = {player["name"]: player for player in event["players"]}
    byes = [by_name[name]["id"] for name in draw.byes]
    drawn = EventRound(id=short_id(), final=final, tables=[], byes=byes, penalties={})
    event["rounds"].append(drawn)
    for number, names in enumerate(draw.tables, start=1):
        players = [by_name[name] for name in names]
        game = games.new_table()
        game["rules"], game["more_may_come"] = deepcopy(event["rules"]), False
        game["players"] = list(map(_new_seat, players))
        label = {"screen": event["screen"], "round": len(event["rounds"]), "table": number}
        created = store().create(games.KIND, {**game, "event": label})
        ids = [player["id"] for player in players]
        drawn["tables"].append(EventTable(number=number, game=created.id, players=ids))


def find_seat(game: StoredTable, player: EventPlayer) -> StoredPlayer | None:
    """By name first, since players may trade castles by trading the names on them."""
    named = (one for one in game["players"] if same_person(one["name"], player["name"]))
    drawn = (one for one in game["players"] if one["id"] == player["id"])
    return next(named, None) or next(drawn, None)


def seat_of(game: StoredTable, player: EventPlayer) -> StoredPlayer:
    """The player's seat, which is put back if someone at the table removed it."""
    if (seat := find_seat(game, player)) is None:
        game["players"].append(seat := _new_seat(player))
    return seat


def rename(event: StoredEvent, player: EventPlayer, name: str) -> None:
    for drawn in event["rounds"]:
        if table := table_of_player(drawn, player["id"]):
            with _editing(table) as game:
                seat_of(game, player)["name"] = name
    player["name"] = name


def penalise(drawn: EventRound, player: EventPlayer, points: int) -> None:
    """Take the points off at the table, so that they count for its winner too."""
    table = table_of_player(drawn, player["id"])
    if table is None:
        raise Refusal(_("Only a player at a table can be given a penalty."))
    drawn["penalties"].pop(player["id"], None)
    if points:
        drawn["penalties"][player["id"]] = points
    with _editing(table) as game:
        seat_of(game, player)["extra"] = -points


def swap(drawn: EventRound, one: EventPlayer, other: EventPlayer) -> None:
    """Each takes the other's place. A score stays at its table, and a penalty with its player."""
    pairs = ((one, other), (other, one))
    tables = [table_of_player(drawn, player["id"]) for player in (one, other)]
    if tables[0] is not None and tables[0] is tables[1]:
        return
    for table, (leaving, coming) in zip(tables, pairs, strict=True):
        if table:
            with _editing(table) as game:
                _hand_over(game, seat_of(game, leaving), coming, drawn)
    partners = {leaving["id"]: coming["id"] for leaving, coming in pairs}
    for ids in (drawn["byes"], *(table["players"] for table in drawn["tables"])):
        ids[:] = [partners.get(player_id, player_id) for player_id in ids]


def move(event: StoredEvent, drawn: EventRound, player_id: str, place: str) -> None:
    """Move a player to a table's number, to a "bye", or "out" of the round."""
    player = find_player(event, player_id)
    if table := table_of_player(drawn, player_id):
        _leave(drawn, table, player)
    elif player_id in drawn["byes"]:
        drawn["byes"].remove(player_id)
    if place == "bye":
        drawn["byes"].append(player_id)
    elif place != "out":
        table = find_table(drawn, int(place) if place.isdecimal() else None)
        if len(table["players"]) >= MOST_AT_A_TABLE:
            raise Refusal(_("That table is full. Swap two players instead."))
        table["players"].append(player_id)
        with _editing(table) as game:
            _hand_over(game, seat_of(game, player), player, drawn)


def _leave(drawn: EventRound, table: EventTable, player: EventPlayer) -> None:
    with _editing(table) as game:
        seat = seat_of(game, player)
        if seat["board"]:
            message = _(
                "%(name)s already has a score at this table. Remove it there first, "
                "or swap two players.",
                name=player["name"],
            )
            raise Refusal(message)
        game["players"].remove(seat)
    table["players"].remove(player["id"])
    if not table["players"] and not game["players"]:
        drawn["tables"].remove(table)
        store().delete(table["game"])


def _hand_over(game: StoredTable, seat: StoredPlayer, to: EventPlayer, drawn: EventRound) -> None:
    seat.pop("person", None)
    is_free = all(one is seat or one["id"] != to["id"] for one in game["players"])
    seat["id"], seat["name"] = to["id"] if is_free else short_id(), to["name"]
    seat["extra"] = -drawn["penalties"].get(to["id"], 0)


def _new_seat(player: EventPlayer) -> StoredPlayer:
    return StoredPlayer(id=player["id"], name=player["name"], colour=None, board=None)


@contextmanager
def _editing(table: EventTable) -> Iterator[StoredTable]:
    """The players' Undo does not take back what the organiser does."""
    with store().editing(table["game"], games.KIND, undoable=False) as game:
        yield games.table_of(game)
