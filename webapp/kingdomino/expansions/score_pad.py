"""A score in the order of the game's score pad."""

from dataclasses import dataclass

from scorer.rules.kingdom import Terrain
from scorer.rules.lines import ScoreLine
from scorer.rules.rulesets.queendomino import QUEENDOMINO
from scorer.rules.scoring import Score
from scorer.rules.territories import Territory


@dataclass(frozen=True)
class ScorePad:
    coins: list[ScoreLine]
    terrains: dict[Terrain, list[Territory]]
    """The territories that score, best first. Every terrain has a row, as on the pad."""
    others: list[ScoreLine]
    """The queen, the buildings, and then any expansion's pieces and the bonuses."""


def score_pad(score: Score) -> ScorePad:
    scoring = sorted((one for one in score.territories if one.points), key=lambda one: -one.points)
    coins = [line for line in score.lines if line.key == "queendomino:coins"]
    return ScorePad(
        coins,
        {kind: [one for one in scoring if one.terrain == kind] for kind in QUEENDOMINO.terrains},
        [line for line in score.lines if line not in coins],
    )
