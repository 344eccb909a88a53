"""What a game or an expansion brings: dominoes, castles, pieces, and the rules for them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from scorer.common.messages import Message
from scorer.rules.dominoes import Box, Domino
from scorer.rules.kingdom import Kingdom, Mark, Position, Square, Terrain
from scorer.rules.labels import SquareWords
from scorer.rules.lines import ScoreLine
from scorer.rules.problems import Problem
from scorer.rules.quests import Quest
from scorer.rules.territories import Territory, find_territories

STANDARD_SIZE = 5
DUEL_SIZE = 7
_CROWNS = Message("crowns")

Squares = Mapping[Position, Square]
Tiebreak = Literal["largest_territory", "crowns"]


def _nothing(*_: Any) -> tuple[()]:
    return ()


def _as_it_lies(kingdom: Kingdom) -> list[Kingdom]:
    return [kingdom]


def crown_symbols(square: Square) -> list[str]:
    covered = square.crowns - square.crowns_in_view
    return ["crown"] * square.crowns_in_view + ["covered crown"] * covered


@dataclass(frozen=True)
class LoggedGame:
    """Which game a play is of, for apps that log plays."""

    name: str
    key: str
    bgg_id: int | None = None
    """Its number on BoardGameGeek, where that is known."""

    def for_bg_stats(self) -> dict[str, str | int]:
        known = {"bggId": self.bgg_id} if self.bgg_id else {}
        return {"name": self.name, "sourceGameId": self.key, **known}


@dataclass(frozen=True, eq=False, repr=False)
class Rulebook:
    """What rulesets and expansions have in common. A game follows every rulebook in play."""

    name: str
    """Its name in options and in stored games."""
    title: Message
    dominoes: Mapping[int | str, Domino] = field(default_factory=dict)
    """Its dominoes, by the number or letter on their backs."""
    castle_colours: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()
    quests: tuple[Quest, ...] = ()
    score: Callable[[Kingdom], Iterable[ScoreLine]] = _nothing
    """Scores and explains its pieces. The territories count the crowns that a mark adds."""
    check_kingdom: Callable[[Kingdom], Iterable[Problem]] = _nothing
    """Finds the rules that one kingdom breaks."""
    check_game: Callable[[Sequence[Kingdom]], Iterable[Problem]] = _nothing
    """Finds the rules that kingdoms break only together."""
    on_laying: Callable[[Squares, Sequence[Position]], Iterable[Squares]] | None = None
    """Adds the pieces that come with a domino just laid on these places, in each way allowed."""
    draws_pieces: bool = False
    """Whether laying a domino may bring a piece that is drawn by chance."""

    @cached_property
    def box(self) -> Box:
        return tuple(self.dominoes.values())

    # Compared by name, because options that go to another process come back as copies.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rulebook) and other.name == self.name

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"


@dataclass(frozen=True, eq=False, repr=False)
class Expansion(Rulebook):
    """An addition to a game. It is in play when switched on, or when a kingdom has its marks."""

    extra_players: int = 0
    can_win_outright: bool = False
    """Whether its pieces can win a game at once. They do so only if its checks find no fault."""

    def faults_kingdom(self, kingdoms: Sequence[Kingdom], index: int) -> bool:
        """Whether one kingdom's pieces break its rules, alone or together with the others."""
        shared = (problem for problem in self.check_game(kingdoms) if index in problem.kingdoms)
        return any(self.check_kingdom(kingdoms[index])) or any(shared)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Ruleset(Rulebook):
    """A whole game in which players build kingdoms."""

    terrains: tuple[Terrain, ...]
    most_players: Mapping[int, int]
    """How many can play, for each size of kingdom."""
    tiebreaks: tuple[Tiebreak, ...]
    """What decides between equal totals, in order. If none does, the place is shared."""
    expansions: tuple[Expansion, ...]
    logged_as: LoggedGame
    always_large: tuple[int, ...] = ()
    """The numbers of players who always build 7x7."""
    territories: Callable[[Kingdom], tuple[Territory, ...]] = find_territories
    placings: Callable[[Kingdom], Iterable[Kingdom]] = _as_it_lies
    """The ways in which a player may put down a piece that they hold, just before the count.

    The best for them is scored. With no quests or expansions, none is better than the first.
    """
    not_in_photos: Message | None = None
    """Says what players must add to a photo's reading, if the photo alone gives no total."""
    has_known_artwork: bool = True
    """Whether the camera reads its dominoes. A taught box turns this on for its game."""
    check_unnamed: Callable[[Kingdom], Iterable[Problem]] | None = None
    """Finds what leaves the total open if these rules were inferred, rather than named."""
    crowns_word: Message = _CROWNS
    """What its players call the things that multiply a territory."""
    words: SquareWords = field(default_factory=SquareWords)
    symbols: Callable[[Square], Sequence[str]] = crown_symbols
    """The names of the shapes to draw on a square, from `scorer.present.symbols`."""

    def has_all(self, terrains: set[Terrain], marks: set[Mark]) -> bool:
        """Whether it has these terrains, and these pieces with the help of its expansions."""
        own = (mark for book in (self, *self.expansions) for mark in book.marks)
        return terrains.issubset(self.terrains) and marks.issubset(own)

    def size_for(self, kingdoms: Sequence[Kingdom]) -> int:
        """The size of a game whose players did not state it."""
        is_wide = any(max(one.height, one.width) > STANDARD_SIZE for one in kingdoms)
        is_large = is_wide and len(kingdoms) <= self.most_players[DUEL_SIZE]
        return DUEL_SIZE if is_large or len(kingdoms) in self.always_large else STANDARD_SIZE
