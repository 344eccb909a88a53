"""Plans: which squares are meant to share a territory, before any of them has a place."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from scorer.rules.kingdom import Position, Square


class Role(NamedTuple):
    """What a plan asks of one square."""

    terrain: str
    territory: int
    """Squares of a terrain with the same number must be joined. Those with 0 may lie anywhere."""


Plan = dict[Position, Role]
"""The role of each square, by the place where the player laid it."""


def most_points(squares: Mapping[Position, Square]) -> int:
    """What the territories would score if each terrain were in one piece. No layout scores more."""
    sizes: Counter[object] = Counter()
    crowns: Counter[object] = Counter()
    for square in squares.values():
        sizes[square.terrain] += 1
        crowns[square.terrain] += square.crowns
    return sum(size * crowns[terrain] for terrain, size in sizes.items())


def plans_losing(squares: Mapping[Position, Square], loss: int) -> Iterator[Plan]:
    """Every plan that scores exactly `loss` points less than `most_points`."""
    by_terrain: dict[str, list[Position]] = {}
    for place, square in sorted(squares.items(), key=lambda both: -both[1].crowns):
        if square.terrain:
            by_terrain.setdefault(square.terrain, []).append(place)

    def combine(terrains: list[str], loss: int) -> Iterator[Plan]:
        terrain, *others = terrains
        places = by_terrain[terrain]
        for numbers, lost in _splits([squares[place].crowns for place in places], loss):
            # A territory of one square is joined wherever it lies.
            own = {
                place: Role(terrain, number if numbers.count(number) > 1 else 0)
                for place, number in zip(places, numbers, strict=True)
            }
            if others:
                yield from (own | rest for rest in combine(others, loss - lost))
            elif lost == loss:
                yield own

    return combine(list(by_terrain), loss)


def _splits(crowns: list[int], most_loss: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """The ways to part one terrain's squares into territories, each with the points that it loses.

    `crowns` has the crowned squares first. Two squares that are parted lose each other's crowns.
    """

    def extend(numbers: tuple[int, ...], lost: int) -> Iterator[tuple[tuple[int, ...], int]]:
        if len(numbers) == len(crowns):
            yield numbers, lost
            return
        own, last = crowns[len(numbers)], max(numbers, default=0)
        # Only a crowned square begins a territory that is worth joining.
        for number in (*range(1, last + 1), last + 1 if own else 0):
            cost = sum(own + crowns[i] for i, other in enumerate(numbers) if other != number)
            if lost + cost <= most_loss:
                yield from extend((*numbers, number), lost + cost)

    return extend((), 0)
