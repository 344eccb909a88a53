"""Ranks the players over all rounds, in one of three ways."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import floor
from typing import Any, Literal, NamedTuple

from scorer.common.messages import Message, joined
from scorer.rules.ranking import shared_ranks
from scorer.tournament.rounds import Round, SeatResult

RankBy = Literal["points", "wins", "places"]

_PLACE_POINTS = {1: (0,), 2: (5, 1), 3: (5, 3, 1), 4: (5, 3, 2, 1)}
"""By the size of the table. A fifth place earns nothing."""
_BYE_PLACE_POINTS = 5


@dataclass(frozen=True)
class PlayerTotal:
    """One line of the standings."""

    player: str
    rank: int
    total: int
    wins: int
    """Tables won, alone or shared, and byes."""
    rounds: tuple[int | None, ...]
    """The player's total in each round, or `None` for a round without a score."""
    needs_review: bool
    place_points: Fraction
    share: Fraction
    """The sum over the rounds of the player's total divided by their table's mean."""

    def to_dict(self) -> dict[str, Any]:
        place_points = round(float(self.place_points), 4)
        return {
            "player": self.player,
            "rank": self.rank,
            "total": self.total,
            "wins": self.wins,
            "rounds": list(self.rounds),
            "place_points": int(place_points) if place_points.is_integer() else place_points,
            "share": round(float(self.share), 4),
        }


class RankingMethod(NamedTuple):
    explanation: Message
    key: Callable[[PlayerTotal], tuple[int | Fraction, ...]]


RANKING_METHODS: Mapping[RankBy, RankingMethod] = {
    "points": RankingMethod(
        Message("The sum of points decides, then tables won."),
        lambda one: (one.total, one.wins),
    ),
    "wins": RankingMethod(
        Message("Tables won decide, then the share of each table's points, then the sum."),
        lambda one: (one.wins, one.share, one.total),
    ),
    "places": RankingMethod(
        Message("Place points decide, then the share of each table's points, then the sum."),
        lambda one: (one.place_points, one.share, one.total),
    ),
}


class _Earned(NamedTuple):
    """What one player takes from one round."""

    total: int
    won: bool
    place_points: Fraction
    share: Fraction


def rank_players(rounds: Sequence[Round], rank_by: RankBy = "points") -> tuple[PlayerTotal, ...]:
    """The standings, best first. Players who are level on everything share a rank."""
    earnings = [_earnings(one) for one in rounds]
    in_doubt = {player for one in rounds for player in _players_in_doubt(one)}
    lines = []
    for player in dict.fromkeys(player for one in rounds for player in one.players):
        own = [earned.get(player) for earned in earnings]
        summed = [
            one for one, played in zip(own, rounds, strict=True) if one and not played.is_final
        ]
        lines.append(
            PlayerTotal(
                player,
                rank=0,
                total=sum(one.total for one in summed),
                wins=sum(one.won for one in summed),
                rounds=tuple(one.total if one else None for one in own),
                needs_review=player in in_doubt,
                place_points=sum((one.place_points for one in summed), Fraction()),
                share=sum((one.share for one in summed), Fraction()),
            )
        )
    finalists, key = _final_places(rounds), RANKING_METHODS[rank_by].key
    keys = [
        (1, *finalists[one.player]) if one.player in finalists else (0, *key(one)) for one in lines
    ]
    return tuple(replace(lines[index], rank=rank) for index, rank in shared_ranks(keys))


def explanation(rounds: Sequence[Round], rank_by: RankBy) -> Message:
    """How the players are ranked, in a sentence or two."""
    method = RANKING_METHODS[rank_by].explanation
    final = Message("The final fixes the top places, and stays out of the sums.")
    return joined(" ", [final, method]) if any(one.is_final for one in rounds) else method


def _earnings(played: Round) -> dict[str, _Earned]:
    """By player. For someone who has two results in the round, the first counts."""
    earnings: dict[str, _Earned] = {}
    for table in played.tables:
        for player, earned in _table_earnings(table):
            earnings.setdefault(player, earned)
    totals = [one.total for one in earnings.values()]
    mean = floor(Fraction(sum(totals), len(totals) or 1) + Fraction(1, 2))
    for player in () if played.is_final else played.byes:
        earnings.setdefault(player, _Earned(mean, True, Fraction(_BYE_PLACE_POINTS), Fraction(1)))
    return earnings


def _table_earnings(table: Sequence[SeatResult]) -> Iterator[tuple[str, _Earned]]:
    scored = [(one.player, one.total, one.rank or 1) for one in table if one.total is not None]
    points = sum(total for _, total, _ in scored)
    level = Counter(rank for _, _, rank in scored)
    by_place = _PLACE_POINTS.get(len(table), _PLACE_POINTS[4])
    for player, total, rank in scored:
        place_points = Fraction(sum(by_place[rank - 1 : rank - 1 + level[rank]]), level[rank])
        share = Fraction(total * len(scored), points) if points > 0 else Fraction(1)
        yield player, _Earned(total, rank == 1 and len(table) > 1, place_points, share)


def _players_in_doubt(played: Round) -> set[str]:
    counts = Counter([*(seat.player for seat in played.seats), *played.byes])
    unsure = {seat.player for seat in played.seats if seat.needs_review or seat.total is None}
    return unsure | {player for player, count in counts.items() if count > 1}


def _final_places(rounds: Sequence[Round]) -> dict[str, tuple[int, int]]:
    """A sort key for each finalist. A final's second table plays for the places after the first."""
    places: dict[str, tuple[int, int]] = {}
    for final in (one for one in rounds if one.is_final):
        places |= dict.fromkeys(final.byes, (0, 0))  # A walkover.
        for number, table in enumerate(final.tables):
            # Until the table has a score, its players keep the places that they qualified in.
            for seat in table if any(one.rank for one in table) else ():
                places.setdefault(seat.player, (-number, -(seat.rank or len(table))))
    return places
