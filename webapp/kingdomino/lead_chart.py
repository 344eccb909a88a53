"""How the lead changed, as a chart of each player's total against their dominoes."""

from dataclasses import dataclass
from typing import NamedTuple

from scorer.table.players import RankedPlayer
from scorer.table.progress import courses_of, leaders_in_turn
from scorer.table.standings import TableStandings

_LEFT, _TOP, _WIDTH, _HEIGHT = 8, 12, 232, 116
_LABEL_HEIGHT = 15


class ChartLine(NamedTuple):
    entry: RankedPlayer
    points: list[tuple[float, float]]
    label_y: float


@dataclass(frozen=True)
class LeadChart:
    lines: list[ChartLine]
    """Best first."""
    leaders: list[str]
    """The name of each who took the lead, in turn."""

    @property
    def height(self) -> float:
        return max(_TOP + _HEIGHT, self.lines[-1].label_y) + 10


def lead_chart(standings: TableStandings) -> LeadChart | None:
    if not (courses := courses_of(entries := standings.entries)):
        return None
    counts, totals = zip(*(stage for course in courses for stage in course), strict=True)
    first, lowest = min(counts), min(0, *totals)
    across, down = _WIDTH / (max(counts) - first), _HEIGHT / max(max(totals) - lowest, 1)
    lines: list[ChartLine] = []
    for entry, course in zip(entries, courses, strict=True):
        points = [
            (
                round(_LEFT + (n - first) * across, 1),
                round(_TOP + _HEIGHT - (total - lowest) * down, 1),
            )
            for n, total in course
        ]
        free = lines[-1].label_y + _LABEL_HEIGHT if lines else 0
        lines.append(ChartLine(entry, points, max(points[-1][1], free)))
    return LeadChart(lines, [entries[index].name for index in leaders_in_turn(courses)])
