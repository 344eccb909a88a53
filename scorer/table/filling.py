"""While kingdoms are entered over their photos, fills in the squares that look like a named one."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from scorer.rules.kingdom import CASTLE
from scorer.table.boards import layout_of, of_this_game
from scorer.table.model import PlacedPhoto, Table
from scorer.table.places import notation, parse_place
from scorer.table.tracing import plain_places
from scorer.teaching.features import balanced
from scorer.teaching.resembling import lookalike, resemblances
from scorer.vision.decode.photo import Photo
from scorer.vision.frames import frames_of
from scorer.vision.read.crops import square_crops
from scorer.vision.reading import Floats


class Looks(NamedTuple):
    """How much each place of a game's tracings resembles each other."""

    places: list[tuple[str, str]]
    """A board's id and a place's key, for each row and column of `alike`."""
    alike: Floats


def tracings_of(table: Table) -> dict[str, PlacedPhoto]:
    """By the id of their board."""
    return {board.id: board.tracing for board in table.boards if board.tracing}


def looks_of(tracings: Mapping[str, PlacedPhoto], photos: Mapping[str, Photo]) -> Looks:
    """`photos` are by their ids."""
    squares = []
    for tracing in tracings.values():
        photo = photos[tracing.picture.photo]
        corners = np.array([place.corners for place in tracing.places.values()]) * photo.size
        squares.append(balanced(square_crops(photo, frames_of(corners))))
    places = [(board, key) for board, tracing in tracings.items() for key in tracing.places]
    return Looks(places, resemblances(np.concatenate(squares)))


def fill_in(table: Table, seat_id: str, looks: Looks) -> Table:
    """Guess afresh at one kingdom's unnamed places, from those named in all of them.

    No other kingdom changes, since somebody else may be checking it.
    """
    board = table.board(seat_id)
    if not board.tracing:
        return table
    names, layout = _names(table, looks), layout_of(replace(board, guesses={}))
    guesses = plain_places(board.tracing)
    if CASTLE in layout.faces.values():
        guesses = {key: name for key, name in guesses.items() if name != notation(CASTLE)}
    for (owner, key), alike in zip(looks.places, looks.alike, strict=True):
        if owner == board.id and key not in guesses and (name := lookalike(alike, names)):
            guesses[key] = name
    unnamed = {key: name for key, name in guesses.items() if parse_place(key) in layout.blanks}
    return table.with_board(replace(board, guesses=unnamed))


def _names(table: Table, looks: Looks) -> dict[int, str]:
    """What the players have said of each place but the castles, by its index in `looks`."""
    said, options = {}, table.rules.options
    for board in table.boards:
        layout = layout_of(replace(board, guesses={}))
        for place in set(layout.frame.places) - layout.blanks:
            square = layout.squares.get(place)
            if not (square and square.is_castle) and of_this_game([square], options):
                said[board.id, place] = notation(square and square.face)
    places = enumerate((board, parse_place(key)) for board, key in looks.places)
    return {index: said[place] for index, place in places if place in said}
