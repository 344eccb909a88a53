"""A tournament in the reader's language."""

from flask_babel import gettext as _

from webapp.tournament.progress import Status
from webapp.tournament.stored import EventRound, StoredEvent


def event_name(event: StoredEvent) -> str:
    return event["name"] or _("Tournament")


def round_name(drawn: EventRound, number: int) -> str:
    return _("Final") if drawn["final"] else _("Round %(number)d", number=number)


def table_name(number: int) -> str:
    return _("Table %(number)d", number=number)


def status_text(status: Status) -> str:
    return {
        "in": _("Scores are in"),
        "out": _("Still out"),
        "doubt": _("In doubt: a question is open at the table"),
        "stranger": _("In doubt: a score has a name that was not drawn here"),
        "alone": _("A table of one is no win. Move the player, or give a bye"),
        "penalty": _("In doubt: the penalty was changed at the table"),
    }[status]


def ranking_names() -> dict[str, str]:
    return {"points": _("Sum of points"), "wins": _("Tables won"), "places": _("Place points")}
