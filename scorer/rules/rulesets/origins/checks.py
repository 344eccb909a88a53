"""The rules that the pieces of Origins can break."""

from collections.abc import Iterator, Sequence
from functools import partial

from scorer.common.messages import Message, counted
from scorer.rules.kingdom import Kingdom, Position, Square, Terrain
from scorer.rules.pieces import check_shared_supply, check_supply, places_of
from scorer.rules.problems import Problem
from scorer.rules.rulesets.origins.box import (
    CAVEMEN,
    FIRE_TOKENS,
    RESOURCE,
    RESOURCES,
    SUPPLY,
    THROWS,
    TOTEMS,
    craters_label,
    reaches,
    resources_in,
    takes_caveman,
    takes_fire,
    takes_resource,
)

NO_TOTEM = "no_totem"


def unthrown(kingdom: Kingdom, craters: int) -> list[Position]:
    """The tokens that are left over when each volcano has thrown one that it could."""
    tokens = places_of(kingdom)[FIRE_TOKENS[craters]][: SUPPLY[FIRE_TOKENS[craters]]]
    volcano = Square(Terrain.VOLCANO, craters)
    volcanoes = [place for place, square in kingdom.squares() if square.face == volcano]
    thrown: dict[Position, int] = {}

    def find_volcano(token: int, tried: set[Position]) -> bool:
        for one in volcanoes:
            if one not in tried and reaches(one, craters, tokens[token]):
                tried.add(one)
                if one not in thrown or find_volcano(thrown[one], tried):
                    thrown[one] = token
                    return True
        return False

    return [place for token, place in enumerate(tokens) if not find_volcano(token, set())]


_MISPLACED = (
    (
        "misplaced_fire",
        tuple(FIRE_TOKENS.values()),
        takes_fire,
        Message("A fire token lies alone, on a square that is no volcano and has no fire."),
    ),
    (
        "misplaced_resource",
        (RESOURCE,),
        takes_resource,
        Message("A resource lies alone, on grassland, lake, jungle or quarry with no fire."),
    ),
    (
        "misplaced_caveman",
        CAVEMEN,
        takes_caveman,
        Message("A caveman stands alone, on a square with no fire, token or resource."),
    ),
)


def check_kingdom(kingdom: Kingdom) -> Iterator[Problem]:
    fault = partial(Problem, needs_review=True)
    marked = {place: square for place, square in kingdom.squares() if square.marks}
    for code, marks, takes, summary in _MISPLACED:
        own = {p: one for p, one in marked.items() if not set(marks).isdisjoint(one.marks)}
        if stray := tuple(p for p, one in own.items() if len(one.marks) > 1 or not takes(one)):
            yield fault(code, summary, stray)
    with_totem = (p for p, one in marked.items() if not set(TOTEMS).isdisjoint(one.marks))
    if stray := tuple(place for place in with_totem if not marked[place].is_castle):
        summary = Message("A totem is written on the hut, as in C+mammoth-totem.")
        yield fault("totem_off_hut", summary, stray)
    for craters, token in FIRE_TOKENS.items():
        if stray := tuple(unthrown(kingdom, craters)):
            template = Message(
                "“{piece}” needs a volcano of its own with {craters}, no further away than {reach}."
            )
            size = craters_label(craters)
            reach = counted("{count} square", "{count} squares", THROWS[craters])
            summary = template.filled(piece=token.label, craters=size, reach=reach)
            yield fault("fire_without_volcano", summary, stray)
    yield from check_supply(kingdom, SUPPLY)


def check_game(kingdoms: Sequence[Kingdom]) -> Iterator[Problem]:
    yield from check_shared_supply(kingdoms, SUPPLY)


def check_totems(kingdoms: Sequence[Kingdom]) -> Iterator[Problem]:
    yield from check_game(kingdoms)
    held = [places_of(kingdom) for kingdom in kingdoms]
    for terrain, one in RESOURCES.items() if len(kingdoms) > 1 else ():
        counts = [resources_in(kingdom, terrain) for kingdom in kingdoms]
        richest = tuple(index for index, count in enumerate(counts) if count == max(counts))
        holders = [index for index, places in enumerate(held) if places[one.totem]]
        words = {"totem": one.totem.label, "most": one.words(max(counts))}
        if not holders and max(counts):
            template = Message("Nobody has “{totem}”, but it is with a player who has {most}.")
            yield Problem(NO_TOTEM, template.filled(**words), (), richest, needs_review=True)
        for holder in (index for index in holders if index not in richest):
            template = Message("“{totem}” is with a player who has {own}, but another has {most}.")
            summary = template.filled(**words, own=one.words(counts[holder]))
            yield Problem("totem_without_majority", summary, (), (holder, *richest), True)


def check_unnamed_mode(kingdom: Kingdom) -> Iterator[Problem]:
    if places_of(kingdom)[RESOURCE]:
        summary = Message(
            "Resources score only in Totem mode. Name the rules: origins-totem or origins-tribe."
        )
        yield Problem("unnamed_mode", summary, needs_review=True)
