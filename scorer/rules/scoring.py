"""A kingdom's points under the options of its game."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from scorer.rules.bonuses import Quest
from scorer.rules.dominoes import Box, box
from scorer.rules.kingdom import Kingdom
from scorer.rules.territories import Territory, find_territories

STANDARD_SIZE = 5
DUEL_SIZE = 7


@dataclass(frozen=True)
class Options:
    """The rules in play."""

    size: int | None = None
    """5, or 7 for the Mighty Duel. `None` infers it from the kingdoms."""
    middle_kingdom: bool = False
    harmony: bool = False
    giants: bool = False
    """Whether the dominoes of Age of Giants are in the box."""
    quests: tuple[Quest, ...] = ()

    def __post_init__(self) -> None:
        if self.size not in (None, STANDARD_SIZE, DUEL_SIZE):
            raise ValueError(f"The size is {STANDARD_SIZE} or {DUEL_SIZE}; got {self.size!r}.")

    def for_game(self, kingdoms: Iterable[Kingdom]) -> "Options":
        """These options with what the kingdoms reveal: the size, and giants if any stands."""
        boxes = [kingdom.trimmed() for kingdom in kingdoms]
        is_duel = any(max(box.height, box.width) > STANDARD_SIZE for box in boxes)
        return replace(
            self,
            size=self.size or (DUEL_SIZE if is_duel else STANDARD_SIZE),
            giants=self.giants or any(s.giants for box in boxes for _, s in box.squares()),
        )

    @property
    def box(self) -> Box:
        return box(giants=self.giants)

    @property
    def all_quests(self) -> tuple[Quest, ...]:
        switches = {"middle_kingdom": self.middle_kingdom, "harmony": self.harmony}
        return (*(Quest(name) for name, is_on in switches.items() if is_on), *self.quests)


@dataclass(frozen=True)
class Score:
    territories: tuple[Territory, ...]
    bonuses: dict[str, int]
    """The points of each bonus that was earned."""
    size: int

    @property
    def total(self) -> int:
        return sum(territory.points for territory in self.territories) + sum(self.bonuses.values())

    @property
    def largest_territory(self) -> int:
        return max((territory.size for territory in self.territories), default=0)

    @property
    def crowns(self) -> int:
        return sum(territory.crowns for territory in self.territories)


def score_kingdom(kingdom: Kingdom, options: Options | None = None) -> Score:
    """Score any grid, legal or not. Positions are those of the grid given, border and all."""
    options = (options or Options()).for_game([kingdom])
    size = options.size or STANDARD_SIZE
    box = kingdom.trimmed()
    bonuses = {str(quest): quest.points(box, size) for quest in options.all_quests}
    earned = {name: points for name, points in bonuses.items() if points}
    return Score(find_territories(kingdom), earned, size)
