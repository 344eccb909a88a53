"""A tournament's result, from which its text, JSON, CSV and report are made."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from scorer.common.errors import ScorerError
from scorer.common.messages import Message, joined
from scorer.game.results import GameResult, Notice, error_to_dict
from scorer.tournament.rounds import Round
from scorer.tournament.standings import PlayerTotal, RankBy, explanation, rank_players


@dataclass(frozen=True)
class TableGame:
    round: str
    table: str
    game: GameResult

    @property
    def title(self) -> str:
        return self.round if self.table == self.round else f"{self.round}, {self.table}"

    def to_dict(self) -> dict[str, Any]:
        return {"round": self.round, "table": self.table} | self.game.to_dict()


@dataclass(frozen=True)
class TournamentResult:
    name: str
    rounds: tuple[Round, ...] = ()
    rank_by: RankBy = "points"
    games: tuple[TableGame, ...] = ()
    notices: tuple[Notice, ...] = ()
    """Warnings about the tournament as a whole."""
    error: ScorerError | None = None

    @cached_property
    def standings(self) -> tuple[PlayerTotal, ...]:
        """Best first."""
        return rank_players(self.rounds, self.rank_by)

    @property
    def explanation(self) -> Message:
        return explanation(self.rounds, self.rank_by)

    @property
    def needs_review(self) -> bool:
        """Whether the standings are only provisional."""
        return (
            self.error is not None
            or any(notice.needs_review for notice in self.notices)
            or any(one.game.needs_review for one in self.games)
            or any(one.needs_review for one in self.standings)
        )

    @property
    def warnings(self) -> list[str]:
        """Its own, then each table's, then one for each kingdom that needs review."""
        messages = [notice.message for notice in self.notices]
        review = Message("{table}: {player} needs review. {reasons}")
        for one in self.games:
            messages += [joined(": ", [one.title, warning]) for warning in one.game.warnings]
            messages += [
                review.filled(
                    table=one.title, player=own.player, reasons=joined(" ", own.result.warnings)
                )
                for own in one.game.ranking
                if own.result.needs_review
            ]
        return messages

    def to_dict(self) -> dict[str, Any]:
        return {
            "standings": [total.to_dict() for total in self.standings],
            "games": [one.to_dict() for one in self.games],
            "needs_review": self.needs_review,
            "warnings": self.warnings,
            "error": error_to_dict(self.error),
            "rounds": [one.name for one in self.rounds],
            "rank_by": self.rank_by,
            "final": next((one.name for one in self.rounds if one.is_final), None),
            "byes": [
                {"round": one.name, "player": player} for one in self.rounds for player in one.byes
            ],
        }

    def rows(self) -> Iterator[tuple[object, ...]]:
        """The standings for a spreadsheet, with the headings first."""
        rounds = (one.name for one in self.rounds)
        last = ("needs_review", "provisional", "place_points", "share")
        yield ("rank", "player", "total", "wins", *rounds, *last)
        provisional = self.needs_review
        for one in self.standings:
            figures = one.to_dict()
            yield (
                *(one.rank, one.player, one.total, one.wins, *one.rounds),
                *(one.needs_review, provisional, figures["place_points"], figures["share"]),
            )
