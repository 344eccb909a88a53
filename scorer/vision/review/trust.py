"""How likely a total is to be wrong, from its margin over the other totals."""

import json
import math
from functools import cache
from importlib.resources import files

from scorer.vision.solve.candidates import Candidates
from scorer.vision.solve.thresholds import HORIZON_NATS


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
    return min(HORIZON_NATS, math.log(same / other)) if same else 0.0


@cache
def _calibration() -> dict[str, float]:
    return json.loads(files("scorer.weights").joinpath("trust.json").read_text("utf-8"))


def risk(margin: float) -> float:
    """The chance of a wrong total, by a logistic curve that was fitted on rendered scenes."""
    return 1 / (1 + math.exp(-_calibration()["intercept"] - _calibration()["slope"] * margin))
