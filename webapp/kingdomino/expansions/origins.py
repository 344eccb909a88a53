"""The routes of Origins: tapping in what the squares cannot give."""

from flask import abort, request

from scorer.rules.kingdom import Position
from scorer.rules.rulesets.origins import box
from scorer.rules.rulesets.origins.modes import ORIGINS_TRIBE
from scorer.table.boards import MendedBoard, layout_of
from scorer.table.pieces import origins, totems
from scorer.table.places import place_key
from scorer.table.refusals import Stale
from scorer.table.standings import TableStandings, standings_of
from webapp.handling.forms import merged
from webapp.kingdomino.expansions.places import form_places, form_square
from webapp.kingdomino.picture_pieces import origins_symbol
from webapp.kingdomino.sitting import RESULT, Query, Sitting, action, blueprint


def next_question(standings: TableStandings, seat_id: str | None = None) -> Query:
    """This player's, or with none anybody's. The totems come last."""
    mode = standings.options.ruleset
    entries = [one for one in standings.entries if one.board.total is None and not one.unfinished]
    own = ((e, q) for e in entries for q in origins.open_questions(mode, e.layout))
    shared = ((e, q) for e in entries for q in e.layout.shared_questions if q in totems.TERRAINS)
    waiting = [*sorted(own, key=lambda one: one[0].seat.id != seat_id), *shared]
    for entry, question in waiting[:1]:
        return {"player": entry.seat.id, "piece": "origins", "ask": question}
    return None


def kept_resources(layout: MendedBoard) -> list[Position]:
    squares = origins.squares_in(layout, ORIGINS_TRIBE)
    return [place for place in origins.resources_that_score(layout) if squares[place].marks]


blueprint.add_app_template_filter(place_key)

FOR_TEMPLATES = {
    "origins": origins,
    "origins_box": box,
    "origins_question": next_question,
    "origins_symbol": origins_symbol,
    "kept_resources": kept_resources,
    "totems": totems,
}


@action("players/<player_id>/origins/lay")
def lay_origins_piece(play: Sitting, player_id: str) -> Query:
    place, question = form_square(play, player_id), request.form.get("ask")
    play.table = origins.lay(play.table, player_id, place, request.form["piece"])
    if question == origins.WHICH_CAVEMEN:
        return {"player": player_id, "piece": "origins", "ask": question}
    return _onward(play, player_id) if question else None


@action("players/<player_id>/origins/no-more")
def no_more_pieces(play: Sitting, player_id: str) -> Query:
    play.board(player_id)
    play.table = origins.say_no_more(play.table, player_id, request.form["ask"])
    return _onward(play, player_id)


@action("players/<player_id>/origins/resources")
def set_resources(play: Sitting, player_id: str) -> Query:
    offered, kept = form_places("offered"), form_places("kept")
    now = set(kept_resources(layout_of(play.board(player_id)))).intersection(offered)
    if now not in (set(form_places("was")), set(kept)):
        raise Stale
    play.table = origins.set_resources(play.table, player_id, offered, kept)
    return _onward(play, player_id)


@action("players/<player_id>/origins/totem")
def give_totem(play: Sitting, player_id: str) -> Query:
    name, holder = request.form["ask"], request.form["holder"]
    contest = totems.contests(play.table, totems.layouts_of(play.table)).get(name) or abort(400)
    if contest.is_open or merged(contest.holder or "", holder) == holder:
        play.table = totems.give_totem(play.table, name, holder)
    return _onward(play, player_id)


def _onward(play: Sitting, player_id: str) -> Query:
    return next_question(standings_of(play.table), player_id) or RESULT
