"""The four-era solitaire: a count at the end of each era, and the verdict on their sum."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from scorer.rules.kingdom import Kingdom, Square
from scorer.rules.territories import Territory, find_territories

ERAS = 4
PILE = 12
"""How many dominoes are laid in one era."""

Verdict = Literal["keep_trying", "on_track", "satisfied", "champion"]

_LOWEST_TOTALS: dict[Verdict, int] = {"champion": 160, "satisfied": 151, "on_track": 141}


def counted_crowns(square: Square, era: int) -> int:
    """Only crowns on the layer with the era's number count."""
    return square.crowns if square.layer == era else 0


@dataclass(frozen=True)
class Era:
    number: int
    """The era's number, counted from 1."""
    table: Kingdom
    """What is visible from above at the end of the era."""
    territories: tuple[Territory, ...]
    """The territories, which join across layers. Each has only the crowns that count."""

    @property
    def points(self) -> int:
        return sum(territory.points for territory in self.territories)


def score_era(table: Kingdom, number: int) -> Era:
    r"""Count the table at the end of one era.

    >>> from scorer.notation.grids import parse_kingdom
    >>> score_era(parse_kingdom("C W1@2 L0@2\n. W0 F1"), 2).points
    2
    """
    bare = table.mapped(lambda square: square.with_marks(()))
    return Era(number, table, find_territories(bare, lambda top: counted_crowns(top, number)))


def verdict(points: Sequence[int]) -> Verdict | None:
    """The verdict on these eras' points, once there are four."""
    if len(points) < ERAS:
        return None
    return next(
        (name for name, least in _LOWEST_TOTALS.items() if sum(points) >= least), "keep_trying"
    )
