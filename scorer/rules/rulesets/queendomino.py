"""Queendomino, with its towns, buildings, coins and queen, and Royal Wedding for both boxes.

The rules agree between the rulebook (in borisyankov/rulespal) and Acemond/Kingdomino. The numbered
dominoes rest on the second, and their totals match the first. The rulebook's transcription lists
one Safe and 31 buildings, but Acemond/Kingdomino and the box's count of 32 give two. The rulebook
allows Royal Wedding for seven or eight, though it advises against it.

The queen is counted where she earns most, since her player chooses. Her host is never deduced,
since a tie for the most towers does not show it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from scorer.common.messages import Message, counted
from scorer.rules.dominoes import parse_dominoes
from scorer.rules.expansions import EXPANSIONS, court
from scorer.rules.kingdom import Kingdom, Mark, Position, Terrain
from scorer.rules.lines import ScoreLine
from scorer.rules.pieces import check_shared_supply, check_supply, places_of
from scorer.rules.problems import Problem
from scorer.rules.quests import BASE_QUESTS
from scorer.rules.rulebook import DUEL_SIZE, STANDARD_SIZE, LoggedGame, Ruleset
from scorer.rules.rulesets.kingdomino import KINGDOMINO
from scorer.rules.territories import find_territories

# In the order of the numbers on their backs, 1 to 48.
_BOX = parse_dominoes("""
    W0W0 W0W0 F0F0 F0F0 W1S0 W1M0 F1W0 F1W0 L0L0 L0L0 G0G0 G0G0
    F1W0 F1L0 F1G0 L1W0 S0S0 W1F0 W1L0 W1G0 L1F0 L1F0 L1F0 G1W0
    S1W0 G2W0 G2F0 S2W0 T0S0 F1T0 L1T0 L1T0 S2F0 M2W0 M2W0 T0F0
    G1T0 S1T0 M1T0 M2T0 T0L0 T0L0 T0G0 T0G0 M3T0 T0T0 T0T0 T0T0
""")

KNIGHT = Mark("knight", Message("Knight"), piles_up=True, is_held=True)
TOWER = Mark("tower", Message("Tower"), piles_up=True, is_held=True)
COINS = Mark("coins", Message("Coins"), amount=0, is_held=True)
QUEEN = Mark("queen", Message("Queen"), castle_only=True, is_held=True)
_QUEENS_CROWN = Mark("queens-crown", Message("Queen"), crowns=1)
"""Where she stands for the count. It is never written."""
COINS_FOR_A_POINT = 3

NO_QUEEN, QUEEN_LACKS_TOWERS = "no_queen", "queen_lacks_towers"
_TWO_QUEENS = Message("There is only one queen, but she appears {count} times.")
_COURT_QUEEN = replace(QUEEN, castle_only=False)


@dataclass(frozen=True)
class Building:
    mark: Mark
    copies: int
    points: int
    """What it scores: once, or for each of what it `counts`."""
    counts: Terrain | Mark | None = None
    """The terrain whose territories it counts, or the piece that it counts."""

    @property
    def reward(self) -> Message:
        """What it scores, in words."""
        if isinstance(self.counts, Terrain):
            template = Message("{points} for each territory: {terrain}")
            return template.filled(points=self.points, terrain=self.counts.label)
        if self.counts:
            return Message("1 a tower") if self.counts == TOWER else Message("1 a knight")
        if self.mark.crowns:
            return Message("A crown for its town")
        return counted("{count} point", "{count} points", self.points)


BUILDINGS = {
    building.mark: building
    for building in (
        Building(Mark("bakery", Message("Bakery")), 2, 2, Terrain.WHEAT),
        Building(Mark("sawmill", Message("Sawmill")), 2, 2, Terrain.FOREST),
        Building(Mark("fishmonger", Message("Fishmonger")), 2, 2, Terrain.LAKE),
        Building(Mark("weaver", Message("Weaver")), 2, 2, Terrain.GRASSLAND),
        Building(Mark("magic-school", Message("Magic school")), 2, 2, Terrain.SWAMP),
        Building(Mark("foundry", Message("Foundry")), 2, 2, Terrain.MINE),
        Building(Mark("church", Message("Church")), 2, 2, Terrain.TOWN),
        Building(Mark("travelling-castle", Message("Travelling castle")), 2, 1, TOWER),
        Building(Mark("training-camp", Message("Training camp")), 2, 1, KNIGHT),
        Building(Mark("statue", Message("Statue")), 3, 5),
        Building(Mark("guardtower", Message("Guardtower")), 2, 3),
        Building(Mark("small-tavern", Message("Small tavern")), 2, 3),
        Building(Mark("safe", Message("Safe")), 2, 2),
        Building(Mark("big-tavern", Message("Big tavern")), 1, 2),
        Building(Mark("fortified-castle", Message("Fortified castle")), 1, 2),
        Building(Mark("queens-tower", Message("Queen’s tower"), crowns=1), 3, 0),
    )
}
SUPPLY = {KNIGHT: 22, TOWER: 15} | {mark: one.copies for mark, one in BUILDINGS.items()}
"""How many of each piece the box has."""


def coins_of(kingdom: Kingdom) -> int:
    marks = (mark for _, square in kingdom.squares() for mark in square.marks)
    return sum(mark.amount or 0 for mark in marks if mark.kind == COINS)


def _queens_placings(kingdom: Kingdom) -> Iterator[Kingdom]:
    """The kingdom with the queen's crown on each square of a largest territory, if it hosts her."""
    places, squares = places_of(kingdom), dict(kingdom.squares())
    if QUEEN not in places or not (territories := find_territories(kingdom)):
        yield kingdom
        return
    skulls = {place for mark, own in places.items() if mark.spoils for place in own}
    size = max(one.size for one in territories)
    largest = [one for one in territories if one.size == size]
    largest.sort(key=lambda one: (not skulls.isdisjoint(one.positions), -one.crowns))
    choices = [place for one in largest for place in one.positions]
    # A grid that is larger than any game's would take too long.
    for place in choices if len(squares) <= DUEL_SIZE**2 else choices[:1]:
        crowned = squares[place].with_marks([*squares[place].marks, _QUEENS_CROWN])
        yield kingdom.with_square(place, crowned)


def _score(kingdom: Kingdom) -> Iterator[ScoreLine]:
    places, territories = places_of(kingdom), find_territories(kingdom)
    if purse := tuple(p for mark, own in places.items() if mark.kind == COINS for p in own):
        coins = coins_of(kingdom)
        reason = counted("{count} coin, at 3 a point", "{count} coins, at 3 a point", coins)
        yield ScoreLine("queendomino:coins", COINS.label, reason, coins // COINS_FOR_A_POINT, purse)
    for hers in (t for t in territories for p in places[_QUEENS_CROWN] if p in t.positions):
        template = Message("One more crown in the largest territory: {terrain}")
        reason = template.filled(terrain=hers.terrain.label)
        yield ScoreLine("queendomino:queen", QUEEN.label, reason, None, tuple(places[QUEEN]))
    counts: Counter[Terrain | Mark] = Counter(one.terrain for one in territories)
    counts.update({mark: len(places[mark]) for mark in (KNIGHT, TOWER)})
    for mark, building in BUILDINGS.items():
        reason, points = building.reward, building.points
        if building.counts:
            reason, points = (
                _working(building, counts[building.counts]),
                points * counts[building.counts],
            )
        for place in places[mark]:
            earned = None if mark.crowns else points
            yield ScoreLine(f"queendomino:{mark.name}", mark.label, reason, earned, (place,))


def _working(building: Building, count: int) -> Message:
    """How a building's points come from the things that it counts."""
    if building.counts == TOWER:
        return counted("{count} tower", "{count} towers", count)
    if not isinstance(building.counts, Terrain):
        return counted("{count} knight", "{count} knights", count)
    return counted(
        "{points} × {count} territory: {terrain}",
        "{points} × {count} territories: {terrain}",
        count,
        points=building.points,
        terrain=building.counts.label,
    )


def _check_kingdom(kingdom: Kingdom) -> Iterator[Problem]:
    places, squares = places_of(kingdom), dict(kingdom.squares())
    built = Counter(place for mark in BUILDINGS for place in places[mark])

    def fault(code: str, summary: Message, where: Sequence[Position]) -> Problem:
        return Problem(code, summary, tuple(sorted(set(where))), needs_review=True)

    if stray := [place for place in built if squares[place].terrain != Terrain.TOWN]:
        yield fault("building_off_town", Message("A building stands only on a town."), stray)
    if crowded := [place for place, count in built.items() if count > 1]:
        yield fault("two_buildings", Message("A town square holds one building at most."), crowded)
    yield from check_supply(kingdom, SUPPLY)
    if (queens := len(places[QUEEN])) > 1:
        yield fault("two_queens", _TWO_QUEENS.filled(count=queens), places[QUEEN])
    # Players stand the queen on a territory, where the notation means The Court's character.
    lone = [mark for mark in (QUEEN, *court.COURT.marks) if places[mark]]
    if lone == [_COURT_QUEEN]:
        summary = Message("This is The Court’s queen. Queendomino’s is written C+queen.")
        yield Problem("queen_off_castle", summary, tuple(places[_COURT_QUEEN]))


def _check_game(kingdoms: Sequence[Kingdom]) -> Iterator[Problem]:
    held = [{mark: len(own) for mark, own in places_of(one).items()} for one in kingdoms]

    def holders(mark: Mark) -> tuple[int, ...]:
        return tuple(index for index, own in enumerate(held) if mark in own)

    yield from check_shared_supply(kingdoms, SUPPLY)
    hosts, towers = holders(QUEEN), [own.get(TOWER, 0) for own in held]
    richest = tuple(index for index in holders(TOWER) if towers[index] == max(towers))
    if len(hosts) > 1:
        summary = _TWO_QUEENS.filled(count=len(hosts))
        yield Problem("two_queens", summary, (), hosts, needs_review=True)
    elif not hosts and richest and len(kingdoms) > 1:
        summary = Message("Nobody has the queen, but she is with a player who has the most towers.")
        yield Problem(NO_QUEEN, summary, (), richest, True)
    elif hosts and richest and hosts[0] not in richest:
        template = Message(
            "The queen is with a player who has the most towers, but her host has {own} "
            "and another player has {most}."
        )
        summary = template.filled(own=towers[hosts[0]], most=max(towers))
        # Towers that no building counts are often left out, so having none proves nothing.
        yield Problem(QUEEN_LACKS_TOWERS, summary, (), (*hosts, *richest), towers[hosts[0]] > 0)


QUEENDOMINO = Ruleset(
    "queendomino",
    Message("Queendomino"),
    terrains=(*KINGDOMINO.terrains, Terrain.TOWN),
    dominoes=dict(enumerate(_BOX, start=1)),
    castle_colours=("red", "orange", "purple", "white"),
    most_players={STANDARD_SIZE: 4, DUEL_SIZE: 2},
    always_large=(2,),
    tiebreaks=("largest_territory",),
    quests=BASE_QUESTS,
    expansions=EXPANSIONS,
    marks=(*BUILDINGS, KNIGHT, TOWER, COINS, QUEEN),
    placings=_queens_placings,
    score=_score,
    check_kingdom=_check_kingdom,
    check_game=_check_game,
    logged_as=LoggedGame("Queendomino", "queendomino", 232043),
    not_in_photos=Message(
        "This is Queendomino, and a photo does not give its buildings, coins or queen. "
        "Add them to get the total."
    ),
)

ROYAL_WEDDING = replace(
    QUEENDOMINO,
    name="royal-wedding",
    title=Message("Royal Wedding"),
    dominoes={**KINGDOMINO.dominoes, **{f"Q{n}": one for n, one in QUEENDOMINO.dominoes.items()}},
    castle_colours=(*KINGDOMINO.castle_colours, *QUEENDOMINO.castle_colours),
    most_players={STANDARD_SIZE: 8, DUEL_SIZE: 4},
    always_large=(3, 4),
)
