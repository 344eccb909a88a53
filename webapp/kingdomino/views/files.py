"""What a game gives as files: its picture, and the report of a misreading."""

from functools import partial

from flask import Response

from scorer.table.refusals import Refused
from scorer.table.truth import checked_photos, why_no_truth
from webapp.handling.context import store
from webapp.kingdomino.misreadings import report_file
from webapp.kingdomino.picture import ResultPicture
from webapp.kingdomino.scene import table_photos, whole_table
from webapp.kingdomino.sitting import Sitting, blueprint
from webapp.language.words import speak_of


@blueprint.get("/<game_id>/kingdomino.svg")
def picture(game_id: str) -> Response:
    """For a browser without scripts, which cannot turn it into a PNG."""
    standings = (play := Sitting.of(game_id)).standings()
    speak_of(standings.options.ruleset)
    scene = whole_table(standings, table_photos(standings))
    drawn = ResultPicture(play.game, standings, play.dynasty(standings), scene)
    svg = drawn.svg(partial(store().photo, game_id))
    headers = {"Content-Disposition": 'attachment; filename="kingdomino.svg"'}
    return Response(svg, mimetype="image/svg+xml", headers=headers)


@blueprint.get("/<game_id>/players/<player_id>/misreading")
def misreading(game_id: str, player_id: str) -> Response:
    standings = Sitting.of(game_id).standings()
    board = standings.table.board(player_id)
    if reason := why_no_truth(standings, board):
        raise Refused(reason)
    # Not the game's id, since whoever has that can open the game.
    return Response(
        report_file(checked_photos(standings, board), partial(store().photo, game_id)),
        mimetype="application/zip",
        headers={
            "Content-Disposition": f"attachment; filename=kingdomino-misreading-{board.id}.zip"
        },
    )
