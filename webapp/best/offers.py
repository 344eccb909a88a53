"""The better layouts that are offered for one kingdom, and how each one is drawn."""

from collections import Counter
from dataclasses import dataclass
from math import atan2, degrees
from statistics import fmean
from typing import NamedTuple

from scorer.best.answer import BestLayout, search_best, search_small_change
from scorer.best.layouts import Layout, Piece
from scorer.best.search import Steps
from scorer.common.messages import Message
from scorer.game.results import KingdomResult
from scorer.rules.kingdom import Kingdom, Square, Terrain
from scorer.rules.territories import find_territories
from webapp.kingdomino.figures import SIDE, outline

_MANY_MOVES = 4
"""From this many moved pieces on, a change of two dominoes is easier to learn from."""


class PiecePose(NamedTuple):
    """Where a piece's middle lies in the drawing, and its turn in degrees."""

    x: float
    y: float
    angle: int


class DrawnPiece(NamedTuple):
    halves: list[Square]
    before: PiecePose
    after: PiecePose


class TerrainChange(NamedTuple):
    terrain: Terrain
    sizes_before: list[int]
    sizes_after: list[int]
    gain: int


class LayoutFigure:
    """One layout, in a frame that also holds the kingdom as it was built."""

    def __init__(self, best: BestLayout, built: int) -> None:
        self.best, layout = best, best.layout
        rows, cols = zip(*layout.squares, *layout.laid, strict=True)
        self._top, self._left = min(rows), min(cols)
        self.width = (max(cols) - self._left + 1) * SIDE
        self.height = (max(rows) - self._top + 1) * SIDE
        self.pieces = [
            DrawnPiece([layout.squares[place] for place in old], self._pose(old), self._pose(new))
            # Those that move come last, and so slide over the others.
            for old, new in sorted(layout.targets.items(), key=lambda both: both[0] != both[1])
        ]
        self.changes = _terrain_changes(layout)
        self.bonus = best.total - built - sum(change.gain for change in self.changes)

    def _pose(self, piece: Piece) -> PiecePose:
        row, col = (fmean(axis) + 0.5 for axis in zip(*piece, strict=True))
        angle = degrees(atan2(piece[-1][0] - piece[0][0], piece[-1][1] - piece[0][1]))
        return PiecePose((col - self._left) * SIDE, (row - self._top) * SIDE, round(angle))

    @property
    def joined_outline(self) -> str:
        """An SVG path around the territories that gain."""
        laid = self.best.layout.laid
        top, left = (min(axis) for axis in zip(*laid, strict=True))
        gaining = {change.terrain for change in self.changes if change.gain > 0}
        down, right = top - self._top, left - self._left
        return "".join(
            outline([(row + down, col + right) for row, col in territory.positions])
            for territory in find_territories(self.best.layout.kingdom)
            if territory.points and territory.terrain in gaining
        )


def _terrain_changes(layout: Layout) -> list[TerrainChange]:
    """The terrains whose points change, with the greatest gain first."""
    before, after = map(find_territories, (Kingdom.from_squares(layout.squares), layout.kingdom))
    gains: Counter[Terrain] = Counter()
    for sign, territories in ((-1, before), (1, after)):
        for territory in territories:
            gains[territory.terrain] += sign * territory.points
    changes = []
    for terrain, gain in gains.most_common():
        old, new = (
            sorted((one.size for one in territories if one.terrain == terrain), reverse=True)
            for territories in (before, after)
        )
        changes += [TerrainChange(terrain, old, new, gain)] if gain else []
    return changes


@dataclass(frozen=True)
class Hindsight:
    verdict: Message
    is_perfect: bool = False
    figures: tuple[LayoutFigure, ...] = ()
    """A change of two dominoes comes first, where the best layout moves many."""


def best_total(result: KingdomResult) -> Steps[BestLayout | Message]:
    """Far quicker than `look_back`, since any layout with that total will do."""
    kingdom, options, extra = result.kingdom, result.options, result.score.extra_points
    return result.why_no_best or (yield from search_best(kingdom, options, extra, nearest=False))


def look_back(result: KingdomResult) -> Steps[Hindsight]:
    kingdom, options, extra = result.kingdom, result.options, result.score.extra_points
    best = result.why_no_best or (yield from search_best(kingdom, options, extra))
    if isinstance(best, Message):
        return Hindsight(best)
    offered = [best] if best.moved else []
    if best.moved >= _MANY_MOVES:
        small = yield from search_small_change(kingdom, options, extra)
        offered = [small, best] if small else offered
    figures = tuple(LayoutFigure(one, result.total) for one in offered)
    return Hindsight(best.verdict(result.total), best.proved and not best.moved, figures)
