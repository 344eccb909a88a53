"""Kingdoms joining a game: from photos, or by hand."""

from collections.abc import Sequence
from dataclasses import dataclass

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorer.common.errors import ScorerError
from scorer.game.found import Found
from scorer.inputs.found import found_in
from scorer.rules.options import STANDARD_SIZE
from scorer.vision.backends.types import ReducedCopy
from scorer.vision.decode.photo import Photo
from scorer.vision.review.causes import Cause
from webapp.games.photos import read_each
from webapp.games.stored import StoredPhoto
from webapp.games.views import to_game
from webapp.handling.context import store
from webapp.handling.uploads import MAX_PHOTOS, uploaded_files
from webapp.kingdomino import stored
from webapp.kingdomino.arrivals import UnclearRetake, receive, retake
from webapp.kingdomino.boards import blank_board
from webapp.kingdomino.games import begin_game, everyone_is_in
from webapp.kingdomino.names import names
from webapp.kingdomino.seating import give, is_open, player_for_hand_entry, seat
from webapp.kingdomino.settling import settle_table
from webapp.kingdomino.sightings import ReadPhoto
from webapp.kingdomino.standings import standings_of
from webapp.kingdomino.stored import StoredPlayer, StoredTable, UnreadPhoto

blueprint = Blueprint("kingdoms", __name__)


@dataclass(frozen=True)
class ReadUpload:
    copy: ReducedCopy
    found: Found


@blueprint.post("/photos")
@blueprint.post("/<game_id>/photos")
def photos(game_id: str | None = None) -> ResponseReturnValue:
    return add_uploads(game_id, read_each(uploaded_files(), read_upload))


def add_uploads(game_id: str | None, uploads: Sequence[ReadUpload | None]) -> ResponseReturnValue:
    """Add photos to a game, or to a new one. `None` stands for a file that could not be opened."""
    with store().transaction():
        game_id = game_id or begin_game()
        with stored.editing(game_id) as table:
            drop_unread(table, request.form.get("instead_of"))
            if None in uploads:
                table["turned_away"] = True
            read = []
            for upload in filter(None, uploads):
                photo_id = store().add_photo(game_id, upload.copy.jpeg)
                picture = StoredPhoto(photo=photo_id, size=list(upload.copy.size))
                if upload.found.readings:
                    read.append(ReadPhoto(picture, upload.found))
                else:
                    rescue = _keep_unread(game_id, table, picture)
            return take_in(game_id, table, read) if read else rescue


@blueprint.post("/by-hand")
@blueprint.post("/<game_id>/by-hand")
def by_hand(game_id: str | None = None) -> ResponseReturnValue:
    with store().transaction():
        game_id = game_id or begin_game()
        with stored.editing(game_id) as table:
            board = blank_board(standings_of(table).options.size or STANDARD_SIZE)
            if picture := stored.pictures(table).get(request.form.get("instead_of", "")):
                board["photo"] = picture
                drop_unread(table, picture["photo"])
            if "player" in request.form:
                player = _unchanged_player(table)
            else:
                player = player_for_hand_entry(table)
            # Starting afresh from a guessed kingdom discards it, as it does any other.
            give(table, player, board)
            seat(table)
            settle_table(table)
    return to_game(game_id, player=player["id"])


@blueprint.post("/<game_id>/unread/<photo_id>/discard")
def discard(game_id: str, photo_id: str) -> ResponseReturnValue:
    with stored.editing(game_id) as table:
        drop_unread(table, photo_id)
    return to_game(game_id)


@blueprint.post("/<game_id>/left-out/<photo_id>/dismiss")
@blueprint.post("/<game_id>/turned-away/dismiss")
def nobody_is_missing(game_id: str, photo_id: str | None = None) -> ResponseReturnValue:
    with stored.editing(game_id) as table:
        if photo_id is None:
            table["turned_away"] = False
        kept = (one for one in table.get("left_out", []) if one["picture"]["photo"] != photo_id)
        table["left_out"] = list(kept)
    return to_game(game_id, player=request.form.get("player"))


def take_in(
    game_id: str, table: StoredTable, read: Sequence[ReadPhoto], *, for_anyone: bool = False
) -> ResponseReturnValue:
    """The form may name a player, with the version of their kingdom that the photo replaces."""
    kingdoms_before = _count_kingdoms(table)
    if for_anyone or "player" not in request.form:
        subjects = (one for one in table["players"] if one["id"] == request.form.get("view_of"))
        concerned = receive(table, read, subject=next(subjects, None))
    elif request.form.get("version") == stored.NO_KINGDOM:
        # Whatever became of that player meanwhile, the photo still has a place in the game.
        senders = (one for one in table["players"] if one["id"] == request.form["player"])
        concerned = receive(table, read, next(filter(is_open, senders), None))
    else:
        player = _unchanged_player(table)
        concerned = [player]
        try:
            retake(table, read[0], player)
        except UnclearRetake:
            name = names(table)[player["id"]]
            flash(_("It is not clear which kingdom belongs to %(name)s.", name=name))
            return _keep_unread(game_id, table, read[0].picture)
    if _count_kingdoms(table) - kingdoms_before > 1 or "everyone" in request.form:
        everyone_is_in(table)
    entries = [entry for entry in standings_of(table).entries if entry.player in concerned]
    # The best of them, unless one needs a look.
    shown = min(entries, key=lambda entry: not entry.needs_review, default=None)
    return to_game(game_id, player=shown.player["id"] if shown else None, _anchor="top")


def _count_kingdoms(table: StoredTable) -> int:
    """A neighbour that the frame cut off does not show that the photo is of the whole table."""
    readings = (one["board"]["seen"] for one in table["players"] if one["board"])
    return sum(Cause.CUT_OFF not in seen["causes"] for seen in readings if seen)


def drop_unread(table: StoredTable, photo_id: str | None) -> None:
    table["unread"] = [one for one in table["unread"] if one["picture"]["photo"] != photo_id]


def _keep_unread(game_id: str, table: StoredTable, picture: StoredPhoto) -> ResponseReturnValue:
    """Returns the way to the page that helps with it."""
    unread = UnreadPhoto(picture=picture, player=request.form.get("player"))
    table["unread"] = [*table["unread"], unread][-MAX_PHOTOS:]
    return redirect(
        url_for("kingdomino.corners.show", game_id=game_id, photo_id=picture["photo"]), 303
    )


def _unchanged_player(table: StoredTable) -> StoredPlayer:
    return stored.unchanged_player(table, request.form["player"], request.form.get("version"))


def read_upload(photo: Photo) -> ReadUpload:
    try:
        found = found_in(photo, "")
    except ScorerError as error:
        if error.code != "no_kingdom":
            raise
        found = Found("")
    return ReadUpload(photo.reduced_copy(), found)
