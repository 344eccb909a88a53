"""The state of a tournament that is being played. These types are also its stored format.

It owns its entrants and the terms of its tables, and holds no link to anything.
"""

from typing import Annotated, Any, Literal, Self

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from scorer.game.names import name_key
from scorer.table.model import TableRules
from scorer.table.official import Terms
from scorer.table.people import Name, person_id
from scorer.table.places import short_id
from scorer.table.refusals import Malformed, Stale
from scorer.table.results import Points
from scorer.tournament.draw import MOST_PLAYERS, TABLE_SIZES
from scorer.tournament.standings import RankBy

MOST_ROUNDS = 20
MOST_AT_A_TABLE = max(TABLE_SIZES)
MAX_TITLE_LENGTH = 60


class Competitor(Struct, frozen=True):
    name: Name
    id: str = field(default_factory=person_id)
    playing: bool = True
    """False for someone who has left. They keep their results, and may come back."""


class DrawnTable(Struct, frozen=True):
    number: int
    seats: Annotated[dict[str, str], Meta(min_length=1, max_length=MOST_AT_A_TABLE)]
    """Each seat's id with its entrant's. A score belongs to the seat."""

    @property
    def players(self) -> list[str]:
        return list(self.seats.values())


class DrawnRound(Struct, frozen=True):
    tables: tuple[DrawnTable, ...]
    id: str = field(default_factory=short_id)
    is_final: bool = False
    byes: tuple[str, ...] = ()
    penalties: dict[str, Points] = {}
    """The points taken off each entrant."""
    passed_over: tuple[str, ...] = ()
    """For a final: those who were playing when it was seated, and did not qualify."""

    @property
    def players(self) -> list[str]:
        return [*(player for table in self.tables for player in table.players), *self.byes]

    def slot(self, table: DrawnTable) -> str:
        """What a table's game is known by within the tournament."""
        return f"{self.id}-{table.number}"

    def table(self, number: int | None) -> DrawnTable:
        for table in self.tables:
            if table.number == number:
                return table
        raise Stale

    def table_of(self, player: str) -> DrawnTable | None:
        return next((table for table in self.tables if player in table.players), None)

    def place_of(self, player: str) -> str:
        """Where an entrant is: a table's number, "bye" or "out"."""
        if table := self.table_of(player):
            return str(table.number)
        return "bye" if player in self.byes else "out"


class Event(Struct, frozen=True):
    entrants: Annotated[tuple[Competitor, ...], Meta(max_length=MOST_PLAYERS)]
    rounds: Annotated[tuple[DrawnRound, ...], Meta(max_length=MOST_ROUNDS + 1)]
    name: Annotated[str, Meta(max_length=MAX_TITLE_LENGTH)] = ""
    rank_by: RankBy = "points"
    table_size: Literal[4, 2] = 4
    rules: TableRules = TableRules("kingdomino")
    ended: bool = False
    """Whether the organiser has ended it without a final."""

    @property
    def names(self) -> dict[str, str]:
        return {one.id: one.name for one in self.entrants}

    @property
    def terms(self) -> dict[str, Terms]:
        """Of each table, by its slot."""
        return {
            drawn.slot(table): Terms(
                self.rules,
                {seat: (one, drawn.penalties.get(one, 0)) for seat, one in table.seats.items()},
            )
            for drawn in self.rounds
            for table in drawn.tables
        }

    def entrant(self, entrant_id: str) -> Competitor:
        for one in self.entrants:
            if one.id == entrant_id:
                return one
        raise Stale

    def round(self, round_id: str) -> DrawnRound:
        for one in self.rounds:
            if one.id == round_id:
                return one
        raise Stale

    def has_played(self, entrant_id: str) -> bool:
        return any(entrant_id in one.players for one in self.rounds)

    def with_entrant(self, entrant_id: str, **changes: Any) -> Self:
        old = self.entrant(entrant_id)
        entrants = (replace(one, **changes) if one is old else one for one in self.entrants)
        return replace(self, entrants=tuple(entrants))

    def with_round(self, round_id: str, **changes: Any) -> Self:
        old = self.round(round_id)
        rounds = (replace(one, **changes) if one is old else one for one in self.rounds)
        return replace(self, rounds=tuple(rounds))


def check_event(event: Event) -> None:
    """Raise an error of some kind for a tournament from a file that nobody could have run."""
    names, tables = event.names, sum(len(one.tables) for one in event.rounds)
    is_sound = len({name_key(name) for name in names.values()}) == len(event.entrants)
    for one in event.rounds:
        is_sound &= len(set(one.players)) == len(one.players)
        is_sound &= names.keys() >= {*one.players, *one.passed_over}
    if not (is_sound and len(event.terms) == tables and event.rules.options):
        raise Malformed
