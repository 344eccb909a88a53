"""Groups of squares of one terrain, joined side to side."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter

from scorer.rules.kingdom import Kingdom, Position, Square, Terrain, sides
from scorer.rules.regions import connected_regions


@dataclass(frozen=True)
class Territory:
    terrain: Terrain
    positions: tuple[Position, ...]
    crowns: int
    """The crowns that count, so not those under a giant or beside a skull."""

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


def find_territories(
    kingdom: Kingdom, crowns_of: Callable[[Square], int] = attrgetter("crowns_in_view")
) -> tuple[Territory, ...]:
    """Every territory, crowned or not, in reading order. `crowns_of` says which crowns count."""
    squares = dict(kingdom.squares())
    terrains = {place: square.terrain for place, square in squares.items() if square.terrain}
    regions = connected_regions(
        terrains, lambda place: (s for s in sides(place) if terrains.get(s) == terrains[place])
    )
    territories = []
    for region in regions:
        is_spoiled = any(mark.spoils for place in region for mark in squares[place].marks)
        crowns = 0 if is_spoiled else sum(crowns_of(squares[place]) for place in region)
        territories.append(Territory(terrains[region[0]], tuple(sorted(region)), crowns))
    return tuple(territories)


def territory_points(kingdom: Kingdom) -> int:
    """The score before any bonus."""
    return sum(territory.points for territory in find_territories(kingdom))
