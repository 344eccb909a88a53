"""Which taught box reads a game's photos, and what a game can teach one."""

import dataclasses
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from scorer.common.messages import Message
from scorer.game.found import Found
from scorer.notation.grids import parse_square
from scorer.rules.kingdom import Kingdom, Position, Square
from scorer.rules.rulebook import Ruleset
from scorer.table.boards import EditorFrame, placed_photos
from scorer.table.model import Board, PlacedPhoto, SeatNotice, Table, TableChange
from scorer.table.places import parse_place
from scorer.table.players import RankedPlayer
from scorer.table.settings import choose_ruleset
from scorer.table.standings import TableStandings
from scorer.teaching.box import clearest
from scorer.teaching.checking import can_be_built
from scorer.teaching.keeping import KeptBox, KeptLesson, taught
from scorer.teaching.lessons import lesson_at
from scorer.vision.backends.pictures import fit_homography
from scorer.vision.decode.photo import Photo
from scorer.vision.frames import UNIT_CORNERS, project
from scorer.vision.reading import Floats
from scorer.vision.review.causes import Cause, with_photo_causes

_MOST_TRIED = 4
"""Each box that is tried on a photo costs about half as much as reading it."""
_RECOGNISED = Message("Your box shows that this is {game}. You can change that under Rules.")


def read_with(
    boxes: Sequence[KeptBox], table: Table, photo: Photo, found: Found
) -> tuple[Found, KeptBox | None]:
    """The photo as the best of these boxes reads it, and that box if it knows the artwork."""
    fitting = [(one, box) for one in boxes if _may_read((box := one.box).ruleset, table)]
    tried, game = [box for _, box in fitting[:_MOST_TRIED]], table.rules.options.ruleset
    if not (found.readings and (best := clearest(tried, photo, found.readings, game))):
        return found, None
    is_known = any(Cause.ARTWORK not in one.causes for one in best[1])
    found = dataclasses.replace(found, readings=with_photo_causes(best[1], True), spares=())
    return found, fitting[best[0]][0] if is_known else None


def with_game_of(table: Table, kept: KeptBox) -> TableChange:
    """A box that the camera could not read without, such as Origins, tells which game this is."""
    ruleset = kept.box.ruleset
    if ruleset.has_known_artwork or table.rules.ruleset or not _may_read(ruleset, table):
        return TableChange(table)
    notice = SeatNotice(_RECOGNISED.filled(game=ruleset.title))
    return TableChange(choose_ruleset(table, ruleset.name), (), (notice,))


def _may_read(ruleset: Ruleset, table: Table) -> bool:
    options = table.rules.options
    may_be_any = not (options.ruleset_is_known or table.is_official)
    return ruleset.box == options.ruleset.box or (
        may_be_any and (ruleset.has_known_artwork or not table.boards)
    )


class Teacher(NamedTuple):
    """A kingdom that the players have entered, mended or checked against its photo."""

    entry: RankedPlayer
    kingdom: Kingdom

    @property
    def photo(self) -> PlacedPhoto:
        return placed_photos(self.entry.board)[0]

    def place_of(self, position: Position) -> Position:
        frame = EditorFrame.around(self.entry.layout.squares)
        return frame.top + position[0], frame.left + position[1]

    def lesson_in(self, kept: KeptBox | None) -> KeptLesson | None:
        """What the box has made of it, unless it was changed since."""
        own = self.entry.board.id, self.kingdom.lines()
        return (
            next((one for one in kept.lessons if (one.id, one.grid) == own), None) if kept else None
        )


class Course(NamedTuple):
    """What one game can teach."""

    teachers: list[Teacher]
    ruleset: Ruleset
    kept: KeptBox | None
    """The box that it adds to, or `None` for a new one."""

    @property
    def is_due(self) -> bool:
        return not all(one.lesson_in(self.kept) for one in self.teachers)

    @property
    def disputes(self) -> list[tuple[RankedPlayer, Position, list[Square | None]]]:
        """Each place that the box thinks may have been named wrongly, and what else it may be."""
        return [
            (one.entry, place, [*map(parse_square, rivals)])
            for one in self.teachers
            if (lesson := one.lesson_in(self.kept))
            for position, rivals in lesson.disputes
            if (place := one.place_of(position)) in one.entry.layout.squares
        ]

    def taught(self, photos: Mapping[str, Photo], game: str) -> KeptBox | list[KeptLesson]:
        """The box, or else the lessons, if each has a fault. `game` tells this game from others."""
        lessons = [
            _lesson(one, photos[one.photo.picture.photo], self.ruleset, game)
            for one in self.teachers
        ]
        return taught(self.kept, lessons, self.ruleset) or lessons


def teachers_of(standings: TableStandings) -> list[Teacher]:
    """A reading that nobody has checked would only agree with itself, so it teaches nothing."""

    def is_new_artwork(board: Board) -> bool:
        is_strange = board.seen and Cause.ARTWORK in board.seen.causes
        return bool(board.tracing or is_strange or any(view.box for view in board.views))

    def teaches(entry: RankedPlayer) -> bool:
        board = entry.board
        is_checked = any(edit.put or edit.checked for edit in board.edits)
        is_settled = not (entry.layout.is_unfinished or entry.layout.causes)
        return is_checked and is_settled and board.total is None and bool(placed_photos(board))

    if not any(map(is_new_artwork, standings.table.boards)):
        return []
    entries = sorted(standings.entries, key=lambda one: standings.table.seats.index(one.seat))
    return [Teacher(one, Kingdom.from_squares(one.layout.faces)) for one in entries if teaches(one)]


def course_of(standings: TableStandings, boxes: Sequence[KeptBox]) -> Course | None:
    """`boxes` are those that may be changed. A game that another's box read teaches nothing."""
    teachers, boards = teachers_of(standings), standings.table.boards
    ruleset, ids = standings.options.ruleset, {board.id for board in boards}
    marks = {view.box for board in boards for view in board.views if view.box}
    for kept in boxes if teachers else ():
        is_its = kept.mark in marks or any(one.id in ids for one in kept.lessons)
        if is_its and kept.box.ruleset.box == ruleset.box:
            return Course(teachers, ruleset, kept)
    return Course(teachers, ruleset, None) if teachers and not marks else None


def _lesson(teacher: Teacher, photo: Photo, ruleset: Ruleset, game: str) -> KeptLesson:
    kingdom = teacher.kingdom
    kept = KeptLesson(teacher.entry.board.id, game, kingdom.lines())
    if not can_be_built(kingdom, ruleset):
        return replace(kept, fault="unbuildable")
    places = [teacher.place_of(position) for position, _ in kingdom.squares()]
    corners = _corners(teacher.photo, places, photo)
    lesson = None if corners is None else lesson_at(photo, kingdom, corners)
    return replace(kept, crops=lesson.crops.tobytes()) if lesson else replace(kept, fault="unlike")


def _corners(placed: PlacedPhoto, places: Sequence[Position], photo: Photo) -> Floats | None:
    """In the photo's pixels, even for a row that a player added."""

    def on_grid(wanted: Sequence[Position]) -> Floats:
        return np.asarray(UNIT_CORNERS + np.array(wanted, float)[:, None, ::-1])

    known = np.array([place.corners for place in placed.places.values()]) * photo.size
    grid = on_grid([*map(parse_place, placed.places)])
    homography = fit_homography(grid.reshape(-1, 2), known.reshape(-1, 2))
    corners = None if homography is None else project(homography, on_grid(places))
    return corners if corners is not None and (abs(corners / photo.size - 0.5) < 1).all() else None
