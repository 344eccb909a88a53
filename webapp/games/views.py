"""What every kind of game shares: its link, revision, photos, QR code and deletion."""

import io
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import segno
from flask import Blueprint, Response, current_app, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from webapp.games.kinds import known_kinds
from webapp.handling.context import browser_id, store
from webapp.handling.refusals import Refusal
from webapp.serving.addresses import is_loopback
from webapp.storage.store import StorageFull

blueprint = Blueprint("games", __name__, url_prefix="/g/<game_id>")


@blueprint.app_template_global()
def shared_link(game_id: str) -> str:
    """The link for other phones, which cannot follow one to `localhost`."""
    origin = request.host_url
    if is_loopback(urlsplit(origin).hostname or ""):
        origin = current_app.config["NETWORK_URL"] or origin
    return origin.rstrip("/") + url_for("games.show", game_id=game_id)


def to_game(game_id: str, **query: Any) -> ResponseReturnValue:
    return redirect(url_for("games.show", game_id=game_id, **query), 303)


@blueprint.get("")
def show(game_id: str) -> ResponseReturnValue:
    game = store().get(game_id)
    kind = known_kinds().get(game.kind)
    if kind is None:
        raise Refusal(_("This game was saved by a newer release. Upgrade to open it."))
    with suppress(StorageFull):  # A full store still shows its games.
        store().note_visit(browser_id(), game.id)
    return kind.page(game)


@blueprint.get("/revision")
def revision(game_id: str) -> ResponseReturnValue:
    return Response(str(store().revision(game_id)), mimetype="text/plain")


@blueprint.get("/photos/<photo_id>.jpg")
def photo(game_id: str, photo_id: str) -> ResponseReturnValue:
    headers = {"Cache-Control": "private, max-age=86400, immutable"}
    return Response(store().photo(game_id, photo_id), mimetype="image/jpeg", headers=headers)


@blueprint.get("/qr.svg")
def qr_code(game_id: str) -> ResponseReturnValue:
    drawing = io.BytesIO()
    code = segno.make_qr(shared_link(store().get(game_id).id))
    code.save(drawing, kind="svg", light="#fff", omitsize=True)
    return Response(drawing.getvalue(), mimetype="image/svg+xml")


@blueprint.post("/delete")
def delete(game_id: str) -> ResponseReturnValue:
    store().delete(game_id)
    flash(_("The game and its photos were deleted."))
    return redirect(url_for("history.show"), 303)
