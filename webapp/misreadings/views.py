"""Saving a report of a misreading."""

from functools import partial

from flask import Blueprint, Response

from webapp.handling.context import store
from webapp.handling.refusals import Conflict
from webapp.kingdomino.stored import KIND, find_player, table_of
from webapp.misreadings.report import photos_of, report_file

blueprint = Blueprint(
    "misreadings", __name__, template_folder="templates", url_prefix="/misreadings"
)


@blueprint.get("/<game_id>/<player_id>")
def save(game_id: str, player_id: str) -> Response:
    table = table_of(store().get(game_id, KIND))
    board = find_player(table, player_id)["board"]
    if board is None or not photos_of(board):
        raise Conflict
    # Not the game's id, since whoever has that can open the game.
    name = f"kingdomino-misreading-{board['id']}.zip"
    return Response(
        report_file(table, board, partial(store().photo, game_id)),
        mimetype="application/zip",
        headers={"Content-Disposition": f"attachment; filename={name}"},
    )
