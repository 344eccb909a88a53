"""La Guerre des Moutons: its cards, its enclosures, and the shepherds' ranking."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from scorer.rules.kingdom import Position, sides
from scorer.rules.ranking import shared_ranks
from scorer.rules.regions import connected_regions

SIDES = "NESW"
"""The sides of a card, in the order that `kingdom.sides` gives a place's neighbours."""
COLOURS = ("blue", "pink", "yellow", "black")
VILLAGE, FOREST = "village", "forest"
KINDS = (*COLOURS, FOREST, VILLAGE)

Figure = Literal["wolf", "hunter"]


@dataclass(frozen=True)
class Region:
    """One part of a card. `str` gives its notation."""

    kind: str
    sides: str
    """The sides of the card that this region holds, in the order of `SIDES`."""
    sheep: int = 0
    figure: Figure | None = None

    def borders(self, other: "Region") -> bool:
        """Whether the two hold neighbouring sides of one card."""
        return any((SIDES.index(a) - SIDES.index(b)) % 2 for a in self.sides for b in other.sides)

    def __str__(self) -> str:
        extra = self.figure or self.sheep
        return f"{self.kind}:{self.sides}" + (f":{extra}" if extra else "")


Card = tuple[Region, ...]
Field = Mapping[Position, Card]
"""The cards by row, then column. Touching sides match."""


class Patch(NamedTuple):
    """One region of one laid card."""

    place: Position
    region: Region


@dataclass(frozen=True)
class Enclosure:
    colour: str
    patches: tuple[Patch, ...]
    openings: tuple[tuple[Position, str], ...]
    """Each card and side that faces an empty place."""
    wolves: tuple[Position, ...]
    """The places of the wolves in the forests that border this enclosure."""

    @property
    def sheep(self) -> int:
        return sum(patch.region.sheep for patch in self.patches)

    @property
    def status(self) -> Literal["open", "lost", "counted"]:
        return "open" if self.openings else "lost" if self.wolves else "counted"


@dataclass(frozen=True)
class Shepherd:
    colour: str
    rank: int
    enclosures: tuple[int, ...]
    """The sheep in each closed, safe enclosure, largest first."""
    bonus: int

    @property
    def total(self) -> int:
        return max(self.enclosures, default=0) + self.bonus


@dataclass(frozen=True)
class Tiebreak:
    """The enclosure that decides between the first two shepherds when their totals are equal."""

    enclosure: int
    """Which enclosure decides, where 2 is each shepherd's second best."""
    sheep: tuple[int, int]


def region_at(card: Card, side: str) -> Region:
    return next(region for region in card if side in region.sides)


def facing(field: Field, place: Position, side: str) -> Patch | None:
    """The neighbouring card's region that touches this side of a place, if any."""
    index = SIDES.index(side)
    beyond = sides(place)[index]
    return Patch(beyond, region_at(field[beyond], SIDES[index - 2])) if beyond in field else None


def find_areas(field: Field, kinds: Collection[str]) -> list[list[Patch]]:
    """The regions of these kinds, joined across cards, in reading order."""

    def joined(patch: Patch) -> Iterator[Patch]:
        return filter(None, (facing(field, patch.place, side) for side in patch.region.sides))

    patches = (Patch(place, region) for place in sorted(field) for region in field[place])
    return connected_regions((patch for patch in patches if patch.region.kind in kinds), joined)


def places_of(figure: Figure, patches: Iterable[Patch]) -> tuple[Position, ...]:
    return tuple(sorted(patch.place for patch in patches if patch.region.figure == figure))


def find_enclosures(field: Field) -> list[Enclosure]:
    """Every enclosure of every colour, whether or not it counts."""
    wolves_near: dict[Patch, tuple[Position, ...]] = {}
    for forest in find_areas(field, [FOREST]):
        # A box has four, and more than that would only make the explanations endless.
        wolves_near |= dict.fromkeys(forest, places_of("wolf", forest)[:4])
    enclosures = []
    for patches in find_areas(field, COLOURS):
        openings = (
            (place, side)
            for place, region in patches
            for side in region.sides
            if not facing(field, place, side)
        )
        wolves = {
            wolf
            for place, region in patches
            for other in field[place]
            if region.borders(other)
            for wolf in wolves_near.get(Patch(place, other), ())
        }
        colour = patches[0].region.kind
        enclosures.append(Enclosure(colour, tuple(patches), tuple(openings), tuple(sorted(wolves))))
    return enclosures


def rank_shepherds(
    counted: Iterable[tuple[str, int]], players: Sequence[str], bonuses: Mapping[str, int]
) -> list[Shepherd]:
    """Rank the players, best first. `counted` has each closed, safe enclosure's colour and sheep.

    >>> [s.colour for s in rank_shepherds([("blue", 7), ("pink", 7), ("pink", 1)], COLOURS[:2], {})]
    ['pink', 'blue']
    """
    largest_first = sorted(counted, key=lambda enclosure: -enclosure[1])
    flocks = [tuple(n for colour, n in largest_first if colour == player) for player in players]
    length = max(map(len, flocks), default=0)
    keys = [
        _ranking_key(flock, bonuses.get(player, 0), length)
        for player, flock in zip(players, flocks, strict=True)
    ]
    return [
        Shepherd(players[index], rank, flocks[index], bonuses.get(players[index], 0))
        for index, rank in shared_ranks(keys)
    ]


def find_tiebreak(ranking: Sequence[Shepherd]) -> Tiebreak | None:
    if len(ranking) < 2 or ranking[0].total != ranking[1].total or ranking[1].rank == 1:
        return None
    length = max(len(shepherd.enclosures) for shepherd in ranking)
    pairs = zip(*(_ranking_key(s.enclosures, s.bonus, length) for s in ranking[:2]), strict=True)
    return next(Tiebreak(n, (a, b)) for n, (a, b) in enumerate(pairs, start=1) if a != b)


def _ranking_key(flock: Sequence[int], bonus: int, length: int) -> list[int]:
    """The total, then each further enclosure. A missing enclosure counts as an empty one."""
    best, *rest = *flock, *[0] * (length + 1 - len(flock))
    return [best + bonus, *rest]
