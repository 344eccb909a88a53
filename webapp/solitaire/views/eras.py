"""Starting and changing a solitaire. Every change infers the layers afresh."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorer.rules.kingdom import Kingdom
from scorer.rules.notation import parse_square
from scorer.solitaire.inference.infer import MAX_PLACES, infer_layers
from scorer.solitaire.inference.photos import read_era
from scorer.solitaire.notation import parse_eras
from scorer.solitaire.result import EraTable
from scorer.solitaire.rules import ERAS
from scorer.vision.reading import Reading
from webapp.games.stored import StoredPhoto, notation, place_key
from webapp.games.views import to_game
from webapp.handling.context import store
from webapp.handling.refusals import Conflict, Refusal
from webapp.handling.uploads import ReducedCopy, open_upload, reduced_copy, uploaded_files
from webapp.serving.admission import in_turn
from webapp.solitaire import stored
from webapp.solitaire.stored import KIND, StoredEra
from webapp.solitaire.views.page import requested_place

blueprint = Blueprint("eras", __name__)

MAX_SIDE = 50


class _EraChange:
    """A game's eras, to be changed outside any transaction, since inferring takes seconds."""

    def __init__(self, game_id: str | None) -> None:
        self.game = store().get(game_id, KIND) if game_id else None
        if self.game and request.form.get("revision", type=int) != self.game.revision:
            raise Conflict
        self.eras = stored.eras_of(self.game) if self.game else []
        self.new_photos: list[tuple[StoredPhoto, bytes]] = []
        self.saved_id = ""

    def era(self) -> StoredEra:
        return self.eras[_era_number(len(self.eras)) - 1]

    def save(self) -> None:
        with store().transaction():
            self.saved_id = (self.game or store().create(KIND, {})).id
            with store().editing(self.saved_id, KIND) as latest:
                if self.game and latest.revision != self.game.revision:
                    raise Conflict
                for picture, jpeg in self.new_photos:
                    picture["photo"] = store().add_photo(latest.id, jpeg)
                latest.state["eras"] = self.eras

    def show(self, era: int | str | None = None) -> ResponseReturnValue:
        return to_game(self.saved_id, era=era)


@contextmanager
def _changing(game_id: str | None) -> Iterator[_EraChange]:
    change = _EraChange(game_id)
    yield change
    _settle(change.eras)
    change.save()


def _era_number(most: int) -> int:
    number = request.form.get("era", type=int)
    if number is None or not 1 <= number <= most:
        abort(400)
    return number


def _settle(eras: Sequence[StoredEra]) -> None:
    answers = [stored.answers_of(era) for era in eras]
    for era, given in zip(eras, answers, strict=True):
        if era["sighting"] is None:
            squares = {place: square for place, square in given.items() if square}
            rows, cols = zip(*(squares or given), strict=True)
            table = Kingdom.from_squares(squares) if squares else Kingdom(((None,),))
            _check_size(table)
            era["outcome"] = stored.outcome_of(EraTable(table), (min(rows), min(cols)))
    if any(era["sighting"] for era in eras):
        views = [stored.view_of(era) for era in eras]
        for era, inferred in zip(eras, in_turn(lambda: infer_layers(views, answers)), strict=True):
            if era["sighting"]:
                _check_size(inferred.seen.table)
                era["outcome"] = stored.outcome_of(inferred.seen, inferred.origin)


def _check_size(table: Kingdom) -> None:
    if max(table.height, table.width) > MAX_SIDE or len(list(table.squares())) > MAX_PLACES:
        message = _(
            "This page draws %(squares)d squares and %(side)d rows or columns at most. "
            "The command line scores larger tables.",
            squares=MAX_PLACES,
            side=MAX_SIDE,
        )
        raise Refusal(message, 413)


@blueprint.post("/photos")
@blueprint.post("/<game_id>/photos")
def photos(game_id: str | None = None) -> ResponseReturnValue:
    """The photos of one era and of those after it, in order. An era's old photo is replaced."""

    def read() -> Iterator[tuple[Reading, ReducedCopy]]:
        for photo in map(open_upload, files):
            yield read_era(photo), reduced_copy(photo)

    files = uploaded_files()
    with _changing(game_id) as change:
        first = _era_number(len(change.eras) + 1)
        if first + len(files) - 1 > ERAS:
            raise Refusal(_("That is more photos than eras. Send one photo for each era."))
        for index, (reading, copy) in enumerate(in_turn(lambda: list(read())), start=first - 1):
            picture = StoredPhoto(photo="", size=list(copy.size))
            change.new_photos.append((picture, copy.jpeg))
            change.eras[index : index + 1] = [stored.photographed_era(reading, picture)]
        for era in change.eras[first - 1 :]:
            era["checked"] = False
    return change.show(first if len(files) == 1 else None)


@blueprint.post("/typed")
@blueprint.post("/<game_id>/typed")
def typed(game_id: str | None = None) -> ResponseReturnValue:
    tables = parse_eras(request.form["text"])
    with _changing(game_id) as change:
        change.eras = [stored.typed_era(table) for table in tables]
    return change.show()


@blueprint.post("/<game_id>/square")
def square(game_id: str) -> ResponseReturnValue:
    """Say what is on top of a place, layer and all. No square takes an answer back."""
    with _changing(game_id) as change:
        era = change.era()
        place = requested_place(request.form, stored.table_of(era).table)
        if place is None:
            abort(400)
        key = place_key(stored.to_reading(era, place))
        if request.form["square"] or era["sighting"] is None:
            era["answers"][key] = notation(parse_square(request.form["square"]))
        else:
            era["answers"].pop(key, None)
    return change.show(request.form["era"])


@blueprint.post("/<game_id>/confirm")
def confirm(game_id: str) -> ResponseReturnValue:
    change = _EraChange(game_id)
    change.era()["checked"] = True
    change.save()
    return change.show(request.form["era"])


@blueprint.post("/<game_id>/remove")
def remove(game_id: str) -> ResponseReturnValue:
    """The last era, with its photo."""
    with _changing(game_id) as change:
        del change.eras[-1:]
    return change.show()
