"""The solitaire's verdicts and warnings, in the reader's language."""

from flask_babel import gettext as _

from scorer.rules.kingdom import Square
from scorer.solitaire.rules import Verdict
from webapp.language.words import square_name


def verdict_text(verdict: Verdict) -> str:
    return {
        "keep_trying": _("Keep trying"),
        "on_track": _("On track"),
        "satisfied": _("Satisfied"),
        "champion": _("Champion"),
    }[verdict]


def stacked_name(square: Square | None) -> str:
    if square is None or square.is_castle:
        return square_name(square)
    return _("%(square)s, layer %(layer)d", square=square_name(square.face), layer=square.layer)
