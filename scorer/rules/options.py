"""The rules that one game is played by: a ruleset, a size, quests and expansions."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any

from scorer.common.messages import Message
from scorer.rules.dominoes import Box, Domino
from scorer.rules.expansions import EXPANSIONS
from scorer.rules.kingdom import BASE_TERRAINS, Kingdom, Square
from scorer.rules.quests import BASE_QUESTS, Quest
from scorer.rules.rulebook import DUEL_SIZE as DUEL_SIZE
from scorer.rules.rulebook import STANDARD_SIZE as STANDARD_SIZE
from scorer.rules.rulebook import Expansion, Rulebook, Ruleset
from scorer.rules.rulesets import EVERY_RULESET, QUESTS
from scorer.rules.rulesets.kingdomino import KINGDOMINO

SWITCHES = (*(quest.name for quest in BASE_QUESTS), *(one.name for one in EXPANSIONS))


class OptionError(ValueError):
    """A value that `Options.of` cannot take. `option` names the option that it was given for."""

    def __init__(self, option: str, message: Message) -> None:
        super().__init__(option, message)
        self.option = option
        self.message = message

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Options:
    """The rules in play. `of` builds them from what a user chose."""

    size: int | None = None
    """5, or 7 for the Mighty Duel. `None` leaves it to `for_game`."""
    quests: tuple[Quest, ...] = ()
    """The quests in play, which include Middle Kingdom and Harmony."""
    expansions: tuple[Expansion, ...] = ()
    players: int = 0
    """How many kingdoms the game has, once `for_game` has seen them."""
    ruleset: Ruleset = KINGDOMINO
    ruleset_is_known: bool = False
    """Whether the players named the ruleset, or the kingdoms showed it."""
    ruleset_is_inferred: bool = False

    @classmethod
    def of(
        cls,
        size: int | str | None = None,
        quests: Iterable[str] = (),
        rules: str | None = None,
        **switches: bool,
    ) -> "Options":
        """Check and convert plain values. A quest is `NAME[:TERRAIN]`; see also `SWITCHES`.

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
        options = cls(
            size=_parse_size(size),
            quests=tuple(dict.fromkeys([*switched, *drawn])),
            expansions=tuple(one for one in EXPANSIONS if switches.get(one.name)),
            ruleset=KINGDOMINO if rules is None else _parse_ruleset(rules),
            ruleset_is_known=rules is not None,
        )
        ruleset = options.ruleset
        own = {quest for book in (ruleset, *ruleset.expansions) for quest in book.quests}
        foreign = [
            (one.name, one.title) for one in options.expansions if one not in ruleset.expansions
        ]
        foreign += [("quest", quest.title) for quest in options.quests if quest not in own]
        for option, title in foreign:
            message = Message(
                "{addition} is not played with {game}.", addition=title, game=ruleset.title
            )
            raise OptionError(option, message)
        return options

    def to_dict(self) -> dict[str, Any]:
        """The plain values from which `of` builds these options."""
        on = {quest.name for quest in self.quests} | {one.name for one in self.expansions}
        return {
            "rules": self.ruleset.name if self.ruleset_is_known else None,
            "size": self.size,
            **{name: name in on for name in SWITCHES},
            "quests": [quest.key for quest in self.quests if quest not in BASE_QUESTS],
        }

    def for_game(self, kingdoms: Iterable[Kingdom]) -> "Options":
        """Fill in what the players left unsaid and the kingdoms show: game, size, expansions."""
        boxes = [kingdom.trimmed() for kingdom in kingdoms]
        squares = {square for box in boxes for _, square in box.squares()}
        marks = {mark.kind for square in squares for mark in square.marks}
        options = self.for_squares(squares)
        return replace(
            options,
            size=self.size or options.ruleset.size_for(boxes),
            expansions=tuple(
                one
                for one in options.ruleset.expansions
                if one in self.expansions or marks.intersection(one.marks)
            ),
            players=max(self.players, len(boxes)),
        )

    def for_squares(self, squares: Collection[Square]) -> "Options":
        """Switch to another ruleset if the players named none, and these squares need it."""
        terrains = {square.terrain for square in squares if square.terrain}
        marks = {mark.kind for square in squares for mark in square.marks}
        if self.ruleset_is_known or self.ruleset.has_all(terrains, marks):
            return self
        fitting = (one for one in EVERY_RULESET.values() if one.has_all(terrains, marks))
        ruleset = next(fitting, self.ruleset)
        return replace(self, ruleset=ruleset, ruleset_is_known=True, ruleset_is_inferred=True)

    @property
    def castle_colours(self) -> tuple[str, ...]:
        """The castles that may be on the table, counting those of every expansion."""
        books = (self.ruleset, *self.ruleset.expansions)
        return tuple(colour for book in books for colour in book.castle_colours)

    @property
    def rulebooks(self) -> tuple[Rulebook, ...]:
        return self.ruleset, *self.expansions

    @property
    def numbered_dominoes(self) -> dict[int | str, Domino]:
        return {number: one for book in self.rulebooks for number, one in book.dominoes.items()}

    def dominoes_numbered(self, numbers: Iterable[int | str] | int | str) -> list[Domino]:
        """The dominoes with these numbers on their backs. Raises `OptionError` for any other."""
        known = {str(number): domino for number, domino in self.numbered_dominoes.items()}
        given = [numbers] if isinstance(numbers, int | str) else list(numbers)
        if len(given) > len(known):
            message = Message("The box has only {count} dominoes.", count=len(known))
            raise OptionError("offer", message)
        names = [str(number).strip().upper().lstrip("0") for number in given]
        for number in (one for one, name in zip(given, names, strict=True) if name not in known):
            template = Message("No domino in this game has {value!r} on its back.")
            raise OptionError("offer", template.filled(value=str(number)[:60]))
        return [known[name] for name in names]

    @property
    def box(self) -> Box:
        return sum((expansion.box for expansion in self.expansions), self.ruleset.box)

    @property
    def most_players(self) -> int:
        extra = 0 if self.size == DUEL_SIZE else sum(one.extra_players for one in self.expansions)
        return self.ruleset.most_players[self.size or STANDARD_SIZE] + extra

    def shown(self, square: Square) -> Square:
        """The square without the marks of the games and expansions that are not in play."""
        in_play = {mark for book in self.rulebooks for mark in book.marks}
        return square.with_marks(mark for mark in square.marks if mark.kind in in_play)


def _parse_ruleset(name: str) -> Ruleset:
    if ruleset := EVERY_RULESET.get(re.sub("[_ ]", "-", str(name).strip().lower())):
        return ruleset
    template = Message("The rules are one of {names}; got {value!r}.")
    raise OptionError("rules", template.filled(names=", ".join(EVERY_RULESET), value=name))


def _parse_size(size: int | str | None) -> int | None:
    for known in (None, STANDARD_SIZE, DUEL_SIZE):
        if size == known or (known and isinstance(size, str) and size.strip() == str(known)):
            return known
    raise OptionError("size", Message("The size is 5 or 7; got {value!r}.", value=size))


def _parse_quest(text: str) -> Quest:
    """Find the quest of this name, in any letter case and with hyphens or underscores."""
    name, _, terrain = (part.strip() for part in str(text).lower().partition(":"))
    name, shown = name.replace("-", "_"), name.replace("_", "-")
    if quest := QUESTS.get(f"{name}:{terrain}" if terrain else name):
        return quest
    names = dict.fromkeys(quest.name.replace("_", "-") for quest in QUESTS.values())
    if terrain and terrain not in BASE_TERRAINS:
        template = Message("A terrain is one of {names}; got {value!r}.")
        message = template.filled(names=", ".join(BASE_TERRAINS), value=terrain)
    elif shown not in names:
        template = Message("A quest is one of {names}; got {value!r}.")
        message = template.filled(names=", ".join(names), value=shown)
    elif terrain:
        message = Message("{quest} takes no terrain.", quest=shown)
    else:
        message = Message("{quest} needs a terrain, as in {quest}:wheat.", quest=shown)
    raise OptionError("quest", message)
