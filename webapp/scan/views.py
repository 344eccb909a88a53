"""A scan's frames, and its end in an ordinary game."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Any

from flask import Blueprint, Flask, abort, current_app, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import FileStorage

from scorer.game.found import Found
from scorer.scan import thresholds
from scorer.scan.session import Scan, ScannedKingdom
from scorer.vision.decode.photo import Photo
from webapp.games.photos import read_each
from webapp.handling.context import store
from webapp.handling.uploads import open_upload
from webapp.kingdomino.sitting import KIND
from webapp.kingdomino.views.kingdoms import ReadUpload, add_uploads, first_table, read_upload
from webapp.scan.scans import OpenScans
from webapp.scan.wording import guidance_text, kingdom_text
from webapp.serving.admission import in_turn

blueprint = Blueprint(
    "scan", __name__, url_prefix="/scan", template_folder="templates", static_folder="static"
)

_LONGEST_ID = 64


def init_app(app: Flask) -> None:
    app.extensions["scans"] = OpenScans()


@blueprint.post("/frames")
@blueprint.post("/<game_id>/frames")
def frames(game_id: str | None = None) -> ResponseReturnValue:
    """Read one frame. The browser holds on to the frames in `keep`, and ends with `best`."""
    number, file = request.form.get("frame", type=int), request.files["photo"]
    with _scan(game_id) as scan:
        if number is None or number <= scan.latest_frame:
            abort(400)
        if request.form.get("answered", 0, type=int) < scan.latest_frame:
            scan.take_back_latest()
        state = in_turn(lambda: scan.look(number, open_upload(file)))
        return {
            "kingdoms": list(map(_shown, state.kingdoms)),
            "guidance": guidance_text(state.guidance),
            "was_read": state.was_read,
            "keep": scan.frames_in_use(),
            "best": list(scan.best_frames()),
        }


@blueprint.post("/end")
@blueprint.post("/<game_id>/end")
def end(game_id: str | None = None) -> ResponseReturnValue:
    """The photos are the scan's best frames, each named for its number."""
    files = request.files.getlist("photo")
    if not 0 < len(files) <= thresholds.MOST_GROUPS * thresholds.MOST_VIEWS:
        abort(400)
    with _scan(game_id) as scan:
        uploads = _with_readings(files, scan.best_frames())
    return add_uploads(game_id, uploads)


def _scan(game_id: str | None) -> AbstractContextManager[Scan]:
    def begin() -> Scan:
        table = store().get(game_id, KIND).state if game_id else first_table()
        return Scan(table.rules.options)

    scans: OpenScans = current_app.extensions["scans"]
    return scans.using(request.form["scan"][:_LONGEST_ID], begin)


def _shown(kingdom: ScannedKingdom) -> dict[str, Any]:
    return {
        "number": kingdom.number,
        "total": kingdom.total,
        "sure": kingdom.is_sure,
        "colour": kingdom.castle_colour,
        "text": kingdom_text(kingdom),
        "outline": None if kingdom.outline is None else kingdom.outline.round(4).tolist(),
    }


def _with_readings(files: Sequence[FileStorage], best: dict[int, Found]) -> list[ReadUpload | None]:
    """After a restart or a lost answer, the frames are read again as ordinary photos."""
    known = {f"{number}.jpg": found for number, found in best.items()}
    if {file.filename for file in files} != known.keys():
        return read_each(files, read_upload)
    copies = zip(files, read_each(files, Photo.reduced_copy), strict=True)
    return [ReadUpload(copy, known[str(file.filename)]) if copy else None for file, copy in copies]
