"""Laying, turning and removing gems."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorer.rules.expansions.lost_treasures import FACES, LOST_TREASURES, Gem, squares_at
from scorer.rules.kingdom import Position
from webapp.games.stored import place_key
from webapp.games.views import to_game
from webapp.handling.refusals import Conflict, Refusal
from webapp.kingdomino.board_forms import editing_board
from webapp.kingdomino.expansions.lost_treasures import (
    gem_corners,
    gem_name,
    gem_state,
    gems_edit,
    gems_of,
    loose_quarters,
)
from webapp.kingdomino.expansions.views.forms import sent_place

blueprint = Blueprint("lost_treasures", __name__)
for helper in (gem_corners, gem_name, gem_state, gems_of, loose_quarters, squares_at):
    blueprint.add_app_template_global(helper)


@blueprint.app_template_global()
def gem_colours() -> list[str]:
    return list(FACES)


@blueprint.post("/lay")
def lay(game_id: str, player_id: str) -> ResponseReturnValue:
    """No colour takes the corner's gem away."""
    colour = request.form["colour"]
    if colour not in ("", *FACES):
        abort(400)

    def laid(corner: Position, gem: Gem | None) -> Gem | None:
        return Gem(corner, colour, gem.turns if gem else 0) if colour else None

    return _change_gem(game_id, player_id, laid)


@blueprint.post("/turn")
def turn(game_id: str, player_id: str) -> ResponseReturnValue:
    def turned(corner: Position, gem: Gem | None) -> Gem | None:
        return gem and replace(gem, turns=(gem.turns + 1) % 4)

    return _change_gem(game_id, player_id, turned)


@blueprint.post("/clear")
def clear_typed(game_id: str, player_id: str) -> ResponseReturnValue:
    with editing_board(game_id, player_id) as (board, layout):
        board["edits"].append(gems_edit(layout, gems_of(layout).values(), Counter()))
    return to_game(game_id, player=player_id, piece=LOST_TREASURES.name)


def _change_gem(
    game_id: str, player_id: str, change: Callable[[Position, Gem | None], Gem | None]
) -> ResponseReturnValue:
    corner = sent_place()
    with editing_board(game_id, player_id) as (board, layout):
        gems = gems_of(layout)
        old = gems.pop(corner, None)
        new = change(corner, old)
        if gem_state(old) != request.form["was"]:
            raise Conflict
        if new and corner not in gem_corners(layout):
            raise Refusal(
                _("Four different terrains do not meet at this corner. Check its squares.")
            )
        if new != old:
            kept = [*gems.values(), *filter(None, [new])]
            board["edits"].append(gems_edit(layout, kept, loose_quarters(layout)))
    return to_game(game_id, player=player_id, piece=LOST_TREASURES.name, at=place_key(corner))
