"""The places that a form of pieces names."""

from flask import abort, request

from scorer.rules.kingdom import Position
from scorer.table.boards import layout_of
from scorer.table.places import notation, parse_place
from webapp.handling.forms import as_seen
from webapp.kingdomino.sitting import Sitting


def form_places(field: str) -> list[Position]:
    try:
        return [parse_place(key) for keys in request.form.getlist(field) for key in keys.split()]
    except ValueError:
        abort(400)


def form_place() -> Position:
    return places[0] if len(places := form_places("place")) == 1 else abort(400)


def form_square(play: Sitting, player_id: str) -> Position:
    """The form's `place`, whose square must still be as the form saw it."""
    square = layout_of(play.board(player_id)).squares.get(place := form_place())
    as_seen(notation(square) if square else "gone")
    return place
