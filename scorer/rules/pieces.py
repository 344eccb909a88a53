"""Where a game's pieces lie, and whether its box has that many."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from scorer.common.messages import Message
from scorer.rules.kingdom import Kingdom, Mark, Position
from scorer.rules.problems import Problem

_TOO_MANY = Message("“{piece}” appears {count} times, but the box has {limit}.")


def places_of(kingdom: Kingdom) -> defaultdict[Mark, list[Position]]:
    """Where each piece lies. A place is listed once for each piece on it."""
    places = defaultdict(list)
    for place, square in kingdom.squares():
        for mark in square.marks:
            places[mark].append(place)
    return places


def check_supply(kingdom: Kingdom, supply: Mapping[Mark, int]) -> Iterator[Problem]:
    places = places_of(kingdom)
    for mark, limit in supply.items():
        if (count := len(places[mark])) > limit:
            summary = _TOO_MANY.filled(piece=mark.label, count=count, limit=limit)
            where = tuple(sorted(set(places[mark])))
            yield Problem("too_many_pieces", summary, where, needs_review=True)


def check_shared_supply(
    kingdoms: Sequence[Kingdom], supply: Mapping[Mark, int]
) -> Iterator[Problem]:
    held = [places_of(kingdom) for kingdom in kingdoms]
    for mark, limit in supply.items():
        holders = tuple(index for index, places in enumerate(held) if places[mark])
        if len(holders) > 1 and (count := sum(len(places[mark]) for places in held)) > limit:
            summary = _TOO_MANY.filled(piece=mark.label, count=count, limit=limit)
            yield Problem("too_many_pieces", summary, (), holders, needs_review=True)
