"""The answer that nothing more that scores lies on the squares that look covered."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from webapp.games.stored import place_key, short_id
from webapp.games.views import to_game
from webapp.kingdomino.board_forms import editing_board
from webapp.kingdomino.expansions.parts import DISMISSED, unexplained_places
from webapp.kingdomino.expansions.views.forms import sent_places
from webapp.kingdomino.stored import Edit

blueprint = Blueprint("covered", __name__)
blueprint.add_app_template_global(unexplained_places)


@blueprint.post("/dismiss")
def dismiss(game_id: str, player_id: str) -> ResponseReturnValue:
    with editing_board(game_id, player_id) as (board, layout):
        keys = {*layout.pieces.get(DISMISSED, []), *map(place_key, sent_places("places"))}
        board["edits"].append(Edit(id=short_id(), pieces={DISMISSED: sorted(keys)}))
    return to_game(game_id, player=player_id)
