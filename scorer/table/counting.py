"""Counting a kingdom aloud, one territory at a time, as a child learns to multiply."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from scorer.game.results import KingdomResult
from scorer.rules.kingdom import Position, Square
from scorer.rules.territories import Territory
from scorer.table.model import Table

_CHOICES = 4


class Tally(NamedTuple):
    """What a finger says as it reaches a square."""

    position: Position
    number: int


@dataclass(frozen=True)
class CountingQuestion:
    choices: list[int]
    """In rising order, with the answer among them."""
    tallies: list[Tally]
    """How to count it. The last is the answer."""

    @property
    def answer(self) -> int:
        return self.tallies[-1].number


@dataclass(frozen=True)
class CountedTerritory:
    territory: Territory
    squares: CountingQuestion
    crowns: CountingQuestion
    product: CountingQuestion
    guests: list[Position]
    """Where to draw each crown that is not printed: a piece's, or the queen's."""


def territories_to_count(result: KingdomResult) -> list[CountedTerritory]:
    """Those that score, the easiest first."""
    scoring = sorted((one for one in result.territories if one.points), key=lambda one: one.points)
    return [_counted(result, one) for one in scoring]


def count_aloud(table: Table, *, on: bool) -> Table:
    """Hide the totals, or show them. A tournament's table always shows them."""
    return replace(table, counts_aloud=on and not table.is_official)


def mark_counted(table: Table, seat_id: str) -> Table:
    board = table.board(seat_id)
    return table.with_board(replace(board, is_counted=True)) if table.counts_aloud else table


def _counted(result: KingdomResult, territory: Territory) -> CountedTerritory:
    size, crowns, places = territory.size, territory.crowns, territory.positions
    squares = dict(result.kingdom.squares())
    crowned = [place for place in places for _ in range(_printed_in_view(squares[place]))]
    guests = [p for p in places for _ in range(squares[p].crowns_in_view - crowned.count(p))]
    guests += [min(places, key=(crowned + guests).count)] * (crowns - len(crowned) - len(guests))

    def question(counted: list[Position], step: int, *slips: int) -> CountingQuestion:
        tallies = [Tally(place, step * number) for number, place in enumerate(counted, 1)]
        return CountingQuestion(_choices(tallies[-1].number, slips, territory), tallies)

    return CountedTerritory(
        territory,
        question([*places], 1),
        question(sorted(crowned + guests), 1),
        # Each square is worth the crowns, so the product is counted in steps of that many.
        question([*places], crowns, size + crowns, (size - 1) * crowns, (size + 1) * crowns),
        guests,
    )


def _printed_in_view(square: Square) -> int:
    return max(square.crowns + sum(min(mark.crowns, 0) for mark in square.marks), 0)


def _choices(answer: int, slips: tuple[int, ...], territory: Territory) -> list[int]:
    """The likely slips, then near numbers. Where the answer stands among them follows no rule."""
    near = [*range(answer - _CHOICES + 1, answer + _CHOICES)]
    Random(repr((territory.positions, answer, slips))).shuffle(near)
    return sorted([one for one in dict.fromkeys([answer, *slips, *near]) if one > 0][:_CHOICES])
