"""One person's figures in one variant of the game."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from webapp.storage.records import PlayedGame

RECENT_GAMES = 20
PLOTTED_GAMES = 60


@dataclass(frozen=True)
class Profile:
    games: list[PlayedGame]
    """Oldest first."""

    @cached_property
    def counted(self) -> list[PlayedGame]:
        """The games whose total is not in doubt."""
        return [game for game in self.games if game.exact]

    @property
    def wins(self) -> int:
        return sum(game.rank == 1 for game in self.games)

    @property
    def best(self) -> PlayedGame | None:
        return max(self.counted, key=lambda game: game.total, default=None)

    @cached_property
    def average(self) -> float | None:
        return fmean(game.total for game in self.counted) if self.counted else None

    @property
    def recent(self) -> list[PlayedGame]:
        return self.games[-RECENT_GAMES:]

    @cached_property
    def terrains(self) -> list[tuple[str, float]]:
        """Each terrain with its average points, most first. Bare totals have no terrains."""
        kingdoms = [terrains for game in self.counted if (terrains := game.terrains)]
        points: Counter[str] = Counter()
        for kingdom in kingdoms:
            points.update(kingdom)
        return [(terrain, total / len(kingdoms)) for terrain, total in points.most_common()]


class TotalsPlot:
    """The latest totals, left to right, in the units of the plot's SVG."""

    width, height = 340, 150
    left, right, top, bottom = 28, 330, 12, 124

    def __init__(self, profile: Profile) -> None:
        self.games = profile.counted[-PLOTTED_GAMES:]
        totals = [game.total for game in self.games]
        self.low = min(totals) // 10 * 10
        self.high = max(totals) // 10 * 10 + 10

    def x(self, index: int) -> float:
        span = self.right - self.left - 8
        return round(self.left + 8 + span * index / (len(self.games) - 1), 1)

    def y(self, total: float) -> float:
        share = (total - self.low) / (self.high - self.low)
        return round(self.bottom - share * (self.bottom - self.top), 1)
