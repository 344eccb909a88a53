"""Score Kingdomino from photos and typed grids. Only the names in `__all__` are public."""

from pathlib import Path

from scorer.api import score_photo, score_text
from scorer.errors import ScorerError
from scorer.results import KingdomResult, ScoreResult

__all__ = ["KingdomResult", "ScoreResult", "ScorerError", "score_photo", "score_text"]

# Python run in a clone imports this folder rather than the installed one, and there the package
# `scorer.weights` is still models/weights.
_models = Path(__file__).parents[1] / "models"
if (_models / "weights").is_dir():
    __path__.append(str(_models))
