"""The solitaire's verdicts and warnings, in the reader's language."""

from flask_babel import gettext as _

from scorer.rules.kingdom import Square
from scorer.rules.problems import Problem
from scorer.solitaire.faults import Fault, FaultCode
from scorer.solitaire.rules import Verdict
from webapp.language.problems import problem_text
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


def fault_text(fault: Fault | Problem) -> str:
    if isinstance(fault, Problem):
        return problem_text(fault)
    return {
        FaultCode.ABOVE_ITS_ERA: _(
            "A square is above this era’s layer, so its crowns do not count."
        ),
        FaultCode.VANISHED: _("A square has vanished since the era before."),
        FaultCode.SANK: _("A square is on a lower layer than in the era before."),
        FaultCode.CHANGED: _("A square has changed since the era before, but is no higher."),
        FaultCode.TOO_MANY_DOMINOES: _("This table needs more than the era’s 12 new dominoes."),
        FaultCode.NOT_LEVEL: _("The new squares cannot be paired into dominoes that lie level."),
        FaultCode.MISMATCHED: _("A stacked domino has neither half on its own terrain."),
        FaultCode.GIANTS: _("The solitaire has no giants, so they were ignored."),
    }[fault.code]
