"""A card in the making. Each tap is a link to the next draft, so the browser needs no rules."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from scorer.common.errors import ScorerError
from scorer.rules.kingdom import Position
from scorer.sheep.notation import parse_card
from scorer.sheep.rules import (
    SIDES,
    VILLAGE,
    Card,
    Field,
    Figure,
    Region,
    facing,
    region_at,
)

PLAIN_VILLAGE: Card = (Region(VILLAGE, SIDES),)


@dataclass(frozen=True)
class CardDraft:
    place: Position
    card: Card
    fixed: dict[str, str]
    """The kind that a neighbour demands of each side that has one."""

    @classmethod
    def at(cls, field: Field, place: Position, notation: str = "") -> "CardDraft":
        """From the notation in a link, or else from the card that lies there."""
        card = field.get(place, PLAIN_VILLAGE)
        with suppress(ScorerError):
            card = parse_card(notation.split())
        beyond = {side: facing(field, place, side) for side in SIDES}
        fixed = {side: patch.region.kind for side, patch in beyond.items() if patch}
        for side, kind in fixed.items():
            card = _with_side(card, side, kind)
        return cls(place, card, fixed)

    def kind_of(self, side: str) -> str:
        return region_at(self.card, side).kind

    def with_side(self, side: str, kind: str) -> Card:
        return _with_side(self.card, side, kind)

    def with_content(self, region: Region, sheep: int = 0, figure: Figure | None = None) -> Card:
        changed = replace(region, sheep=sheep, figure=figure)
        return tuple(changed if other == region else other for other in self.card)

    def groupings(self) -> list[Card]:
        """Each way to join or part the sides of one kind, without two regions crossing."""
        kinds = {side: self.kind_of(side) for side in SIDES}
        return [
            self._regrouped(groups)
            for groups in _partitions(SIDES)
            if all(len({kinds[side] for side in group}) == 1 for group in groups)
            # Parting a village changes no score.
            and sum(kinds[group[0]] == VILLAGE for group in groups) <= 1
            and not _cross([group for group in groups if kinds[group[0]] != VILLAGE])
        ]

    def _regrouped(self, groups: Sequence[str]) -> Card:
        """Sheep and figures stay with the first side of their region."""
        regions = []
        for group in groups:
            old = [region for region in self.card if region.sides[0] in group]
            figure = next((region.figure for region in old if region.figure), None)
            regions.append(Region(self.kind_of(group[0]), group, sum(r.sheep for r in old), figure))
        return _ordered(regions)


def _with_side(card: Card, side: str, kind: str) -> Card:
    """The side joins a region of its kind, unless two regions would then cross."""
    if region_at(card, side).kind == kind:
        return card
    rest = [replace(r, sides=r.sides.replace(side, "")) for r in card if r.sides != side]
    for index, region in enumerate(rest):
        joined = replace(region, sides="".join(s for s in SIDES if s in region.sides + side))
        regions = [*rest[:index], joined, *rest[index + 1 :]]
        if region.kind == kind and not _cross([r.sides for r in regions if r.kind != VILLAGE]):
            return _ordered(regions)
    return _ordered([*rest, Region(kind, side)])


def _ordered(regions: Sequence[Region]) -> Card:
    return tuple(sorted(regions, key=lambda region: SIDES.index(region.sides[0])))


def _cross(groups: Sequence[str]) -> bool:
    return "NS" in groups and "EW" in groups


def _partitions(sides: str) -> Iterator[list[str]]:
    if not sides:
        yield []
        return
    for groups in _partitions(sides[1:]):
        for index, group in enumerate(groups):
            yield [sides[0] + group, *groups[:index], *groups[index + 1 :]]
        yield [sides[0], *groups]
