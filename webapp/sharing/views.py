"""The picture, inside the game's page and as a file."""

import base64

from flask import Blueprint, Response

from webapp.handling.context import store
from webapp.kingdomino.dynasty import Dynasty, dynasty_of
from webapp.kingdomino.standings import TableStandings, standings_of
from webapp.kingdomino.stored import KIND, table_of
from webapp.sharing.picture import result_svg

blueprint = Blueprint(
    "sharing",
    __name__,
    template_folder="templates",
    static_folder="static",
    url_prefix="/sharing",
)


@blueprint.get("/<game_id>/kingdomino.svg")
def picture(game_id: str) -> Response:
    """For a browser without scripts, which cannot turn it into a PNG."""
    game = store().get(game_id, KIND)
    standings = standings_of(table_of(game))
    svg = result_svg(standings, dynasty_of(game, standings))
    headers = {"Content-Disposition": 'attachment; filename="kingdomino.svg"'}
    return Response(svg, mimetype="image/svg+xml", headers=headers)


@blueprint.app_template_global()
def result_picture_url(standings: TableStandings, dynasty: Dynasty | None) -> str:
    """The picture itself: neither printing nor the share sheet would wait for a request."""
    encoded = base64.b64encode(result_svg(standings, dynasty).encode()).decode()
    return f"data:image/svg+xml;base64,{encoded}"
