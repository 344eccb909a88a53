"""The table of causes: every reason to ask for review, with its tests and its message."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from scorer.common.messages import Message
from scorer.rules.kingdom import Position
from scorer.vision.reading import Obstacle, Reading
from scorer.vision.review import thresholds
from scorer.vision.review.cases import KingdomCase, PhotoCase


@dataclass(frozen=True)
class CauseRule:
    """When a cause is given, and what a person is told."""

    message: Message
    in_photo: Callable[[PhotoCase], bool] = lambda photo: False
    """Asks for review. It is tested once, as the photo is read, and stored with the reading."""
    in_kingdom: Callable[[KingdomCase], bool] = lambda case: False
    """Asks for review. It is tested whenever the kingdom is settled."""
    explains: Callable[[KingdomCase, Position | None], bool] = lambda case, place: False
    """Never asks. The first cause that fits the most doubtful place names a doubt about squares."""


class Cause(StrEnum):
    """Why a person should look before trusting a total. The gravest comes first."""

    rule: CauseRule

    def __new__(cls, code: str, rule: CauseRule | None = None) -> Self:
        cause = str.__new__(cls, code)
        cause._value_ = code
        if rule:
            cause.rule = rule
        return cause

    @classmethod
    def _missing_(cls, value: object) -> "Cause":
        """A stored cause that this release does not know reads as general doubt."""
        return cls.UNSURE

    @property
    def message(self) -> Message:
        return self.rule.message

    # fmt: off
    ARTWORK = "artwork", CauseRule(
        Message("The artwork is unfamiliar, and may be another edition's. Check every square."),
        in_photo=lambda photo: photo.has_strange_artwork,
    )
    FOREIGN = "foreign", CauseRule(
        Message("Some pieces do not look like Kingdomino's."),
        in_photo=lambda photo: photo.has_foreign_tile,
        in_kingdom=lambda case: case.is_foreign,
    )
    CUT_OFF = "cut_off", CauseRule(
        Message("The kingdom may be cut off by the frame. Step back and leave a border."),
        in_photo=lambda photo: photo.is_solitaire
        and photo.reading.evidence.frame_distance < thresholds.TOUCHING_FRAME_SQUARES,
        in_kingdom=lambda case: case.meets_the_frame
        and not (case.is_foreign or case.is_completed_by_obstacles),
    )
    CROWDED = "crowded", CauseRule(
        Message("Other dominoes lie against this kingdom. Check its outline."),
        in_photo=lambda photo: photo.is_crowded and not photo.has_strange_artwork,
        in_kingdom=lambda case: len(case.squares) > thresholds.MOST_KINGDOM_SQUARES,
    )
    NO_CASTLE = "no_castle", CauseRule(
        Message("No castle was found among these squares."),
        in_kingdom=lambda case: not case.castles,
    )
    UNBUILDABLE = "unbuildable", CauseRule(
        Message("No box could build the kingdom as it was read."),
        in_kingdom=lambda case: bool(case.castles) and case.is_impossible,
    )
    SEEN_TWICE = "seen_twice", CauseRule(
        Message("This may be the same kingdom as one in another photo."),
        in_kingdom=lambda case: case.evidence.seen_twice,
    )
    VIEWS_DIFFER = "views_differ", CauseRule(
        Message("Two photos of this kingdom disagree. Check the marked squares."),
        in_kingdom=lambda case: case.evidence.views_differ,
    )
    COVERED = "covered", CauseRule(
        Message("Something lies on a square. Check what is under it."),
        in_kingdom=lambda case: bool(case.covered_gaps) or case.is_spoilt_by(Obstacle.THING),
        explains=lambda case, place: case.is_under(place, Obstacle.THING),
    )
    GLARE = "glare", CauseRule(
        Message("Glare hides a square. Check it, or take a photo from another side."),
        in_kingdom=lambda case: case.is_spoilt_by(Obstacle.GLARE),
        explains=lambda case, place: case.is_under(place, Obstacle.GLARE),
    )
    HIDDEN = "hidden", CauseRule(
        Message("A square is hidden, and the box does not settle what it is."),
        in_kingdom=lambda case: case.is_too_slanted,
        explains=KingdomCase.is_behind_castle,
    )
    OUTLINE = "outline", CauseRule(
        Message("It is not clear where the kingdom ends. Look for a loose or a missed domino."),
        in_photo=lambda photo: not photo.is_solitaire and photo.may_be_a_spare_castle,
        in_kingdom=lambda case: case.has_unclear_outline,
        explains=KingdomCase.may_be_empty,
    )
    TOO_DARK = "too_dark", CauseRule(
        Message("The photo is too dark. Check the marked squares, or add light."),
        in_kingdom=lambda case: case.is_dark and case.is_illegible,
        explains=lambda case, place: case.is_dark,
    )
    TOO_SMALL = "too_small", CauseRule(
        Message("The squares are very small in this photo. Check them, or move closer."),
        in_photo=lambda photo: photo.reading.evidence.square_pixels
        < thresholds.FEWEST_SQUARE_PIXELS,
        in_kingdom=lambda case: case.is_small and case.is_illegible,
        explains=lambda case, place: case.is_small,
    )
    BLURRED = "blurred", CauseRule(
        Message("The photo is blurred. Check the crowns, or hold still and take another."),
        in_photo=lambda photo: photo.reading.evidence.sharpness < thresholds.BLURRED_SHARPNESS,
        in_kingdom=lambda case: case.is_soft and case.is_illegible,
        explains=lambda case, place: case.is_soft,
    )
    UNSURE = "unsure", CauseRule(
        Message("The photo leaves doubt about some squares. Check the marked ones."),
        explains=lambda case, place: True,
    )
    # fmt: on


ABOUT_SQUARES = frozenset(
    {Cause.UNSURE, Cause.HIDDEN, Cause.OUTLINE, Cause.COVERED, Cause.GLARE, Cause.VIEWS_DIFFER}
)
"""Answering every marked square removes these causes. The others concern the whole photo."""


def with_photo_causes(kingdoms: Sequence[Reading], castle_required: bool) -> tuple[Reading, ...]:
    """The readings of one photo, each with the causes that only the whole photo shows."""
    readings = []
    for reading in kingdoms:
        photo = PhotoCase(reading, kingdoms, is_solitaire=not castle_required)
        causes = tuple(cause for cause in Cause if cause.rule.in_photo(photo))
        # A copy would have its candidates searched again.
        readings.append(replace(reading, causes=causes) if causes else reading)
    return tuple(readings)


def plain_causes(case: KingdomCase) -> tuple[Cause, ...]:
    """The causes that ask for review however clear the margin is."""
    stored = set(map(Cause, case.reading.causes))
    return tuple(cause for cause in Cause if cause in stored or cause.rule.in_kingdom(case))


def causes_of(case: KingdomCase) -> tuple[Cause, ...]:
    """The plain causes, or else the one that best explains a doubt about squares."""
    if (plain := plain_causes(case)) or not case.is_doubtful:
        return plain
    place = next(iter(case.doubt), None)
    return (next(cause for cause in Cause if cause.rule.explains(case, place)),)
