"""The highest total that a kingdom's pieces allow, and the nearest layout that scores it."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple, TypeVar

from scorer.best.cover import ExactCover
from scorer.best.layouts import Cut, Layout, Piece
from scorer.best.placements import CASTLE_KIND, Frame, Kind, Placements
from scorer.best.plans import Plan, Role, most_points, plans_losing
from scorer.rules.kingdom import Kingdom, Position
from scorer.rules.quests import MIDDLE_KINGDOM, MIDDLE_KINGDOM_POINTS
from scorer.rules.territories import territory_points

T = TypeVar("T")
Steps = Generator[None, None, T]

TOTAL_STEPS = 40_000
"""The budget for proving the best total."""
FALLBACK_STEPS = 3_000
"""The budget for each easier plan, once the best could not be proved."""
NEAREST_STEPS = {5: 20_000, 7: 4_000}
"""The budget for the nearest layout, by size. A duel's is rarely within reach."""
_RESTART_STEPS = 100
"""The shortest try. Most layouts are found early in a lucky try, or not in that try at all."""
_SETUP_STEPS = 4
"""What setting up a plan's tables costs, in steps of about the same time."""


class _Attempt(NamedTuple):
    cut: Cut
    plan: Plan
    frame: Frame

    def kind_of(self, piece: Piece) -> Kind:
        return tuple(sorted(self.plan[p] for p in piece)) if len(piece) > 1 else CASTLE_KIND

    @property
    def kinds(self) -> tuple[Kind, ...]:
        return tuple(sorted(map(self.kind_of, self.cut)))

    def homes(self, ways: Placements, corner: Position) -> int:
        """The placements that leave a piece where it is, with the frame's top left at `corner`."""
        return sum(
            ways.placement(
                ((row - corner[0], col - corner[1]), self.plan.get((row, col), CASTLE_KIND[0]))
                for row, col in piece
            )
            for piece in self.cut
        )


def within(budget: int, search: Steps[T]) -> Steps[T | None]:
    """Run a search for at most this many steps. `None` means that it was cut short."""
    try:
        for _ in range(budget):
            yield next(search)
    except StopIteration as end:
        return end.value
    return None


@dataclass(frozen=True)
class LayoutSearch:
    """Points here are those of the territories and of Middle Kingdom. Harmony never changes."""

    kingdom: Kingdom
    cuts: Sequence[Cut]
    size: int
    middle_kingdom: bool

    def highest(self, to_beat: int) -> Steps[tuple[Layout | None, bool]]:
        """A layout with more points, if one is found, and whether no layout has more than that."""
        if ended := (yield from within(TOTAL_STEPS, self._highest(to_beat))):
            return ended[0], True
        return (yield from self._good_enough(to_beat)), False

    def points_of(self, kingdom: Kingdom) -> int:
        bonus = MIDDLE_KINGDOM.points(kingdom.trimmed(), self.size) if self.middle_kingdom else 0
        return territory_points(kingdom) + bonus

    def nearest(self, points: int, to_beat: int) -> Steps[Layout | None]:
        """The layout with these points that moves the fewest pieces, if fewer than `to_beat`."""
        return within(NEAREST_STEPS[self.size], self._nearest(points, to_beat))

    def _attempts(self, points: int) -> Iterator[_Attempt]:
        """Every plan, cut and frame that would score these points."""
        squares = dict(self.kingdom.squares())
        frames = [Frame(self.size, self.size, is_centred=False)]
        if self.middle_kingdom:
            odd = range(self.size, 0, -2)
            frames += [Frame(h, w, True) for h, w in product(odd, odd) if h * w >= len(squares)]
        for frame in frames:
            loss = most_points(squares) + MIDDLE_KINGDOM_POINTS * frame.is_centred - points
            for plan in plans_losing(squares, loss):
                yield from (_Attempt(cut, plan, frame) for cut in self.cuts)

    def _highest(self, to_beat: int) -> Steps[tuple[Layout | None]]:
        """Try each total from the ceiling down, so that the first one reached is proved best."""
        ceiling = most_points(dict(self.kingdom.squares()))
        for points in range(ceiling + MIDDLE_KINGDOM_POINTS * self.middle_kingdom, to_beat, -1):
            if layout := (yield from self._any_layout(self._attempts(points))):
                return (layout,)
        return (None,)

    def _good_enough(self, to_beat: int) -> Steps[Layout | None]:
        """Ask less and less, by letting the terrains that are worth least lie anywhere."""
        squares = dict(self.kingdom.squares())
        plan = next(plans_losing(squares, 0))
        worth = {
            terrain: most_points({p: squares[p] for p in plan if plan[p].terrain == terrain})
            for terrain, territory in plan.values()
            if territory
        }
        for terrain in sorted(worth, key=worth.__getitem__):
            plan = {
                p: Role(terrain, 0) if one.terrain == terrain else one for p, one in plan.items()
            }
            attempt = _Attempt(self.cuts[0], plan, Frame(self.size, self.size, is_centred=False))
            if layout := (yield from within(FALLBACK_STEPS, self._any_layout([attempt]))):
                return layout if self.points_of(layout.kingdom) > to_beat else None
        return None

    def _any_layout(self, attempts: Iterable[_Attempt]) -> Steps[Layout | None]:
        """Give each attempt short tries in turn, until one succeeds or all are impossible."""
        covers: dict[object, tuple[_Attempt, ExactCover]] = {}
        for attempt in attempts:
            yield
            if (key := (attempt.kinds, attempt.frame)) not in covers:
                yield from [None] * _SETUP_STEPS
                covers[key] = attempt, ExactCover(Placements(*key))
        turn = 0
        while covers:
            turn += 1
            for name, (attempt, cover) in list(covers.items()):
                # Now and then a try is long, which is how a plan is shown to be impossible.
                laid = yield from within(_RESTART_STEPS * (turn & -turn), cover.search())
                if laid:
                    return self._layout(attempt, cover.ways, laid, (0, 0)).nearest_turn()
                if laid == 0:
                    del covers[name]
        return None

    def _nearest(self, points: int, to_beat: int) -> Steps[Layout | None]:
        covers: dict[object, ExactCover] = {}
        starts = []
        for attempt in self._attempts(points):
            yield from [None] * _SETUP_STEPS
            if (key := (attempt.kinds, attempt.frame)) not in covers:
                covers[key] = ExactCover(Placements(*key))
            for corner in self._corners(attempt, least_kept=len(attempt.cut) - to_beat + 1):
                yield
                starts.append(
                    (attempt, covers[key], corner, attempt.homes(covers[key].ways, corner))
                )
        for moved in range(1, to_beat):
            for attempt, cover, corner, homes in starts:
                keep = len(attempt.cut) - moved
                if homes.bit_count() >= keep and (laid := (yield from cover.search(homes, keep))):
                    return self._layout(attempt, cover.ways, laid, corner)
        return None

    def _corners(self, attempt: _Attempt, least_kept: int) -> Iterator[Position]:
        """The places for the frame's top left at which it holds enough of the built pieces."""

        def held(axis: int, start: int, length: int) -> set[Piece]:
            return {p for p in attempt.cut if all(0 <= half[axis] - start < length for half in p)}

        height, width, _ = attempt.frame
        rows = {row: held(0, row, height) for row in range(1 - height, self.kingdom.height)}
        cols = {col: held(1, col, width) for col in range(1 - width, self.kingdom.width)}
        return (
            both for both in product(rows, cols) if len(rows[both[0]] & cols[both[1]]) >= least_kept
        )

    def _layout(self, attempt: _Attempt, ways: Placements, laid: int, corner: Position) -> Layout:
        """Give each placement one of the player's pieces: the one that lay there, if it fits."""
        spots: dict[Piece, Kind] = {}
        while laid:
            _, halves = ways.piece(laid & -laid)
            laid &= laid - 1
            places = (ways.place(cell) for cell, _ in halves)
            spot = tuple((row + corner[0], col + corner[1]) for row, col in places)
            spots[spot] = tuple(role for _, role in halves)
        roles = {
            p: tuple(attempt.plan.get(half, CASTLE_KIND[0]) for half in p) for p in attempt.cut
        }
        targets = {}
        for piece in sorted(attempt.cut, key=lambda piece: spots.get(piece) != roles[piece]):
            fitting = (spot for spot in spots if spots[spot] in (roles[piece], roles[piece][::-1]))
            spot = piece if spots.get(piece) == roles[piece] else next(fitting)
            targets[piece] = spot if spots.pop(spot) == roles[piece] else spot[::-1]
        return Layout(dict(self.kingdom.squares()), targets)
