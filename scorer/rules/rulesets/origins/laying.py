"""The pieces that come with a domino of Origins as it is laid."""

from collections.abc import Iterator, Sequence

from scorer.rules.kingdom import Position, Terrain, around, sides
from scorer.rules.regions import connected_regions
from scorer.rules.rulebook import Squares
from scorer.rules.rulesets.origins.box import (
    FIRE_TOKENS,
    RESOURCE,
    THROWS,
    cavemen_on,
    fires_on,
    reaches,
    takes_fire,
    takes_resource,
)


def with_fire(squares: Squares, laid: Sequence[Position]) -> Iterator[Squares]:
    """Each way in which a volcano that was just laid may throw its token. No domino has two."""
    volcano = next((place for place in laid if squares[place].terrain == Terrain.VOLCANO), None)
    if volcano is None or (craters := squares[volcano].crowns) not in THROWS:
        yield squares
        return
    free = {
        place: square
        for place, square in squares.items()
        if takes_fire(square) and not fires_on(square) and reaches(volcano, craters, place)
    }
    # Landings score alike if they share their region, what they burn and the cavemen around.
    tribe = {place for place, square in squares.items() if cavemen_on(square)}
    landings: dict[object, Position] = {}
    for group in connected_regions(
        free, lambda place: (s for s in sides(place) if free.get(s) == free[place])
    ):
        landings |= {(group[0], frozenset(tribe.intersection(around(p)))): p for p in group}
    for place in landings.values():
        yield {**squares, place: squares[place].with_marks([FIRE_TOKENS[craters]])}
    if not landings:
        yield squares


def with_resources_and_fire(squares: Squares, laid: Sequence[Position]) -> Iterator[Squares]:
    stocked = {p: squares[p].with_marks([RESOURCE]) for p in laid if takes_resource(squares[p])}
    return with_fire({**squares, **stocked}, laid)
