"""Reading the fields that the expansions' forms share."""

from flask import abort, request

from scorer.rules.kingdom import Position, Square
from webapp.games.stored import notation, parse_place
from webapp.handling.refusals import Conflict
from webapp.kingdomino.boards import MendedBoard


def sent_places(field: str) -> list[Position]:
    try:
        return [parse_place(key) for keys in request.form.getlist(field) for key in keys.split()]
    except ValueError:
        abort(400)


def sent_place() -> Position:
    places = sent_places("place")
    return places[0] if len(places) == 1 else abort(400)


def unchanged_square(layout: MendedBoard) -> tuple[Position, Square]:
    """The form's `place` and its square, which must still be as the form saw it."""
    place = sent_place()
    square = layout.squares.get(place)
    if square is None or notation(square) != request.form["was"]:
        raise Conflict
    return place, square
