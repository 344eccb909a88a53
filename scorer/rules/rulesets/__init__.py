"""The games that can be scored. Each is a `Ruleset` in a file of its own, listed here."""

from scorer.rules.rulesets.kingdomino import KINGDOMINO
from scorer.rules.rulesets.queendomino import QUEENDOMINO, ROYAL_WEDDING

RULESETS = {ruleset.name: ruleset for ruleset in (KINGDOMINO, QUEENDOMINO, ROYAL_WEDDING)}
"""Where nobody names the game, it is the first that has all of its terrains and pieces."""

RULEBOOKS = tuple(
    dict.fromkeys(book for one in RULESETS.values() for book in (one, *one.expansions))
)
"""Every ruleset and expansion. The notation accepts whatever any of them has."""
TERRAINS = {terrain.letter: terrain for one in RULESETS.values() for terrain in one.terrains}
MARKS = {mark.name: mark for book in RULEBOOKS for mark in book.marks if not mark.castle_only}
CASTLE_MARKS = {mark.castle_name or mark.name: mark for book in RULEBOOKS for mark in book.marks}
QUESTS = {quest.key: quest for book in RULEBOOKS for quest in book.quests}
