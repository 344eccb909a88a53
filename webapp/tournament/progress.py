"""How far each table has come, read from the results that are stored with its game.

Nothing is scored here, so the standings stay quick however many photos the tables hold.
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from scorer.game.names import name_key
from scorer.tournament.rounds import Round, SeatResult
from scorer.tournament.standings import PlayerTotal, rank_players
from webapp.handling.context import store
from webapp.kingdomino.stored import table_of
from webapp.storage.store import Game, NoSuchGame
from webapp.tournament.seating import find_seat
from webapp.tournament.stored import EventPlayer, EventRound, EventTable, StoredEvent, table_ids

Status = Literal["in", "out", "doubt", "stranger", "alone", "penalty"]
"""A table is "in" when it is settled, and "out" while a score is missing. The others are doubts:
about a kingdom, a name that was not drawn there, a table of one, or a penalty that was changed."""


@dataclass(frozen=True)
class TableProgress:
    table: EventTable
    status: Status
    seats: tuple[SeatResult, ...]
    """In the order of the table's players. They have totals only once all have."""
    has_scores: bool


@dataclass(frozen=True)
class RoundProgress:
    drawn: EventRound
    number: int
    tables: list[TableProgress]
    played: Round

    @property
    def unsettled(self) -> list[TableProgress]:
        return [one for one in self.tables if one.status != "in"]

    @property
    def tables_with_scores(self) -> int:
        return sum(one.has_scores for one in self.tables)


@dataclass(frozen=True)
class EventProgress:
    event: StoredEvent
    rounds: list[RoundProgress]

    @property
    def played(self) -> tuple[Round, ...]:
        return tuple(one.played for one in self.rounds)

    @cached_property
    def standings(self) -> tuple[PlayerTotal, ...]:
        return rank_players(self.played, self.event["rank_by"])

    @property
    def provisional(self) -> bool:
        return any(one.unsettled for one in self.rounds)

    @property
    def has_final(self) -> bool:
        return any(one.drawn["final"] for one in self.rounds)

    @property
    def is_over(self) -> bool:
        return (self.has_final or self.event["ended"]) and not self.provisional


def progress_of(event: StoredEvent) -> EventProgress:
    players = {player["id"]: player for player in event["players"]}
    rounds = []
    for number, drawn in enumerate(event["rounds"], start=1):
        tables = [
            _table_progress(drawn, table, [players[one] for one in table["players"]])
            for table in drawn["tables"]
        ]
        played = Round(
            "Final" if drawn["final"] else f"Round {number}",
            tuple(one.seats for one in tables),
            tuple(players[one]["name"] for one in drawn["byes"]),
            is_final=drawn["final"],
        )
        rounds.append(RoundProgress(drawn, number, tables, played))
    return EventProgress(event, rounds)


def revision_of(game: Game) -> str:
    """A number that rises whenever the event or any of its tables changes."""
    revisions = 0
    for table_id in table_ids(game):
        with suppress(NoSuchGame):
            revisions += store().revision(table_id)
    return f"{game.revision}{revisions:07}"


def _table_progress(
    drawn: EventRound, table: EventTable, players: list[EventPlayer]
) -> TableProgress:
    results = {name_key(one.player): one for one in store().summaries.results(table["game"])}
    own = [found for player in players if (found := results.get(name_key(player["name"])))]
    status: Status = "in"
    if len(results) > len(own) and all(one.final for one in results.values()):
        status = "stranger"
    elif len(players) < 2:
        status = "alone"
    elif len(own) < len(players):
        status = "out"
    elif not all(one.final and one.exact for one in own):
        status = "doubt"
    elif _has_changed_penalty(drawn, table, players):
        status = "penalty"
    if len(own) < len(players):
        seats = tuple(SeatResult(player["name"]) for player in players)
    else:
        seats = tuple(
            SeatResult(player["name"], one.total, one.rank or 1, needs_review=status != "in")
            for player, one in zip(players, own, strict=True)
        )
    return TableProgress(table, status, seats, has_scores=bool(results))


def _has_changed_penalty(drawn: EventRound, table: EventTable, players: list[EventPlayer]) -> bool:
    for player in players:
        if points := drawn["penalties"].get(player["id"]):
            seat = find_seat(table_of(store().get(table["game"])), player)
            if seat is None or seat.get("extra") != -points:
                return True
    return False
