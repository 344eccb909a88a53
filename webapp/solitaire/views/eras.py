"""Starting and changing a solitaire."""

from collections.abc import Callable
from copy import deepcopy

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorer.notation.grids import parse_square
from scorer.rules.dominoes import BASE_BOX
from scorer.solitaire.inference.photos import read_era
from scorer.solitaire.notation import parse_eras
from scorer.solitaire.rules import ERAS
from scorer.table.places import Picture, notation, place_key
from scorer.table.refusals import Stale
from webapp.games.photos import read_each
from webapp.games.shelf import boxes_at
from webapp.games.views import begin, to_game
from webapp.handling.context import store
from webapp.handling.refusals import Refusal
from webapp.handling.uploads import uploaded_files
from webapp.solitaire import stored
from webapp.solitaire.outcomes import check_size, update_outcomes
from webapp.solitaire.retyping import retyped
from webapp.solitaire.stored import KIND, StoredEra
from webapp.solitaire.views.page import requested_place
from webapp.storage.groups import new_id

blueprint = Blueprint("eras", __name__)

_ATTEMPTS = 3


def _change(
    game_id: str | None,
    apply: Callable[[list[StoredEra]], None],
    photos: dict[str, bytes] | None = None,
) -> str:
    """Apply a change to the latest eras, infer the layers, and save. Returns the game's id.

    Inferring is too slow for a transaction, so it is done again if the game changed meanwhile.
    """
    for _attempt in range(_ATTEMPTS):
        game = store().get(game_id, KIND) if game_id else None
        if game and request.form.get("revision", game.revision, int) != game.revision:
            raise Stale
        before = stored.eras_of(game) if game else []
        eras = deepcopy(before)
        apply(eras)
        if stored.inputs_of(eras) != stored.inputs_of(before):
            update_outcomes(eras)
        if game and store().revision(game.id) != game.revision:
            continue
        with store().editing(game.id if game else begin(KIND, {"eras": []}), KIND) as latest:
            if game and latest.revision != game.revision:
                raise Stale
            for photo_id, jpeg in (photos or {}).items():
                store().add_photo(latest.id, jpeg, photo_id)
            latest.state["eras"] = eras
        return latest.id
    raise Stale


def _era_number() -> int:
    number = request.form.get("era", type=int)
    if number is None or not 1 <= number <= ERAS:
        abort(400)
    return number


def _named_era(eras: list[StoredEra]) -> StoredEra:
    if _era_number() > len(eras):
        abort(400)
    return eras[_era_number() - 1]


@blueprint.post("/photos")
@blueprint.post("/<game_id>/photos")
def photos(game_id: str | None = None) -> ResponseReturnValue:
    """The photos of one era and of those after it, in order.

    They replace the era that `was` names, go before it with `insert`, or else follow the last.
    No revision is asked for, so that a photo which waited for the network still goes in.
    """
    index = _era_number() - 1
    boxes = (kept.box for kept in boxes_at(game_id))
    box = next((one for one in boxes if one.ruleset.box == BASE_BOX), None)
    shots = read_each(uploaded_files(), lambda photo: (read_era(photo, box), photo.reduced_copy()))
    arrivals, jpegs = [], {}
    for number, shot in enumerate(shots):
        if shot:
            reading, copy = shot
            picture = Picture(new_id(), copy.size)
            jpegs[picture.photo] = copy.jpeg
            arrivals.append(stored.photographed_era(reading, picture))
            if number and not shots[number - 1]:
                arrivals[-1]["after_gap"] = True

    def apply(eras: list[StoredEra]) -> None:
        there = stored.identity(eras[index]) if index < len(eras) else ""
        if index > len(eras) or there != request.form.get("was", ""):
            raise Stale
        if "insert" in request.form and there:
            eras[index].pop("after_gap", None)
            eras[index:index] = deepcopy(arrivals)
        else:
            eras[index : index + 1] = deepcopy(arrivals)
        if len(eras) > ERAS:
            raise Refusal(_("That is more photos than eras. Send one photo for each era."))
        for era in eras[index:]:
            era["checked"] = False

    return to_game(_change(game_id, apply, jpegs), era=index + 1 if len(arrivals) == 1 else None)


@blueprint.post("/typed")
@blueprint.post("/<game_id>/typed")
def typed(game_id: str | None = None) -> ResponseReturnValue:
    def apply(eras: list[StoredEra]) -> None:
        # An era with no square left is shown as text that could not be read back.
        if not eras or request.form["text"].splitlines() != stored.text_of(eras).splitlines():
            tables = parse_eras(request.form["text"])
            for table in tables:
                check_size(table)
            eras[:] = retyped(eras, tables)

    return to_game(_change(game_id, apply), era=request.form.get("era"))


@blueprint.post("/<game_id>/square")
def square(game_id: str) -> ResponseReturnValue:
    """Say what is on top of a place, layer and all. No square takes an answer back."""
    typed = request.form.get("face") or request.form["square"]

    def apply(eras: list[StoredEra]) -> None:
        era = _named_era(eras)
        position = requested_place(request.form, era)
        if position is None:
            abort(400)
        key = place_key(stored.to_reading(era, position))
        if typed or era["sighting"] is None:
            era["answers"][key] = notation(parse_square(typed))
        else:
            era["answers"].pop(key, None)

    # After a face, the square's sheet stays open for its layer.
    place = {name: request.form.get(name) for name in ("row", "col") if "face" in request.form}
    return to_game(_change(game_id, apply), era=_era_number(), **place)


@blueprint.post("/<game_id>/confirm")
def confirm(game_id: str) -> ResponseReturnValue:
    def apply(eras: list[StoredEra]) -> None:
        era = _named_era(eras)
        era["checked"] = True
        era.pop("after_gap", None)

    return to_game(_change(game_id, apply), era=_era_number())


@blueprint.post("/<game_id>/remove")
def remove(game_id: str) -> ResponseReturnValue:
    """The last era, with its photo."""

    def apply(eras: list[StoredEra]) -> None:
        if _era_number() != len(eras):
            raise Stale
        eras.pop()

    return to_game(_change(game_id, apply))
