"""How far each kingdom's doubt reaches, and which questions are therefore worth asking."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from scorer.common.messages import Message
from scorer.game.possibilities import Faces, Possibilities
from scorer.rules.kingdom import Position, Square


class Stake(StrEnum):
    """The most that an answer could change. The gravest comes first."""

    WINNER = "winner"
    PLACE = "place"
    TOTAL = "total"

    @property
    def message(self) -> Message:
        return {
            Stake.WINNER: Message("This could change who wins."),
            Stake.PLACE: Message("This could change the order behind the winner."),
            Stake.TOTAL: Message("This only changes a total."),
        }[self]


@dataclass(frozen=True)
class Question:
    """Something to ask the players about one kingdom."""

    kingdom: int
    """Its `Standing.index`."""
    place: Position | None
    """It may lie just outside the grid. `None` asks for a look at the whole kingdom."""
    answers: tuple[Square | None, ...]
    """What the place may hold, the likeliest first."""
    stake: Stake
    reason: str
    """What is in the way."""


@dataclass(frozen=True)
class Reach:
    """How far one kingdom's doubt reaches in its game."""

    possibilities: Possibilities
    totals: tuple[int, int]
    """The lowest and the highest, if the possibilities are bounded."""
    at_stake: tuple[tuple[Stake, Position], ...]
    """The places to ask about, in order."""


class Outcome(NamedTuple):
    """How a kingdom scores if its doubtful places are one certain way."""

    odds: float
    faces: Faces
    total: int
    key: tuple[int, ...]
    """What it is ranked by, tiebreaks included."""
    resizes: bool = False
    """Whether it makes the game another size, and so changes other players' bonuses."""


Verdict = Callable[[Outcome], Hashable]
"""Gives two outcomes of a kingdom the same value if nothing at one stake tells them apart."""


def places_at_stake(game: Sequence[Sequence[Outcome]], index: int) -> list[tuple[Stake, Position]]:
    """The places to ask about in one kingdom, in order. `game` has each kingdom's outcomes."""
    outcomes = game[index]
    asked: list[tuple[Stake, Position]] = []
    if len(outcomes) > 1:
        for stake, verdict in _verdicts([*game[:index], *game[index + 1 :]]):
            while place := _most_telling(outcomes, [one for _, one in asked], verdict):
                asked.append((stake, place))
    return asked


def _verdicts(others: Sequence[Sequence[Outcome]]) -> Iterator[tuple[Stake, Verdict]]:
    keys = sorted(outcome.key for outcomes in others for outcome in outcomes)
    # Whatever happens, the best of the others has at least this much.
    floor = max((min(outcome.key for outcome in outcomes) for outcomes in others), default=())

    def among(rivals: Sequence[tuple[int, ...]]) -> Verdict:
        return lambda one: (
            bisect_left(rivals, one.key),
            bisect_right(rivals, one.key),
            one.resizes,
        )

    yield Stake.WINNER, among([key for key in keys if key >= floor])
    yield Stake.PLACE, among(keys)
    yield Stake.TOTAL, lambda one: one.total


def _most_telling(
    outcomes: Sequence[Outcome], asked: Sequence[Position], verdict: Verdict
) -> Position | None:
    """The place whose answer most likely settles the verdict, if it is not settled yet."""

    def answers(places: Sequence[Position]) -> Verdict:
        return lambda one: tuple(one.faces[place] for place in places)

    def undecided(among: Sequence[Outcome], places: Sequence[Position]) -> list[Outcome]:
        groups = _groups(among, answers(places))
        return [one for group in groups if len(set(map(verdict, group))) > 1 for one in group]

    def doubt_left(place: Position) -> tuple[float, float, float]:
        known = [*asked, place]
        told = _entropy(left, answers(known))
        both = _entropy(left, lambda one: (answers(known)(one), verdict(one)))
        return (
            round(sum(one.odds for one in undecided(left, known)), 9),
            round(both - told, 9),
            -told,
        )

    left = undecided(outcomes, asked)
    unasked = [place for place in outcomes[0].faces if place not in asked]
    return min(unasked, key=doubt_left, default=None) if left else None


def _groups(outcomes: Sequence[Outcome], value: Verdict) -> list[list[Outcome]]:
    groups = defaultdict(list)
    for outcome in outcomes:
        groups[value(outcome)].append(outcome)
    return list(groups.values())


def _entropy(outcomes: Sequence[Outcome], value: Verdict) -> float:
    """The odds are flattened, since even an unlikely outcome must be ruled out."""
    weights = [sum(math.sqrt(one.odds) for one in group) for group in _groups(outcomes, value)]
    return -sum(weight * math.log(weight / sum(weights)) for weight in weights)
