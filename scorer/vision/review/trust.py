"""How likely a total is to be wrong: a logistic model, fitted elsewhere and stored as JSON."""

import json
import math
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from scorer.vision.reading import KINDS, Obstacle, Reading
from scorer.vision.solve.candidates import HORIZON, Candidates
from scorer.vision.solve.costs import kind_costs


@dataclass(frozen=True)
class TrustModel:
    weights: dict[str, float]
    intercept: float
    threshold: float

    def risk(self, features: dict[str, float]) -> float:
        logit = self.intercept + sum(
            weight * features[name] for name, weight in self.weights.items()
        )
        return 0.5 + 0.5 * math.tanh(logit / 2)


@cache
def trust_model() -> TrustModel:
    stored = json.loads(files("scorer.weights").joinpath("trust.json").read_text("utf-8"))
    return TrustModel(stored["weights"], stored["intercept"], stored["threshold"])


def margin(candidates: Candidates) -> float:
    """The log odds of the best total against all the others that the box allows."""
    best = candidates.best
    same, other = 0.0, math.exp(min(0, best.cost - candidates.unexplored))
    for candidate in candidates.buildable:
        weight = math.exp(best.cost - candidate.cost)
        if candidate is best or candidate.total == best.total:
            same += weight
        else:
            other += weight
    return min(HORIZON, math.log(same / other)) if same else 0.0


def features(reading: Reading, candidates: Candidates) -> dict[str, float]:
    costs, best, seen = kind_costs(reading), candidates.best, reading.evidence
    chosen = np.full(costs.shape[:2], KINDS.index(None))
    for place, square in best.squares.items():
        chosen[place] = KINDS.index(square)
    paid = np.sort(np.take_along_axis(costs, chosen[..., None], 2).ravel())[::-1]
    obstacles = reading.obstacle_chances[chosen != KINDS.index(None)]
    return {
        "margin": margin(candidates),
        "correction": max(best.cost, 0),
        "worst_square": math.log(paid[0] + 0.01),
        "second_worst_square": math.log(paid[1] + 0.01),
        "all_squares": math.log(paid.clip(0).sum() + 0.03),
        "squares": math.log(len(best.squares) + 1),
        "residual": min(seen.residual, 0.3),
        "worst_slip": seen.worst_slip,
        "frame_distance": min(seen.frame_distance, 1),
        "sharpness": math.log(min(seen.sharpness, 0.3) + 0.01),
        "square_pixels": math.log(min(seen.square_pixels, 64)),
        "squash": seen.squash,
        "weakest_heat": seen.weakest_heat,
        "warmest_gap": seen.warmest_gap,
        "strangers": min(seen.strangers, 3),
        "covered": float(obstacles[..., Obstacle.THING].max()),
        "glare": float(obstacles[..., Obstacle.GLARE].max()),
        "behind_castle": min(float(obstacles[..., Obstacle.CASTLE].sum()), 6),
    }
