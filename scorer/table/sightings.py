"""The kingdoms in new photos, and which of them the game has already."""

import dataclasses
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Raw, json

from scorer.game.found import Found
from scorer.game.settling import SettledKingdom, settle_inputs, still_left_out
from scorer.game.twins import is_repeat
from scorer.rules.kingdom import Kingdom
from scorer.table.boards import read_and_mended
from scorer.table.model import Board, Table, Unscored, View
from scorer.table.places import Picture
from scorer.table.readings import with_reading
from scorer.table.settling import found_of, inputs_of, views_of
from scorer.vision.reading import LeftOut
from scorer.vision.review.causes import Cause


class ReadPhoto(NamedTuple):
    picture: Picture
    found: Found
    box: str = ""
    """The `mark` of the taught box that knew its artwork."""

    def views(self, number: int) -> list[View]:
        texts = (json.encode(one.to_dict(), enc_hook=_plain) for one in self.found.readings)
        return [View(self.picture, number, Raw(text), box=self.box) for text in texts]

    def left_out(self) -> list[Unscored]:
        return [
            Unscored(self.picture, one.outline.astype(float).round(4).tolist(), one.needs_review)
            for one in self.found.left_out
        ]


class Sighting(NamedTuple):
    """One kingdom, as the new photos show it."""

    board: Board
    """A board that holds only the new views."""
    kingdom: Kingdom
    is_whole: bool
    held: Board | None
    """The board in the game that is this kingdom."""
    is_further_view: bool
    """Whether it was matched with that board's photos, and so can add to them."""


def sight(
    table: Table, photos: Sequence[ReadPhoto], outgrown: Sequence[Board] = ()
) -> tuple[list[Sighting], list[Unscored]]:
    """The kingdoms in these photos, and everything that the game's photos still leave unread.

    The boards that are `outgrown` take no part, since their dominoes are in the new kingdoms.
    """
    first_new = max((view.number + 1 for one in table.boards for view in one.views), default=0)
    inputs = inputs_of(board for board in table.boards if board not in outgrown)
    inputs += [photo.views(number) for number, photo in enumerate(photos, first_new)]
    stored = [*table.left_out, *(one for photo in photos for one in photo.left_out())]
    left_out = {LeftOut(np.array(one.outline), one.needs_review): one for one in stored}

    def with_its_left_out(found: Found) -> Found:
        own = (one for one, kept in left_out.items() if kept.picture.photo == found.source)
        return dataclasses.replace(found, left_out=tuple(own))

    found = [with_its_left_out(found_of(views)) for views in inputs]
    kingdoms = settle_inputs(found, table.rules.options)
    for one, still in zip(found, still_left_out(found, kingdoms), strict=True):
        for explained in set(one.left_out) - set(still):
            left_out.pop(explained, None)
    sightings = [
        _sighting(table, kingdom, views, first_new)
        for kingdom in kingdoms
        if (views := views_of(kingdom, inputs))[-1].number >= first_new
    ]
    return sightings, list(left_out.values())


def _sighting(table: Table, kingdom: SettledKingdom, views: list[View], first_new: int) -> Sighting:
    settled = kingdom.settled
    board = Board(views=tuple(view for view in views if view.number >= first_new))
    held = next((one for one in table.boards if views[0] in one.views), None)
    is_further_view = held is not None
    if not is_further_view:
        board = with_reading(board, kingdom, views)
        held = _repeated(table, settled.kingdom, settled.castle_colour)
    is_whole = Cause.CUT_OFF not in settled.causes
    return Sighting(board, settled.kingdom, is_whole, held, is_further_view)


def _repeated(table: Table, kingdom: Kingdom, colour: str | None) -> Board | None:
    """The board that is this very kingdom, as it was read or as it was mended."""
    for seat in table.seats:
        held = read_and_mended(seat.board) if seat.board else ()
        if any(is_repeat(kingdom, one, same_castle=seat.colour == colour) for one in held):
            return seat.board
    return None


def _plain(number: np.generic) -> object:
    return number.item()
