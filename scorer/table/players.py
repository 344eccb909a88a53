"""One player's place in the ranking, and all that is open about it."""

from dataclasses import dataclass

from scorer.common.messages import Message
from scorer.game.ranking import NOT_IN_ANY_BOX
from scorer.game.results import KingdomResult
from scorer.rules.kingdom import Kingdom
from scorer.rules.problems import Problem, ProblemCode
from scorer.rules.scoring import Score
from scorer.table.boards import MendedBoard
from scorer.table.model import Board, Seat
from scorer.table.pieces.parts import has_questions, outright_win


@dataclass(frozen=True)
class RankedPlayer:
    """A player who has a kingdom or a total."""

    seat: Seat
    name: str
    board: Board
    layout: MendedBoard
    result: KingdomResult
    rank: int

    @property
    def kingdom(self) -> Kingdom:
        return self.result.kingdom

    @property
    def score(self) -> Score:
        return self.result.score

    @property
    def unfinished(self) -> bool:
        return self.board.total is None and self.layout.is_unfinished

    @property
    def problems(self) -> tuple[Problem, ...]:
        """The rules that it breaks. None are shown while it is still being entered."""
        return () if self.unfinished else self.result.problems

    @property
    def needs_review(self) -> bool:
        """Whether the total waits for a player to say that it is right."""
        return bool(self.result.causes) if self.unfinished else self.result.needs_review

    @property
    def has_questions(self) -> bool:
        """Whether an expansion's pieces may still have to be tapped in."""
        return has_questions(self.board, self.layout, self.result.options)

    @property
    def is_blinded(self) -> bool:
        """Whether glare whitens so much of it that its total means nothing."""
        return self.board.total is None and self.layout.is_blinded

    @property
    def is_exact(self) -> bool:
        return not (self.needs_review or self.has_questions or self.unfinished)

    @property
    def open_range(self) -> tuple[int, int] | None:
        """The lowest and highest total, where a doubt lets them differ and they are known."""
        span = self.result.total_range
        return span if span and span[0] < span[1] else None

    @property
    def needs_a_look(self) -> bool:
        return self.needs_review or self.has_questions or self.breaks_a_rule

    @property
    def grave_problems(self) -> list[Problem]:
        """A domino laid against the rules is usually the players' own doing, and was read right."""
        return [one for one in self.problems if one.code != ProblemCode.PLACEMENT]

    @property
    def breaks_a_rule(self) -> bool:
        """Whether no box could build it, and nobody has said yet that this is how it lies."""
        return any(
            p.code in NOT_IN_ANY_BOX or not self.layout.confirmed for p in self.grave_problems
        )

    @property
    def must_be_mended(self) -> bool:
        """Whether saying that it is right would settle nothing, as with a second queen."""
        return not self.result.causes and any(p.code in NOT_IN_ANY_BOX for p in self.problems)

    @property
    def outright_win(self) -> Message | None:
        """Why it wins whatever the points."""
        return outright_win(self.layout, self.result.options) if self.score.wins_outright else None
