"""Drawing a round or taking it back, and changing its seats, totals and penalties."""

from flask import request
from flask_babel import gettext as _

from scorer.notation.totals import MOST_POINTS, parse_total
from scorer.table.seats import give_total, take_total_away
from scorer.tournament import organising
from webapp.handling.context import store
from webapp.handling.forms import as_seen, merged
from webapp.handling.refusals import Refusal
from webapp.kingdomino.sitting import Query, playing
from webapp.storage.store import Game
from webapp.tournament.running import action, progress


@action("rounds")
def draw(game: Game) -> Query:
    """The form says which round it draws, so that a second tap or phone draws no second one."""
    as_seen(str(len(game.state.rounds) + 1), guard="number")
    final, so_far = request.form.get("kind") == "final", progress(game)
    if so_far.provisional and not so_far.has_final and "anyway" not in request.form:
        return {"sheet": "final" if final else "draw"}
    game.state = organising.draw_next(so_far, final=final)
    return {"_anchor": "top"}


@action("rounds/<round_id>/undo")
def undo_draw(game: Game, round_id: str) -> Query:
    """Refused if a score has come in since the form showed."""
    undone = organising.undo_draw(game.state, round_id)
    as_seen(str(progress(game).rounds[-1].tables_with_scores), guard="scored")
    game.state = undone
    return {"_anchor": "top"}


@action("final/keep")
def keep_final(game: Game) -> None:
    game.state = organising.keep_final(progress(game))


@action("rounds/<round_id>/tables/<int:number>/totals")
def totals(game: Game, round_id: str, number: int) -> None:
    """Give the totals that were changed. The table's Undo brings back what they replaced."""
    table = (drawn := game.state.round(round_id)).table(number)
    as_seen(" ".join(table.players), guard="players")
    with playing(store().groups.tables(game.id)[drawn.slot(table)]) as play:
        for seat, player in table.seats.items():
            if (typed := request.form[f"total_{player}"].strip()) == request.form[f"was_{player}"]:
                continue
            if typed:
                play.take(give_total(play.table, seat, parse_total(typed)))
            else:
                play.table = take_total_away(play.table, seat)


@action("rounds/<round_id>/seats/<player_id>/move")
def move(game: Game, round_id: str, player_id: str) -> None:
    place = merged(game.state.round(round_id).place_of(player_id), request.form["place"])
    game.state = organising.move(progress(game), round_id, player_id, place)


@action("rounds/<round_id>/seats/<player_id>/swap")
def swap(game: Game, round_id: str, player_id: str) -> None:
    as_seen(game.state.round(round_id).place_of(player_id), guard="place")
    game.state = organising.swap_seats(game.state, round_id, player_id, request.form["other"])


@action("rounds/<round_id>/seats/<player_id>/penalty")
def penalty(game: Game, round_id: str, player_id: str) -> None:
    if (points := parse_total(request.form["points"].strip() or "0")) is None:
        raise Refusal(_("Write a whole number of points, up to %(most)d.", most=MOST_POINTS))
    game.state = organising.penalise(game.state, round_id, player_id, abs(points))
