"""Age of Giants: twelve more dominoes, a fifth player, giants that cover crowns, and quests."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import count, product

from scorer.common.messages import Message
from scorer.rules.dominoes import parse_dominoes
from scorer.rules.kingdom import BASE_TERRAINS, Kingdom, Mark, Position, Square, Terrain, around
from scorer.rules.problems import Problem
from scorer.rules.quests import Quest
from scorer.rules.rulebook import Expansion
from scorer.rules.territories import find_territories

GIANT = Mark("giant", Message("Giant"), crowns=-1, letter="g")

_NUMBERS: tuple[int | str, ...] = (*"ABCDEF", *range(49, 55))
_DOMINOES = parse_dominoes("F0W0 F0W0 L0W0 M0G0 S0G0 L0G0 W2F1 F2L1 L2G1 G2S1 S2M1 M2S1")
_BLEAK_TERRAINS = (Terrain.WHEAT, Terrain.FOREST, Terrain.LAKE, Terrain.GRASSLAND)


def _corners(kingdom: Kingdom, size: int) -> list[Position]:
    if kingdom.height == kingdom.width == size:
        return list(product((0, size - 1), (0, size - 1)))
    return []


def _count_terrain(kingdom: Kingdom, places: Iterable[Position], terrain: Terrain) -> int:
    return sum(square.terrain == terrain for square in map(kingdom.at, places) if square)


def _local_business(terrain: Terrain, kingdom: Kingdom, size: int) -> int:
    castle = kingdom.castle
    return 5 * _count_terrain(kingdom, around(castle), terrain) if castle else 0


def _four_corners(terrain: Terrain, kingdom: Kingdom, size: int) -> int:
    return 5 * _count_terrain(kingdom, _corners(kingdom, size), terrain)


def _lost_corner(kingdom: Kingdom, size: int) -> int:
    return 20 * (kingdom.castle in _corners(kingdom, size))


def _crowned(kingdom: Kingdom) -> set[Position]:
    return {place for place, square in kingdom.squares() if square.crowns_in_view}


def _bleak_king(kingdom: Kingdom, size: int) -> int:
    crowned = _crowned(kingdom)
    return 10 * sum(
        one.terrain in _BLEAK_TERRAINS and one.size >= 5 and crowned.isdisjoint(one.positions)
        for one in find_territories(kingdom)
    )


def _megalomania(kingdom: Kingdom, size: int) -> int:
    crowned = _crowned(kingdom)
    lines = 0
    for (row, col), (down, right) in product(crowned, ((0, 1), (1, 0), (1, 1), (1, -1))):
        if (row - down, col - right) not in crowned:
            run = next(n for n in count(1) if (row + n * down, col + n * right) not in crowned)
            # Lines along one run may share only their ends, so each takes two more squares.
            lines += (run - 1) // 2
    return 10 * lines


def _for_each_terrain(
    name: str, title: Message, reward: Message, points: Callable[[Terrain, Kingdom, int], int]
) -> list[Quest]:
    return [
        Quest(name, title, reward, partial(points, terrain), terrain) for terrain in BASE_TERRAINS
    ]


_QUESTS = (
    *_for_each_terrain(
        "local_business",
        Message("Local business"),
        Message("+5 for each square of this terrain around the castle"),
        _local_business,
    ),
    *_for_each_terrain(
        "four_corners",
        Message("Four corners"),
        Message("+5 for each corner of this terrain"),
        _four_corners,
    ),
    Quest(
        "lost_corner",
        Message("Lost corner"),
        Message("+20 with the castle in a corner"),
        _lost_corner,
    ),
    Quest(
        "bleak_king",
        Message("Bleak king"),
        Message("+10 for each crownless wheat, forest, lake or grassland of 5 squares or more"),
        _bleak_king,
    ),
    Quest(
        "megalomania",
        Message("Megalomania"),
        Message("+10 for each line of three crowned squares"),
        _megalomania,
    ),
)


def without_idle_giants(square: Square) -> Square:
    """The square without the giants that have no crown left to stand on."""
    others = [mark for mark in square.marks if mark != GIANT]
    standing = min(square.marks.count(GIANT), square.with_marks(others).crowns_in_view)
    return square.with_marks(others + [GIANT] * standing)


def _check_giants(kingdom: Kingdom) -> Iterator[Problem]:
    crowded = tuple(
        place
        for place, square in kingdom.squares()
        if square.crowns + sum(mark.crowns for mark in square.marks) < 0
    )
    if crowded:
        yield Problem("too_many_giants", Message("A square has more giants than crowns."), crowded)


GIANTS = Expansion(
    "giants",
    Message("Age of Giants"),
    dominoes=dict(zip(_NUMBERS, _DOMINOES, strict=True)),
    castle_colours=("brown",),
    extra_players=1,
    marks=(GIANT,),
    quests=_QUESTS,
    check_kingdom=_check_giants,
)
