"""What a score says below its territories."""

from dataclasses import dataclass

from scorer.common.messages import Message
from scorer.rules.kingdom import Position


@dataclass(frozen=True)
class ScoreLine:
    """A bonus, a quest or a piece of an expansion, with what it earned and why."""

    key: str
    """Its name among a score's `bonuses`."""
    label: Message
    reason: Message | None
    points: int | None
    """`None` for a piece that counts through a territory, as a building's crown does."""
    positions: tuple[Position, ...] = ()
