"""Starting and changing a game of La Guerre des Moutons."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorer.notation.typed_lines import MAX_SIDE
from scorer.sheep.notation import parse_card, parse_field, write_card, write_field
from scorer.sheep.rules import COLOURS, Field
from scorer.table.places import short_id
from scorer.table.refusals import Stale
from webapp.games.views import begin, to_game
from webapp.handling.refusals import Refusal
from webapp.sheep import stored, wording
from webapp.sheep.drafts import PLAIN_VILLAGE, CardDraft
from webapp.sheep.drawing import free_places
from webapp.sheep.stored import KIND, StoredFlock, TalliedEnclosure

blueprint = Blueprint("flock", __name__)

MAX_CARDS = MAX_SIDE
"""So that no joined field is wider than a typed file may be."""
MAX_NUMBER = 999


def _start(cards: str | None) -> ResponseReturnValue:
    flock = StoredFlock(cards=cards, tally=[], players=[], bonuses={})
    return to_game(begin(KIND, flock))


def _check_count(count: int) -> None:
    if count > MAX_CARDS:
        raise Refusal(
            _("This page holds %(most)d cards or enclosures at most.", most=MAX_CARDS), 413
        )


def _written(field: Field) -> str:
    """Read back first, so that a stored field always loads."""
    _check_count(len(field))
    return write_field(parse_field(write_field(field))) if field else ""


def _number(name: str) -> int:
    number = request.form.get(name, type=int) if request.form.get(name, "").strip() else 0
    if number is None or not 0 <= number <= MAX_NUMBER:
        raise Refusal(_("Enter a whole number from 0 to %(most)d.", most=MAX_NUMBER))
    return number


@blueprint.post("/field")
def new_field() -> ResponseReturnValue:
    text = request.form.get("text")
    return _start(_written({(0, 0): PLAIN_VILLAGE} if text is None else parse_field(text)))


@blueprint.post("/tally")
def new_tally() -> ResponseReturnValue:
    return _start(None)


@blueprint.post("/<game_id>/typed")
def typed(game_id: str) -> ResponseReturnValue:
    cards = _written(parse_field(request.form["text"]))
    with stored.editing(game_id) as flock:
        if flock["cards"] is None:
            abort(400)
        if stored.fingerprint(cards) != request.form["was"]:  # Saved unchanged, it changes nothing.
            if stored.fingerprint(flock["cards"]) != request.form["was"]:
                raise Stale
            flock["cards"] = cards
    return to_game(game_id)


@blueprint.post("/<game_id>/card")
def card(game_id: str) -> ResponseReturnValue:
    """Lay or replace one card, or with no card remove it. Other phones may lay theirs meanwhile."""
    row, col, notation = (request.form[name] for name in ("row", "col", "card"))
    with stored.editing(game_id) as flock:
        field = dict(stored.field_of(flock))
        known = {(str(r), str(c)): (r, c) for r, c in [*field, *free_places(field)]}
        if flock["cards"] is None:
            abort(400)
        place = known.get((row, col))
        if place is None or write_card(field.get(place, ())) != request.form["was"]:
            raise Stale
        if not notation:
            field.pop(place, None)
        elif (laid := parse_card(notation.split())) == CardDraft.at(field, place, notation).card:
            field[place] = laid
        else:  # A neighbour was laid meanwhile, and one of the sides no longer matches.
            raise Stale
        flock["cards"] = _written(field)
    return to_game(game_id)


@blueprint.post("/<game_id>/tally")
def tally(game_id: str) -> ResponseReturnValue:
    """Add a closed enclosure, or remove one."""
    with stored.editing(game_id) as flock:
        if removed := request.form.get("remove"):
            flock["tally"] = [one for one in flock["tally"] if one["id"] != removed]
            return to_game(game_id)
        if flock["cards"] is not None:
            abort(400)
        flock["tally"].append(_sent_enclosure(short_id()))
        _check_count(len(flock["tally"]))
    return to_game(game_id, colour=request.form["colour"])


@blueprint.post("/<game_id>/tally/<enclosure_id>")
def enclosure(game_id: str, enclosure_id: str) -> ResponseReturnValue:
    """Change one enclosure of a tally."""
    with stored.editing(game_id) as flock:
        found = next((one for one in flock["tally"] if one["id"] == enclosure_id), None)
        if found is None or stored.as_seen(found) != request.form["was"]:
            raise Stale
        found.update(_sent_enclosure(enclosure_id))
    return to_game(game_id)


def _sent_enclosure(enclosure_id: str) -> TalliedEnclosure:
    colour, wolf = request.form.get("colour", ""), "wolf" in request.form
    if colour not in COLOURS:
        abort(400)
    return TalliedEnclosure(id=enclosure_id, colour=colour, sheep=_number("sheep"), wolf=wolf)


@blueprint.post("/<game_id>/shepherds")
def shepherds(game_id: str) -> ResponseReturnValue:
    players = [colour for colour in COLOURS if colour in request.form.getlist("players")]
    bonuses = {colour: points for colour in COLOURS if (points := _number(f"bonus-{colour}"))}
    for colour in bonuses if players else ():
        if colour not in players:
            message = _(
                "%(colour)s has a bonus, but is not ticked. Tick it, or clear its bonus.",
                colour=wording.kind_name(colour),
            )
            raise Refusal(message)
    with stored.editing(game_id) as flock:
        if request.form["was"] != stored.seating(flock):
            raise Stale
        flock["players"], flock["bonuses"] = players, bonuses
    return to_game(game_id)
