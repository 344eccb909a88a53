"""Who won, and what decided it."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeVar

from scorer.rules.scoring import Score

DecidedBy = Literal["outright", "points", "largest_territory", "crowns", "shared"]
Player = TypeVar("Player", bound=Hashable)

DYNASTY_GAMES = 3


class Place(NamedTuple):
    player: int
    """The player's index in the sequence that was ranked."""
    rank: int


def shared_ranks(keys: Sequence[Sequence[Any]]) -> list[Place]:
    """Order players by their keys, highest first. Equal keys share a rank, in input order.

    >>> [tuple(place) for place in shared_ranks([(7,), (9,), (9,)])]
    [(1, 1), (2, 1), (0, 3)]
    """
    ordered = sorted(range(len(keys)), key=lambda player: tuple(keys[player]), reverse=True)
    first_with: dict[tuple[Any, ...], int] = {}
    return [
        Place(player, first_with.setdefault(tuple(keys[player]), position))
        for position, player in enumerate(ordered, start=1)
    ]


@dataclass(frozen=True)
class Ranking:
    places: list[Place]
    """Best first."""
    decided_by: DecidedBy | None
    """What separates the first two players. `None` when there are no players."""
    margin: tuple[int, int] | None = None
    """What the first two players had of the deciding thing, such as crowns, or else of points."""


def ranking_keys(scores: Sequence[Score]) -> list[tuple[int, ...]]:
    """What each score is ranked by: an outright win, then points, then the ruleset's tiebreaks.

    A bare total shows nothing that could break a tie, so all who are level with it share a place.
    """
    unbreakable = {one.total for one in scores if one.bare_total is not None}
    return [
        (
            int(one.wins_outright),
            one.total,
            *(0 if one.total in unbreakable else getattr(one, name) for name in one.tiebreaks),
        )
        for one in scores
    ]


def rank_scores(scores: Sequence[Score]) -> Ranking:
    """Order the scores, and say what separates the first two."""
    keys = ranking_keys(scores)
    places = shared_ranks(keys)
    if len(places) < 2:
        alone: DecidedBy = "outright" if any(one.wins_outright for one in scores) else "points"
        return Ranking(places, alone if places else None)
    first, second = keys[places[0].player], keys[places[1].player]
    points = first[1], second[1]
    criteria: tuple[DecidedBy, ...] = ("outright", "points", *scores[0].tiebreaks)
    for criterion, best, next_best in zip(criteria, first, second, strict=True):
        if best != next_best:
            margin = points if criterion == "outright" else (best, next_best)
            return Ranking(places, criterion, margin)
    return Ranking(places, "shared", points)


def rank_dynasty(games: Iterable[Mapping[Player, int]]) -> list[tuple[Player, int, int]]:
    """Each player with their rank and summed points, best first. Equal sums share a rank.

    >>> rank_dynasty([{"Ann": 30, "Bo": 41}, {"Ann": 50, "Bo": 35}])
    [('Ann', 1, 80), ('Bo', 2, 76)]
    """
    sums: dict[Player, int] = {}
    for game in games:
        for player, points in game.items():
            sums[player] = sums.get(player, 0) + points
    players = list(sums)
    places = shared_ranks([(sums[player],) for player in players])
    return [(players[index], rank, sums[players[index]]) for index, rank in places]


def dynasty_is_certain(games: Iterable[Mapping[Player, tuple[int, int]]]) -> bool:
    """Whether the same players lead for all totals within these (low, high) ranges.

    >>> dynasty_is_certain([{"Ann": (30, 33), "Bo": (41, 41)}, {"Ann": (50, 50), "Bo": (35, 38)}])
    True
    >>> dynasty_is_certain([{"Ann": (30, 41), "Bo": (41, 41)}])
    False
    """
    sums: dict[Player, tuple[int, int]] = {}
    for game in games:
        for player, (low, high) in game.items():
            lows, highs = sums.get(player, (0, 0))
            sums[player] = lows + low, highs + high
    surest = max((low for low, _high in sums.values()), default=0)
    contenders = [(low, high) for low, high in sums.values() if high >= surest]
    return len(contenders) == 1 or all(low == high for low, high in contenders)
