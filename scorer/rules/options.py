"""The rules in play, built here for the library, the command line, HTTP and the page."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from scorer.common.messages import Message
from scorer.rules.dominoes import BASE_BOX, Box, Domino
from scorer.rules.expansions import EXPANSIONS
from scorer.rules.expansions.expansion import Expansion
from scorer.rules.kingdom import Kingdom, Square, Terrain
from scorer.rules.quests import BASE_QUESTS, Quest

STANDARD_SIZE = 5
DUEL_SIZE = 7
DUEL_PLAYERS = 2
BASE_PLAYERS = 4

SWITCHES = (*(quest.name for quest in BASE_QUESTS), *(one.name for one in EXPANSIONS))
QUESTS = {
    quest.key: quest
    for quests in (BASE_QUESTS, *(expansion.quests for expansion in EXPANSIONS))
    for quest in quests
}


class OptionError(ValueError):
    """A value that `Options.of` cannot take. `option` is `size`, `quest` or the switch's name."""

    def __init__(self, option: str, message: Message) -> None:
        super().__init__(option, message)
        self.option = option
        self.message = message

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Options:
    """Build them with `of`."""

    size: int | None = None
    """5, or 7 for the Mighty Duel. `None` leaves it to `for_game`."""
    quests: tuple[Quest, ...] = ()
    """With Middle Kingdom and Harmony, where they are on."""
    expansions: tuple[Expansion, ...] = ()
    players: int = 0
    """How many kingdoms `for_game` was shown."""

    @classmethod
    def of(
        cls, size: int | str | None = None, quests: Iterable[str] = (), **switches: bool
    ) -> "Options":
        """From plain values. A switch is one of `SWITCHES`, and a quest is `NAME[:TERRAIN]`.

        >>> options = Options.of(size="7", harmony=True, quests=["four-corners:wheat"])
        >>> options.size, [quest.key for quest in options.quests]
        (7, ['harmony', 'four_corners:wheat'])
        """
        for name in switches:
            if name not in SWITCHES:
                template = Message("A switch is one of {names}; got {value!r}.")
                raise OptionError(name, template.filled(names=", ".join(SWITCHES), value=name))
        switched = [quest for quest in BASE_QUESTS if switches.get(quest.name)]
        drawn = map(_parse_quest, [quests] if isinstance(quests, str) else quests)
        return cls(
            size=_parse_size(size),
            quests=tuple(dict.fromkeys([*switched, *drawn])),
            expansions=tuple(one for one in EXPANSIONS if switches.get(one.name)),
        )

    def to_dict(self) -> dict[str, Any]:
        """The plain values from which `of` builds these options."""
        on = {quest.name for quest in self.quests} | {one.name for one in self.expansions}
        return {
            "size": self.size,
            **{name: name in on for name in SWITCHES},
            "quests": [quest.key for quest in self.quests if quest not in BASE_QUESTS],
        }

    def for_game(self, kingdoms: Iterable[Kingdom]) -> "Options":
        """These options with what a game's kingdoms reveal: its size, and its expansions."""
        boxes = [kingdom.trimmed() for kingdom in kingdoms]
        marks = {mark for box in boxes for _, square in box.squares() for mark in square.marks}
        is_duel = len(boxes) <= DUEL_PLAYERS and any(
            max(box.height, box.width) > STANDARD_SIZE for box in boxes
        )
        return replace(
            self,
            size=self.size or (DUEL_SIZE if is_duel else STANDARD_SIZE),
            expansions=tuple(
                one for one in EXPANSIONS if one in self.expansions or marks.intersection(one.marks)
            ),
            players=max(self.players, len(boxes)),
        )

    @property
    def numbered_dominoes(self) -> dict[int | str, Domino]:
        numbered: dict[int | str, Domino] = dict(enumerate(BASE_BOX, start=1))
        for expansion in self.expansions:
            numbered |= expansion.dominoes
        return numbered

    @property
    def box(self) -> Box:
        added = tuple(domino for one in self.expansions for domino in one.dominoes.values())
        return BASE_BOX + added if added else BASE_BOX

    @property
    def most_players(self) -> int:
        if self.size == DUEL_SIZE:
            return DUEL_PLAYERS
        return BASE_PLAYERS + sum(expansion.extra_players for expansion in self.expansions)

    def shown(self, square: Square) -> Square:
        """The square without the marks of the expansions that are off."""
        in_play = {mark for expansion in self.expansions for mark in expansion.marks}
        return square.with_marks(mark for mark in square.marks if mark in in_play)


def _parse_size(size: int | str | None) -> int | None:
    for known in (None, STANDARD_SIZE, DUEL_SIZE):
        if size == known or (known and isinstance(size, str) and size.strip() == str(known)):
            return known
    raise OptionError("size", Message("The size is 5 or 7; got {value!r}.", value=size))


def _parse_quest(text: str) -> Quest:
    """Hyphens and underscores are alike, and so are letter cases."""
    name, _, terrain = (part.strip() for part in str(text).lower().partition(":"))
    name, shown = name.replace("-", "_"), name.replace("_", "-")
    if quest := QUESTS.get(f"{name}:{terrain}" if terrain else name):
        return quest
    names = dict.fromkeys(quest.name.replace("_", "-") for quest in QUESTS.values())
    if terrain and terrain not in tuple(Terrain):
        template = Message("A terrain is one of {names}; got {value!r}.")
        message = template.filled(names=", ".join(Terrain), value=terrain)
    elif shown not in names:
        template = Message("A quest is one of {names}; got {value!r}.")
        message = template.filled(names=", ".join(names), value=shown)
    elif terrain:
        message = Message("{quest} takes no terrain.", quest=shown)
    else:
        message = Message("{quest} needs a terrain, as in {quest}:wheat.", quest=shown)
    raise OptionError("quest", message)
