"""Reading a kingdom between four corners that a player marks on a stored photo."""

from collections.abc import Sequence

import numpy as np
from flask import abort, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorer.game.found import Found
from scorer.rules.options import STANDARD_SIZE
from scorer.table import arrivals, boxes, tracing
from scorer.table.boards import MAX_SIDE
from scorer.table.places import Picture
from scorer.table.refusals import Stale
from scorer.table.sightings import ReadPhoto
from scorer.teaching.keeping import KeptBox
from scorer.vision.decode.photo import open_photo
from scorer.vision.read.marked import read_within
from webapp.games.shelf import boxes_at
from webapp.games.views import to_game
from webapp.handling.context import store
from webapp.handling.refusals import Refusal
from webapp.kingdomino.sitting import Sitting, blueprint, playing, version
from webapp.kingdomino.views.kingdoms import sender_of, take_in
from webapp.serving.admission import in_turn

_LEAST_MARKED_AREA = 0.001
_STARTING_MARKS = [[0.2, 0.2], [0.8, 0.2], [0.8, 0.8], [0.2, 0.8]]


@blueprint.get("/<game_id>/corners/<photo_id>")
def corners(game_id: str, photo_id: str) -> ResponseReturnValue:
    play = Sitting.of(game_id)
    picture = play.table.pictures.get(photo_id)
    unread = next((one for one in play.table.unread if one.picture == picture), None)
    seat = play.table.find(wanted := unread.seat if unread else request.args.get("player"))
    if picture is None or (wanted and not seat and not unread):  # Another phone dealt with it.
        return to_game(game_id)
    target = {"player": seat.id, "version": version(seat)} if seat else {}
    outlines = {one.id: one.outline for one in play.table.left_out}
    starts = outlines.get(request.args.get("left_out", ""), ())
    return render_template(
        "kingdomino/corners.html",
        game_id=game_id,
        picture=picture,
        unread=unread,
        target={"view_of": seat.id} if seat and unread and unread.is_view else target,
        name=play.standings().names[seat.id] if seat else None,
        starts=(100 * np.array(starts if len(starts) == 4 else _STARTING_MARKS)).round(1).tolist(),
        MAX_SIDE=MAX_SIDE,
    )


@blueprint.post("/<game_id>/corners/<photo_id>")
def read_corners(game_id: str, photo_id: str) -> ResponseReturnValue:
    marks, rows, cols = _marked_corners(), _count("rows"), _count("cols")

    table, shelf = Sitting.of(game_id).table, boxes_at(game_id)

    def read_marked() -> tuple[Found, KeptBox | None]:
        photo = open_photo(store().photo(game_id, photo_id))
        if not (reading := read_within(photo, marks, rows, cols)).filled.any():
            raise Refusal(_("No squares were found between those corners."))
        return boxes.read_with(shelf, table, photo, Found(photo_id, readings=(reading,)))

    found, box = in_turn(read_marked)
    with playing(game_id) as play:
        photo = ReadPhoto(_take_picture(play, photo_id), found, box.mark if box else "")
        if box:
            play.take(boxes.with_game_of(play.table, box))
        return take_in(play, [photo], for_anyone="another" in request.form)


@blueprint.post("/<game_id>/corners/<photo_id>/enter")
def enter_between_corners(game_id: str, photo_id: str) -> ResponseReturnValue:
    """This needs no square to be found, so it works whatever is printed on them."""
    marks, rows, cols = _marked_corners(), _count("rows"), _count("cols")
    with playing(game_id) as play:
        size = play.standings().options.size or STANDARD_SIZE
        board = tracing.board_between(
            _take_picture(play, photo_id), marks, rows or size, cols or size
        )
        sender = sender_of(play, request.form.get("player"))
        play.take(tracing.receive_boards(play.table, [board], sender))
    holders = (seat.id for seat in play.table.seats if seat.board and seat.board.id == board.id)
    return to_game(game_id, player=next(holders, None))


def _take_picture(play: Sitting, photo_id: str) -> Picture:
    """The photo whose corners were marked, which is no longer asked about."""
    if (picture := play.table.pictures.get(photo_id)) is None:
        raise Stale
    play.table = arrivals.drop_unread(play.table, photo_id, request.form.get("left_out"))
    return picture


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
