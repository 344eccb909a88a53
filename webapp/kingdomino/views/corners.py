"""Reading a kingdom between four corners that a player marks on a stored photo."""

from collections.abc import Sequence

import numpy as np
from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorer.game.found import Found
from scorer.vision.decode.photo import open_photo
from scorer.vision.read.marked import read_within
from scorer.vision.reading import Reading
from webapp.games.views import to_game
from webapp.handling.context import store
from webapp.handling.refusals import Conflict, Refusal
from webapp.kingdomino import stored
from webapp.kingdomino.boards import MAX_SIDE
from webapp.kingdomino.names import names
from webapp.kingdomino.sightings import ReadPhoto
from webapp.kingdomino.views.kingdoms import drop_unread, take_in
from webapp.serving.admission import in_turn

blueprint = Blueprint("corners", __name__, url_prefix="/<game_id>/corners/<photo_id>")

_LEAST_MARKED_AREA = 0.001
_STARTING_MARKS = [[0.2, 0.2], [0.8, 0.2], [0.8, 0.8], [0.2, 0.8]]


@blueprint.get("")
def show(game_id: str, photo_id: str) -> ResponseReturnValue:
    table = stored.table_of(store().get(game_id, stored.KIND))
    picture = stored.pictures(table).get(photo_id)
    unread = next((one for one in table["unread"] if one["picture"] == picture), None)
    wanted = unread["player"] if unread else request.args.get("player")
    player = next((one for one in table["players"] if one["id"] == wanted), None)
    if picture is None or (wanted and not player and not unread):  # Another phone dealt with it.
        return to_game(game_id)
    outlines = {one["id"]: one["outline"] for one in table.get("left_out", [])}
    starts = outlines.get(request.args.get("left_out", ""), ())
    return render_template(
        "kingdomino/corners.html",
        game_id=game_id,
        picture=picture,
        unread=unread,
        target={"player": player["id"], "version": stored.version(player)} if player else {},
        name=names(table)[player["id"]] if player else None,
        starts=(100 * np.array(starts if len(starts) == 4 else _STARTING_MARKS)).round(1).tolist(),
        MAX_SIDE=MAX_SIDE,
    )


@blueprint.post("")
def read(game_id: str, photo_id: str) -> ResponseReturnValue:
    marks, rows, cols = _marked_corners(), _count("rows"), _count("cols")

    def read_marked() -> Reading:
        return read_within(open_photo(store().photo(game_id, photo_id)), marks, rows, cols)

    reading = in_turn(read_marked)
    if not reading.filled.any():
        raise Refusal(_("No squares were found between those corners."))
    with stored.editing(game_id) as table:
        picture = stored.pictures(table).get(photo_id)
        if picture is None:
            raise Conflict
        drop_unread(table, photo_id)
        answered = request.form.get("left_out")
        table["left_out"] = [one for one in table.get("left_out", []) if one["id"] != answered]
        photo = ReadPhoto(picture, Found(photo_id, readings=(reading,)))
        return take_in(game_id, table, [photo], for_anyone="another" in request.form)


def _marked_corners() -> list[tuple[float, float]]:
    """As shares of the photo's size. The form has percentages."""
    xs, ys = (request.form.getlist(axis, type=float) for axis in "xy")
    if len(xs) != 4 or len(ys) != 4 or not all(0 <= value <= 100 for value in xs + ys):
        abort(400)
    marks = [(x / 100, y / 100) for x, y in zip(xs, ys, strict=True)]
    if not _surround_something(marks):
        raise Refusal(_("Those four points do not surround a kingdom. Put one on each corner."))
    return marks


def _surround_something(marks: Sequence[tuple[float, float]]) -> bool:
    """Whether the four, in any order, are the corners of a convex shape that is not tiny."""
    points = np.array(marks) - np.mean(marks, axis=0)
    points = points[np.argsort(np.arctan2(points[:, 1], points[:, 0]))]
    across, down = (np.roll(points, -1, axis=0) - points).T
    turns = across * np.roll(down, -1) - down * np.roll(across, -1)
    return bool(turns.min() > 0 and turns.mean() >= _LEAST_MARKED_AREA)


def _count(field: str) -> int | None:
    count = request.form.get(field, type=int)
    if count is not None and not 1 <= count <= MAX_SIDE:
        abort(400)
    return count
