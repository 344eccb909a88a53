"""The games that can be scored. Each is a `Ruleset` in a file of its own, listed here."""

from collections.abc import Iterable

from scorer.rules.kingdom import Terrain
from scorer.rules.rulebook import Rulebook, Ruleset
from scorer.rules.rulesets.kingdomino import KINGDOMINO
from scorer.rules.rulesets.origins.modes import ORIGINS, ORIGINS_TOTEM, ORIGINS_TRIBE
from scorer.rules.rulesets.queendomino import QUEENDOMINO, ROYAL_WEDDING


def rulebooks_of(rulesets: Iterable[Ruleset]) -> tuple[Rulebook, ...]:
    """These rulesets, and their expansions."""
    return tuple(dict.fromkeys(book for one in rulesets for book in (one, *one.expansions)))


_ALL = (KINGDOMINO, QUEENDOMINO, ROYAL_WEDDING, ORIGINS, ORIGINS_TOTEM, ORIGINS_TRIBE)
EVERY_RULESET = {ruleset.name: ruleset for ruleset in _ALL}
"""Where nobody names the game, it is the first that has all of its terrains and pieces."""
EVERY_RULEBOOK = rulebooks_of(EVERY_RULESET.values())

TERRAINS = {terrain.letter: terrain for one in EVERY_RULESET.values() for terrain in one.terrains}
_EVERY_MARK = [mark for book in EVERY_RULEBOOK for mark in book.marks]
MARKS = {mark.name: mark for mark in _EVERY_MARK if not mark.castle_only}
CASTLE_MARKS = {mark.castle_name or mark.name: mark for mark in _EVERY_MARK}
QUESTS = {quest.key: quest for book in EVERY_RULEBOOK for quest in book.quests}


def play_together(terrains: Iterable[Terrain]) -> bool:
    """Whether some game has all these terrains."""
    wanted = set(terrains)
    return any(wanted.issubset(one.terrains) for one in EVERY_RULESET.values())


def family_of(ruleset: Ruleset) -> tuple[Ruleset, ...]:
    """The games whose squares may lie in one kingdom with this one's."""
    return tuple(one for one in _ALL if play_together([*one.terrains, *ruleset.terrains]))
