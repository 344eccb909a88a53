"""Bonuses that a game may switch on. Middle Kingdom and Harmony come with the base game."""

from collections.abc import Callable
from dataclasses import dataclass, field

from scorer.common.messages import Message, joined
from scorer.rules.kingdom import Kingdom, Terrain
from scorer.rules.lines import ScoreLine

QUESTS_DRAWN = 2
MIDDLE_KINGDOM_POINTS = 10


@dataclass(frozen=True)
class Quest:
    """A way to earn a bonus. One that names a terrain is a different quest for each."""

    name: str
    title: Message = field(compare=False, repr=False)
    reward: Message = field(compare=False, repr=False)
    """What it gives, and for what."""
    points: Callable[[Kingdom, int], int] = field(compare=False, repr=False)
    """Scores a kingdom without empty border, given the size of its game."""
    terrain: Terrain | None = None

    @property
    def key(self) -> str:
        return f"{self.name}:{self.terrain}" if self.terrain else self.name

    @property
    def label(self) -> Message:
        return joined(" · ", [self.title, self.terrain.label]) if self.terrain else self.title

    def line(self, kingdom: Kingdom, size: int) -> ScoreLine:
        return ScoreLine(self.key, self.label, self.reward, self.points(kingdom.trimmed(), size))

    def __str__(self) -> str:
        return self.key


def _middle_kingdom(kingdom: Kingdom, size: int) -> int:
    middle = (kingdom.height - 1) / 2, (kingdom.width - 1) / 2
    return MIDDLE_KINGDOM_POINTS * (kingdom.castle == middle)


def _harmony(kingdom: Kingdom, size: int) -> int:
    return 5 * (kingdom.height == kingdom.width == size and all(map(all, kingdom.rows)))


MIDDLE_KINGDOM = Quest(
    "middle_kingdom",
    Message("Middle Kingdom"),
    Message("+10 with the castle in the centre"),
    _middle_kingdom,
)
HARMONY = Quest("harmony", Message("Harmony"), Message("+5 for a complete kingdom"), _harmony)
BASE_QUESTS = (MIDDLE_KINGDOM, HARMONY)
