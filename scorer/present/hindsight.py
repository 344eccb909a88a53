"""What the terminal, the report and pictures show of a kingdom's best layout."""

from scorer.common.messages import Message
from scorer.game.results import KingdomResult


def best_text(result: KingdomResult) -> str:
    """One sentence, which is empty unless the best layout was asked for."""
    best = result.best
    if best is None or isinstance(best, Message):
        return best or ""
    pieces = f", by moving {best.moved} piece{'s' * (best.moved > 1)}" if best.moved else ""
    return f"{best.verdict(result.total)}{pieces}."


def better_result(result: KingdomResult) -> KingdomResult | None:
    """The best layout as a scored kingdom, if it differs from the one that was built."""
    best = result.best
    if best is None or isinstance(best, Message) or not best.moved:
        return None
    return KingdomResult.of(best.layout.kingdom, result.options)
