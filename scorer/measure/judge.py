"""Comparing one photo's result with its truth."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from scorer.measure.truth import TrueKingdom
from scorer.results import KingdomResult, ScoreResult
from scorer.rules.kingdom import Kingdom
from scorer.rules.legality import same_kingdom


@dataclass(frozen=True)
class Judgement:
    exact: bool
    flagged: bool
    """Whether the answer was an error or asked for review."""
    silent_error: bool
    """Whether some trusted total is wrong, or belongs to no kingdom."""
    silent_miss: bool
    """Whether a kingdom went unfound in a photo that was not flagged."""
    kingdoms: int
    exact_kingdoms: int
    squares: int
    right_squares: int
    faults: tuple[str, ...]
    causes: tuple[str, ...]


def judge(truths: Sequence[TrueKingdom], scored: ScoreResult) -> Judgement:
    found = scored.kingdoms
    partners = _pair_up(truths, found)
    faults: list[str] = [scored.error.code] if scored.error and truths else []
    exact_kingdoms = squares = right_squares = 0
    silent_error = False
    for index, truth in enumerate(truths):
        result = found[partners[index]] if index in partners else None
        right, wrong = _compare(truth, result)
        squares += right + len(wrong)
        right_squares += right
        if result is None:
            faults += [] if scored.error else [f"missed a kingdom of {truth.total} points"]
        elif _is_exact(truth, result):
            exact_kingdoms += 1
        else:
            listed = ", ".join(wrong[:4] + [f"{len(wrong) - 4} more"] * (len(wrong) > 4))
            faults.append(f"{result.total} points for {truth.total} ({listed or 'total only'})")
        silent_error |= bool(result and result.total != truth.total and not result.needs_review)
    for index, result in enumerate(found):
        if index not in partners.values() and not result.needs_review:
            faults.append(f"trusted an extra kingdom of {result.total} points")
            silent_error = True
    return Judgement(
        exact=not faults,
        flagged=scored.needs_review,
        silent_error=silent_error,
        silent_miss=len(partners) < len(truths) and not scored.needs_review,
        kingdoms=len(truths),
        exact_kingdoms=exact_kingdoms,
        squares=squares,
        right_squares=right_squares,
        faults=tuple(faults),
        causes=tuple(dict.fromkeys(cause.value for result in found for cause in result.causes)),
    )


def _is_exact(truth: TrueKingdom, result: KingdomResult) -> bool:
    if truth.total_only or truth.kingdom is None:
        return result.total == truth.total
    return same_kingdom(truth.kingdom, result.kingdom)


def _pair_up(truths: Sequence[TrueKingdom], found: Sequence[KingdomResult]) -> dict[int, int]:
    """Each true kingdom's reading: exact pairs first, then those with the fewest wrong squares."""

    def distance(pair: tuple[int, int]) -> tuple[bool, float, bool]:
        truth, result = truths[pair[0]], found[pair[1]]
        right, wrong = _compare(truth, result)
        share_wrong = len(wrong) / max(right + len(wrong), 1)
        return not _is_exact(truth, result), share_wrong, result.needs_review

    partners: dict[int, int] = {}
    for truth, result in sorted(product(range(len(truths)), range(len(found))), key=distance):
        if truth not in partners and result not in partners.values():
            partners[truth] = result
    return partners


def _compare(truth: TrueKingdom, result: KingdomResult | None) -> tuple[int, list[str]]:
    """How many squares are right under the best turn and shift, and what became of the others."""
    if truth.kingdom is None or truth.total_only:
        return 0, []
    true = {place: str(square) for place, square in truth.kingdom.squares()}
    kingdom = result.kingdom if result else Kingdom(())
    right, best = 0, {place: str(square) for place, square in kingdom.squares()}
    for _ in range(4):
        read = {place: str(square) for place, square in kingdom.squares()}
        votes: dict[tuple[int, int], int] = {}
        for (here, expected), (there, seen) in product(true.items(), read.items()):
            if expected == seen:
                shift = (here[0] - there[0], here[1] - there[1])
                votes[shift] = votes.get(shift, 0) + 1
        for (down, across), count in votes.items():
            if count > right:
                right = count
                best = {(row + down, col + across): seen for (row, col), seen in read.items()}
        kingdom = kingdom.turned()
    wrong = [
        f"{true.get(place, 'empty')} as {best.get(place, 'empty')}"
        for place in sorted(true.keys() | best.keys())
        if true.get(place) != best.get(place)
    ]
    return right, wrong
