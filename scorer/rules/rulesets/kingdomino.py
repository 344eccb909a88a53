"""Kingdomino itself."""

from scorer.common.messages import Message
from scorer.rules.dominoes import BASE_BOX
from scorer.rules.expansions import EXPANSIONS
from scorer.rules.kingdom import BASE_TERRAINS, CASTLE_COLOURS
from scorer.rules.quests import BASE_QUESTS
from scorer.rules.rulebook import DUEL_SIZE, STANDARD_SIZE, LoggedGame, Ruleset

KINGDOMINO = Ruleset(
    "kingdomino",
    Message("Kingdomino"),
    terrains=BASE_TERRAINS,
    dominoes=dict(enumerate(BASE_BOX, start=1)),
    castle_colours=CASTLE_COLOURS,
    most_players={STANDARD_SIZE: 4, DUEL_SIZE: 2},
    tiebreaks=("largest_territory", "crowns"),
    quests=BASE_QUESTS,
    expansions=EXPANSIONS,
    logged_as=LoggedGame("Kingdomino", "kingdomino", 204583),
)
