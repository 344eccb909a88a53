"""The game's photos settled together against one box, whenever a kingdom comes or goes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scorer.api import settle_game
from scorer.rules.kingdom import Position
from scorer.vision.reading import KINDS, Reading, Settled
from webapp.games.stored import StoredPhoto, StoredPlace, notation, place_key, short_id
from webapp.kingdomino.boards import EditorFrame, widen
from webapp.kingdomino.stored import Board, StoredReading, StoredTable, options_of

_CHANCES_KEPT = 5


@dataclass(frozen=True)
class ReadPhoto:
    picture: StoredPhoto
    readings: Sequence[Reading]


def new_boards(table: StoredTable, photos: Sequence[ReadPhoto]) -> list[Board]:
    """A board for each kingdom in these photos. Call `settle_table` once they are seated."""
    pictures = [photo.picture for photo in photos for _reading in photo.readings]
    settled = settle_game([one for photo in photos for one in photo.readings], options_of(table))
    return [board_from(one, picture) for one, picture in zip(settled, pictures, strict=True)]


def settle_table(table: StoredTable) -> None:
    """Read every photographed kingdom again, as one box allows. The players' edits stay on top."""
    boards = (player["board"] for player in table["players"])
    held = [(board, seen) for board in boards if board and (seen := board["seen"])]
    held = [(board, seen) for board, seen in held if "evidence" in seen]
    readings = [Reading.from_dict(seen["evidence"]) for _board, seen in held]
    for (board, seen), settled in zip(held, settle_game(readings, options_of(table)), strict=True):
        if not any(edit.get("checked") for edit in board["edits"]):
            row, col = seen["anchor"]
            board["seen"] = _stored_reading(settled, seen["picture"], (row, col))
            widen(board, _frame(settled, (row, col)))


def board_from(settled: Settled, picture: StoredPhoto) -> Board:
    seen = _stored_reading(settled, picture, settled.origin)
    return Board(id=short_id(), frame=list(_frame(settled, settled.origin)), seen=seen, edits=[])


def _stored_reading(settled: Settled, picture: StoredPhoto, anchor: Position) -> StoredReading:
    reading, (top, left) = settled.reading, _offset(settled, anchor)
    places = {}
    for row, col in np.ndindex(reading.probabilities.shape[:2]):
        chances = reading.probabilities[row, col, : len(KINDS)]
        likeliest = np.argsort(-chances)[:_CHANCES_KEPT]
        places[place_key((row - anchor[0], col - anchor[1]))] = StoredPlace(
            corners=np.nan_to_num(reading.corners[row, col]).astype(float).round(4).tolist(),
            chances={notation(KINDS[kind]): round(float(chances[kind]), 4) for kind in likeliest},
        )
    return StoredReading(
        picture=picture,
        grid=settled.kingdom.lines(),
        places=places,
        doubts={
            place_key((row + top, col + left)): list(map(notation, others))
            for (row, col), others in settled.doubts.items()
        },
        causes=[cause.value for cause in settled.causes],
        evidence=reading.to_dict(),
        anchor=list(map(int, anchor)),
        offset=[top, left],
    )


def _offset(settled: Settled, anchor: Position) -> Position:
    return int(settled.origin[0] - anchor[0]), int(settled.origin[1] - anchor[1])


def _frame(settled: Settled, anchor: Position) -> EditorFrame:
    """A domino that may have been missed is asked about, so the editor must show its places."""
    top, left = _offset(settled, anchor)
    last = settled.kingdom.height - 1, settled.kingdom.width - 1
    shown = [(0, 0), last, *(settled.doubts if settled.causes else ())]
    return EditorFrame.around((int(row) + top, int(col) + left) for row, col in shown)
