"""Scores the kingdoms of one game, and puts them in order."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from scorer.game.possibilities import Possibilities
from scorer.game.reach import with_reach
from scorer.game.results import GameResult, KingdomResult, Standing
from scorer.game.twins import find_twins
from scorer.rules.kingdom import Kingdom
from scorer.rules.options import Options
from scorer.rules.problems import Problem
from scorer.rules.ranking import rank_scores
from scorer.rules.scoring import Adjustment, score_kingdom

if TYPE_CHECKING:  # Typed kingdoms are scored without loading NumPy.
    from scorer.vision.review.causes import Cause

NOT_IN_ANY_BOX = {"two_queens", "too_many_pieces"}
"""The problems that no player can vouch for, since the pieces cannot be on the table."""


@dataclass(frozen=True)
class Entrant:
    """A kingdom to rank, with everything that bears on its place and on the winner."""

    kingdom: Kingdom
    extra_points: int = 0
    """Penalties and house rules, plus or minus."""
    wins_outright: bool = False
    causes: "tuple[Cause, ...]" = ()
    """Why its photo should still be looked at."""
    typed: bool = False
    """Whether it comes from a typed file."""
    confirmed: bool = False
    """Whether a player has looked at it and said that it is right."""
    distinct: bool = False
    """Whether a player has said that it is not the kingdom that it looks like."""
    unfinished: bool = False
    """Whether squares or pieces are still to be entered."""
    owner_in_doubt: bool = False
    bare_total: int | None = None
    possibilities: Possibilities | None = None
    """What its photo still allows, by its grid's positions. Without it, a doubt has no bound."""
    head_start: int = 0

    @classmethod
    def of_total(cls, points: int, extra_points: int = 0) -> "Entrant":
        """A player who gives only their total. Their kingdom has no squares."""
        return cls(Kingdom(()), extra_points, typed=True, bare_total=points)


def rank_game(
    entrants: Sequence[Entrant], options: Options, *, someone_missing: bool = False
) -> GameResult:
    """Score all the kingdoms at one size, and rank them."""
    kingdoms = [one.kingdom for one in entrants]
    stated, options = options, options.for_game(kingdoms)
    extras = [
        Adjustment(
            one.extra_points,
            _wins_outright(entrants, index, options),
            one.bare_total,
            one.head_start,
        )
        for index, one in enumerate(entrants)
    ]
    scores = [score_kingdom(one, options, extras[index]) for index, one in enumerate(kingdoms)]
    faults = _faults_in_pieces(entrants, options)
    results = [
        KingdomResult(
            one.kingdom,
            scores[index],
            options,
            causes=one.causes,
            confirmed=one.confirmed and not _has_too_many(entrants, index, faults, options),
            shared_problems=tuple(fault for fault in faults if index in fault.kingdoms),
        )
        for index, one in enumerate(entrants)
    ]
    results = with_reach(results, [one.possibilities for one in entrants], extras, stated)

    def standing(index: int, rank: int) -> Standing:
        one, result = entrants[index], results[index]
        return Standing(
            index, rank, result, unfinished=one.unfinished, owner_in_doubt=one.owner_in_doubt
        )

    ranking = rank_scores(scores)
    vouched_for = [one.typed or one.confirmed or one.distinct for one in entrants]
    suspects = [index for index, one in enumerate(entrants) if "seen_twice" in one.causes]
    return GameResult(
        tuple(standing(index, rank) for index, rank in ranking.places),
        ranking.decided_by,
        ranking.margin,
        options,
        twins=tuple(find_twins(kingdoms, vouched_for, suspects)),
        someone_missing=someone_missing,
    )


def _wins_outright(entrants: Sequence[Entrant], index: int, options: Options) -> bool:
    """Pieces that win a game at once do so only if they could be lying there."""
    kingdoms = [one.kingdom for one in entrants]
    return entrants[index].wins_outright and not any(
        one.faults_kingdom(kingdoms, index) for one in options.expansions if one.can_win_outright
    )


def _faults_in_pieces(entrants: Sequence[Entrant], options: Options) -> list[Problem]:
    """What puts the totals in doubt only when all pieces are seen together, such as two queens."""
    are_all_seen = not any(one.unfinished or one.bare_total is not None for one in entrants)
    problems = options.ruleset.check_game([one.kingdom for one in entrants])
    return [p for p in problems if p.needs_review and (are_all_seen or p.code in NOT_IN_ANY_BOX)]


def _has_too_many(
    entrants: Sequence[Entrant], index: int, faults: Sequence[Problem], options: Options
) -> bool:
    own = options.ruleset.check_kingdom(entrants[index].kingdom)
    shared = (fault for fault in faults if index in fault.kingdoms)
    return any(problem.code in NOT_IN_ANY_BOX for problem in (*own, *shared))
