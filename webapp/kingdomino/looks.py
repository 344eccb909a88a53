"""How alike a game's squares look. That is worked out once, and not for every tap."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import json

from scorer.table.filling import Looks, fill_in, looks_of, tracings_of
from scorer.table.model import PlacedPhoto, Table
from scorer.vision.decode.photo import Photo, open_photo
from webapp.handling.context import store
from webapp.kingdomino.sitting import Sitting
from webapp.serving.admission import in_turn


def fill(play: Sitting, seat_id: str) -> None:
    if play.table.board(seat_id).tracing:
        play.table = fill_in(play.table, seat_id, _looks_in(play.game.id, play.table))


def look_ahead(game_id: str) -> None:
    """Call it before a request writes, so that `fill` keeps no other phone waiting."""
    if tracings_of(table := Sitting.of(game_id).table):
        _looks_in(game_id, table)


def stored_photos(game_id: str, placed: Iterable[PlacedPhoto]) -> dict[str, bytes]:
    return {one.picture.photo: store().photo(game_id, one.picture.photo) for one in placed}


def opened(files: dict[str, bytes]) -> dict[str, Photo]:
    return {photo_id: open_photo(jpeg) for photo_id, jpeg in files.items()}


def _looks_in(game_id: str, table: Table) -> Looks:
    return _looks(game_id, json.encode(tracings_of(table)))


@lru_cache(maxsize=16)
def _looks(game_id: str, text: bytes) -> Looks:
    tracings = json.decode(text, type=dict[str, PlacedPhoto])
    files = stored_photos(game_id, tracings.values())
    return in_turn(lambda: looks_of(tracings, opened(files)))
