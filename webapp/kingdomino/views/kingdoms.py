"""Games beginning, and kingdoms joining them: from photos, by hand, or as bare totals."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from scorer.common.errors import ScorerError
from scorer.game.found import Found
from scorer.inputs.found import found_in
from scorer.table import arrivals, boxes, seats, settings, tracing
from scorer.table.counting import count_aloud
from scorer.table.model import SeatNotice, Table, TableChange, UnreadPhoto
from scorer.table.places import Picture
from scorer.table.sightings import ReadPhoto
from scorer.teaching.keeping import KeptBox
from scorer.vision.backends.types import ReducedCopy
from scorer.vision.decode.photo import Photo, open_photo
from webapp.games.photos import read_each
from webapp.games.shelf import boxes_at
from webapp.games.views import begin, to_game
from webapp.handling.context import author, store
from webapp.handling.uploads import uploaded_files
from webapp.kingdomino.sitting import (
    KIND,
    NO_KINGDOM,
    RESULT,
    Query,
    Sitting,
    action,
    blueprint,
    likes_counting,
    playing,
)
from webapp.serving.admission import in_turn

_SAMPLE = Path(__file__).parents[1] / "sample" / "table.jpg"
"""A copy of the drawn samples/whole-table.jpg, since that folder is not installed."""


class ReadUpload(NamedTuple):
    copy: ReducedCopy
    found: Found
    box: KeptBox | None = None
    """The taught box that knew its artwork."""


def first_table() -> Table:
    last = store().summaries.last_begun(author(), KIND)
    table = settings.first_table(store().get(last).state if last else None)
    return count_aloud(table, on=likes_counting())


@blueprint.post("/empty")
def empty() -> ResponseReturnValue:
    return to_game(begin(KIND, first_table()), sheet=request.form.get("sheet"))


@blueprint.post("/sample")
def sample() -> ResponseReturnValue:
    upload = in_turn(lambda: read_upload(open_photo(_SAMPLE.read_bytes())))
    return add_uploads(store().create(KIND, replace(first_table(), is_sample=True)).id, [upload])


@blueprint.post("/photos")
@blueprint.post("/<game_id>/photos")
def photos(game_id: str | None = None) -> ResponseReturnValue:
    return add_uploads(game_id, read_each(uploaded_files(), reader_for(game_id)))


def add_uploads(game_id: str | None, uploads: Sequence[ReadUpload | None]) -> ResponseReturnValue:
    """Add photos to a game, or to a new one. `None` stands for a file that could not be opened."""
    form, read = request.form, []
    with playing(game_id or begin(KIND, first_table())) as play:
        table = arrivals.drop_unread(play.table, form.get("instead_of"))
        for copy, found, box in filter(None, uploads):
            picture = Picture(store().add_photo(play.game.id, copy.jpeg), copy.size)
            if found.readings:
                read.append(ReadPhoto(picture, found, box.mark if box else ""))
            else:
                meant = form.get("player") or form.get("view_of")
                table = arrivals.keep_unread(table, UnreadPhoto(picture, meant, "view_of" in form))
        play.table = replace(table, turned_away=table.turned_away or None in uploads)
        for box in (one.box for one in uploads if one and one.box):
            play.take(boxes.with_game_of(play.table, box))
        return take_in(play, read) if read else _to_unread(play)


def take_in(
    play: Sitting, read: Sequence[ReadPhoto], *, for_anyone: bool = False
) -> ResponseReturnValue:
    """The form may name a player, with the version of their kingdom that the photo replaces."""
    player = None if for_anyone else request.form.get("player")
    is_retake = request.form.get("version") != NO_KINGDOM
    strange = [one for one in read if tracing.must_be_traced(play.table, one)]
    known = [one for one in read if not tracing.must_be_traced(play.table, one)]
    if known and player and is_retake:
        play.take(arrivals.read_again(play.table, play.unchanged(player), known[0]))
    elif known:
        # Whatever became of a sender meanwhile, the photo still has a place in the game.
        absent = [one for table in play.company.others.values() for one in table.seats][::-1]
        view_of = request.form.get("view_of")
        play.take(
            arrivals.receive(play.table, known, sender=player, view_of=view_of, absent=absent)
        )
    if strange and (subject := play.table.find(request.form.get("view_of"))):
        play.take(TableChange(play.table, (), (SeatNotice(arrivals.NOT_SHOWN, (subject.id,)),)))
    elif strange:
        sender = None if known else sender_of(play, player)
        play.take(tracing.receive_photos(play.table, strange, sender))
    if any(one.picture == read[0].picture for one in play.table.unread):
        return _to_unread(play)
    if "everyone" in request.form:
        play.table = settings.everyone_is_in(play.table)
    return to_game(play.game.id, _anchor="top")


def sender_of(play: Sitting, player: str | None) -> str | None:
    """The seat that a kingdom was sent for, unless another has taken it meanwhile."""
    if player and request.form.get("version") != NO_KINGDOM:
        return play.unchanged(player)
    return seat.id if (seat := play.table.find(player)) and seat.is_open else None


@blueprint.post("/by-hand")
@blueprint.post("/<game_id>/by-hand")
def by_hand(game_id: str | None = None) -> ResponseReturnValue:
    with playing(game_id or begin(KIND, first_table())) as play:
        picture = play.table.pictures.get(photo_id := request.form.get("instead_of", ""))
        table = arrivals.drop_unread(play.table, photo_id)
        (player,) = play.take(seats.begin_by_hand(table, _named(play), picture))
    return to_game(play.game.id, player=player)


@action("total")
def total(play: Sitting) -> Query:
    play.take(seats.give_total(play.table, _named(play), request.form.get("points", type=int)))
    return RESULT


@action("unread/<photo_id>/discard")
def discard(play: Sitting, photo_id: str) -> None:
    play.table = arrivals.drop_unread(play.table, photo_id)


@action("turned-away/dismiss")
def nobody_is_missing(play: Sitting) -> None:
    play.table = arrivals.nobody_is_missing(play.table, request.form.get("photo"))


@action("twins/different")
def twins_differ(play: Sitting) -> Query:
    play.table = seats.say_twins_differ(play.table, (request.form["one"], request.form["other"]))
    return RESULT


@action("twins/same")
def twins_are_one(play: Sitting) -> Query:
    play.take(seats.count_twins_once(play.table, (request.form["one"], request.form["other"])))
    return RESULT


def _named(play: Sitting) -> str | None:
    return play.unchanged(request.form["player"]) if "player" in request.form else None


def _to_unread(play: Sitting) -> ResponseReturnValue:
    photo_id = play.table.unread[-1].picture.photo
    return redirect(url_for("kingdomino.corners", game_id=play.game.id, photo_id=photo_id), 303)


def reader_for(game_id: str | None) -> Callable[[Photo], ReadUpload]:
    """Reads a photo for this game, or a new one, with any taught box that may be on its table."""
    table, shelf = Sitting.of(game_id).table if game_id else Table(()), boxes_at(game_id)

    def read(photo: Photo) -> ReadUpload:
        upload = read_upload(photo)
        return ReadUpload(upload.copy, *boxes.read_with(shelf, table, photo, upload.found))

    return read


def read_upload(photo: Photo) -> ReadUpload:
    try:
        found = found_in(photo, "")
    except ScorerError as error:
        if error.code != "no_kingdom":
            raise
        found = Found("")
    return ReadUpload(photo.reduced_copy(), found)
