"""Where a domino fits in a kingdom, and the most that it adds there."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from scorer.rules.dominoes import Domino, domino_text
from scorer.rules.kingdom import Kingdom, Position, Square, Terrain
from scorer.rules.options import Options
from scorer.rules.quests import BASE_QUESTS
from scorer.rules.room import Room, Slot, Stock, beside, bit_of, place_of, stock_of
from scorer.rules.rulebook import Squares
from scorer.rules.scoring import score_kingdom

_ANY_SQUARE = Square(Terrain.WHEAT)


@dataclass(frozen=True)
class Fit:
    """One domino in one kingdom. All but `domino` is `None` where it fits nowhere."""

    domino: Domino
    gain: int | None = None
    """The most that it adds to the total now. Losing a bonus can make that negative."""
    places: tuple[Position, Position] | None = None
    """Where its two halves lie. They may be outside the kingdom's present grid."""
    kingdom: Kingdom | None = field(default=None, repr=False)
    """With the domino laid there."""

    @property
    def grid(self) -> list[str] | None:
        return self.kingdom.lines() if self.kingdom else None

    def to_dict(self) -> dict[str, Any]:
        return {
            "domino": domino_text(self.domino),
            "gain": self.gain,
            "grid": self.grid,
            "places": self.places and [list(place) for place in self.places],
        }


class FitFinder:
    """Tries dominoes in one kingdom. `stock` is what may still be laid, with those dominoes."""

    def __init__(self, kingdom: Kingdom, room: Room, options: Options, stock: Stock) -> None:
        self._room, self._options, self._stock = room, options, stock
        self._squares = dict(kingdom.squares())
        self._score = score_kingdom(kingdom, options)
        self.dead = room.dead(stock)
        # Where only territories and the kingdom's shape count, a gain is far quicker to find.
        self._is_plain = set(options.quests) <= set(BASE_QUESTS) and not (
            any(square.marks for square in self._squares.values())
            or any(book.on_laying for book in options.rulebooks)
        )
        self._borders = [
            (one, beside(sum(map(bit_of, one.positions)))) for one in self._score.territories
        ]
        self._shape_gain: Callable[[int], int] = cache(self._bonus_gain)

    def fit(self, domino: Domino) -> Fit:
        terrains = domino[0].terrain, domino[1].terrain
        slots = [s for s in self._room.slots(terrains) if domino[0] != domino[1] or s[0] < s[1]]
        if not slots:
            return Fit(domino)
        gain_in = self._plain_gain if self._is_plain else self._scored_gain
        gains = {slot: gain_in(domino, slot) for slot in slots}
        most = max(gains.values())
        slot = self._tidiest(domino, [slot for slot in slots if gains[slot] == most])
        kingdom = max(self._outcomes(domino, slot), key=self._total)
        return Fit(domino, most, (place_of(slot[0]), place_of(slot[1])), kingdom)

    def _outcomes(self, domino: Domino, slot: Slot) -> Iterator[Kingdom]:
        """The kingdom with the domino and the pieces that come with it, in each way allowed."""
        laid = dict(zip(map(place_of, slot), domino, strict=True))
        outcomes: list[Squares] = [self._squares | laid]
        for add_pieces in filter(None, (book.on_laying for book in self._options.rulebooks)):
            outcomes = [after for one in outcomes for after in add_pieces(one, tuple(laid))]
        return map(Kingdom.from_squares, outcomes)

    def _total(self, kingdom: Kingdom) -> int:
        return score_kingdom(kingdom, self._options).total

    def _scored_gain(self, domino: Domino, slot: Slot) -> int:
        return max(map(self._total, self._outcomes(domino, slot))) - self._score.total

    def _plain_gain(self, domino: Domino, slot: Slot) -> int:
        both = slot[0] | slot[1]
        one, other = domino
        if one.terrain == other.terrain:
            gain = self._growth(one, both, 2, one.crowns + other.crowns)
        else:
            gain = self._growth(one, slot[0], 1, one.crowns)
            gain += self._growth(other, slot[1], 1, other.crowns)
        return gain + (self._shape_gain(both) if self._options.quests else 0)

    def _growth(self, half: Square, places: int, size: int, crowns: int) -> int:
        """What these new squares add, with the territories that they join."""
        before = 0
        for one, border in self._borders:
            if one.terrain == half.terrain and border & places:
                size, crowns, before = size + one.size, crowns + one.crowns, before + one.points
        return size * crowns - before

    def _bonus_gain(self, both: int) -> int:
        """Harmony and Middle Kingdom depend on the places alone."""
        laid = dict.fromkeys(map(place_of, (both & -both, both & both - 1)), _ANY_SQUARE)
        kingdom, size = Kingdom.from_squares(self._squares | laid), self._room.size
        earned = sum(quest.points(kingdom, size) for quest in self._options.quests)
        return earned - sum(self._score.bonuses.values())

    def _tidiest(self, domino: Domino, slots: list[Slot]) -> Slot:
        """The slot that leaves fewest dead places, and then fewest holes that must stay."""
        terrains = domino[0].terrain, domino[1].terrain
        stock = self._stock - stock_of([domino])
        best, least = slots[0], None
        gaps_now = self._room.certain_gaps()
        for slot in slots if len(slots) > 1 else ():
            room = self._room.with_domino(slot, terrains)
            # A dead place stays dead, and one with no free neighbour is. That is quick to tell.
            known = (self.dead | room.holes & ~beside(room.free)).bit_count()
            if least and (known > least[0] or (known, room.certain_gaps()) >= least):
                continue
            untidiness = room.dead(stock).bit_count(), room.certain_gaps()
            if least is None or untidiness < least:
                best, least = slot, untidiness
            if least <= (self.dead.bit_count(), gaps_now):
                break
        return best
