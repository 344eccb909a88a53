"""What the pieces of Origins score, in each of its modes."""

from collections.abc import Iterator

from scorer.common.messages import Message
from scorer.rules.kingdom import Kingdom, around, sides
from scorer.rules.lines import ScoreLine
from scorer.rules.pieces import places_of
from scorer.rules.regions import connected_regions
from scorer.rules.rulesets.origins.box import (
    FIRE_TOKENS,
    FORAGERS,
    RESOURCES,
    WARRIORS,
    fires_label,
    resources_in,
    resources_label,
    resources_on,
)


def score_fires(kingdom: Kingdom) -> Iterator[ScoreLine]:
    places = places_of(kingdom)
    for mark in FIRE_TOKENS.values():
        reason = Message("Adds {crowns} to its territory", crowns=fires_label(mark.crowns))
        for place in places[mark]:
            yield ScoreLine(f"origins:{mark.name}", mark.label, reason, None, (place,))


def score_totems(kingdom: Kingdom) -> Iterator[ScoreLine]:
    yield from score_fires(kingdom)
    kept = tuple(place for place, one in kingdom.squares() for _ in range(resources_on(one)))
    reason = Message("{things}, at 1 each", things=resources_label(len(kept)))
    yield ScoreLine("origins:resources", Message("Resources"), reason, len(kept), kept)
    places = places_of(kingdom)
    for terrain, one in RESOURCES.items():
        reason = Message("With {things}", things=one.words(resources_in(kingdom, terrain)))
        for place in places[one.totem]:
            key = f"origins:{one.totem.name}"
            yield ScoreLine(key, one.totem.label, reason, one.totem_points, (place,))


def score_tribe(kingdom: Kingdom) -> Iterator[ScoreLine]:
    yield from score_fires(kingdom)
    places, squares = places_of(kingdom), dict(kingdom.squares())
    for mark, forager in FORAGERS.items():
        for place in places[mark]:
            count = sum(forager.count_on(squares[p]) for p in around(place) if p in squares)
            template = Message("{each} × {things} around")
            reason = template.filled(each=forager.points, things=forager.words(count))
            points = forager.points * count
            yield ScoreLine(f"origins:{mark.name}", mark.label, reason, points, (place,))
    posts = sorted({place for mark in WARRIORS for place in places[mark]})
    for group in connected_regions(posts, sides):
        own = [WARRIORS[m] for place in group for m in squares[place].marks if m in WARRIORS]
        reason = Message("{count} × a strength of {strength}", count=len(own), strength=sum(own))
        points, label = len(own) * sum(own), Message("Warriors")
        yield ScoreLine("origins:warriors", label, reason, points, tuple(sorted(group)))
