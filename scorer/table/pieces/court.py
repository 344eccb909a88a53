"""The Court's tiles and tokens, which are marks on squares, and which tokens to ask about."""

from collections.abc import Collection
from typing import Any

from scorer.rules.expansions.court import BUILDINGS, CHARACTERS, COURT, TILES, TOKEN, takes_token
from scorer.rules.kingdom import Mark, Position, Square, around
from scorer.rules.pose import Pose
from scorer.table.boards import MendedBoard, covered_places, layout_of
from scorer.table.model import Board, Table
from scorer.table.pieces.marks import marks_edit
from scorer.table.places import notation, parse_place, place_key
from scorer.table.refusals import Malformed, Stale


def pieces_for(square: Square) -> list[Mark]:
    """Those that the box has for this terrain."""
    buildings = [mark for mark, terrain in BUILDINGS if terrain == square.terrain]
    return [*CHARACTERS, *buildings, *[TOKEN] * takes_token(Square(square.terrain))]


def lay(table: Table, seat_id: str, place: Position, name: str) -> Table:
    """One piece on a square, in place of any other. No name clears the square."""
    layout = layout_of(table.board(seat_id))
    square = layout.squares[place]
    laid = [mark for mark in pieces_for(square) if mark.name == name]
    if name and (not laid or square.is_castle):
        raise Malformed
    # Pieces lie only on crownless squares, so the camera took this one for a crown.
    put = {place_key(place): notation(Square(square.terrain))} if laid and square.crowns else {}
    edit = marks_edit(layout, COURT.marks, {place: laid}, put=put, pieces=_asked(layout, [place]))
    return table.edited(seat_id, edit)


def set_tokens(
    table: Table, seat_id: str, offered: Collection[Position], chosen: Collection[Position]
) -> Table:
    """Of the places that were offered, those chosen have a token, and the others none."""
    layout = layout_of(table.board(seat_id))
    if not set(offered) <= set(token_places(layout)):
        raise Stale
    marks = {place: [TOKEN] * (place in chosen) for place in offered}
    return table.edited(seat_id, marks_edit(layout, [TOKEN], marks, pieces=_asked(layout, offered)))


def token_places(layout: MendedBoard) -> list[Position]:
    """Where a token would score for a character beside it."""
    wanted = {
        (beside, terrain)
        for place, square in layout.squares.items()
        for mark in square.marks
        if mark in CHARACTERS and (interest := CHARACTERS[mark].interest)
        for beside in around(place)
        for terrain in interest.token_terrains
    }
    return sorted(
        place
        for place, square in layout.squares.items()
        if (place, square.terrain) in wanted
        and takes_token(square)
        and not set(square.marks).intersection(TILES)
    )


def unasked_tokens(layout: MendedBoard) -> list[Position]:
    """None until a tile is tapped in, since a typed kingdom comes with its tokens."""
    if COURT.name not in layout.pieces:
        return []
    asked = set(map(parse_place, layout.pieces[COURT.name]["asked"]))
    return [place for place in token_places(layout) if place not in asked]


def _asked(layout: MendedBoard, places: Collection[Position]) -> dict[str, dict[str, list[str]]]:
    """The `pieces` of an edit after which these places' tokens are known too."""
    before = layout.pieces.get(COURT.name, {}).get("asked", [])
    return {COURT.name: {"asked": sorted({*before, *map(place_key, places)})}}


def carried(layout: MendedBoard, _pose: Pose) -> dict[str, Any]:
    """Tokens are spent during the game, so they are asked for again."""
    return {COURT.name: {"asked": []}} if COURT.name in layout.pieces else {}


def laid_tokens(layout: MendedBoard) -> list[Position]:
    return [place for place in token_places(layout) if TOKEN in layout.squares[place].marks]


def likely_tokens(board: Board, layout: MendedBoard) -> set[Position]:
    """Those already set, and where there is no answer yet, those that the photo suggests."""
    return {*laid_tokens(layout), *set(unasked_tokens(layout)).intersection(covered_places(board))}
