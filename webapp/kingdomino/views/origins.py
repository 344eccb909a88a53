"""Beginning a game of Origins, which a photo does only once its box has been taught."""

from flask import abort, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorer.rules.kingdom import CASTLE
from scorer.rules.rulesets.origins.modes import ORIGINS
from scorer.table import seats, settings
from scorer.table.pieces.origins import MODES
from webapp.games.views import begin, to_game
from webapp.handling.refusals import Refusal
from webapp.kingdomino.sitting import KIND, blueprint
from webapp.kingdomino.views.kingdoms import first_table
from webapp.language.words import speak_of

_HUTS = ORIGINS.castle_colours


@blueprint.get("/origins")
def choose_origins() -> ResponseReturnValue:
    speak_of(ORIGINS)
    return render_template("expansions/origins.html", modes=MODES, huts=_HUTS, HUT=CASTLE)


@blueprint.post("/origins")
def begin_origins() -> ResponseReturnValue:
    """Knowing who played settles the size of the kingdoms, and when the totems can be given."""
    if request.form["rules"] not in (mode.name for mode in MODES):
        abort(400)
    if not (huts := [one for one in _HUTS if one in request.form.getlist("hut")]):
        raise Refusal(_("Choose the huts that played."))
    table = seats.seat_castles(settings.choose_ruleset(first_table(), request.form["rules"]), huts)
    table = settings.everyone_is_in(table)
    if "with_photos" in request.form:
        return to_game(begin(KIND, table))
    table, (player,), _notices = seats.begin_by_hand(table, None)
    return to_game(begin(KIND, table), player=player, square="0,0")
