"""Whole games, played out by the rules, for what needs the state of a table between two turns."""

from scorer.rules.kingdom import CASTLE, Kingdom
from scorer.rules.room import Room, place_of
from scorer.rules.territories import territory_points


def game_states(chance, box, players, size=5, care=0.8):
    """The kingdoms after each domino of a game.

    With the chance `care`, a player takes a place that leaves no hole, and of those the one that
    scores most. Otherwise any legal place will do.
    """
    pile = chance.sample(box, players * (size**2 // 2))
    kingdoms = [Kingdom(((CASTLE,),))] * players
    for turn, domino in enumerate(pile):
        own = turn % players
        kingdoms[own] = _laid(chance, kingdoms[own], domino, size, chance.random() < care)
        yield list(kingdoms)


def _laid(chance, kingdom, domino, size, is_careful):
    room, terrains = Room.of(kingdom, size), (domino[0].terrain, domino[1].terrain)
    squares = dict(kingdom.squares())

    def after(slot):
        return Kingdom.from_squares(squares | dict(zip(map(place_of, slot), domino, strict=True)))

    def merit(slot):
        return -room.with_domino(slot, terrains).certain_gaps(), territory_points(after(slot))

    slots = list(room.slots(terrains))
    chance.shuffle(slots)
    return after(max(slots, key=merit) if is_careful else slots[0]) if slots else kingdom
