"""How one kingdom is drawn flat, from its photo or in symbols, with its territories on top."""

import math
from collections.abc import Collection, Iterable
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from scorer.rules.kingdom import Position, sides
from scorer.rules.territories import Territory
from scorer.table.boards import placed_photos
from scorer.table.players import RankedPlayer
from webapp.games.overlay import Overlay

SIDE = 48
"""A square's side, in the units of the drawing."""
_EDGES = ((0, 0, "h"), (0, 1, "v"), (1, 0, "h"), (0, 0, "v"))
"""For each of a square's `sides`: the corner at which it starts, and its direction."""
_GLYPH_WIDTH = 0.48
"""The mean width of a sum's characters, in ems."""
_LARGEST_FONT = 12.5


class SumLabel(NamedTuple):
    text: str
    x: float
    y: float
    font_size: float
    width: float


class KingdomFigure:
    """Positions are those of the kingdom's grid, whose top left corner is the drawing's origin."""

    def __init__(self, entry: RankedPlayer) -> None:
        self.entry, self.id = entry, f"figure-{entry.board.id}"
        self.width, self.height = entry.kingdom.width * SIDE, entry.kingdom.height * SIDE

    @cached_property
    def overlay(self) -> Overlay | None:
        photos = placed_photos(self.entry.board)
        return Overlay(photos[0].picture, photos[0].places) if photos else None

    def flat_squares(self, positions: Iterable[Position] = ()) -> list[tuple[int, int, str]]:
        """Where each place goes, and the transform that cuts it from the photo."""
        kingdom, layout = self.entry.kingdom, self.entry.layout
        positions = [*positions] or [
            (row, col) for row in range(kingdom.height) for col in range(kingdom.width)
        ]
        cuts = self.overlay.flattened([*map(layout.place_of, positions)]) if self.overlay else []
        return [(c * SIDE, r * SIDE, cut) for (r, c), cut in zip(positions, cuts, strict=False)]

    @property
    def holes(self) -> str:
        rows = enumerate(self.entry.kingdom.rows)
        empty = ((row, col) for row, line in rows for col, one in enumerate(line) if not one)
        layout = self.entry.layout
        return area(one for one in empty if layout.place_of(one) not in layout.blanks)

    def label(self, territory: Territory) -> SumLabel:
        """Near the territory's middle, across two squares if it can, and clear of their crowns."""
        places, kingdom = territory.positions, self.entry.kingdom
        pairs = [[(row, col), (row, col + 1)] for row, col in places if (row, col + 1) in places]
        crowned = {place for place, square in kingdom.squares() if square.crowns_in_view}
        spot = min(
            pairs or [[place] for place in places],
            key=lambda own: (len(crowned & {*own}), math.dist(_middle(own), _middle(places))),
        )
        x, y = _middle(spot)
        y += SIDE * 0.28 if crowned & {*spot} else 0
        text = f"{territory.size} × {territory.crowns} = {territory.points}"
        text = text if pairs else text.replace(" ", "")
        ems = len(text) * (_GLYPH_WIDTH if pairs else 0.58) + 0.7
        font_size = round(min((len(spot) * SIDE - 6) / ems, _LARGEST_FONT), 1)
        return SumLabel(text, x, round(y, 1), font_size, round(ems * font_size, 1))


def area(positions: Iterable[Position]) -> str:
    """An SVG path that covers these squares."""
    return "".join(f"M{col * SIDE} {row * SIDE}h{SIDE}v{SIDE}h-{SIDE}z" for row, col in positions)


def outline(positions: Collection[Position]) -> str:
    """An SVG path around these squares."""
    return "".join(
        f"M{(col + right) * SIDE} {(row + down) * SIDE}{direction}{SIDE}"
        for row, col in positions
        for beside, (down, right, direction) in zip(sides((row, col)), _EDGES, strict=True)
        if beside not in positions
    )


def _middle(positions: Collection[Position]) -> tuple[float, float]:
    row, col = (round((fmean(axis) + 0.5) * SIDE, 1) for axis in zip(*positions, strict=True))
    return col, row
