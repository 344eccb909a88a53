"""Drawing a round or taking it back, and changing its seats, totals and penalties."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorer.notation.totals import MOST_POINTS, parse_total
from scorer.tournament.draw import CannotDraw, draw_final, draw_round
from webapp.games.views import to_game
from webapp.handling.context import store
from webapp.handling.refusals import Conflict, Refusal
from webapp.kingdomino import stored as games
from webapp.kingdomino.totals import give_total
from webapp.language.messages import translated
from webapp.tournament import seating, stored
from webapp.tournament.progress import progress_of

blueprint = Blueprint("rounds", __name__, url_prefix="/<game_id>/rounds")


@blueprint.post("")
def draw(game_id: str) -> ResponseReturnValue:
    """The form says which round it draws, so that a second tap or phone draws no second one."""
    final = request.form.get("kind") == "final"
    with stored.editing(game_id) as event:
        progress = progress_of(event)
        if request.form["number"] != str(len(event["rounds"]) + 1) or progress.has_final:
            raise Conflict
        if progress.provisional and "anyway" not in request.form:
            return to_game(game_id, sheet="final" if final else "draw")
        if len(event["rounds"]) >= stored.MOST_ROUNDS and not final:
            raise Refusal(_("A tournament may have %(most)d rounds.", most=stored.MOST_ROUNDS))
        names = [player["name"] for player in event["players"] if player["playing"]]
        try:
            drawn = (draw_final if final else draw_round)(
                names, progress.played, table_size=event["table_size"], rank_by=event["rank_by"]
            )
        except CannotDraw as error:
            raise Refusal(translated(error.args[0])) from None
        seating.open_round(event, drawn, final=final)
        event["ended"] = False
    return to_game(game_id, _anchor="top")


@blueprint.post("/<round_id>/undo")
def undo_draw(game_id: str, round_id: str) -> ResponseReturnValue:
    """Delete the latest round with its games, unless a score has come in since the form showed."""
    with stored.editing(game_id) as event:
        drawn, latest = stored.find_round(event, round_id), progress_of(event).rounds[-1]
        if drawn is not latest.drawn or request.form["scored"] != str(latest.tables_with_scores):
            raise Conflict
        for table in event["rounds"].pop()["tables"]:
            store().delete(table["game"])
        event["ended"] = False
    return to_game(game_id, _anchor="top")


@blueprint.post("/<round_id>/tables/<int:number>/totals")
def totals(game_id: str, round_id: str, number: int) -> ResponseReturnValue:
    """Give the totals that were changed. The table's Undo brings back what they replaced."""
    with stored.editing(game_id) as event:
        drawn = stored.find_round(event, round_id)
        table = stored.find_table(drawn, number)
        if request.form["players"] != " ".join(table["players"]):
            raise Conflict
        with games.editing(table["game"]) as game:
            for player_id in table["players"]:
                typed = request.form[f"total_{player_id}"].strip()
                if typed and typed != request.form[f"was_{player_id}"]:
                    seat = seating.seat_of(game, stored.find_player(event, player_id))
                    give_total(game, seat, _points(typed))
                    seat["extra"] = -drawn["penalties"].get(player_id, 0)
    return to_game(game_id)


@blueprint.post("/<round_id>/seats/<player_id>/move")
def move(game_id: str, round_id: str, player_id: str) -> ResponseReturnValue:
    with stored.editing(game_id) as event:
        drawn = stored.find_round(event, round_id)
        place = stored.place_of(drawn, player_id)
        wanted = games.merged(place, request.form["was"], request.form["place"])
        if wanted != place:
            seating.move(event, drawn, player_id, wanted)
    return to_game(game_id)


@blueprint.post("/<round_id>/seats/<player_id>/swap")
def swap(game_id: str, round_id: str, player_id: str) -> ResponseReturnValue:
    with stored.editing(game_id) as event:
        drawn = stored.find_round(event, round_id)
        if stored.place_of(drawn, player_id) != request.form["place"]:
            raise Conflict
        one, other = (stored.find_player(event, id_) for id_ in (player_id, request.form["other"]))
        seating.swap(drawn, one, other)
    return to_game(game_id)


@blueprint.post("/<round_id>/seats/<player_id>/penalty")
def penalty(game_id: str, round_id: str, player_id: str) -> ResponseReturnValue:
    points = abs(_points(request.form["points"].strip() or "0"))
    with stored.editing(game_id) as event:
        drawn = stored.find_round(event, round_id)
        seating.penalise(drawn, stored.find_player(event, player_id), points)
    return to_game(game_id)


def _points(typed: str) -> int:
    points = parse_total(typed)
    if points is None:
        raise Refusal(_("Write a whole number of points, up to %(most)d.", most=MOST_POINTS))
    return points
