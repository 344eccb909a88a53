"""What is in the box of Origins, and where each piece may lie."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from scorer.common.messages import Message, counted
from scorer.rules.dominoes import parse_dominoes
from scorer.rules.kingdom import Kingdom, Mark, Position, Square, Terrain

# In the order of the numbers on their backs, 1 to 48. A volcano's digit counts its craters.
BOX = parse_dominoes("""
    D0D0 D0D0 D0D0 D0G0 D0G0 D0L0 D0L0 D0J0 D0J0 D0Q0 D0Q0 G0G0
    G0G0 G0G0 L0L0 L0L0 J0J0 J0J0 G0L0 L0J0 G0Q0 G0Q0 J0Q0 D0G1
    D0L1 D0J1 D0Q1 D0V1 D0V1 D1G0 D1L0 G1L0 G1J0 G0L1 L1Q0 G0J1
    Q0Q1 G0V1 G0V1 L0V1 L0Q2 L0V2 J0V2 J0V2 Q0V2 L1J2 J1Q2 Q0V3
""")

FIRE_TOKENS = {
    1: Mark("fire1", Message("Fire token"), crowns=1),
    2: Mark("fire2", Message("Token of 2 fires"), crowns=2),
    3: Mark("fire3", Message("Token of 3 fires"), crowns=3),
}
"""By the craters of the volcano that throws each."""
THROWS = {1: 3, 2: 2, 3: 1}
"""How many king's moves far it throws."""
RESOURCE = Mark("resource", Message("Resource"))


@dataclass(frozen=True)
class Resource:
    """The wooden piece of one terrain."""

    name: str
    words: Callable[[int], Message]
    totem: Mark
    totem_points: int


RESOURCES = {
    Terrain.GRASSLAND: Resource(
        "mammoth",
        lambda n: counted("{count} mammoth", "{count} mammoths", n),
        Mark("mammoth-totem", Message("Mammoth totem"), is_held=True),
        3,
    ),
    Terrain.LAKE: Resource(
        "fish",
        lambda n: counted("{count} fish", "{count} fish", n),
        Mark("fish-totem", Message("Fish totem"), is_held=True),
        4,
    ),
    Terrain.JUNGLE: Resource(
        "mushroom",
        lambda n: counted("{count} mushroom", "{count} mushrooms", n),
        Mark("mushroom-totem", Message("Mushroom totem"), is_held=True),
        5,
    ),
    Terrain.QUARRY: Resource(
        "flint",
        lambda n: counted("{count} flint", "{count} flints", n),
        Mark("flint-totem", Message("Flint totem"), is_held=True),
        6,
    ),
}
TOTEMS = tuple(one.totem for one in RESOURCES.values())


def printed_fires(square: Square) -> int:
    return 0 if square.terrain == Terrain.VOLCANO else square.crowns


def fires_on(square: Square) -> int:
    tokens = (mark for mark in square.marks if mark in FIRE_TOKENS.values())
    return printed_fires(square) + sum(mark.crowns for mark in tokens)


def fires_that_score(square: Square) -> int:
    return 0 if square.terrain == Terrain.VOLCANO else fires_on(square)


def takes_fire(square: Square) -> bool:
    """Whether a token may land here, if none lies here yet."""
    return square.terrain not in (None, Terrain.VOLCANO) and not square.crowns


def takes_resource(square: Square) -> bool:
    """Whether a resource lay here when the domino was placed."""
    return square.terrain in RESOURCES and not square.crowns


def takes_caveman(square: Square) -> bool:
    """Whether one may stand here, once any other piece has gone. Craters are no fires."""
    return not square.is_castle and not printed_fires(square)


def resources_on(square: Square, terrain: Terrain | None = None) -> int:
    """Of one terrain's kind, or of any."""
    is_wanted = square.terrain in RESOURCES and terrain in (None, square.terrain)
    return square.marks.count(RESOURCE) if is_wanted else 0


@dataclass(frozen=True)
class Forager:
    """A caveman who scores what lies on the eight squares around."""

    points: int
    count_on: Callable[[Square], int]
    words: Callable[[int], Message]

    @classmethod
    def of(cls, points: int, terrain: Terrain) -> "Forager":
        return cls(points, partial(resources_on, terrain=terrain), RESOURCES[terrain].words)


def cavemen_on(square: Square) -> int:
    return sum(mark in CAVEMEN for mark in square.marks)


def resources_label(count: int) -> Message:
    return counted("{count} resource", "{count} resources", count)


def fires_label(count: int) -> Message:
    return counted("{count} fire", "{count} fires", count)


def craters_label(count: int) -> Message:
    return counted("{count} crater", "{count} craters", count)


def printed_label(square: Square) -> Message:
    return (craters_label if square.terrain == Terrain.VOLCANO else fires_label)(square.crowns)


def _cavemen_label(count: int) -> Message:
    return counted("{count} caveman", "{count} cavemen", count)


FORAGERS = {
    Mark("hunter", Message("Hunter")): Forager.of(3, Terrain.GRASSLAND),
    Mark("fishing-child", Message("Fishing child")): Forager.of(3, Terrain.LAKE),
    Mark("gatherer", Message("Gatherer")): Forager.of(4, Terrain.JUNGLE),
    Mark("sculptor", Message("Sculptor")): Forager.of(5, Terrain.QUARRY),
    Mark("painter", Message("Painter")): Forager(2, resources_on, resources_label),
    Mark("fire-lady", Message("Fire lady")): Forager(1, fires_on, fires_label),
    Mark("shaman", Message("Shaman")): Forager(2, cavemen_on, _cavemen_label),
}
WARRIORS = {
    Mark("warrior1", Message("Small warrior")): 1,
    Mark("warrior2", Message("Amazon warrior")): 2,
    Mark("warrior3", Message("Oafish warrior")): 3,
}
"""The strength of each."""
CAVEMEN = (*FORAGERS, *WARRIORS)

SUPPLY = {
    **dict(zip(FIRE_TOKENS.values(), (5, 4, 1), strict=True)),
    **dict.fromkeys(FORAGERS, 2),
    **dict(zip(WARRIORS, (4, 3, 1), strict=True)),
    **dict.fromkeys(TOTEMS, 1),
    RESOURCE: 49,
}
"""How many of each piece the box has. It has a resource for every square that takes one."""


def resources_in(kingdom: Kingdom, terrain: Terrain) -> int:
    return sum(resources_on(square, terrain) for _, square in kingdom.squares())


def reaches(volcano: Position, craters: int, place: Position) -> bool:
    return max(abs(volcano[0] - place[0]), abs(volcano[1] - place[1])) <= THROWS[craters]


def symbols_of(square: Square) -> list[str]:
    symbols = ["crater" if square.terrain == Terrain.VOLCANO else "fire"] * square.crowns
    for mark, count in Counter(square.marks).items():
        if mark in FIRE_TOKENS.values():
            symbols += ["fire token"] * mark.crowns * count
        elif mark == RESOURCE and square.terrain in RESOURCES:
            symbols += [RESOURCES[square.terrain].name] * count
        elif mark in (*CAVEMEN, *TOTEMS):
            symbols += ["caveman" if mark in CAVEMEN else "totem"] * count
    return symbols or ["hut"] * square.is_castle
