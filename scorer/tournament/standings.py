"""Standings over the rounds of a tournament, and what an organiser should check."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from scorer.common.errors import ScorerError
from scorer.common.messages import Message, joined
from scorer.game.names import name_key, nearly_same_name
from scorer.game.results import GameResult, Notice, Standing, error_to_dict
from scorer.inputs.rounds import LAYOUT, Schedule
from scorer.rules.legality import same_kingdom
from scorer.rules.ranking import shared_ranks


@dataclass(frozen=True)
class TableGame:
    round: str
    table: str
    game: GameResult
    players: tuple[str, ...]
    """Everyone with a file there, scored or not."""

    @property
    def title(self) -> str:
        return self.round if self.table == self.round else f"{self.round}, {self.table}"

    def to_dict(self) -> dict[str, Any]:
        return {"round": self.round, "table": self.table} | self.game.to_dict()


@dataclass(frozen=True)
class PlayerTotal:
    player: str
    rank: int
    total: int
    wins: int
    """Tables won, alone or shared."""
    rounds: tuple[int | None, ...]
    """`None` for a round without a score."""
    needs_review: bool

    def to_dict(self) -> dict[str, Any]:
        head = {"player": self.player, "rank": self.rank, "total": self.total}
        return head | {"wins": self.wins, "rounds": list(self.rounds)}


@dataclass(frozen=True)
class TournamentResult:
    name: str
    rounds: tuple[str, ...]
    standings: tuple[PlayerTotal, ...]
    """Best first."""
    games: tuple[TableGame, ...]
    notices: tuple[Notice, ...]
    """About the tournament as a whole."""
    error: ScorerError | None = None

    @classmethod
    def of(
        cls, schedule: Schedule, results: Iterable[GameResult], error: ScorerError | None = None
    ) -> "TournamentResult":
        """Each result is named by its table's folder."""
        tables = {table.folder: table for table in schedule.tables}
        games = []
        for game in results:
            table, read = tables[game.name], {scored.source for scored in game.inputs}
            players = (file.player for file in table.files if file.player and file.path in read)
            games.append(TableGame(table.round, table.name, game, tuple(dict.fromkeys(players))))
        rounds = tuple(dict.fromkeys(one.round for one in games))
        seats: _Seats = defaultdict(lambda: defaultdict(list))
        for one in games:
            for player in one.players:
                seats[player][one.round].append(one)
        notices = (
            *schedule.notices,
            *_check_seats(seats, rounds),
            *_check_unread(schedule, seats),
            *_check_names(seats, rounds),
            *_check_photos(games),
        )
        if not error and not any(one.game.ranking for one in games):
            error = ScorerError(
                "no_kingdom",
                Message("No round has a kingdom that was scored. {advice}", advice=LAYOUT),
            )
        return cls(schedule.folder, rounds, _standings(seats, rounds), tuple(games), notices, error)

    @property
    def needs_review(self) -> bool:
        """Whether the standings are only provisional."""
        parts: list[GameResult | Notice] = [*(one.game for one in self.games), *self.notices]
        return self.error is not None or any(part.needs_review for part in parts)

    @property
    def warnings(self) -> list[str]:
        """Its own, then each table's, then one for each kingdom that needs review."""
        messages = [notice.message for notice in self.notices]
        for one in self.games:
            messages += [joined(": ", [one.title, warning]) for warning in one.game.warnings]
            messages += [
                Message(
                    "{table}: {player} needs review. {reasons}",
                    table=one.title,
                    player=standing.player,
                    reasons=joined(" ", standing.result.warnings),
                )
                for standing in one.game.ranking
                if standing.result.needs_review
            ]
        return messages

    def to_dict(self) -> dict[str, Any]:
        return {
            "standings": [total.to_dict() for total in self.standings],
            "games": [one.to_dict() for one in self.games],
            "needs_review": self.needs_review,
            "warnings": self.warnings,
            "error": error_to_dict(self.error),
            "rounds": list(self.rounds),
        }


_Seats = dict[str, dict[str, list[TableGame]]]
"""For each player and round, the tables that have a file of theirs."""


def _counted(player: str, tables: Sequence[TableGame]) -> Standing | None:
    scored = (standing for one in tables for standing in one.game.ranking)
    return next((standing for standing in scored if standing.player == player), None)


def _standings(seats: _Seats, rounds: Sequence[str]) -> tuple[PlayerTotal, ...]:
    players = list(seats)
    played = [[_counted(one, seats[one].get(name, ())) for name in rounds] for one in players]
    keys = [
        (sum(one.total for one in own if one), sum(one.rank == 1 for one in own if one))
        for own in played
    ]
    totals = []
    for index, rank in shared_ranks(keys):
        player, own = players[index], played[index]
        in_doubt = any(
            len(tables) > 1 or (one := own[rounds.index(name)]) is None or one.result.needs_review
            for name, tables in seats[player].items()
        )
        points = tuple(one.total if one else None for one in own)
        totals.append(PlayerTotal(player, rank, *keys[index], points, in_doubt))
    return tuple(totals)


def _check_seats(seats: _Seats, rounds: Sequence[str]) -> Iterator[Notice]:
    for player, own in seats.items():
        for name, tables in own.items():
            if len(tables) > 1:
                where = ", ".join(one.table for one in tables)
                message = Message(
                    "{player} is at several tables in {round}: {tables}. "
                    "Only the first score counts.",
                    player=player,
                    round=name,
                    tables=where,
                )
                yield Notice(message, needs_review=True)
        if missed := [name for name in rounds if name not in own]:
            yield Notice(
                Message("{player} missed {rounds}.", player=player, rounds=", ".join(missed))
            )


def _check_unread(schedule: Schedule, seats: _Seats) -> Iterator[Notice]:
    """A file without squares passes for notes, but not under a player's name."""
    for table in schedule.tables:
        for file in table.files:
            if file.player in seats and table.round not in seats[file.player]:
                yield Notice(
                    Message("{path} has a player's name, but no kingdom.", path=file.path), True
                )


def _check_names(seats: _Seats, rounds: Sequence[str]) -> Iterator[Notice]:
    keys = {player: name_key(player) for player in seats}
    for one, other in combinations(seats, 2):
        met = seats[one].keys() & seats[other].keys()
        # Two who both played every round are two people, and so are "Bo" and "Jo" in one round.
        are_two = len(met) == len(rounds) > 1 or (met and len(keys[one] + keys[other]) < 6)
        if not are_two and nearly_same_name(one, other):
            yield Notice(
                Message(
                    "{one} and {other} differ by a letter. "
                    "If they are one player, rename the files.",
                    one=one,
                    other=other,
                )
            )


def _check_photos(games: Sequence[TableGame]) -> Iterator[Notice]:
    """One kingdom photographed at two tables. Each game checks its own players."""
    by_squares = defaultdict(list)
    for one in games:
        for standing in one.game.ranking:
            if standing.result.photo and not standing.mended:
                squares = sorted(str(square) for _, square in standing.result.kingdom.squares())
                by_squares[tuple(squares)].append((one, standing))
    for (first_game, first), *later in by_squares.values():
        same = [
            both for both in later if same_kingdom(first.result.kingdom, both[1].result.kingdom)
        ]
        tables = {one.title: one.round for one, _ in [(first_game, first), *same]}
        if len(tables) > 1:
            named = ", ".join([first.source, *(standing.source for _, standing in same)])
            in_one_round = len(set(tables.values())) < len(tables)
            yield Notice(
                Message("These photos show the same kingdom: {paths}.", paths=named), in_one_round
            )
