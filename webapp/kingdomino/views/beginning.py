"""Games that begin without a photo of the players' own: an empty table, or the sample."""

from pathlib import Path

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from scorer.vision.decode.photo import open_photo
from webapp.games.views import to_game
from webapp.kingdomino.games import begin_game
from webapp.kingdomino.views.kingdoms import add_uploads, read_upload
from webapp.serving.admission import in_turn

blueprint = Blueprint("beginning", __name__)

_SAMPLE = Path(__file__).parents[1] / "sample" / "table.jpg"
"""A copy of the drawn samples/whole-table.jpg, since that folder is not installed."""


@blueprint.post("/empty")
def empty() -> ResponseReturnValue:
    return to_game(begin_game(), sheet=request.form.get("sheet"))


@blueprint.post("/sample")
def sample() -> ResponseReturnValue:
    return add_uploads(None, [in_turn(lambda: read_upload(open_photo(_SAMPLE.read_bytes())))])
