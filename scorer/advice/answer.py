"""What a player may know of their kingdom, and the reasons why there may be no answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from scorer.advice.bonuses import can_be_centred, can_be_full
from scorer.advice.fits import Fit, FitFinder
from scorer.common.messages import Message
from scorer.rules.dominoes import Domino
from scorer.rules.kingdom import Kingdom, Position, sides
from scorer.rules.options import STANDARD_SIZE, Options
from scorer.rules.regions import connected_regions
from scorer.rules.room import Room, Stock, bits_in, place_of

KINGDOM_IN_DOUBT = Message("There is no advice while the kingdom is in doubt.")
NOT_A_KINGDOM = Message("There is no advice without one whole kingdom that fits the game’s size.")
PIECES_UNKNOWN = Message("There is no advice where a piece drawn by chance changes the count.")


@dataclass(frozen=True)
class Advice:
    """Facts about one kingdom."""

    fits: tuple[Fit, ...]
    """One for each domino on offer, in their order."""
    dead: tuple[Position, ...]
    """The places in its grid that no domino can fill any more."""
    harmony_possible: bool
    middle_kingdom_possible: bool

    def to_dict(self) -> dict[str, Any]:
        return {
            "fits": [fit.to_dict() for fit in self.fits],
            "dead": [list(place) for place in self.dead],
            "harmony_possible": self.harmony_possible,
            "middle_kingdom_possible": self.middle_kingdom_possible,
        }


def advise(
    kingdom: Kingdom,
    on_offer: Sequence[Domino],
    stock: Stock,
    options: Options,
    *,
    has_discarded: bool = False,
) -> Advice | Message:
    """The facts for a kingdom with no empty border, or the reason why there are none.

    `stock` is all that may still be laid, and `options` are its game's, with the size filled in.
    """
    size, squares = options.size or STANDARD_SIZE, dict(kingdom.squares())
    castle, is_whole = kingdom.castle, len(connected_regions(squares, sides)) == 1
    if not (castle and is_whole and max(kingdom.height, kingdom.width) <= size):
        return NOT_A_KINGDOM
    if any(book.draws_pieces for book in options.rulebooks):
        return PIECES_UNKNOWN
    room = Room.of(kingdom, size)
    finder = FitFinder(kingdom, room, options, stock)
    fits = {domino: finder.fit(domino) for domino in dict.fromkeys(on_offer)}
    return Advice(
        tuple(fits[domino] for domino in on_offer),
        tuple(map(place_of, bits_in(finder.dead))),
        harmony_possible=not (has_discarded or finder.dead) and can_be_full(room, stock),
        middle_kingdom_possible=can_be_centred(room, castle, stock),
    )
