"""Seats the next round: first so that nobody meets an opponent again, then by standing.

Tables of four make this the social golfer problem, which no matching algorithm solves. So one
search, which swaps players between tables, serves duels too. NetworkX's matching would add over
2 MB to the phone's download.
"""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations, pairwise

from scorer.common.messages import Message
from scorer.tournament.rounds import Round
from scorer.tournament.standings import RankBy, rank_players

TABLE_SIZES = (4, 2)
MOST_PLAYERS = 500

_SWAPS_WEIGHED = 150_000
"""The search's budget. It is spent in full only where repeats cannot be avoided."""
_STEPS_BARRED = 7
"""For how many steps, at most, a player may not go back to the table that they left."""
_NEAR_PLACES = 24
"""How far apart in the standings two players may be for the last tidying to try swapping them."""


class CannotDraw(ValueError):
    """These players cannot be seated. The argument is a `Message` that says why."""


@dataclass(frozen=True)
class Draw:
    tables: tuple[tuple[str, ...], ...]
    """Tables of four come before tables of three, and better players before worse."""
    byes: tuple[str, ...] = ()
    repeats: tuple[tuple[str, str], ...] = ()
    """The pairs of opponents who have met before."""


def table_sizes(players: int, table_size: int = 4) -> list[int]:
    """The size of each table. A player who is left over has a bye.

    >>> table_sizes(9), table_sizes(10), table_sizes(5), table_sizes(5, table_size=2)
    ([3, 3, 3], [4, 3, 3], [4], [2, 2])
    """
    if table_size == 2 or players <= 2:
        return [2] * (players // 2)
    threes = 0 if players == 5 else -players % 4
    return [4] * ((players - 3 * threes) // 4) + [3] * threes


def draw_round(
    players: Sequence[str],
    earlier: Sequence[Round] = (),
    *,
    table_size: int = 4,
    rank_by: RankBy = "points",
    seed: int | None = None,
) -> Draw:
    """Seat these players. The lot orders those who are level, as all are in the first round."""
    _check_number(players)
    lot = random.Random(seed)
    ordered = _by_standing(players, earlier, rank_by, lot)
    sizes, byes = table_sizes(len(ordered), table_size), []
    if sum(sizes) < len(ordered):
        had = Counter(player for one in earlier for player in one.byes)
        known = {player for one in earlier for player in one.players}
        # A bye is a win, so a latecomer gets none before they have played.
        byes = [min(reversed(ordered), key=lambda player: (player not in known, had[player]))]
        ordered.remove(byes[0])
    seating = _Seating(sizes, _meetings(ordered, earlier))
    seating.avoid_repeats(lot)
    seating.tidy()
    tables = sorted(map(sorted, seating.tables), key=lambda table: (-len(table), table))
    return Draw(
        tuple(tuple(ordered[place] for place in table) for table in tables),
        tuple(byes),
        tuple(
            (ordered[one], ordered[other])
            for table in tables
            for one, other in combinations(table, 2)
            if seating.met[one][other]
        ),
    )


def draw_final(
    players: Sequence[str],
    earlier: Sequence[Round],
    *,
    table_size: int = 4,
    rank_by: RankBy = "points",
    seed: int | None = None,
) -> Draw:
    """One table of the best of these players. The lot decides a tie for its last seat."""
    _check_number(players)
    ordered = _by_standing(players, earlier, rank_by, random.Random(seed))
    return Draw((tuple(ordered[:table_size]),))


def _check_number(players: Sequence[str]) -> None:
    if not 2 <= len(players) <= MOST_PLAYERS:
        template = Message("A round takes 2 to {most} players, and this one has {count}.")
        raise CannotDraw(template.filled(most=MOST_PLAYERS, count=len(players)))


def _by_standing(
    players: Sequence[str], earlier: Sequence[Round], rank_by: RankBy, lot: random.Random
) -> list[str]:
    """Best first, with newcomers last."""
    ranks = {one.player: one.rank for one in rank_players(earlier, rank_by)}
    shuffled = lot.sample(sorted(players), len(players))
    return sorted(shuffled, key=lambda player: ranks.get(player, len(ranks) + 1))


def _meetings(players: Sequence[str], earlier: Sequence[Round]) -> list[list[int]]:
    """How often each two players have shared a table, by their places in `players`."""
    place_of = {player: place for place, player in enumerate(players)}
    met = [[0] * len(players) for _ in players]
    for table in (table for one in earlier for table in one.tables):
        here = {place_of[seat.player] for seat in table if seat.player in place_of}
        for one, other in combinations(here, 2):
            met[one][other] += 1
            met[other][one] += 1
    return met


class _Seating:
    """Tables of players, each known by their place in the standings, and the cost of each pair."""

    def __init__(self, sizes: Sequence[int], met: list[list[int]]) -> None:
        self.met, self.places = met, range(len(met))
        repeat = 4 * len(met) ** 3  # One repeat costs more than all the gaps in standing can.
        self.costs = [
            [repeat * met[one][other] + (one - other) ** 2 for other in self.places]
            for one in self.places
        ]
        self._seat([list(range(*ends)) for ends in pairwise(accumulate(sizes, initial=0))])

    def avoid_repeats(self, lot: random.Random) -> None:
        """Tabu search: move someone who faces an old opponent, even if that costs more for now."""
        cost = best_cost = 0
        best = [list(table) for table in self.tables]
        barred_until: dict[tuple[int, int], int] = {}
        for step in range(_SWAPS_WEIGHED // max(len(self.places), 32)):
            unhappy = [one for one in self.places if self._faces_old_opponent(one)]
            if not unhappy:
                return
            one = lot.choice(unhappy)
            swaps = [
                (self._cost_of_swap(one, other), other)
                for other, table in enumerate(self.table_of)
                if table != self.table_of[one]
                and barred_until.get((one, table), 0) <= step
                and barred_until.get((other, self.table_of[one]), 0) <= step
            ]
            if not swaps:
                continue
            change, other = min(swaps)
            for player in (one, other):
                barred_until[player, self.table_of[player]] = step + lot.randint(2, _STEPS_BARRED)
            self._swap(one, other)
            cost += change
            if cost < best_cost:
                best_cost, best = cost, [list(table) for table in self.tables]
        self._seat(best)

    def tidy(self) -> None:
        """Make every swap of near players that lowers the cost, until none is left."""
        improved = True
        while improved:
            improved = False
            for one in self.places:
                for other in self.places[one + 1 : one + _NEAR_PLACES]:
                    apart = self.table_of[one] != self.table_of[other]
                    if apart and self._cost_of_swap(one, other) < 0:
                        self._swap(one, other)
                        improved = True

    def _seat(self, tables: list[list[int]]) -> None:
        self.tables = tables
        numbers = {one: number for number, table in enumerate(tables) for one in table}
        self.table_of = [numbers[one] for one in self.places]

    def _faces_old_opponent(self, one: int) -> bool:
        return any(map(self.met[one].__getitem__, self.tables[self.table_of[one]]))

    def _cost_of_swap(self, one: int, other: int) -> int:
        ones, others = self.costs[one], self.costs[other]
        change = -2 * ones[other]  # The loops count this pair, though the two stay apart.
        for third in self.tables[self.table_of[one]]:
            change += others[third] - ones[third]
        for third in self.tables[self.table_of[other]]:
            change += ones[third] - others[third]
        return change

    def _swap(self, one: int, other: int) -> None:
        for leaving, coming in ((one, other), (other, one)):
            table = self.tables[self.table_of[leaving]]
            table[table.index(leaving)] = coming
        self.table_of[one], self.table_of[other] = self.table_of[other], self.table_of[one]
