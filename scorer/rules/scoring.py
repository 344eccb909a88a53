"""A kingdom's points under the options of its game."""

from dataclasses import dataclass
from itertools import islice

from scorer.common.messages import Message
from scorer.rules.kingdom import Kingdom
from scorer.rules.lines import ScoreLine
from scorer.rules.options import Options
from scorer.rules.quests import BASE_QUESTS
from scorer.rules.rulebook import STANDARD_SIZE, Tiebreak
from scorer.rules.territories import Territory


@dataclass(frozen=True)
class Adjustment:
    """What the players know of a score that its grid does not show."""

    points: int = 0
    """Points to add or take away, for penalties and house rules."""
    wins_outright: bool = False
    """Whether a rule ended the game in this kingdom's favour, whatever the points."""
    bare_total: int | None = None
    """A total that the players counted themselves. It takes the place of the grid."""
    head_start: int = 0
    """Points that a weaker player is given in every game."""


@dataclass(frozen=True)
class Score:
    territories: tuple[Territory, ...]
    lines: tuple[ScoreLine, ...]
    """The bonuses, quests and pieces in play, whether or not they earned points."""
    size: int
    tiebreaks: tuple[Tiebreak, ...]
    wins_outright: bool = False
    bare_total: int | None = None
    """The points of a player who gave only their total, and no kingdom."""

    @property
    def bonuses(self) -> dict[str, int]:
        """The points of each bonus that was earned."""
        earned: dict[str, int] = {}
        for line in self.lines:
            if line.points:
                earned[line.key] = earned.get(line.key, 0) + line.points
        return earned

    @property
    def extra_points(self) -> int:
        """The points that the players added or took away themselves, a head start among them."""
        return sum(line.points or 0 for line in self.lines if line.key in ("extra", "head_start"))

    @property
    def total(self) -> int:
        counted = sum(territory.points for territory in self.territories)
        return counted + sum(self.bonuses.values()) + (self.bare_total or 0)

    @property
    def largest_territory(self) -> int:
        return max((territory.size for territory in self.territories), default=0)

    @property
    def crowns(self) -> int:
        return sum(territory.crowns for territory in self.territories)


def score_kingdom(
    kingdom: Kingdom, options: Options | None = None, adjustment: Adjustment | None = None
) -> Score:
    """Score any grid, legal or not. Positions count any empty border that the grid has."""
    options = (options or Options()).for_game([kingdom])
    placings = options.ruleset.placings(kingdom)
    if not options.expansions and set(options.quests) <= set(BASE_QUESTS):
        placings = islice(placings, 1)
    scores = (_score(one, options, adjustment or Adjustment()) for one in placings)
    return max(scores, key=lambda score: score.total)


def _score(kingdom: Kingdom, options: Options, adjustment: Adjustment) -> Score:
    size = options.size or STANDARD_SIZE
    lines = []
    if adjustment.bare_total is None:
        lines += [line for book in options.rulebooks for line in book.score(kingdom)]
        lines += [quest.line(kingdom, size) for quest in options.quests]
    if adjustment.head_start:
        lines.append(ScoreLine("head_start", Message("Head start"), None, adjustment.head_start))
    if adjustment.points:
        lines.append(ScoreLine("extra", Message("Extra points"), None, adjustment.points))
    territories, tiebreaks = options.ruleset.territories(kingdom), options.ruleset.tiebreaks
    return Score(
        territories, tuple(lines), size, tiebreaks, adjustment.wins_outright, adjustment.bare_total
    )
