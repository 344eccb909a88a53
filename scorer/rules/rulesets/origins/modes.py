"""The three modes of Origins, each a ruleset."""

from dataclasses import replace
from functools import partial

from scorer.common.messages import Message
from scorer.rules.kingdom import Terrain
from scorer.rules.labels import SquareWords
from scorer.rules.quests import BASE_QUESTS
from scorer.rules.rulebook import DUEL_SIZE, STANDARD_SIZE, LoggedGame, Ruleset
from scorer.rules.rulesets.origins.box import (
    BOX,
    CAVEMEN,
    FIRE_TOKENS,
    RESOURCE,
    RESOURCES,
    TOTEMS,
    fires_label,
    fires_that_score,
    printed_label,
    symbols_of,
)
from scorer.rules.rulesets.origins.checks import (
    check_game,
    check_kingdom,
    check_totems,
    check_unnamed_mode,
)
from scorer.rules.rulesets.origins.laying import with_fire, with_resources_and_fire
from scorer.rules.rulesets.origins.scoring import score_fires, score_totems, score_tribe
from scorer.rules.territories import find_territories

ORIGINS = Ruleset(
    "origins",
    Message("Origins"),
    terrains=(Terrain.DESERT, *RESOURCES, Terrain.VOLCANO),
    dominoes=dict(enumerate(BOX, start=1)),
    castle_colours=("pink", "black", "green", "blue"),
    most_players={STANDARD_SIZE: 4, DUEL_SIZE: 2},
    always_large=(2,),
    tiebreaks=("largest_territory", "crowns"),
    quests=BASE_QUESTS,
    expansions=(),
    marks=(*FIRE_TOKENS.values(), RESOURCE),
    territories=partial(find_territories, crowns_of=fires_that_score),
    on_laying=with_fire,
    score=score_fires,
    check_kingdom=check_kingdom,
    check_game=check_game,
    check_unnamed=check_unnamed_mode,
    logged_as=LoggedGame("Kingdomino Origins", "kingdomino-origins"),
    crowns_word=Message("fires"),
    words=SquareWords(Message("Hut"), fires_label, printed_label),
    symbols=symbols_of,
    has_known_artwork=False,
    not_in_photos=Message(
        "This is Origins, and a photo does not give the pieces on its squares. "
        "Add them to get the total."
    ),
)

ORIGINS_TOTEM = replace(
    ORIGINS,
    name="origins-totem",
    title=Message("Origins, Totem mode"),
    marks=(*ORIGINS.marks, *TOTEMS),
    on_laying=with_resources_and_fire,
    score=score_totems,
    check_game=check_totems,
    check_unnamed=None,
)

ORIGINS_TRIBE = replace(
    ORIGINS,
    name="origins-tribe",
    title=Message("Origins, Tribe mode"),
    marks=(*ORIGINS.marks, *CAVEMEN),
    on_laying=with_resources_and_fire,
    score=score_tribe,
    check_unnamed=None,
)
