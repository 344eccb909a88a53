"""The typed results that every output is drawn from: text, JSON, CSV, pictures and the page."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from math import isnan
from typing import TYPE_CHECKING, Any, NamedTuple

from scorer.common.errors import ScorerError
from scorer.common.messages import Message
from scorer.common.showing import Drawable, summary
from scorer.game.stakes import Question, Reach, Stake
from scorer.rules.cutting import LaidDomino, cut_into_dominoes
from scorer.rules.dominoes import Domino, domino_text
from scorer.rules.kingdom import Kingdom, Position, Square
from scorer.rules.legality import check_game, check_kingdom, same_kingdom
from scorer.rules.options import Options
from scorer.rules.problems import Problem, ProblemCode
from scorer.rules.ranking import DecidedBy
from scorer.rules.scoring import Score, score_kingdom
from scorer.rules.territories import Territory

if TYPE_CHECKING:  # Typed kingdoms are scored without loading NumPy.
    from scorer.advice.answer import Advice
    from scorer.advice.unseen import Unseen
    from scorer.best.answer import BestLayout
    from scorer.vision.reading import Floats, LeftOut
    from scorer.vision.review.causes import Cause
    from scorer.vision.review.settle import Settled

# These searches cost far more than a score. They run only when asked for, and the page, which
# ranks a game again after every tap, finds the unchanged kingdoms here.
_kingdom_problems = lru_cache(maxsize=64)(check_kingdom)
_game_problems = lru_cache(maxsize=16)(check_game)

_NOT_SCORED = Message("{source} was not scored: {error}")
_ABOUT_INPUT = Message("{source}: {notice}")
_SEE = Message("{summary} See {places}.")
_TWINS = Message("{one} and {other} have nearly the same kingdom.")


@dataclass(frozen=True)
class Notice:
    """A warning about an input or a game, rather than about one kingdom."""

    message: str
    needs_review: bool = False


@dataclass(frozen=True, repr=False)
class KingdomResult(Drawable):
    """One scored kingdom. The fields from `castle_colour` to `misread` come from a photo."""

    kingdom: Kingdom
    score: Score
    options: Options
    castle_colour: str | None = None
    doubts: Mapping[Position, tuple[Square | None, ...]] = field(default_factory=dict)
    """What else each doubtful place may hold, likeliest first."""
    causes: "tuple[Cause, ...]" = ()
    """Why a person should look before trusting the total."""
    corners: "Floats | None" = field(default=None, compare=False)
    """Rows x columns x 4 x (x, y), clockwise from the top left, as shares of the photo's size."""
    photo: str | bytes | None = field(default=None, compare=False)
    """A path or a picture file's bytes, to draw on."""
    misread: Mapping[Position, Square | None] | None = None
    """For a correction that resembles its photo, what the camera read where the two differ."""
    shared_problems: tuple[Problem, ...] = ()
    """The rules that it breaks together with other kingdoms."""
    confirmed: bool = False
    """Whether a player has said that it is right, whatever rules it breaks."""
    reach: Reach | None = field(default=None, compare=False)
    """What hangs on its causes."""
    best: "BestLayout | Message | None" = field(default=None, compare=False)
    """Its best layout or the reason why it has none, where that was asked for."""
    advice: "Advice | Message | None" = field(default=None, compare=False)
    """What its player may know or the reason why nothing, where that was asked for."""

    def __repr__(self) -> str:
        castle = self.castle_colour and f"{self.castle_colour} castle"
        return summary(self, f"total={self.total}", castle, review=self.needs_review)

    @classmethod
    def of(cls, kingdom: Kingdom, options: Options) -> "KingdomResult":
        return cls(kingdom, score_kingdom(kingdom, options), options)

    def seen_as(self, settled: "Settled") -> "KingdomResult":
        """Add what the photo tells: the doubts, and where each square lies."""
        return replace(
            self,
            castle_colour=settled.castle_colour,
            doubts={p: others for p, others in settled.doubts.items() if self.kingdom.has(p)},
            corners=settled.corners,
        )

    @cached_property
    def problems(self) -> tuple[Problem, ...]:
        """The rules that it breaks. Most are only warnings, and do not ask for review."""
        own = () if self.is_bare_total else _kingdom_problems(self.kingdom, self.options)
        return (*own, *self.shared_problems)

    @property
    def is_bare_total(self) -> bool:
        """Whether the player gave only a total, so that there is no grid to show or check."""
        return self.score.bare_total is not None

    @cached_property
    def dominoes(self) -> tuple[LaidDomino, ...]:
        """One way to cut it into the box's dominoes. Empty where there is none."""
        return cut_into_dominoes(self.kingdom, self.options)

    def best_layout(self) -> "BestLayout | None":
        """The best kingdom that its dominoes allowed, as near as possible to this one.

        It is `None` when the kingdom is in doubt, cannot be built, or has pieces or quests.
        """
        best = self.best_or_reason()
        return None if isinstance(best, Message) else best

    def best_or_reason(self) -> "BestLayout | Message":
        from scorer.best.answer import find_best

        return self.why_no_best or find_best(self.kingdom, self.options)

    @property
    def why_no_best(self) -> Message | None:
        """A reason not to search for its best layout that its grid does not show."""
        from scorer.best import answer

        if self.is_bare_total:
            return answer.NO_KINGDOM
        return answer.IN_DOUBT if self.needs_review else None

    @property
    def grid(self) -> list[str]:
        return self.kingdom.lines()

    @property
    def total(self) -> int:
        return self.score.total

    @property
    def territories(self) -> tuple[Territory, ...]:
        return self.score.territories

    @property
    def bonuses(self) -> dict[str, int]:
        return self.score.bonuses

    @property
    def largest_territory(self) -> int:
        return self.score.largest_territory

    @property
    def crowns(self) -> int:
        return self.score.crowns

    @property
    def odd_one_out(self) -> bool:
        """Whether a broken rule puts its total in doubt, as being too big for its game does."""
        return bool(self._open_problems)

    @property
    def _open_problems(self) -> list[Problem]:
        return [] if self.confirmed else [one for one in self.problems if one.needs_review]

    @property
    def needs_review(self) -> bool:
        return bool(self.causes) or self.odd_one_out

    @property
    def total_range(self) -> tuple[int, int] | None:
        """The lowest and highest total that the photo allows; `None` if the doubt has no bound."""
        if not self.needs_review:
            return self.total, self.total
        if not self.reach or not self.reach.possibilities.bounded:
            return None
        # The ways include the kingdom without the domino that makes it too big.
        is_odd = any(problem.code != ProblemCode.TOO_BIG for problem in self._open_problems)
        return None if is_odd else self.reach.totals

    @property
    def reasons(self) -> list[Message]:
        """Its causes, in words."""
        details = self.reach.possibilities.details if self.reach else ()
        return [cause.message_for(details) for cause in self.causes]

    def questions(self, index: int) -> list[Question]:
        """What to ask about it, in order. `index` is its position in its game."""
        asked = []
        if self.reach:
            from scorer.vision.review.causes import ABOUT_SQUARES, Cause

            allowed = self.reach.possibilities
            # No answer about a square ends a fault of the whole photo.
            marked = allowed.likeliest if ABOUT_SQUARES.issuperset(self.causes) else ()
            unbounded = [(Stake.WINNER, place) for place in marked]
            for stake, place in self.reach.at_stake if allowed.bounded else unbounded:
                cause = Cause(allowed.reasons.get(place, self.causes[0]))
                reason = cause.message_for(allowed.details)
                asked.append(Question(index, place, allowed.answers_at(place), stake, reason))
        if self.total_range is None and not asked:
            problems = (problem.message for problem in self._open_problems)
            asked.append(Question(index, None, (), Stake.WINNER, [*self.reasons, *problems][0]))
        return asked

    @property
    def warnings(self) -> list[str]:
        return [*self.reasons, *(problem.message for problem in self.problems)]

    def to_dict(self) -> dict[str, Any]:
        return {
            "grid": self.grid,
            "total": self.total,
            "territories": [territory.to_dict() for territory in self.territories],
            "bonuses": self.bonuses,
            "largest_territory": self.largest_territory,
            "crowns": self.crowns,
            "needs_review": self.needs_review,
            "doubts": [
                {"row": int(row), "col": int(col), "alternatives": [str(s or ".") for s in others]}
                for (row, col), others in sorted(self.doubts.items())
            ],
            "warnings": self.warnings,
            "size": self.score.size,
            "castle_colour": self.castle_colour,
            "causes": [cause.value for cause in self.causes],
            "problems": [problem.to_dict() for problem in self.problems],
            "total_range": self.total_range and list(self.total_range),
            "corners": None if self.corners is None else _plain_corners(self.corners),
            **_answer_fields("best", self.best),
            **_answer_fields("advice", self.advice),
        }


def _plain_corners(corners: "Floats") -> list[list[Any]]:
    """JSON has no NaN, so a place that the photo does not show is `None`."""
    rows = corners.astype(float).round(4).tolist()
    return [[None if isnan(place[0][0]) else place for place in row] for row in rows]


def _answer_fields(name: str, answer: "BestLayout | Advice | Message | None") -> dict[str, Any]:
    """The JSON of something that must be asked for, and may have a reason for no answer."""
    if isinstance(answer, Message):
        return {name: None, f"{name}_reason": answer}
    return {name: answer.to_dict(), f"{name}_reason": None} if answer else {}


@dataclass(frozen=True, repr=False)
class ScoreResult(Drawable):
    """One photo or typed file: its kingdoms with the main one first, or its error."""

    source: str
    kingdoms: tuple[KingdomResult, ...] = ()
    error: ScorerError | None = None
    left_out: "tuple[LeftOut, ...]" = field(default=(), compare=False)
    """What looked like a kingdom and was not read."""
    notices: tuple[Notice, ...] = ()
    photo: str | bytes | None = field(default=None, compare=False)
    """A path or a picture file's bytes, to draw on."""

    def __repr__(self) -> str:
        totals = f"totals={[result.total for result in self.kingdoms]}"
        outcome = f"error={self.error.code}" if self.error else totals
        return summary(self, repr(self.source), outcome, review=self.needs_review)

    @property
    def own_notices(self) -> list[Notice]:
        """The notices about the input as a whole, rather than about one of its kingdoms."""
        unread = (Notice(one.message, one.needs_review) for one in self.left_out)
        return list(dict.fromkeys([*unread, *self.notices]))

    @property
    def warnings(self) -> list[str]:
        return [notice.message for notice in self.own_notices]

    @property
    def needs_review(self) -> bool:
        """Whether a total is in doubt, or a player may be missing."""
        parts: list[KingdomResult | Notice] = [*self.kingdoms, *self.own_notices]
        return self.error is not None or any(part.needs_review for part in parts)

    def to_dict(self) -> dict[str, Any]:
        return {
            "source": self.source,
            "error": error_to_dict(self.error),
            "kingdoms": [result.to_dict() for result in self.kingdoms],
            "needs_review": self.needs_review,
            "warnings": self.warnings,
        }


class EarlierStage(NamedTuple):
    """A player's kingdom as it was in another photo, before it grew."""

    source: str
    total: int


class Progress(NamedTuple):
    """How far a game has come."""

    finished: bool | None = True
    """`None` where its photos could show either."""
    rounds_left: int = 0
    """If it is not finished, counting the round that is under way."""


@dataclass(frozen=True, repr=False)
class Standing:
    """A kingdom's place in its game."""

    index: int
    """Its position among the kingdoms that were ranked, from 0."""
    rank: int
    result: KingdomResult
    player: str = ""
    sources: tuple[str, ...] = ("",)
    """Every input that holds it."""
    number: int = 1
    """Which of its first source's kingdoms this is, from 1."""
    correction: str | None = None
    """The typed file that was scored in place of its photo."""
    unfinished: bool = False
    """Whether squares or pieces are still to be entered."""
    owner_in_doubt: bool = False
    shown: tuple[tuple[int, int], ...] = ()
    """The index of each input that holds it, with its own index there."""
    earlier: tuple[EarlierStage, ...] = ()
    """The smallest first."""

    def __repr__(self) -> str:
        parts = repr(self.player), f"rank={self.rank}", f"total={self.total}"
        return summary(self, *parts, review=self.result.needs_review)

    @property
    def source(self) -> str:
        return self.sources[0]

    @property
    def total(self) -> int:
        return self.result.total

    @property
    def mended(self) -> bool:
        return self.correction is not None

    def to_dict(self) -> dict[str, Any]:
        return {
            "source": self.source,
            "kingdom": self.number,
            "rank": self.rank,
            **self.result.to_dict(),
            "player": self.player,
            "sources": list(self.sources),
            "mended": self.mended,
            "correction": self.correction,
            "earlier": [stage._asdict() for stage in self.earlier],
        }


@dataclass(frozen=True, repr=False)
class GameResult(Drawable):
    """Some kingdoms, ranked as one game."""

    ranking: tuple[Standing, ...]
    """The standings, best first."""
    decided_by: DecidedBy | None
    margin: tuple[int, int] | None
    """The first two players' values of what decided it."""
    options: Options
    """The rules in play, including those that the kingdoms revealed, such as the size."""
    name: str = ""
    inputs: tuple[ScoreResult, ...] = ()
    notices: tuple[Notice, ...] = ()
    twins: tuple[tuple[int, int], ...] = ()
    """Pairs that seem to be one kingdom counted twice, by `Standing.index`."""
    someone_missing: bool = False
    """Whether a player's kingdom may be still to come."""
    progress: Progress = field(default_factory=Progress)
    spares: tuple[Domino, ...] = ()
    """The dominoes that lie face up beside the kingdoms, in its latest photos."""
    unseen: "Unseen | Message | None" = field(default=None, compare=False)
    """The dominoes that are left or the reason why they are unknown, where that was asked for."""

    def __repr__(self) -> str:
        players = (f"{standing.player} {standing.total}" for standing in self.ranking)
        playing = "still being played" if self.finished is False else None
        return summary(self, *players, playing, review=self.needs_review)

    @property
    def finished(self) -> bool | None:
        return self.progress.finished

    @property
    def rounds_left(self) -> int:
        return self.progress.rounds_left

    @property
    def winners(self) -> list[Standing]:
        return [standing for standing in self.ranking if standing.rank == 1]

    @property
    def in_order(self) -> list[Standing]:
        """The ranking in the order that the kingdoms were given."""
        return sorted(self.ranking, key=lambda standing: standing.index)

    @cached_property
    def problems(self) -> tuple[Problem, ...]:
        """The rules that the kingdoms break together. Each names them by `Standing.index`."""
        kingdoms = tuple(standing.result.kingdom for standing in self.in_order)
        return tuple(_game_problems(kingdoms, self.options))

    @property
    def failures(self) -> list[ScoreResult]:
        return [scored for scored in self.inputs if scored.error]

    @property
    def error(self) -> ScorerError | None:
        """Why there is no ranking at all. A game that lost only some inputs has `failures`."""
        if self.ranking:
            return None
        if self.failures:
            return self.failures[0].error
        return ScorerError("no_kingdom", Message("There are no kingdoms in this game."))

    @property
    def needs_review(self) -> bool:
        """Whether some total should be looked at, or a player may be missing."""
        return self.is_incomplete or any(one.result.needs_review for one in self.ranking)

    @property
    def is_incomplete(self) -> bool:
        """Whether it is still open who plays, or with which kingdom."""
        return (
            not self.ranking
            or self.someone_missing
            or any(one.unfinished or one.owner_in_doubt for one in self.ranking)
            or bool(self.failures or self.twins)
            or any(one.needs_review for scored in self.inputs for one in scored.own_notices)
            or any(notice.needs_review for notice in self.notices)
        )

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        """First what could change the winner, then a place, then a total. Leaders come first."""
        asked = (question for one in self.ranking for question in one.result.questions(one.index))
        return tuple(sorted(asked, key=lambda question: list(Stake).index(question.stake)))

    @property
    def winner_certain(self) -> bool:
        return bool(self.finished) and self.lead_certain

    @property
    def lead_certain(self) -> bool:
        """Whether the same players come first under every reading that the photos allow."""
        if self.decided_by == "outright":  # This does not wait for the points.
            return not self.ranking[0].owner_in_doubt
        return not (
            self.is_incomplete
            or any(one.result.total_range is None for one in self.ranking)
            or any(question.stake is Stake.WINNER for question in self.questions)
        )

    @property
    def all_notices(self) -> list[Notice]:
        """The notices about its inputs and the game as a whole, but not about any one kingdom."""
        notices, standings = [], self.in_order
        for scored in self.inputs:
            if scored.error:
                message = _NOT_SCORED.filled(source=scored.source, error=scored.error.message)
                notices.append(Notice(message, needs_review=True))
            for own in scored.own_notices:
                message = _ABOUT_INPUT.filled(source=scored.source, notice=own.message)
                notices.append(replace(own, message=message))
        for problem in self.problems:
            named = ", ".join(dict.fromkeys(standings[index].source for index in problem.kingdoms))
            message = _SEE.filled(summary=problem.message, places=named)
            is_twin = any({*pair} <= {*problem.kingdoms} for pair in self.twins)
            notices.append(Notice(message if named else problem.message, is_twin))
        notices += self.notices
        for one, other in ((standings[a], standings[b]) for a, b in self.twins):
            if not same_kingdom(one.result.kingdom, other.result.kingdom):  # Or it is a problem.
                message = _TWINS.filled(one=one.player, other=other.player)
                notices.append(Notice(message, needs_review=True))
        return notices

    @property
    def warnings(self) -> list[str]:
        return [notice.message for notice in self.all_notices]

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.name,
            "error": error_to_dict(self.error),
            "ranking": [standing.to_dict() for standing in self.ranking],
            "decided_by": self.decided_by,
            "needs_review": self.needs_review,
            "warnings": self.warnings,
            "failed": [
                {"source": scored.source, "error": error_to_dict(scored.error)}
                for scored in self.failures
            ],
            "winner_certain": self.winner_certain,
            "finished": self.finished,
            "rounds_left": self.rounds_left,
            **self._unseen_fields(),
        }

    def _unseen_fields(self) -> dict[str, Any]:
        if self.unseen is None:
            return {}
        if isinstance(self.unseen, Message):
            unknown = dict.fromkeys(["unseen", "unseen_unsure", "crowns_left"])
            return unknown | {"unseen_reason": self.unseen}
        return {
            "unseen": list(map(domino_text, self.unseen.dominoes)),
            "unseen_unsure": list(map(domino_text, self.unseen.unsure)),
            "crowns_left": {terrain.value: count for terrain, count in self.unseen.crowns.items()},
            "unseen_reason": None,
        }


def error_to_dict(error: ScorerError | None) -> dict[str, str] | None:
    return {"code": error.code, "message": error.message} if error else None
