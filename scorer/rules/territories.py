"""Groups of squares of one terrain, joined side to side."""

from collections.abc import Callable
from dataclasses import dataclass

from scorer.rules.kingdom import Kingdom, Position, Square, Terrain, sides
from scorer.rules.regions import connected_regions


@dataclass(frozen=True)
class Territory:
    terrain: Terrain
    positions: tuple[Position, ...]
    crowns: int

    @property
    def size(self) -> int:
        return len(self.positions)

    @property
    def points(self) -> int:
        return self.size * self.crowns

    def to_dict(self) -> dict[str, object]:
        return {
            "terrain": self.terrain.value,
            "size": self.size,
            "crowns": self.crowns,
            "points": self.points,
            "squares": [list(position) for position in self.positions],
        }


def free_crowns(square: Square) -> int:
    """The crowns that no giant covers."""
    return max(square.crowns - square.giants, 0)


def find_territories(
    kingdom: Kingdom, crowns_of: Callable[[Square], int] = free_crowns
) -> tuple[Territory, ...]:
    """Every territory, crowned or not, in reading order. `crowns_of` says which crowns count."""
    squares = dict(kingdom.squares())
    terrains = {place: square.terrain for place, square in squares.items() if square.terrain}
    regions = connected_regions(
        terrains, lambda place: (s for s in sides(place) if terrains.get(s) == terrains[place])
    )
    return tuple(
        Territory(
            terrains[region[0]],
            tuple(sorted(region)),
            sum(crowns_of(squares[place]) for place in region),
        )
        for region in regions
    )


def territory_points(kingdom: Kingdom) -> int:
    """The score before any bonus."""
    return sum(territory.points for territory in find_territories(kingdom))
