"""What an expansion may bring to the game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from scorer.common.messages import Message
from scorer.rules.dominoes import Domino
from scorer.rules.kingdom import Kingdom, Mark
from scorer.rules.lines import ScoreLine
from scorer.rules.problems import Problem
from scorer.rules.quests import Quest


def _nothing(*_: Any) -> tuple[()]:
    return ()


@dataclass(frozen=True, eq=False, repr=False)
class Expansion:
    """It is in play when it is switched on, or when any kingdom has one of its marks."""

    name: str
    """Of its switch."""
    title: Message
    dominoes: Mapping[int | str, Domino] = field(default_factory=dict)
    """By the number or letter on their backs."""
    extra_players: int = 0
    marks: tuple[Mark, ...] = ()
    quests: tuple[Quest, ...] = ()
    score: Callable[[Kingdom], Iterable[ScoreLine]] = _nothing
    """Its pieces' points and explanations. A mark's crowns reach the territories by themselves."""
    check_kingdom: Callable[[Kingdom], Iterable[Problem]] = _nothing
    check_game: Callable[[Sequence[Kingdom]], Iterable[Problem]] = _nothing
    """The rules that kingdoms break only together."""

    # By name, since options cross processes and come back as copies.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Expansion) and other.name == self.name

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"<Expansion {self.name}>"
