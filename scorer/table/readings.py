"""A settled kingdom, put into the form that a board stores."""

from collections.abc import Sequence
from dataclasses import astuple, fields
from functools import lru_cache

import numpy as np
from msgspec import json
from msgspec.structs import replace

from scorer.game.possibilities import Possibilities
from scorer.game.settling import SettledKingdom
from scorer.rules.kingdom import CASTLE_COLOURS, Position
from scorer.rules.pose import Pose
from scorer.table.boards import EditorFrame, widened
from scorer.table.model import Board, PlacedPhoto, Seen, View
from scorer.table.places import PlaceInPhoto, notation, place_key
from scorer.table.refusals import Malformed
from scorer.vision.reading import KINDS, Obstacle, Reading

_CHANCES_KEPT = 5
_CLEARLY_MORE = 2
"""The page shows the first photo, unless a later one has this many more clear squares."""


def reading_of(view: View) -> Reading:
    return _decoded(bytes(view.reading))


# The scorer remembers its search of the box for as long as a reading lives.
@lru_cache(maxsize=32)
def _decoded(text: bytes) -> Reading:
    return Reading.from_dict(json.decode(text))


def check_view(view: View) -> None:
    """Raise an error of some kind unless each part of its reading is numbers that fit its grid."""
    one = reading_of(view)
    grid = one.probabilities.shape[:2]
    shapes = [
        (one.corners, (*grid, 4, 2)),
        (one.obstacle_chances, (*grid, len(Obstacle))),
        (np.ones(grid) if one.in_view is None else one.in_view, grid),
        (np.array(one.colour_chances or [0] * len(CASTLE_COLOURS)), (len(CASTLE_COLOURS),)),
        (np.array(astuple(one.evidence)), (len(fields(one.evidence)),)),
    ]
    if any(part.dtype.kind not in "bif" or part.shape != shape for part, shape in shapes):
        raise Malformed
    if min(one.evidence.squash, one.evidence.square_pixels) <= 0:
        raise Malformed


def with_reading(board: Board, kingdom: SettledKingdom, views: Sequence[View]) -> Board:
    """`views` are the kingdom's, in order. The board's places stay where they were."""
    settled, first = kingdom.settled, kingdom.views[0].pose
    row, col = board.anchor or map(int, first.undo(settled.origin))
    anchor = first.apply((row, col))
    top, left = int(settled.origin[0] - anchor[0]), int(settled.origin[1] - anchor[1])

    def on_board(position: Position) -> Position:
        return int(position[0]) + top, int(position[1]) + left

    photos = [
        PlacedPhoto(view.picture, _places(reading_of(view), lying.pose, settled.reading, anchor))
        for view, lying in zip(views, kingdom.views, strict=True)
    ]
    clear = [reading_of(view).clear_squares for view in views]
    shown = photos.pop(int(np.argmax([clear[0] + _CLEARLY_MORE, *clear[1:]])))
    # A domino that may have been missed is asked about, so the editor must show its places.
    last = settled.kingdom.height - 1, settled.kingdom.width - 1
    asked = settled.doubts if settled.causes else ()
    frame = EditorFrame.around(map(on_board, [(0, 0), last, *asked]))
    allowed = Possibilities.of(settled).shifted((top, left)).to_dict() if settled.causes else None
    seen = Seen(
        shown.picture,
        shown.places,
        grid=settled.kingdom.lines(),
        doubts={
            place_key(on_board(position)): list(map(notation, others))
            for position, others in settled.doubts.items()
        },
        causes=list(map(str, settled.causes)),
        allowed=allowed,
        offset=(top, left),
        others=tuple(photos),
        covered=tuple(place_key(on_board(position)) for position in settled.covered),
        colour=settled.castle_colour,
        colours=tuple(round(float(chance), 4) for chance in settled.reading.colour_chances),
    )
    board = widened(board, frame) if board.seen and board.edits else replace(board, frame=frame)
    return replace(board, seen=seen, anchor=(row, col))


def places_in(reading: Reading) -> dict[str, PlaceInPhoto]:
    return _places(reading, Pose(), reading, (0, 0))


def _places(
    view: Reading, pose: Pose, merged: Reading, anchor: Position
) -> dict[str, PlaceInPhoto]:
    """Where one view shows each place, and what all the views make of it."""
    places = {}
    for own_row, own_col in np.ndindex(view.probabilities.shape[:2]):
        row, col = pose.apply((own_row, own_col))
        corners = np.roll(np.nan_to_num(view.corners[own_row, own_col]), pose.turns, axis=0)
        inside = (
            0 <= row < merged.probabilities.shape[0] and 0 <= col < merged.probabilities.shape[1]
        )
        places[place_key((row - anchor[0], col - anchor[1]))] = PlaceInPhoto(
            corners.astype(float).round(4).tolist(),
            _likeliest(merged, (row, col)) if inside else {},
        )
    return places


def _likeliest(reading: Reading, position: Position) -> dict[str, float]:
    chances = reading.probabilities[position]
    kinds = np.argsort(-chances[: len(KINDS)])[:_CHANCES_KEPT]
    return {notation(reading.kinds[kind]): round(float(chances[kind]), 4) for kind in kinds}
