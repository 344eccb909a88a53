"""Kingdoms joining a game: from photos, from four marked corners, or by hand."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from werkzeug.datastructures import FileStorage

from scorer.errors import ScorerError
from scorer.rules.options import STANDARD_SIZE
from scorer.vision.decode.photo import open_photo
from scorer.vision.pictures import ReducedCopy
from scorer.vision.read.marked import read_within
from scorer.vision.read.pipeline import read_photo
from scorer.vision.reading import Reading
from webapp.games.stored import StoredPhoto
from webapp.games.views import to_game
from webapp.handling.context import store
from webapp.handling.refusals import Conflict, Refusal, photo_fault, status_of
from webapp.handling.uploads import (
    MAX_PHOTOS,
    open_upload,
    uploaded_files,
)
from webapp.kingdomino import stored
from webapp.kingdomino.boards import MAX_SIDE
from webapp.kingdomino.seating import Arrival, give_to, seat_arrivals, seat_by_hand
from webapp.kingdomino.settling import ReadPhoto, new_boards, settle_table
from webapp.kingdomino.standings import standings_of
from webapp.kingdomino.stored import StoredPlayer, StoredTable, UnreadPhoto
from webapp.serving.admission import in_turn

blueprint = Blueprint("kingdoms", __name__)

_LEAST_MARKED_AREA = 0.001


@dataclass(frozen=True)
class ReadUpload:
    copy: ReducedCopy
    readings: list[Reading]


@blueprint.post("/photos")
@blueprint.post("/<game_id>/photos")
def photos(game_id: str | None = None) -> ResponseReturnValue:
    files = uploaded_files()
    shots = in_turn(lambda: _read_files(files))
    with store().transaction():
        game_id = game_id or _new_game()
        with stored.editing(game_id) as table:
            player = _target(table)
            _drop_unread(table, request.form.get("instead_of"))
            read, unread = [], []
            for shot in shots:
                photo_id = store().add_photo(game_id, shot.copy.jpeg)
                picture = StoredPhoto(photo=photo_id, size=list(shot.copy.size))
                if shot.readings:
                    read.append(ReadPhoto(picture, shot.readings))
                else:
                    unread.append(
                        UnreadPhoto(picture=picture, player=player["id"] if player else None)
                    )
            table["unread"] = (table["unread"] + unread)[-MAX_PHOTOS:]
            if read:
                return _seat(game_id, table, player, read)
    photo_id = unread[0]["picture"]["photo"]
    return redirect(url_for(".corners", game_id=game_id, photo_id=photo_id), 303)


@blueprint.post("/by-hand")
@blueprint.post("/<game_id>/by-hand")
def by_hand(game_id: str | None = None) -> ResponseReturnValue:
    with store().transaction():
        game_id = game_id or _new_game()
        with stored.editing(game_id) as table:
            size = standings_of(table).options.size or STANDARD_SIZE
            player = seat_by_hand(table, size, _target(table))
            _drop_unread(table, request.form.get("instead_of"))
    return to_game(game_id, player=player["id"])


@blueprint.get("/<game_id>/corners/<photo_id>")
def corners(game_id: str, photo_id: str) -> ResponseReturnValue:
    table = _table(game_id)
    picture = stored.pictures(table).get(photo_id)
    if picture is None:  # Another phone has dealt with it.
        return to_game(game_id)
    unread = next((one for one in table["unread"] if one["picture"] == picture), None)
    wanted = unread["player"] if unread else request.args.get("player")
    player = next((one for one in table["players"] if one["id"] == wanted), None)
    return render_template(
        "kingdomino/corners.html",
        game_id=game_id,
        picture=picture,
        unread=unread,
        target={"player": player["id"], "version": stored.version(player)} if player else {},
        MAX_SIDE=MAX_SIDE,
    )


@blueprint.post("/<game_id>/corners/<photo_id>")
def read_corners(game_id: str, photo_id: str) -> ResponseReturnValue:
    marks, rows, cols = _marked_corners(), _count("rows"), _count("cols")

    def read() -> Reading:
        return read_within(open_photo(store().photo(game_id, photo_id)), marks, rows, cols)

    reading = in_turn(read)
    if not reading.filled.any():
        raise Refusal(_("No squares were found between those corners."))
    with stored.editing(game_id) as table:
        picture = stored.pictures(table).get(photo_id)
        if picture is None:
            raise Conflict
        player = None if "another" in request.form else _target(table)
        _drop_unread(table, photo_id)
        return _seat(game_id, table, player, [ReadPhoto(picture, [reading])])


@blueprint.post("/<game_id>/unread/<photo_id>/discard")
def discard(game_id: str, photo_id: str) -> ResponseReturnValue:
    with stored.editing(game_id) as table:
        _drop_unread(table, photo_id)
    return to_game(game_id)


def _new_game() -> str:
    return store().create(stored.KIND, dict(stored.new_table())).id


def _table(game_id: str) -> StoredTable:
    return stored.table_of(store().get(game_id, stored.KIND))


def _target(table: StoredTable) -> StoredPlayer | None:
    """The player whose kingdom the form replaces, if it names one."""
    if "player" not in request.form:
        return None
    return stored.unchanged_player(table, request.form["player"], request.form.get("version"))


def _drop_unread(table: StoredTable, photo_id: str | None) -> None:
    table["unread"] = [one for one in table["unread"] if one["picture"]["photo"] != photo_id]


def _seat(
    game_id: str, table: StoredTable, player: StoredPlayer | None, read: Sequence[ReadPhoto]
) -> ResponseReturnValue:
    colours = [reading.castle_colour for photo in read for reading in photo.readings]
    arrivals = list(map(Arrival, new_boards(table, read), colours))
    if player:
        give_to(table, player, arrivals)
    else:
        player = next(iter(seat_arrivals(table, arrivals)), None)
    settle_table(table)
    return to_game(game_id, player=player["id"] if player else None, _anchor="top")


def _read_files(files: Sequence[FileStorage]) -> list[ReadUpload]:
    """One bad file among good ones is named, and does not stop them."""
    shots, faults, status = [], [], 422
    for file in files:
        try:
            shots.append(_read_file(file))
        except ScorerError as error:
            name = f"{(file.filename or '')[-60:]}: " if len(files) > 1 else ""
            faults.append(name + photo_fault(error))
            status = status_of(error)
    if not shots:
        raise Refusal(" ".join(faults), status)
    for fault in faults:
        flash(fault)
    return shots


def _read_file(file: FileStorage) -> ReadUpload:
    photo = open_upload(file)
    try:
        readings = read_photo(photo)
    except ScorerError as error:
        if error.code != "no_kingdom":
            raise
        readings = []
    return ReadUpload(photo.reduced_copy(), readings)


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
