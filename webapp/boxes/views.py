"""Learning a box from a game, and a browser's boxes."""

from pathlib import PurePath

from flask import Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from werkzeug.utils import secure_filename

from scorer.common.errors import ScorerError
from scorer.table.boxes import Course, course_of, teachers_of
from scorer.table.refusals import Stale
from scorer.table.standings import TableStandings
from scorer.teaching.files import MOST_BYTES
from scorer.teaching.keeping import LONGEST_NAME, KeptBox, KeptLesson, check_kept
from webapp.games.kinds import GameKind, game_blueprint, register_kind
from webapp.games.shelf import BOX, MOST_BOXES, boxes_of
from webapp.games.views import to_game
from webapp.handling.context import author, browser_id, store
from webapp.handling.forms import merged
from webapp.handling.refusals import Refusal
from webapp.kingdomino.looks import opened, stored_photos
from webapp.kingdomino.sitting import Sitting
from webapp.language.messages import translated
from webapp.language.words import speak_of
from webapp.serving.admission import in_turn
from webapp.storage.store import Game

blueprint = game_blueprint("boxes")


@blueprint.app_template_global()
def box_title(kept: KeptBox) -> str:
    return kept.name or _("My box of %(game)s", game=translated(kept.box.ruleset.title))


@blueprint.app_template_global()
def course_in(standings: TableStandings) -> tuple[Course | None, Game | None]:
    """What a game can teach this browser, and the stored box that it adds to."""
    stored = boxes_of(author()) if teachers_of(standings) else []
    course = course_of(standings, [one.state for one in stored])
    return course, next((one for one in stored if course and one.state is course.kept), None)


@blueprint.app_template_global()
def why_left_out(lesson: KeptLesson, name: str) -> str:
    if lesson.fault == "unbuildable":
        return _(
            "The kingdom of %(name)s is left out: the dominoes cannot build it.",
            name=name,
        )
    return _("The kingdom of %(name)s is left out: its squares do not match the photo.", name=name)


@blueprint.post("/learn/<game_id>")
def learn(game_id: str) -> ResponseReturnValue:
    play = Sitting.of(game_id)
    course, stored = course_in(play.standings())
    if course is None:
        raise Stale
    if course.is_due:
        files = stored_photos(game_id, (one.photo for one in course.teachers))
        kept = in_turn(lambda: course.taught(opened(files), play.game.created.isoformat()))
        if not isinstance(kept, KeptBox):
            named = zip(kept, (one.entry.name for one in course.teachers), strict=True)
            raise Refusal(" ".join([_("Nothing was learned."), *(why_left_out(*n) for n in named)]))
        with store().transaction():
            now, _stored = course_in(play.standings())
            if now is None or now.kept != course.kept:  # Another tab has taught or forgotten it.
                raise Stale
            _save(kept, stored)
    return to_game(game_id, _anchor="box")


def _save(kept: KeptBox, stored: Game | None) -> str:
    if stored:
        with store().editing(stored.id, BOX) as box:
            box.state = kept
        return stored.id
    if len(store().summaries.latest(author(), BOX, MOST_BOXES)) == MOST_BOXES:
        raise Refusal(_("You have %(most)d boxes already. Forget one first.", most=MOST_BOXES))
    return store().create(BOX, kept).id


@blueprint.get("/")
def shelf() -> ResponseReturnValue:
    return render_template("boxes/shelf.html", boxes=boxes_of(browser_id()))


def show(game: Game) -> ResponseReturnValue:
    speak_of((box := game.state.box).ruleset)
    return render_template("boxes/box.html", game=game, box=box, LONGEST_NAME=LONGEST_NAME)


@blueprint.post("/open")
def open_file() -> ResponseReturnValue:
    if not (file := request.files.get("box")):
        raise Refusal(_("Choose a box file first."))
    try:
        kept = KeptBox.of_file(file.stream.read(MOST_BYTES + 1), PurePath(file.filename or "").stem)
    except ScorerError as error:
        raise Refusal(translated(error.message)) from None
    for one in boxes_of(author()):
        if kept.file in (one.state.file, one.state.given):
            flash(_("You have this box already."))
            return to_game(one.id)
    with store().transaction():
        return to_game(_save(kept, None))


@blueprint.get("/<box_id>/file")
def file(box_id: str) -> ResponseReturnValue:
    kept = store().get(box_id, BOX).state
    name = f"{secure_filename(kept.name) or kept.box.ruleset.name}.box"
    headers = {"Content-Disposition": f"attachment; filename={name}"}
    return Response(kept.file, mimetype="application/octet-stream", headers=headers)


@blueprint.post("/<box_id>/name")
def rename(box_id: str) -> ResponseReturnValue:
    with store().editing(box_id, BOX) as box:
        box.state = box.state.named(merged(box.state.name, request.form["name"]))
    return to_game(box_id)


@blueprint.post("/<box_id>/forget")
def forget(box_id: str) -> ResponseReturnValue:
    store().delete(store().unread(box_id, BOX).id)
    flash(_("The box was forgotten. The games that it read stay as they are."))
    return redirect(url_for(".shelf"), 303)


register_kind(
    blueprint,
    GameKind(
        BOX,
        lambda: _("Taught box"),
        "layers",
        show,
        caption=lambda box_id: box_title(store().get(box_id).state),
        is_played=False,
        state=KeptBox,
        check=check_kept,
    ),
)
