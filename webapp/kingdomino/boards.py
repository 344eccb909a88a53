"""One player's kingdom: what the camera read, with the player's edits played over it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from scorer.game.possibilities import Faces, Possibilities
from scorer.notation.grids import parse_mark, parse_square
from scorer.rules.kingdom import Kingdom, Position, Square
from scorer.rules.options import Options
from scorer.rules.territories import Territory
from scorer.vision.review.causes import ABOUT_SQUARES, Cause
from webapp.games.stored import (
    grid_of,
    notation,
    parse_place,
    place_key,
    short_id,
)
from webapp.kingdomino.stored import Board, Edit, PlacedPhoto

MAX_SIDE = 15
SIDES = ("top", "left", "bottom", "right")


class EditorFrame(NamedTuple):
    """The places that the editor shows. `bottom` and `right` are exclusive."""

    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def around(cls, places: Iterable[Position]) -> "EditorFrame":
        rows, cols = zip(*places, strict=True)
        return cls(min(rows), min(cols), max(rows) + 1, max(cols) + 1)

    @property
    def rows(self) -> range:
        return range(self.top, self.bottom)

    @property
    def cols(self) -> range:
        return range(self.left, self.right)

    @property
    def places(self) -> list[Position]:
        return [(row, col) for row in self.rows for col in self.cols]

    def including(self, places: Iterable[Position]) -> "EditorFrame":
        corners = (self.top, self.left), (self.bottom - 1, self.right - 1)
        return self.around([*corners, *places])

    def moved(self, side: str, step: int) -> "EditorFrame":
        """The frame with one side moved outwards by `step`."""
        outwards = -step if side in ("top", "left") else step
        return self._replace(**{side: getattr(self, side) + outwards})


@dataclass
class MendedBoard:
    """A board after all its edits."""

    frame: EditorFrame
    squares: dict[Position, Square] = field(default_factory=dict)
    allowed: Possibilities = field(default_factory=Possibilities)
    """What the photos allow at the places that are not answered yet."""
    causes: list[str] = field(default_factory=list)
    """Why a person should still look."""
    blanks: set[Position] = field(default_factory=set)
    """The places still to be entered by hand."""
    confirmed: bool = False
    """Whether a player has said that it is right, and not changed it since."""
    distinct: bool = False
    """Whether a player has said that it is not the kingdom that it looks like."""
    pieces: dict[str, Any] = field(default_factory=dict)

    @property
    def doubts(self) -> set[Position]:
        """The places that may still be asked about. Some lie just outside the frame."""
        return set(self.allowed.likeliest)

    @property
    def faces(self) -> dict[Position, Square]:
        """The squares as they are printed, without the pieces that lie on them."""
        return {place: square.face for place, square in self.squares.items()}

    def kingdom(self, options: Options) -> Kingdom:
        """The frame's grid. Marks are remembered, but show only while their expansion is on."""
        shown = {place: options.shown(square) for place, square in self.squares.items()}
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


def read_squares(board: Board) -> dict[Position, Square]:
    """The squares as the camera read them, by place."""
    if board["seen"] is None:
        return {}
    top, left = board["seen"].get("offset", (0, 0))
    squares = grid_of(board["seen"]["grid"]).squares()
    return {(row + top, col + left): square for (row, col), square in squares}


def read_and_mended(board: Board) -> tuple[Kingdom, Kingdom]:
    """The kingdom as the camera read it and as the player has mended it, without any pieces."""
    return Kingdom.from_squares(read_squares(board)), Kingdom.from_squares(layout_of(board).faces)


def widen(board: Board, needed: EditorFrame) -> None:
    """Make room for a new reading, on each side but those that a player has cut back."""
    before = board["frame"]
    outermost = (min, min, max, max)
    board["frame"] = [pick(*sides) for pick, *sides in zip(outermost, before, needed, strict=True)]
    for edit in board["edits"]:
        if "frame" in edit:
            edit["frame"] = [
                pick(chosen, new) if pick(chosen, old) == chosen else chosen
                for pick, chosen, old, new in zip(
                    outermost, edit["frame"], before, needed, strict=True
                )
            ]


def layout_of(board: Board) -> MendedBoard:
    """Play the board's edits over its reading."""
    layout = MendedBoard(EditorFrame(*board["frame"]), read_squares(board))
    if seen := board["seen"]:
        layout.causes = list(seen["causes"])
        if "allowed" in seen:
            layout.allowed = Possibilities.from_dict(seen["allowed"])
        elif layout.causes:
            doubts = {
                parse_place(key): list(map(parse_square, others))
                for key, others in seen["doubts"].items()
            }
            layout.allowed = Possibilities.of_doubts(layout.squares, doubts)
    else:
        layout.blanks = set(layout.frame.places)
    for edit in board["edits"]:
        _apply(edit, layout)
        if "disputed" in edit:
            _dispute(layout, map(parse_place, edit["disputed"]), read_squares(board))
    return layout


def _apply(edit: Edit, layout: MendedBoard) -> None:
    answers = {parse_place(key): parse_square(token) for key, token in edit.get("put", {}).items()}
    _lay(layout, answers)
    layout.blanks -= answers.keys()
    for key, names in edit.get("marks", {}).items():
        if square := layout.squares.get(place := parse_place(key)):
            layout.squares[place] = square.with_marks(
                parse_mark(name, square.is_castle) for name in names
            )
    layout.pieces |= edit.get("pieces", {})
    if "frame" in edit:
        before, layout.frame = set(layout.frame.places), EditorFrame(*edit["frame"])
        inside = set(layout.frame.places)
        if layout.blanks:
            layout.blanks = inside - (before - layout.blanks)
        layout.squares = {p: square for p, square in layout.squares.items() if p in inside}
        answers |= dict.fromkeys(before - inside)
    if layout.doubts.intersection(answers):
        _narrow(layout, answers)
    if edit.get("checked"):
        layout.allowed = Possibilities()
        layout.causes.clear()
        layout.blanks.clear()
    if edit.get("distinct"):
        layout.distinct = True
        layout.causes = [cause for cause in layout.causes if cause != Cause.SEEN_TWICE]
    if edit.keys() & {"put", "frame", "checked", "disputed"}:
        layout.confirmed = edit.keys() == {"id", "checked"} and edit["checked"]


def _lay(layout: MendedBoard, squares: Faces) -> None:
    for place, square in squares.items():
        layout.squares.pop(place, None)
        if square:
            layout.squares[place] = square


def _narrow(layout: MendedBoard, answers: Faces) -> None:
    """Take in a player's answers, and what follows from them, such as a domino's other half."""
    layout.allowed = layout.allowed.given(answers)
    if not layout.doubts:
        layout.causes = [cause for cause in layout.causes if cause not in ABOUT_SQUARES]
    faces = layout.faces
    for place, face in layout.allowed.likeliest.items():
        if layout.allowed.bounded and face != faces.get(place):
            _lay(layout, {place: with_marks_of(layout.squares.get(place), face)})
    layout.frame = layout.frame.including(layout.doubts.intersection(layout.squares))


def _dispute(layout: MendedBoard, places: Iterable[Position], read: Faces) -> None:
    """Ask again about answered places where the photos now show something else."""
    doubts = {place: layout.allowed.answers_at(place) for place in layout.doubts}
    doubts |= {place: (read.get(place),) for place in places}
    layout.allowed = Possibilities.of_doubts(layout.faces, doubts)
    layout.causes = list(dict.fromkeys([Cause.VIEWS_DIFFER, *layout.causes]))


def with_marks_of(current: Square | None, chosen: Square | None) -> Square | None:
    """Correcting a square's face leaves what lies on it, where that can still lie there."""
    if not current or not chosen or chosen.marks or chosen.is_castle:
        return chosen
    kept = chosen.with_marks(current.marks)
    if is_overloaded(kept):
        return chosen.with_marks(mark for mark in current.marks if mark.crowns >= 0)
    return kept


def is_overloaded(square: Square) -> bool:
    """Whether its marks cover more crowns than it has."""
    return square.crowns + sum(mark.crowns for mark in square.marks) < 0


def placed_photos(board: Board) -> list[PlacedPhoto]:
    """The board's photos, starting with the one that the page shows."""
    seen = board["seen"]
    return [seen, *seen.get("others", [])] if seen else []


def covered_places(board: Board) -> list[Position]:
    """Where something seems to lie on a square in the photo, likeliest first."""
    return list(map(parse_place, board["seen"].get("covered", []))) if board["seen"] else []


def likeliest(board: Board, place: Position, count: int = 4) -> list[Square | None]:
    """What the photo may show at a place: its reading, the box's alternatives, then the rest."""
    seen, key = board["seen"], place_key(place)
    places = [photo["places"][key] for photo in placed_photos(board) if key in photo["places"]]
    if seen is None or not places:
        return []
    read = notation(read_squares(board).get(place))
    tokens = [read, *seen["doubts"].get(key, []), *places[0]["chances"]]
    return [parse_square(token) for token in dict.fromkeys(tokens)][:count]
