"""Standing giants on a square's crowns."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from scorer.rules.expansions.giants import GIANT
from scorer.rules.kingdom import Square
from webapp.games.views import to_game
from webapp.kingdomino.board_forms import editing_board
from webapp.kingdomino.expansions.marks import marks_edit
from webapp.kingdomino.expansions.views.forms import unchanged_square

blueprint = Blueprint("giants", __name__)


@blueprint.app_template_global()
def with_giants(square: Square) -> list[Square]:
    """The square with no giant, with one, and so on up to one on each crown."""
    others = [mark for mark in square.marks if mark != GIANT]
    crowns = square.with_marks(others).crowns_in_view
    return [square.with_marks(others + [GIANT] * count) for count in range(crowns + 1)]


@blueprint.post("/stand")
def stand(game_id: str, player_id: str) -> ResponseReturnValue:
    count = request.form.get("giants", -1, type=int)
    with editing_board(game_id, player_id) as (board, layout):
        place, square = unchanged_square(layout)
        if count not in range(len(with_giants(square))):
            abort(400)
        board["edits"].append(marks_edit(layout, [GIANT], {place: [GIANT] * count}))
    return to_game(game_id, player=player_id)
