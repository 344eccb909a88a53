"""One player's kingdom: what the camera read, with the player's edits played over it."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from scorer.rules.kingdom import Kingdom, Position, Square
from scorer.rules.notation import parse_square
from scorer.rules.territories import Territory
from scorer.vision.reading import ABOUT_SQUARES, KINDS, Settled
from webapp.games.stored import (
    StoredPhoto,
    StoredPlace,
    grid_of,
    notation,
    parse_place,
    place_key,
    short_id,
)
from webapp.kingdomino.stored import Board, Edit, StoredReading

MAX_SIDE = 15
SIDES = ("top", "left", "bottom", "right")

_CHANCES_KEPT = 5


class EditorFrame(NamedTuple):
    """The places that the editor shows. `bottom` and `right` are exclusive."""

    top: int
    left: int
    bottom: int
    right: int

    @property
    def rows(self) -> range:
        return range(self.top, self.bottom)

    @property
    def cols(self) -> range:
        return range(self.left, self.right)

    @property
    def places(self) -> list[Position]:
        return [(row, col) for row in self.rows for col in self.cols]

    def moved(self, side: str, step: int) -> "EditorFrame":
        """With one side moved outwards by `step`."""
        outwards = -step if side in ("top", "left") else step
        return self._replace(**{side: getattr(self, side) + outwards})


@dataclass
class MendedBoard:
    """A board as it stands."""

    frame: EditorFrame
    squares: dict[Position, Square] = field(default_factory=dict)
    doubts: set[Position] = field(default_factory=set)
    causes: list[str] = field(default_factory=list)
    """Why a person should still look."""
    mended: set[Position] = field(default_factory=set)

    def kingdom(self, *, giants: bool) -> Kingdom:
        """The frame's grid. Giants are remembered, but stand only while the expansion is on."""
        shown = self.squares if giants else {p: square.face for p, square in self.squares.items()}
        return Kingdom(
            tuple(
                tuple(shown.get((row, col)) for col in self.frame.cols) for row in self.frame.rows
            )
        )

    def place_of(self, position: Position) -> Position:
        """The place for a position in `kingdom`'s grid."""
        return position[0] + self.frame.top, position[1] + self.frame.left

    def places_of(self, territory: Territory) -> list[Position]:
        return [self.place_of(position) for position in territory.positions]


def blank_board(size: int) -> Board:
    return Board(id=short_id(), frame=[0, 0, size, size], seen=None, edits=[])


def board_from(settled: Settled, picture: StoredPhoto) -> Board:
    reading, (top, left) = settled.reading, settled.origin
    places = {}
    for row, col in np.ndindex(reading.probabilities.shape[:2]):
        chances = reading.probabilities[row, col, : len(KINDS)]
        likeliest = np.argsort(-chances)[:_CHANCES_KEPT]
        places[place_key((row - top, col - left))] = StoredPlace(
            corners=np.nan_to_num(reading.corners[row, col]).astype(float).round(4).tolist(),
            chances={notation(KINDS[kind]): round(float(chances[kind]), 4) for kind in likeliest},
        )
    seen = StoredReading(
        picture=picture,
        grid=settled.kingdom.lines(),
        places=places,
        doubts={place_key(p): list(map(notation, others)) for p, others in settled.doubts.items()},
        causes=[cause.value for cause in settled.causes],
    )
    # A domino that may have been missed is asked about, so the editor must show its places.
    last = settled.kingdom.height - 1, settled.kingdom.width - 1
    rows, cols = zip((0, 0), last, *(settled.doubts if settled.causes else ()), strict=True)
    frame = [min(rows), min(cols), max(rows) + 1, max(cols) + 1]
    return Board(id=short_id(), frame=frame, seen=seen, edits=[])


def read_squares(board: Board) -> dict[Position, Square]:
    """As the camera read them."""
    lines = board["seen"]["grid"] if board["seen"] else []
    return dict(grid_of(lines).squares())


def layout_of(board: Board) -> MendedBoard:
    layout = MendedBoard(EditorFrame(*board["frame"]), read_squares(board))
    seen = board["seen"]
    if seen:
        layout.doubts = set(map(parse_place, seen["doubts"])).intersection(layout.frame.places)
        layout.causes = list(seen["causes"])
    had_doubts = bool(layout.doubts)
    for edit in board["edits"]:
        _apply(edit, layout)
    if had_doubts and not layout.doubts:
        layout.causes = [cause for cause in layout.causes if cause not in ABOUT_SQUARES]
    return layout


def _apply(edit: Edit, layout: MendedBoard) -> None:
    for key, token in edit.get("put", {}).items():
        place = parse_place(key)
        layout.doubts.discard(place)
        layout.mended.add(place)
        layout.squares.pop(place, None)
        if square := parse_square(token):
            layout.squares[place] = square
    if "frame" in edit:
        layout.frame = EditorFrame(*edit["frame"])
        inside = set(layout.frame.places)
        layout.squares = {p: square for p, square in layout.squares.items() if p in inside}
        layout.doubts &= inside
    if edit.get("checked"):
        layout.doubts.clear()
        layout.causes.clear()


def likeliest(board: Board, place: Position, count: int = 4) -> list[Square | None]:
    """What the photo may show at a place: its reading, the box's alternatives, then the rest."""
    seen, key = board["seen"], place_key(place)
    if seen is None or key not in seen["places"]:
        return []
    read = notation(read_squares(board).get(place))
    tokens = [read, *seen["doubts"].get(key, []), *seen["places"][key]["chances"]]
    return [parse_square(token) for token in dict.fromkeys(tokens)][:count]
