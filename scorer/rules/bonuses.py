"""Middle Kingdom, Harmony, and the quests of Age of Giants."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count, product

from scorer.rules.kingdom import Kingdom, Position, Terrain
from scorer.rules.territories import find_territories, free_crowns

QUESTS = ("local_business", "four_corners", "lost_corner", "bleak_king", "megalomania")
TERRAIN_QUESTS = ("local_business", "four_corners")
"""The quests that name a terrain."""

_BLEAK_TERRAINS = (Terrain.WHEAT, Terrain.FOREST, Terrain.LAKE, Terrain.GRASSLAND)


@dataclass(frozen=True)
class Quest:
    """A way to earn a bonus. `str` gives its key among a score's bonuses.

    Middle Kingdom and Harmony are quests too, since Age of Giants draws them with the others.
    """

    name: str
    terrain: Terrain | None = None

    def __post_init__(self) -> None:
        shown = self.name.replace("_", "-")
        if self.name not in _RULES:
            names = ", ".join(name.replace("_", "-") for name in _RULES)
            raise ValueError(f"A quest is one of {names}; got {shown!r}.")
        if self.name in TERRAIN_QUESTS and self.terrain is None:
            raise ValueError(f"{shown} needs a terrain, as in {shown}:wheat.")
        if self.name not in TERRAIN_QUESTS and self.terrain is not None:
            raise ValueError(f"{shown} takes no terrain.")

    @classmethod
    def parse(cls, text: str) -> "Quest":
        """Read `NAME[:TERRAIN]`, with hyphens or underscores.

        >>> str(Quest.parse("four-corners:wheat"))
        'four_corners:wheat'
        """
        name, _, terrain = (part.strip() for part in text.lower().partition(":"))
        if terrain and terrain not in tuple(Terrain):
            raise ValueError(f"A terrain is one of {', '.join(Terrain)}; got {terrain!r}.")
        return cls(name.replace("-", "_"), Terrain(terrain) if terrain else None)

    def points(self, kingdom: Kingdom, size: int) -> int:
        """What a kingdom, trimmed to its bounding box, earns in a game of this size."""
        return _RULES[self.name](kingdom, size, self.terrain)

    def __str__(self) -> str:
        return f"{self.name}:{self.terrain}" if self.terrain else self.name


def _castle(kingdom: Kingdom) -> Position | None:
    """Where the castle is, if there is exactly one."""
    castles = [place for place, square in kingdom.squares() if square.is_castle]
    return castles[0] if len(castles) == 1 else None


def _corners(kingdom: Kingdom, size: int) -> list[Position]:
    if kingdom.height == kingdom.width == size:
        return list(product((0, size - 1), (0, size - 1)))
    return []


def _count_terrain(kingdom: Kingdom, places: list[Position], terrain: Terrain | None) -> int:
    return sum(square.terrain == terrain for square in map(kingdom.at, places) if square)


def _middle_kingdom(kingdom: Kingdom, size: int, terrain: Terrain | None) -> int:
    return 10 * (_castle(kingdom) == ((kingdom.height - 1) / 2, (kingdom.width - 1) / 2))


def _harmony(kingdom: Kingdom, size: int, terrain: Terrain | None) -> int:
    return 5 * (kingdom.height == kingdom.width == size and all(map(all, kingdom.rows)))


def _local_business(kingdom: Kingdom, size: int, terrain: Terrain | None) -> int:
    castle = _castle(kingdom)
    if castle is None:
        return 0
    around = [(castle[0] + down, castle[1] + right) for down in (-1, 0, 1) for right in (-1, 0, 1)]
    return 5 * _count_terrain(kingdom, around, terrain)


def _four_corners(kingdom: Kingdom, size: int, terrain: Terrain | None) -> int:
    return 5 * _count_terrain(kingdom, _corners(kingdom, size), terrain)


def _lost_corner(kingdom: Kingdom, size: int, terrain: Terrain | None) -> int:
    return 20 * (_castle(kingdom) in _corners(kingdom, size))


def _bleak_king(kingdom: Kingdom, size: int, terrain: Terrain | None) -> int:
    return 10 * sum(
        territory.terrain in _BLEAK_TERRAINS and territory.size >= 5 and not territory.crowns
        for territory in find_territories(kingdom)
    )


def _megalomania(kingdom: Kingdom, size: int, terrain: Terrain | None) -> int:
    crowned = {place for place, square in kingdom.squares() if free_crowns(square)}
    lines = 0
    for (row, col), (down, right) in product(crowned, ((0, 1), (1, 0), (1, 1), (1, -1))):
        if (row - down, col - right) not in crowned:
            run = next(n for n in count(1) if (row + n * down, col + n * right) not in crowned)
            # Lines along one run may share only their ends, so each takes two more squares.
            lines += (run - 1) // 2
    return 10 * lines


_RULES: dict[str, Callable[[Kingdom, int, Terrain | None], int]] = {
    "middle_kingdom": _middle_kingdom,
    "harmony": _harmony,
    "local_business": _local_business,
    "four_corners": _four_corners,
    "lost_corner": _lost_corner,
    "bleak_king": _bleak_king,
    "megalomania": _megalomania,
}
