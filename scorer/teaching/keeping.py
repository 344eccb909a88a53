"""A box as the page keeps it: with a name, and with its lessons so that it can be taught more."""

from collections.abc import Sequence
from secrets import token_hex
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from scorer.notation.grids import parse_kingdom, parse_square
from scorer.rules.kingdom import Position
from scorer.rules.rulebook import Ruleset
from scorer.teaching.box import TaughtBox
from scorer.teaching.checking import can_be_built
from scorer.teaching.files import box_file, open_box
from scorer.teaching.learning import teach
from scorer.teaching.lessons import Lesson
from scorer.vision.read.crops import CROP_SIDE

LONGEST_NAME = 40
_CROP_SHAPE = (CROP_SIDE, CROP_SIDE, 3)
_MOST_SQUARES, _MOST_LESSONS = 200, 200
"""Two games' squares bound the time to teach and to read on a phone, and the size of a backup."""


class KeptLesson(Struct, frozen=True):
    id: str
    """That of the board which it came from."""
    game: str
    grid: list[str]
    crops: bytes = b""
    """Those of its `Lesson`, unless it has a fault or has made room for later ones."""
    fault: Literal["unbuildable", "unlike"] | None = None
    """Why it was left out: no dominoes can build it, or its photo shows something else."""
    disputes: list[tuple[Position, list[str]]] = []
    """The squares that may have been named wrongly, each with what else it may be."""

    @property
    def lesson(self) -> Lesson:
        kingdom = parse_kingdom("\n".join(self.grid))
        crops = np.frombuffer(self.crops, np.uint8)
        return Lesson(kingdom, crops.reshape(len([*kingdom.squares()]), *_CROP_SHAPE), self.game)


class KeptBox(Struct, frozen=True):
    """This is a stored format, so a new field needs a default."""

    file: str
    name: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""
    mark: str = field(default_factory=lambda: token_hex(4))
    """What games know it by. Unlike its link, this gives no right to change it."""
    given: str = ""
    """The file that it was opened from, once its lessons have added to that."""
    lessons: Annotated[tuple[KeptLesson, ...], Meta(max_length=_MOST_LESSONS)] = ()

    @classmethod
    def of_file(cls, data: bytes, name: str) -> "KeptBox":
        """Raises `ScorerError` for anything but a sound box."""
        return cls(box_file(open_box(data)).decode()).named(name)

    @property
    def box(self) -> TaughtBox:
        return open_box(self.file.encode())

    def named(self, name: str) -> "KeptBox":
        printable = "".join(letter if letter.isprintable() else " " for letter in name)
        return replace(self, name=" ".join(printable.split())[:LONGEST_NAME])


def check_kept(kept: KeptBox) -> None:
    """Raise an error of some kind for a box from a backup that no teaching could have made."""
    ruleset = kept.box.ruleset
    if kept.given and open_box(kept.given.encode()).ruleset.box != ruleset.box:
        raise ValueError
    for one in kept.lessons:
        [parse_square(face) for _, rivals in one.disputes for face in rivals]
        if one.crops and not can_be_built(one.lesson.kingdom, ruleset):
            raise ValueError


def taught(kept: KeptBox | None, new: Sequence[KeptLesson], ruleset: Ruleset) -> KeptBox | None:
    """A new box, or `kept` taught more. `None` if there is nothing to learn from.

    A lesson takes the place of an earlier one with its id.
    """
    by_id = {one.id: one for one in (*(kept.lessons if kept else ()), *new)}
    lessons = _within_bounds([*by_id.values()])
    given = kept and (kept.given if kept.lessons else kept.file)
    if not (sound := [one for one in lessons if one.crops]):
        if not (kept and given):
            return None
        return replace(kept, file=given, given=given, lessons=tuple(lessons))
    earlier = open_box(given.encode()) if given else None
    box, disputes = teach([one.lesson for one in sound], ruleset, earlier)
    for index, one in enumerate(lessons):
        own = (dispute for dispute in disputes if sound[dispute.lesson].id == one.id)
        lessons[index] = replace(one, disputes=[(d.place, [*map(str, d.rivals)]) for d in own])
    file = box_file(box).decode()
    return replace(kept or KeptBox(file), file=file, given=given or "", lessons=tuple(lessons))


def _within_bounds(lessons: list[KeptLesson]) -> list[KeptLesson]:
    """The first game stays, since it shows the most of the box. Then the latest lessons do."""
    first = [one for one in lessons if one.game == lessons[0].game]
    later = [one for one in lessons if one.game != lessons[0].game][::-1]
    room, kept = _MOST_SQUARES * int(np.prod(_CROP_SHAPE)), {}
    for one in (*first, *later)[:_MOST_LESSONS]:
        room -= len(one.crops)
        kept[one.id] = one if room >= 0 else replace(one, crops=b"")
    return [kept[one.id] for one in lessons if one.id in kept]
