"""How far each table has come, read from its results.

Nothing is scored here, so the standings stay quick however many photos the tables hold.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Literal

from scorer.game.twins import is_repeat
from scorer.table.places import grid_of
from scorer.table.results import PlayerResult
from scorer.tournament.event import DrawnRound, DrawnTable, Event
from scorer.tournament.rounds import Round, SeatResult
from scorer.tournament.standings import PlayerTotal, rank_players

Status = Literal["in", "out", "whose", "stranger", "alone", "doubt", "repeated", "penalty"]
"""A table is "in" when it is settled, and "out" while a score is missing. The others are doubts:
whose a kingdom is, one that no drawn player has, a table of one, an open question, a kingdom
that another table has too, and extra points that a table added to a penalty."""


@dataclass(frozen=True)
class TableProgress:
    table: DrawnTable
    slot: str
    status: Status
    seats: tuple[SeatResult, ...]
    """In the order of the table's players. They have totals only once all surely have."""
    scored: frozenset[str]
    """The ids of the entrants who have a score."""
    has_scores: bool


@dataclass(frozen=True)
class RoundProgress:
    drawn: DrawnRound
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
    event: Event
    rounds: list[RoundProgress]

    @property
    def played(self) -> tuple[Round, ...]:
        return tuple(one.played for one in self.rounds)

    @cached_property
    def standings(self) -> tuple[PlayerTotal, ...]:
        return rank_players(self.played, self.event.rank_by)

    @cached_property
    def wrongly_passed_over(self) -> list[str]:
        """The ids of those whom a correction has put above someone who qualified for the final."""
        if not self.has_final:
            return []
        final, names = self.event.rounds[-1], self.event.names
        ranks = {one.player: one.rank for one in rank_players(self.played[:-1], self.event.rank_by)}
        rank_of = {one: ranks.get(name, len(ranks) + 1) for one, name in names.items()}
        last = max((rank_of[one] for one in {*final.players} - {*final.passed_over}), default=0)
        outside = (one for one in final.passed_over if one not in final.players)
        return [one for one in outside if rank_of[one] < last and self.event.entrant(one).playing]

    @property
    def provisional(self) -> bool:
        return any(one.unsettled for one in self.rounds) or bool(self.wrongly_passed_over)

    @property
    def has_final(self) -> bool:
        return any(one.is_final for one in self.event.rounds)

    @property
    def is_over(self) -> bool:
        return (self.has_final or self.event.ended) and not self.provisional


def progress_of(event: Event, results: Mapping[str, Sequence[PlayerResult]]) -> EventProgress:
    """`results` are those of each table, by its slot."""
    names, repeated, rounds = event.names, _with_repeated_kingdoms(results), []
    for number, drawn in enumerate(event.rounds, start=1):
        tables = [_progress(drawn, table, names, results, repeated) for table in drawn.tables]
        played = Round(
            "Final" if drawn.is_final else f"Round {number}",
            tuple(one.seats for one in tables),
            tuple(names[one] for one in drawn.byes),
            is_final=drawn.is_final,
        )
        rounds.append(RoundProgress(drawn, number, tables, played))
    return EventProgress(event, rounds)


def _progress(
    drawn: DrawnRound,
    table: DrawnTable,
    names: Mapping[str, str],
    results: Mapping[str, Sequence[PlayerResult]],
    repeated: set[str],
) -> TableProgress:
    slot = drawn.slot(table)
    every = results.get(slot, ())
    own = {
        table.seats[one.player_id]: one
        for one in every
        if one.player_id in table.seats and not one.owner_in_doubt
    }
    is_whole = len(own) == len(table.seats)
    doubts: dict[Status, bool] = {
        "whose": any(one.owner_in_doubt for one in every),
        "stranger": any(one.player_id not in table.seats for one in every),
        "alone": len(table.seats) < 2,
        "out": not is_whole,
        "doubt": not all(one.final and one.exact for one in every),
        "repeated": slot in repeated,
        "penalty": any(one.extra and player in drawn.penalties for player, one in own.items()),
    }
    status: Status = next((name for name, holds in doubts.items() if holds), "in")
    seats = tuple(
        SeatResult(names[one], own[one].total, own[one].rank or 1, needs_review=status != "in")
        if is_whole and not any(one.is_unread for one in every)
        else SeatResult(names[one])
        for one in table.players
    )
    return TableProgress(table, slot, status, seats, frozenset(own), bool(every))


def _with_repeated_kingdoms(results: Mapping[str, Sequence[PlayerResult]]) -> set[str]:
    """The slots of the tables that have a kingdom in common with another."""
    by_squares = defaultdict(list)
    every = ((slot, one) for slot, own in results.items() for one in own)
    for slot, one in ((slot, one) for slot, one in every if one.detail and not one.is_unread):
        squares = sorted(token for token in one.detail.split() if token not in "./")
        by_squares[tuple(squares)].append((slot, one.detail.split(" / ")))
    return {
        slot
        for alike in by_squares.values()
        for (one, grid), (other, twin) in combinations(alike, 2)
        if one != other and is_repeat(grid_of(grid), grid_of(twin), same_castle=False)
        for slot in (one, other)
    }
