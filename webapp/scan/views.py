"""A scan's frames, and its end in an ordinary game."""

from contextlib import AbstractContextManager
from typing import Any

from flask import Blueprint, Flask, abort, current_app, request
from flask.typing import ResponseReturnValue

from scorer.game.scoring import check_artwork
from scorer.scan import thresholds
from scorer.scan.guidance import Guidance
from scorer.scan.session import Scan, ScannedKingdom
from webapp.handling.context import store
from webapp.handling.uploads import open_upload
from webapp.kingdomino.sitting import KIND
from webapp.kingdomino.views.kingdoms import add_uploads, first_table, reader_for
from webapp.scan.ending import middles_in, read_uploads
from webapp.scan.scans import OpenScans
from webapp.scan.wording import guidance_text, kingdom_text
from webapp.serving.admission import in_turn

blueprint = Blueprint(
    "scan", __name__, url_prefix="/scan", template_folder="templates", static_folder="static"
)

_LONGEST_ID = 64


def init_app(app: Flask) -> None:
    app.extensions["scans"] = OpenScans()


@blueprint.app_template_global()
def can_scan(game_id: str | None) -> bool:
    """The viewfinder knows no taught box."""
    return not game_id or store().get(game_id, KIND).state.rules.options.ruleset.has_known_artwork


@blueprint.post("/frames")
@blueprint.post("/<game_id>/frames")
def frames(game_id: str | None = None) -> ResponseReturnValue:
    """Read one frame. The browser holds on to the frames in `keep`, and ends with `best`."""
    number, file = request.form.get("frame", type=int), request.files["photo"]
    with _scan(game_id) as scan:
        if number is None or number <= scan.latest_frame:
            abort(400)
        removed = _catch_up(scan)
        state = in_turn(lambda: scan.look(number, open_upload(file)))
        return {
            "kingdoms": list(map(_shown, state.kingdoms)),
            "removed": sorted(removed),
            "guidance": guidance_text(state.guidance),
            "is_done": state.guidance in (Guidance.GO_ON, Guidance.CHECK_LATER),
            "was_read": state.was_read,
            "keep": scan.frames_in_use(),
            "best": list(best := scan.best_frames()),
            "middles": middles_in(best),
        }


@blueprint.post("/end")
@blueprint.post("/<game_id>/end")
def end(game_id: str | None = None) -> ResponseReturnValue:
    """The photos are the scan's best frames, each named for its number, and maybe one more."""
    files = request.files.getlist("photo")
    if not 0 < len(files) <= thresholds.MOST_GROUPS * thresholds.MOST_VIEWS + 1:
        abort(400)
    with _scan(game_id) as scan:
        _catch_up(scan)
        middles = request.form.get("middles", "{}")
        uploads = read_uploads(files, scan.best_frames(), middles, reader_for(game_id))
    return add_uploads(game_id, uploads)


def _catch_up(scan: Scan) -> set[int]:
    """Bring the scan to what the viewfinder shows. Returns the kingdoms that stay removed."""
    if request.form.get("answered", scan.latest_frame, type=int) < scan.latest_frame:
        scan.take_back_latest()
    return scan.forget(request.form.getlist("removed", type=int))


def _scan(game_id: str | None) -> AbstractContextManager[Scan]:
    def begin() -> Scan:
        table = store().get(game_id, KIND).state if game_id else first_table()
        check_artwork(table.rules.options.ruleset)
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
