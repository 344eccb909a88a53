"""The kingdoms in new photos, and which of them the game has already."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from scorer.game.found import Found
from scorer.game.settling import SettledKingdom, settle_inputs, still_left_out
from scorer.game.twins import is_repeat
from scorer.rules.kingdom import Kingdom
from scorer.vision.reading import LeftOut
from scorer.vision.review.causes import Cause
from webapp.games.stored import StoredPhoto, short_id
from webapp.kingdomino.boards import read_and_mended
from webapp.kingdomino.readings import write_reading
from webapp.kingdomino.settling import by_photo, found_of, photographed, reading_of, views_of
from webapp.kingdomino.stored import (
    Board,
    StoredLeftOut,
    StoredPlayer,
    StoredTable,
    StoredView,
    options_of,
)


@dataclass(frozen=True)
class ReadPhoto:
    picture: StoredPhoto
    found: Found

    def views(self, number: int) -> list[StoredView]:
        return [
            StoredView(picture=self.picture, number=number, reading=reading.to_dict())
            for reading in self.found.readings
        ]

    def left_out(self) -> list[StoredLeftOut]:
        return [
            StoredLeftOut(
                id=short_id(),
                picture=self.picture,
                outline=one.outline.astype(float).round(4).tolist(),
                needs_review=one.needs_review,
            )
            for one in self.found.left_out
        ]


@dataclass(frozen=True, eq=False)
class Sighting:
    """One kingdom, as the new photos show it."""

    board: Board
    """A board that holds only the new views."""
    kingdom: Kingdom
    is_whole: bool
    holder: StoredPlayer | None
    """Who has this kingdom already."""
    held: Board | None
    """The board that the holder has."""
    is_further_view: bool
    """Whether it was matched with the holder's photos, and so can add to them."""


def sight(
    table: StoredTable, photos: Sequence[ReadPhoto]
) -> tuple[list[Sighting], list[StoredLeftOut]]:
    """The kingdoms in these photos, and everything that the game's photos still leave unread."""
    inputs = by_photo(view for board in photographed(table) for view in board["views"])
    first_new = inputs[-1][0]["number"] + 1 if inputs else 0
    inputs += [photo.views(number) for number, photo in enumerate(photos, first_new)]
    stored = [*table.get("left_out", []), *(one for photo in photos for one in photo.left_out())]
    left_out = {LeftOut(np.array(one["outline"]), one["needs_review"]): one for one in stored}

    def with_its_left_out(found: Found) -> Found:
        own = (one for one, kept in left_out.items() if kept["picture"]["photo"] == found.source)
        return replace(found, left_out=tuple(own))

    found = [with_its_left_out(found_of(views)) for views in inputs]
    kingdoms = settle_inputs(found, options_of(table))
    for one, still in zip(found, still_left_out(found, kingdoms), strict=True):
        for explained in set(one.left_out) - set(still):
            left_out.pop(explained, None)
    sightings = [
        _sighting(table, kingdom, views, first_new)
        for kingdom in kingdoms
        if (views := views_of(kingdom, inputs))[-1]["number"] >= first_new
    ]
    return sightings, list(left_out.values())


def _sighting(
    table: StoredTable, kingdom: SettledKingdom, views: list[StoredView], first_new: int
) -> Sighting:
    settled, new = kingdom.settled, [view for view in views if view["number"] >= first_new]
    board = Board(id=short_id(), frame=[0, 0, 1, 1], seen=None, edits=[], views=new)
    holder = _owner_of(table, views[0])
    is_further_view = holder is not None
    if not is_further_view:
        write_reading(board, kingdom, [(view, reading_of(view)) for view in views])
        players = table["players"]
        holder = next(
            (p for p in players if _holds(p, settled.kingdom, settled.castle_colour)), None
        )
    is_whole, held = Cause.CUT_OFF not in settled.causes, holder["board"] if holder else None
    return Sighting(board, settled.kingdom, is_whole, holder, held, is_further_view)


def _owner_of(table: StoredTable, view: StoredView) -> StoredPlayer | None:
    for player in table["players"]:
        if player["board"] and any(view is own for own in player["board"].get("views", [])):
            return player
    return None


def _holds(player: StoredPlayer, kingdom: Kingdom, colour: str | None) -> bool:
    """Whether the player has this very kingdom, as it was read or as it was mended."""
    held = read_and_mended(player["board"]) if player["board"] else ()
    return any(is_repeat(kingdom, one, same_castle=player["colour"] == colour) for one in held)
