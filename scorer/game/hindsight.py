"""Adds each kingdom's best layout to a result, for those who asked for it."""

from dataclasses import replace
from typing import Any, TypeVar

from scorer.game.results import GameResult, KingdomResult, ScoreResult

Result = TypeVar("Result", bound=ScoreResult | GameResult)


def with_best(result: Result) -> Result:
    """The result with `best` filled in for every kingdom."""
    changes: dict[str, Any] = {}
    if isinstance(result, GameResult):
        ranking = tuple(replace(one, result=_searched(one.result)) for one in result.ranking)
        changes = {"ranking": ranking, "inputs": tuple(map(with_best, result.inputs))}
    elif isinstance(result, ScoreResult):
        changes = {"kingdoms": tuple(map(_searched, result.kingdoms))}
    return replace(result, **changes)


def _searched(result: KingdomResult) -> KingdomResult:
    return replace(result, best=result.best_or_reason())
