"""The routes that tap pieces in, and what the templates in hooks/ need."""

from flask import Blueprint, abort, request

from scorer.rules.expansions import EXPANSIONS, lost_treasures
from scorer.rules.expansions.court import COURT
from scorer.rules.expansions.lost_treasures import Gem
from scorer.rules.rulesets import EVERY_RULESET
from scorer.rules.rulesets.queendomino import BUILDINGS, SUPPLY
from scorer.table.boards import MendedBoard, layout_of
from scorer.table.pieces import court, marks, parts, queendomino
from scorer.table.pieces import lost_treasures as gems
from scorer.table.places import place_key
from scorer.table.refusals import Stale
from scorer.table.standings import standings_of
from webapp.handling.forms import as_seen, merged
from webapp.kingdomino.expansions import origins
from webapp.kingdomino.expansions.places import form_place, form_places, form_square
from webapp.kingdomino.expansions.score_pad import score_pad
from webapp.kingdomino.sitting import RESULT, Query, Sitting, action, blueprint

blueprint.register_blueprint(Blueprint("expansions", __name__, template_folder="templates"))


def gem_state(gem: Gem | None) -> str:
    """For a form to say what it was drawn from."""
    return f"{gem.colour}:{gem.turns}" if gem else ""


FOR_TEMPLATES = {
    "court": court,
    "gems": gems,
    "queendomino": queendomino,
    "gem_state": gem_state,
    "score_pad": score_pad,
    "squares_at": lost_treasures.squares_at,
    "unexplained_places": parts.unexplained_places,
    "with_giants": marks.with_giants,
    "COURT": COURT,
    "EXPANSIONS": EXPANSIONS,
    "GEM_COLOURS": lost_treasures.FACES,
    "QUEENDOMINO_BUILDINGS": BUILDINGS,
    "QUEENDOMINO_SUPPLY": SUPPLY,
    "RULESETS": EVERY_RULESET,
    **origins.FOR_TEMPLATES,
}


def to_next_question(play: Sitting, player_id: str | None) -> Query:
    for part in parts.parts_in_play(standings_of(play.table).options):
        if following := part.next_question(play.table, player_id):
            return {"player": following[0], "piece": part.name, "ask": following[1]}
    return None


@action("players/<player_id>/covered/dismiss")
def dismiss_covered(play: Sitting, player_id: str) -> None:
    play.board(player_id)
    play.table = parts.dismiss_covered(play.table, player_id, form_places("places"))


@action("players/<player_id>/giants/stand")
def stand_giants(play: Sitting, player_id: str) -> None:
    count = request.form.get("giants", -1, type=int)
    play.table = marks.stand_giants(play.table, player_id, form_square(play, player_id), count)


@action("players/<player_id>/court/lay")
def lay_court_piece(play: Sitting, player_id: str) -> None:
    play.table = court.lay(
        play.table, player_id, form_square(play, player_id), request.form["piece"]
    )


@action("players/<player_id>/court/tokens")
def set_tokens(play: Sitting, player_id: str) -> None:
    offered, chosen = form_places("offered"), form_places("token")
    laid = set(court.laid_tokens(_layout(play, player_id))).intersection(offered)
    if laid not in (set(form_places("was")), set(chosen)):
        raise Stale
    play.table = court.set_tokens(play.table, player_id, offered, chosen)


@action("players/<player_id>/lost_treasures/<any(lay, turn):verb>")
def lay_gem(play: Sitting, player_id: str, verb: str) -> Query:
    gem = gems.gems_of(_layout(play, player_id)).get(corner := form_place())
    colour = request.form["colour"] if verb == "lay" else gem.colour if gem else ""
    play.table = gems.lay_gem(play.table, player_id, corner, colour, turns=verb == "turn")
    as_seen(gem_state(gem))
    return {"player": player_id, "piece": "lost_treasures", "at": place_key(corner)}


@action("players/<player_id>/lost_treasures/clear")
def remove_quarters(play: Sitting, player_id: str) -> Query:
    play.board(player_id)
    play.table = gems.remove_loose_quarters(play.table, player_id)
    return {"player": player_id, "piece": "lost_treasures"}


@action("players/<player_id>/queendomino/build")
def build(play: Sitting, player_id: str) -> Query:
    place, name = form_square(play, player_id), request.form.get("building", "")
    play.table = queendomino.build(play.table, player_id, place, name, form_places("empty"))
    return to_next_question(play, player_id)


@action("players/<player_id>/queendomino/count")
def give_count(play: Sitting, player_id: str) -> Query:
    name, number = request.form["ask"], request.form.get("count", -1, type=int)
    held = queendomino.count_of(
        _layout(play, player_id), queendomino.COUNTS.get(name) or abort(400)
    )
    play.table = queendomino.give_count(play.table, player_id, name, number)
    as_seen(str(held or 0), agreed=str(number))
    return to_next_question(play, player_id)


@action("players/<player_id>/queendomino/queen")
def give_queen(play: Sitting, player_id: str) -> Query:
    host = merged(queendomino.queens_host(play.table), request.form["host"])
    play.table = queendomino.give_queen(play.table, host)
    return to_next_question(play, player_id) or RESULT


def _layout(play: Sitting, player_id: str) -> MendedBoard:
    return layout_of(play.board(player_id))
