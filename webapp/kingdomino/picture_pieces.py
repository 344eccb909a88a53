"""Where the expansions' symbols lie on a drawn kingdom."""

from collections.abc import Iterator
from typing import NamedTuple

from scorer.rules.expansions.court import COURT
from scorer.rules.expansions.lost_treasures import LOST_TREASURES
from scorer.rules.kingdom import Mark, Square
from scorer.rules.rulesets.origins.box import RESOURCE, RESOURCES, TOTEMS
from scorer.table.pieces.lost_treasures import gems_of, loose_quarters
from scorer.table.pieces.origins import MODES
from scorer.table.players import RankedPlayer


class PlacedPiece(NamedTuple):
    """Its centre and side are in squares, from the kingdom's top left corner."""

    symbol: str
    x: float
    y: float
    side: float
    turns: int = 0


def origins_symbol(mark: Mark, square: Square | None = None) -> str:
    """A resource is drawn as that of its terrain."""
    terrain = square.terrain if square and mark == RESOURCE else None
    return f"origins-{RESOURCES[terrain].name if terrain in RESOURCES else mark.name}"


def _origins_pieces(square: Square, row: int, col: int) -> Iterator[PlacedPiece]:
    for index, mark in enumerate(square.marks):
        down, across = (0.27 + 0.46 * one for one in divmod(index, 2))
        x, y, side = (across, down, 0.46) if mark in TOTEMS else (0.5, 0.5, 0.62)
        yield PlacedPiece(origins_symbol(mark, square), col + x, row + y, side)


def pieces_of(entry: RankedPlayer) -> Iterator[PlacedPiece]:
    """Giants are not here, since they stand in their crowns' places."""
    for (row, col), square in entry.kingdom.squares():
        if entry.result.options.ruleset in MODES:
            yield from _origins_pieces(square, row, col)
        for mark in filter(COURT.marks.__contains__, square.marks):
            if mark.name == "token":
                yield PlacedPiece(f"token-{square.terrain}", col + 0.5, row + 0.5, 0.52)
            else:
                yield PlacedPiece(f"court-{mark.name}", col + 0.5, row + 0.5, 0.72)
    if LOST_TREASURES not in entry.result.options.expansions:
        return
    top, left = entry.layout.place_of((0, 0))
    for (row, col), gem in gems_of(entry.layout).items():
        yield PlacedPiece(f"gem-{gem.colour}", col - left + 1, row - top + 1, 0.66, gem.turns)
    quarters = list(loose_quarters(entry.layout).elements())
    for index, ((row, col), mark) in enumerate(quarters):
        before = sum(place == (row, col) for place, _ in quarters[:index])
        x = col - left + 0.25 + 0.2 * before
        yield PlacedPiece(f"gem-quarter-{mark.name}", x, row - top + 0.75, 0.4)
