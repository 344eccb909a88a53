"""Which of The Court's tokens to ask about. Tiles and tokens themselves are marks on squares."""

from scorer.rules.expansions.court import CHARACTERS, COURT, TILES, TOKEN, takes_token
from scorer.rules.kingdom import Position, around
from webapp.games.stored import parse_place, place_key
from webapp.kingdomino.boards import MendedBoard, covered_places
from webapp.kingdomino.stored import Board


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


def having_asked(layout: MendedBoard, places: list[Position]) -> dict[str, dict[str, list[str]]]:
    """The `pieces` of an edit after which these places' tokens are known too."""
    before = layout.pieces.get(COURT.name, {}).get("asked", [])
    return {COURT.name: {"asked": sorted({*before, *map(place_key, places)})}}


def laid_tokens(layout: MendedBoard) -> list[Position]:
    return [place for place in token_places(layout) if TOKEN in layout.squares[place].marks]


def likely_tokens(board: Board, layout: MendedBoard) -> set[Position]:
    """Those already set, and where there is no answer yet, those that the photo suggests."""
    return {*laid_tokens(layout), *set(unasked_tokens(layout)).intersection(covered_places(board))}
