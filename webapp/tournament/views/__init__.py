"""The tournament's routes: its pages, and a file for each thing that the organiser changes."""

from flask_babel import gettext as _

from scorer.tournament.event import Event, check_event
from webapp.games.kinds import GameKind, register_kind
from webapp.tournament import wording
from webapp.tournament.running import KIND, complete
from webapp.tournament.running import blueprint as blueprint
from webapp.tournament.views import pages, players, rounds, settings

__all__ = ["players", "rounds", "settings"]

# It has no results: the tables hold them, and nobody's record counts them twice.
register_kind(
    blueprint,
    GameKind(
        KIND,
        lambda: _("Tournament"),
        "crown",
        pages.show,
        caption=wording.caption,
        state=Event,
        people=lambda event: dict.fromkeys(event.names, False),
        check=check_event,
        complete=complete,
    ),
)
