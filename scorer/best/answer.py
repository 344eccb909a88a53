"""The best layout of a kingdom as a result, and the reasons why there may be none."""

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import Any, TypeVar

from scorer.best.layouts import Cut, Layout
from scorer.best.search import LayoutSearch, Steps
from scorer.best.small_change import best_small_change
from scorer.common.messages import Message
from scorer.rules.kingdom import Kingdom
from scorer.rules.legality import check_kingdom, unplaceable_squares
from scorer.rules.options import STANDARD_SIZE, Options
from scorer.rules.problems import ProblemCode
from scorer.rules.quests import BASE_QUESTS, MIDDLE_KINGDOM
from scorer.rules.scoring import score_kingdom
from scorer.rules.territories import find_territories
from scorer.rules.tiling import tilings

T = TypeVar("T")

IN_DOUBT = Message("There is no best layout while the kingdom is in doubt.")
HAS_PIECES = Message("There is no best layout where pieces or quests change the count.")
UNBUILDABLE = Message("There is no best layout, since the box cannot build this kingdom.")
MISPLACED = Message("A domino lies against the rules, and no layout within them scores as much.")
NO_KINGDOM = Message("There is no best layout for a total without its kingdom.")

_MOST_CUTS = 60
"""Real kingdoms have one way to be cut into dominoes, or a few."""


@dataclass(frozen=True)
class BestLayout:
    """The best kingdom that the same dominoes allowed."""

    total: int
    """With the bonuses in play."""
    proved: bool
    """Whether no layout scores more. Otherwise the search ran out of steps."""
    layout: Layout = field(repr=False)

    @property
    def grid(self) -> list[str]:
        return self.layout.kingdom.lines()

    @property
    def moved(self) -> int:
        """How many dominoes lie elsewhere than the player laid them. The castle counts as one."""
        return len(self.layout.moved)

    def verdict(self, built: int) -> Message:
        """What this means to a player whose kingdom scored `built`."""
        if self.total > built:
            if self.proved:
                return Message("These dominoes could have made {total}", total=self.total)
            return Message("These dominoes could have made {total} or more", total=self.total)
        if self.moved:
            return Message("Within the placement rule, these dominoes score the same")
        if self.proved:
            return Message("Perfect: nothing scores more with these dominoes")
        return Message("No better layout was found, though there may be one")

    def to_dict(self) -> dict[str, Any]:
        return {"total": self.total, "grid": self.grid, "moved": self.moved, "proved": self.proved}


def obstacle(kingdom: Kingdom, options: Options) -> Message | None:
    """Why this kingdom's best layout is not searched for, if there is a reason."""
    has_marks = any(square.marks for _, square in kingdom.squares())
    # The search takes every printed digit for crowns, which a volcano's are not.
    counts_otherwise = options.ruleset.territories(kingdom) != find_territories(kingdom)
    if has_marks or counts_otherwise or any(quest not in BASE_QUESTS for quest in options.quests):
        return HAS_PIECES
    if any(problem.code != ProblemCode.PLACEMENT for problem in check_kingdom(kingdom, options)):
        return UNBUILDABLE
    return None


def search_best(
    kingdom: Kingdom, options: Options, extra_points: int = 0, *, nearest: bool = True
) -> Steps[BestLayout | Message]:
    """Find the best layout, or the reason why there is none. `nearest` takes the longest."""
    options = options.for_game([kingdom])
    if reason := obstacle(kingdom, options):
        return reason
    cuts, is_legal = _cuts(kingdom, options)
    if not cuts:
        return UNBUILDABLE
    layout = Layout(dict(kingdom.squares()), {piece: piece for piece in cuts[0]})
    search = LayoutSearch(
        kingdom, cuts, options.size or STANDARD_SIZE, MIDDLE_KINGDOM in options.quests
    )
    better, proved = yield from search.highest(search.points_of(kingdom) - (not is_legal))
    if better and nearest:
        points = search.points_of(better.kingdom)
        better = (yield from search.nearest(points, len(better.moved))) or better
    if better is None and not is_legal:
        return MISPLACED
    layout = better or layout
    return BestLayout(score_kingdom(layout.kingdom, options).total + extra_points, proved, layout)


def search_small_change(
    kingdom: Kingdom, options: Options, extra_points: int = 0
) -> Steps[BestLayout | None]:
    """Find the best change of two dominoes, for a kingdom that has a best layout."""
    options = options.for_game([kingdom])

    def total_of(layout: Layout) -> int:
        return score_kingdom(layout.kingdom, options).total

    cuts, _ = _cuts(kingdom, options)
    size = options.size or STANDARD_SIZE
    layout = yield from best_small_change(dict(kingdom.squares()), cuts, size, total_of)
    return BestLayout(total_of(layout) + extra_points, False, layout) if layout else None


@lru_cache(maxsize=64)
def find_best(kingdom: Kingdom, options: Options) -> BestLayout | Message:
    """The outcome of `search_best`, without a pause."""
    return finished(search_best(kingdom, options))


def finished(search: Steps[T]) -> T:
    """Run a search to its end without a pause."""
    try:
        while True:
            next(search)
    except StopIteration as end:
        return end.value


def _cuts(kingdom: Kingdom, options: Options) -> tuple[list[Cut], bool]:
    """The ways to cut a kingdom into pieces, and whether they could be played. Those come first."""
    squares = dict(kingdom.squares())
    castle = tuple(place for place, square in squares.items() if square.is_castle)
    found = list(islice(tilings([squares], options.box), 5 * _MOST_CUTS))
    legal = [pairs for pairs in found if not unplaceable_squares(squares, pairs)]
    cuts = [(castle, *sorted(tuple(sorted(p[1:])) for p in pairs)) for pairs in legal or found]
    return cuts[:_MOST_CUTS], bool(legal)
