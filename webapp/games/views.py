"""What every kind of game shares: its link, revision, photos, QR code, Undo and deletion."""

import io
import re
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from flask import (
    Blueprint,
    Response,
    abort,
    after_this_request,
    current_app,
    flash,
    redirect,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorer.table.official import ORGANISERS
from scorer.table.refusals import Reserved, Stale
from webapp.games.kinds import GameKind, known_kinds
from webapp.handling.context import author, browser_id, store
from webapp.handling.refusals import Refusal
from webapp.serving.addresses import is_loopback
from webapp.storage.copies import note_visit
from webapp.storage.database import CannotSave
from webapp.storage.steps import UndoStep
from webapp.storage.store import Game

blueprint = Blueprint("games", __name__, url_prefix="/g/<game_id>", template_folder="templates")

# One slash only: browsers take a second one, or a backslash, for the start of another site.
_OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")


@blueprint.app_template_global()
def shared_link(game_id: str) -> str:
    return shared_address("games.show", game_id=game_id)


@blueprint.app_template_global()
def shared_address(endpoint: str, **values: Any) -> str:
    """The link for other phones, which cannot follow one to `localhost`."""
    origin = request.host_url
    if is_loopback(urlsplit(origin).hostname or ""):
        origin = current_app.config["NETWORK_URL"] or origin
    return origin.rstrip("/") + url_for(endpoint, **values)


def to_game(game_id: str, **query: Any) -> ResponseReturnValue:
    return redirect(url_for("games.show", game_id=game_id, **query), 303)


def begin(kind: str, state: Any) -> str:
    """Create a game and return its id. A host who does so has finished with their last one."""
    with store().transaction():
        for known in known_kinds().values():
            last = store().summaries.last_begun(author(), known.name)
            if last and store().summaries.visitors(last)[0] == author():
                with store().editing(last, undoable=False) as game:
                    game.state = known.left(game.state)
        return store().create(kind, state).id


def _kind_of(game: Game) -> GameKind:
    kind = known_kinds().get(game.kind)
    if kind is None:
        raise Refusal(_("This game is damaged, or was saved by a newer release."))
    return kind


@blueprint.get("")
def show(game_id: str) -> ResponseReturnValue:
    game = store().get(game_id)
    kind = _kind_of(game)
    with suppress(CannotSave):  # A full store still shows its games.
        note_visit(store(), browser_id(), game)
    return kind.page(game)


@blueprint.get("/revision")
def revision(game_id: str) -> ResponseReturnValue:
    return Response(str(with_names(store().revision(game_id))), mimetype="text/plain")


@blueprint.app_template_global()
def with_names(revision: int) -> int:
    """A new name changes no game, but its open pages must be drawn again."""
    return revision + store().people.revision()


@blueprint.get("/photos/<photo_id>.jpg")
def photo(game_id: str, photo_id: str) -> ResponseReturnValue:
    headers = {"Cache-Control": "private, max-age=86400, immutable"}
    return Response(store().photo(game_id, photo_id), mimetype="image/jpeg", headers=headers)


@blueprint.get("/cover")
def cover(game_id: str) -> ResponseReturnValue:
    """Asked for as its row comes into view, so that a list itself reads no game."""
    game = store().get(game_id)
    found = find(game.state) if (find := _kind_of(game).cover) else None
    if found is None:
        return "", 204
    return {"photo": url_for(".photo", game_id=game_id, photo_id=found.photo), "box": found.box}


@blueprint.get("/qr.svg")
def qr_code(game_id: str) -> ResponseReturnValue:
    return qr_picture(shared_link(store().get(game_id).id))


def qr_picture(link: str) -> Response:
    if not current_app.config["INVITATIONS"]:
        abort(404)
    import segno  # The app on a phone alone is shipped without it.

    drawing = io.BytesIO()
    code = segno.make_qr(link)
    code.save(drawing, kind="svg", light="#fff", omitsize=True)
    return Response(drawing.getvalue(), mimetype="image/svg+xml")


@blueprint.app_template_global()
def others_step(game: Game) -> UndoStep | None:
    """The step that Undo would take back next, if it is another browser's."""
    step = store().steps.next_for(game.id, author())
    return step if step and step.browser != author() else None


@blueprint.post("/undo")
def undo(game_id: str) -> ResponseReturnValue:
    """Take back this browser's latest change. Another browser's needs the form to confirm it."""
    steps, agreed = store().steps, request.form.get("step", type=int)
    with store().transaction():
        game = store().get(game_id)
        step = steps.next_for(game_id, author())
        if step is None:
            flash(_("There is nothing left to undo."))
            return to_game(game_id)
        if agreed is not None and agreed != step.id:
            raise Stale
        if agreed is None and step.browser != author():
            return to_game(game_id, sheet="undo")
        store().undo(game_id, step)
        query = _kind_of(game).undone(store().get(game_id).state, game.state)
        if agreed is None and steps.any_after(game_id, step):
            flash(_("Your own last change was undone. What other phones did since is kept."))
    onward = request.form.get("next", "")
    return redirect(onward, 303) if _OWN_PATH.fullmatch(onward) else to_game(game_id, **query)


@blueprint.post("/delete")
def delete(game_id: str) -> ResponseReturnValue:
    if store().groups.placing(game_id).event:
        raise Reserved(ORGANISERS)
    if reserve := current_app.extensions.get("reserve"):
        reserve.release()
        after_this_request(lambda response: reserve.take() or response)  # After the commit.
    store().delete(game_id)
    flash(_("The game and its photos were deleted."))
    return redirect(url_for("history.show"), 303)
