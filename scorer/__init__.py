"""Score Kingdomino from photos and typed grids. Only the names in `__all__` are public."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from scorer.api import score_game, score_photo, score_sheep, score_solitaire, score_text
from scorer.common.errors import ScorerError
from scorer.game.results import GameResult, KingdomResult, ScoreResult, Standing
from scorer.rules.cutting import LaidDomino
from scorer.rules.kingdom import Square, Terrain
from scorer.rules.territories import Territory

if TYPE_CHECKING:
    from scorer.advice.answer import Advice
    from scorer.advice.fits import Fit
    from scorer.advice.unseen import Unseen
    from scorer.best.answer import BestLayout
    from scorer.sheep.result import SheepResult
    from scorer.sheep.rules import Enclosure, Shepherd
    from scorer.solitaire.result import EraResult, SolitaireResult

__version__ = "0.2.0"

__all__ = [
    "Advice",
    "BestLayout",
    "Enclosure",
    "EraResult",
    "Fit",
    "GameResult",
    "KingdomResult",
    "LaidDomino",
    "ScoreResult",
    "ScorerError",
    "SheepResult",
    "Shepherd",
    "SolitaireResult",
    "Square",
    "Standing",
    "Terrain",
    "Territory",
    "Unseen",
    "score_game",
    "score_photo",
    "score_sheep",
    "score_solitaire",
    "score_text",
]

# These are loaded by their first use, which keeps scoring one photo quick to start.
_LAZY_TYPES = {
    "Advice": "scorer.advice.answer",
    "BestLayout": "scorer.best.answer",
    "Enclosure": "scorer.sheep.rules",
    "EraResult": "scorer.solitaire.result",
    "Fit": "scorer.advice.fits",
    "SheepResult": "scorer.sheep.result",
    "Shepherd": "scorer.sheep.rules",
    "SolitaireResult": "scorer.solitaire.result",
    "Unseen": "scorer.advice.unseen",
}


def __getattr__(name: str) -> Any:
    from importlib import import_module

    if name not in _LAZY_TYPES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LAZY_TYPES[name]), name)


def __dir__() -> list[str]:
    return __all__


# Python run in a clone imports this folder rather than the installed one, and there the package
# `scorer.weights` is still models/weights.
_models = Path(__file__).parents[1] / "models"
if (_models / "weights").is_dir():
    __path__.append(str(_models))
