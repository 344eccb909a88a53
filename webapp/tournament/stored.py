"""A tournament as it is stored. Old ones must always load, so add only optional keys.

It has three kinds of link. The id of the stored event is the organiser's, and changes everything.
Each table is an ordinary game, whose id changes only that game. `screen` changes nothing. So no
table, and no page but the organiser's, may ever hold the event's id.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypedDict, cast

from scorer.tournament.standings import RankBy
from webapp.handling.context import store
from webapp.handling.refusals import Conflict
from webapp.kingdomino.stored import StoredRules
from webapp.storage.store import Game

KIND = "tournament"
MOST_ROUNDS = 20


class EventPlayer(TypedDict):
    id: str
    name: str
    playing: bool
    """False for someone who has left. They keep their results, and may come back."""


class EventTable(TypedDict):
    number: int
    game: str
    players: list[str]


class EventRound(TypedDict):
    id: str
    final: bool
    tables: list[EventTable]
    byes: list[str]
    penalties: dict[str, int]
    """The points taken off each player. The table's game holds them too, as extra points."""


class StoredEvent(TypedDict):
    name: str
    screen: str
    """The key of the view that can change nothing."""
    rank_by: RankBy
    table_size: int
    rules: StoredRules
    players: list[EventPlayer]
    rounds: list[EventRound]
    ended: bool
    """Whether the organiser has ended it without a final."""


def event_of(game: Game) -> StoredEvent:
    return cast(StoredEvent, game.state)


@contextmanager
def editing(event_id: str) -> Iterator[StoredEvent]:
    """The latest event. Its changes reach into other games, so each has its own way back."""
    with store().editing(event_id, KIND, undoable=False) as game:
        yield event_of(game)


def table_ids(game: Game) -> list[str]:
    return [table["game"] for one in event_of(game)["rounds"] for table in one["tables"]]


def events_with_screen(screen: str) -> list[Game]:
    """The newest first. There are two when a backup was restored beside its original."""
    return [store().get(one) for one in store().ids_where(KIND, "screen", screen)]


def event_holding(table: Game) -> Game | None:
    """The tournament in which this game is a table."""
    label = table.state.get("event")
    events = events_with_screen(label["screen"]) if label else []
    return next((event for event in events if table.id in table_ids(event)), None)


def find_player(event: StoredEvent, player_id: str | None) -> EventPlayer:
    for player in event["players"]:
        if player["id"] == player_id:
            return player
    raise Conflict


def find_round(event: StoredEvent, round_id: str | None) -> EventRound:
    for one in event["rounds"]:
        if one["id"] == round_id:
            return one
    raise Conflict


def find_table(drawn: EventRound, number: int | None) -> EventTable:
    for table in drawn["tables"]:
        if table["number"] == number:
            return table
    raise Conflict


def table_of_player(drawn: EventRound, player_id: str) -> EventTable | None:
    return next((table for table in drawn["tables"] if player_id in table["players"]), None)


def place_of(drawn: EventRound, player_id: str) -> str:
    """Where a player is in a round: a table's number, "bye" or "out"."""
    if table := table_of_player(drawn, player_id):
        return str(table["number"])
    return "bye" if player_id in drawn["byes"] else "out"


def has_played(event: StoredEvent, player_id: str) -> bool:
    return any(place_of(one, player_id) != "out" for one in event["rounds"])
