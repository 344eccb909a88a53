"""Comparing the result of one photo, or of one game, with its truth."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from scorer.game.results import GameResult, KingdomResult, ScoreResult
from scorer.game.twins import align
from scorer.measure.confusion import Comparison
from scorer.measure.truth import TrueKingdom
from scorer.measure.winners import WinnerJudgement, judge_winner
from scorer.rules.kingdom import Kingdom
from scorer.rules.legality import same_kingdom

_ALIKE = 0.75
"""The share of the smaller kingdom's squares that two must have in common to pass for one."""


@dataclass(frozen=True)
class Judgement:
    exact: bool
    flagged: bool
    """Whether the answer was an error or asked for review."""
    silent_error: bool
    """Whether some trusted total is wrong or belongs to no kingdom, or there is a silent miss."""
    silent_miss: bool
    """Whether a kingdom went unfound in a photo that was not flagged."""
    kingdoms: int
    exact_kingdoms: int
    counted_twice: int
    comparisons: tuple[Comparison, ...]
    """For each place where a true kingdom or its reading has a square."""
    castles: tuple[str, ...]
    """`right`, `null` or `wrong`, for each kingdom that was found and has a known colour."""
    faults: tuple[str, ...]
    causes: tuple[str, ...]
    outside_range: int
    """How many true totals lie outside their kingdom's `total_range`."""
    winner: WinnerJudgement | None
    """For a table of several kingdoms whose grids are known."""

    @property
    def squares(self) -> int:
        return len(self.comparisons)

    @property
    def right_squares(self) -> int:
        return _count_right(self.comparisons)


def judge(truths: Sequence[TrueKingdom], scored: ScoreResult | GameResult) -> Judgement:
    is_game = isinstance(scored, GameResult)
    found = (
        [one.result for one in scored.ranking]
        if isinstance(scored, GameResult)
        else scored.kingdoms
    )
    partners = _pair_up(truths, found)
    faults: list[str] = [scored.error.code] if scored.error and truths else []
    castles = []
    comparisons: list[Comparison] = []
    exact_kingdoms = counted_twice = outside_range = 0
    silent_error = silent_miss = len(partners) < len(truths) and not scored.needs_review
    for index, truth in enumerate(truths):
        result = found[partners[index]] if index in partners else None
        compared = _compare(truth.kingdom, result.kingdom if result else None)
        comparisons += compared
        if result is None:
            faults += [] if scored.error else [f"missed a kingdom of {truth.total} points"]
            continue
        if _is_exact(truth, result):
            exact_kingdoms += 1
        else:
            wrong = [f"{a or 'empty'} as {b or 'empty'}" for a, b in compared if a != b]
            listed = ", ".join([*wrong[:4], *[f"{len(wrong) - 4} more"] * (len(wrong) > 4)])
            faults.append(f"{result.total} points for {truth.total} ({listed or 'total only'})")
        silent_error |= result.total != truth.total and not result.needs_review
        low, high = result.total_range or (truth.total, truth.total)
        outside_range += not low <= truth.total <= high
        if truth.castle:
            castles.append({truth.castle: "right", None: "null"}.get(result.castle_colour, "wrong"))
    for extra in (result for index, result in enumerate(found) if index not in partners.values()):
        if is_game and any(t.kingdom and are_alike(t.kingdom, extra.kingdom) for t in truths):
            faults.append(f"counted a kingdom of {extra.total} points twice")
            counted_twice += 1
        elif not extra.needs_review:
            faults.append(f"trusted an extra kingdom of {extra.total} points")
        silent_error |= not extra.needs_review
    return Judgement(
        exact=not faults,
        flagged=scored.needs_review,
        silent_error=silent_error,
        silent_miss=silent_miss,
        kingdoms=len(truths),
        exact_kingdoms=exact_kingdoms,
        counted_twice=counted_twice,
        comparisons=tuple(comparisons),
        castles=tuple(castles),
        faults=tuple(faults),
        causes=tuple(dict.fromkeys(cause.value for result in found for cause in result.causes)),
        outside_range=outside_range,
        winner=_judge_winner(truths, scored, found, partners),
    )


def _judge_winner(
    truths: Sequence[TrueKingdom],
    scored: ScoreResult | GameResult,
    found: Sequence[KingdomResult],
    partners: dict[int, int],
) -> WinnerJudgement | None:
    grids = [truth.kingdom for truth in truths if truth.kingdom and not truth.total_only]
    if len(truths) < 2 or len(grids) < len(truths):
        return None
    inputs = scored.inputs if isinstance(scored, GameResult) else [scored]
    missing = any(notice.needs_review for one in inputs for notice in one.own_notices)
    return judge_winner(grids, found, partners, someone_missing=missing)


def are_alike(one: Kingdom, other: Kingdom) -> bool:
    """Whether they are one kingdom, but for a few misread squares or some more dominoes."""
    smaller = min(len(list(kingdom.squares())) for kingdom in (one, other))
    return _count_right(_compare(one, other)) >= _ALIKE * smaller


def _is_exact(truth: TrueKingdom, result: KingdomResult) -> bool:
    if truth.total_only or truth.kingdom is None:
        return result.total == truth.total
    return same_kingdom(truth.kingdom, result.kingdom)


def _pair_up(truths: Sequence[TrueKingdom], found: Sequence[KingdomResult]) -> dict[int, int]:
    """Each true kingdom's reading: exact pairs first, then those with the fewest wrong squares."""

    def distance(pair: tuple[int, int]) -> tuple[bool, float, bool]:
        truth, result = truths[pair[0]], found[pair[1]]
        compared = _compare(truth.kingdom, result.kingdom)
        share_wrong = (len(compared) - _count_right(compared)) / max(len(compared), 1)
        return not _is_exact(truth, result), share_wrong, result.needs_review

    partners: dict[int, int] = {}
    for truth, result in sorted(product(range(len(truths)), range(len(found))), key=distance):
        if truth not in partners and result not in partners.values():
            partners[truth] = result
    return partners


def _count_right(comparisons: Sequence[Comparison]) -> int:
    return sum(true == read for true, read in comparisons)


@lru_cache(maxsize=512)
def _compare(truth: Kingdom | None, found: Kingdom | None) -> tuple[Comparison, ...]:
    """Place by place, under the turn and shift with which most squares are right."""
    if truth is None:
        return ()
    kingdom, true = found or Kingdom(()), dict(truth.squares())
    _, pose = align(kingdom, truth)
    read = {pose.apply(place): square for place, square in kingdom.squares()}
    return tuple((true.get(place), read.get(place)) for place in sorted(true.keys() | read.keys()))
