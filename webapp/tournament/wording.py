"""A tournament in the reader's language."""

from flask_babel import gettext as _
from flask_babel import ngettext

from scorer.tournament.event import DrawnRound, Event
from scorer.tournament.progress import EventProgress, TableProgress
from webapp.handling.context import store
from webapp.language.verdicts import listed


def event_name(event: Event) -> str:
    return event.name or _("Tournament")


def caption(event_id: str) -> str:
    """Enough to tell two versions of it apart."""
    event, scored = store().get(event_id).state, len(store().summaries.of_event(event_id))
    rounds = ngettext("%(num)d round", "%(num)d rounds", len(event.rounds))
    tables = ngettext("%(num)d table with scores", "%(num)d tables with scores", scored)
    return f"{event_name(event)} · {rounds} · {tables}"


def round_name(drawn: DrawnRound, number: int) -> str:
    return _("Final") if drawn.is_final else _("Round %(number)d", number=number)


def table_name(number: int) -> str:
    return _("Table %(number)d", number=number)


def slot_name(event: Event, slot: str) -> str:
    rounds = enumerate(event.rounds, start=1)
    number, drawn, table = next((n, r, t) for n, r in rounds for t in r.tables if r.slot(t) == slot)
    return f"{round_name(drawn, number)} · {table_name(table.number)}"


def status_text(table: TableProgress) -> str:
    if table.status == "out" and table.scored:
        seats = zip(table.table.players, table.seats, strict=True)
        missing = [seat.player for player, seat in seats if player not in table.scored]
        return _("Still out: no score for %(names)s", names=listed(missing))
    return {
        "in": _("Scores are in"),
        "out": _("Still out"),
        "whose": _("Still out: the players have not said whose kingdom is whose"),
        "doubt": _("In doubt: a question is open at the table"),
        "stranger": _("In doubt: a kingdom belongs to nobody who was drawn here"),
        "alone": _("A table of one is no win. Move the player, or give a walkover"),
        "repeated": _("In doubt: another table has the same kingdom"),
        "penalty": _("In doubt: the penalty was changed at the table"),
    }[table.status]


def qualified_text(progress: EventProgress) -> str:
    names = listed([progress.event.names[one] for one in progress.wrongly_passed_over])
    return _(
        "A score has changed since the final was seated. Now qualified: %(names)s.", names=names
    )


def ranking_names() -> dict[str, str]:
    return {"points": _("Sum of points"), "wins": _("Tables won"), "places": _("Place points")}
