"""The table of causes: every reason to ask for review, with its tests and its message."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from scorer.common.messages import Message
from scorer.rules.kingdom import Position
from scorer.rules.options import DUEL_SIZE
from scorer.vision.reading import Obstacle, Reading
from scorer.vision.review import thresholds
from scorer.vision.review.cases import KingdomCase, PhotoCase, is_dark, is_small, is_soft

_BLINDED = "blinded"


@dataclass(frozen=True)
class Detail:
    """One kind of a cause, which has words of its own. Its name is stored with games."""

    name: str
    message: Message
    test: Callable[[KingdomCase], object]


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
    details: tuple[Detail, ...] = ()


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

    def message_for(self, details: Collection[str]) -> Message:
        """The words for the first of these kinds of trouble that is one of its own."""
        return next((one.message for one in self.rule.details if one.name in details), self.message)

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
        Message("The photo may cut this kingdom off. Step back and take another."),
        in_photo=lambda photo: photo.is_solitaire
        and photo.reading.evidence.frame_distance < thresholds.TOUCHING_FRAME_SQUARES,
        in_kingdom=lambda case: case.meets_the_frame and not case.is_foreign,
    )
    CROWDED = "crowded", CauseRule(
        Message("Other dominoes touch this kingdom. Move them away, or check where it ends."),
        in_photo=lambda photo: photo.shares_a_square,
        in_kingdom=lambda case: len(case.squares) > DUEL_SIZE**2,
    )
    NO_CASTLE = "no_castle", CauseRule(
        Message("The castle was not found. Check where it stands."),
        in_kingdom=lambda case: not case.castles,
    )
    UNBUILDABLE = "unbuildable", CauseRule(
        Message("These squares don't match the game's dominoes. Check them against the table."),
        in_kingdom=lambda case: bool(case.castles) and case.is_impossible,
        details=(
            Detail(
                "misplaced",
                Message("Many dominoes do not match their neighbours. Is this one kingdom?"),
                lambda case: case.candidates.buildable,
            ),
        ),
    )
    SEEN_TWICE = "seen_twice", CauseRule(
        Message("This may be the same kingdom as one in another photo."),
        in_kingdom=lambda case: case.evidence.seen_twice,
    )
    VIEWS_DIFFER = "views_differ", CauseRule(
        Message("Two photos show a square differently. Which is right?"),
        in_kingdom=lambda case: case.evidence.views_differ,
        explains=KingdomCase.is_disputed,
    )
    COVERED = "covered", CauseRule(
        Message("Something lies on a square. What is under it?"),
        in_kingdom=lambda case: case.has_gap_under(Obstacle.THING)
        or case.is_spoilt_by(Obstacle.THING),
        explains=lambda case, place: case.is_under(place, Obstacle.THING),
        details=(
            Detail(
                "covered_gap",
                Message("Something covers a gap in the kingdom. Is there a domino under it?"),
                lambda case: case.covered_gaps,
            ),
        ),
    )
    GLARE = "glare", CauseRule(
        Message("Glare hides a square. Which is it?"),
        in_kingdom=lambda case: case.has_gap_under(Obstacle.GLARE)
        or case.is_spoilt_by(Obstacle.GLARE),
        explains=lambda case, place: case.is_under(place, Obstacle.GLARE),
        details=(
            Detail(
                _BLINDED,
                Message(
                    "The lamp's reflection hides this kingdom. Move a little and take another."
                ),
                lambda case: case.is_spoilt_by(Obstacle.GLARE),
            ),
        ),
    )
    HIDDEN = "hidden", CauseRule(
        Message("The castle hides a square. Which is it?"),
        in_kingdom=lambda case: case.is_too_slanted,
        explains=KingdomCase.is_behind_castle,
        details=(
            Detail(
                "slanted",
                Message("The castle hides too much from so low. Take a photo from higher up."),
                lambda case: case.is_too_slanted,
            ),
        ),
    )
    OUTLINE = "outline", CauseRule(
        Message("A domino at the edge may be loose or missed. What lies there?"),
        in_kingdom=lambda case: case.may_be_a_spare_castle
        or bool(case.candidates.discards or case.lone_halves),
        explains=KingdomCase.may_be_empty,
        details=(
            Detail(
                "spare_castle",
                Message("This may be a spare castle and a loose domino. Is it a player's kingdom?"),
                lambda case: case.may_be_a_spare_castle,
            ),
            Detail(
                "discard",
                Message("A domino sticks out of the kingdom. Was it played or discarded?"),
                lambda case: case.candidates.discards,
            ),
            Detail(
                "lone_half",
                Message("Only half of a domino can be seen. Is it part of the kingdom?"),
                lambda case: case.lone_halves,
            ),
        ),
    )
    TOO_DARK = "too_dark", CauseRule(
        Message("The photo is too dark to be sure. Check the squares, or add light."),
        in_kingdom=lambda case: is_dark(case.evidence) and case.is_illegible,
        explains=lambda case, place: is_dark(case.evidence),
    )
    TOO_SMALL = "too_small", CauseRule(
        Message("The squares are very small in this photo. Check them, or move closer."),
        in_photo=lambda photo: photo.reading.evidence.square_pixels
        < thresholds.FEWEST_SQUARE_PIXELS,
        in_kingdom=lambda case: is_small(case.evidence) and case.is_illegible,
        explains=lambda case, place: is_small(case.evidence),
    )
    BLURRED = "blurred", CauseRule(
        Message("The photo is blurred. Check the crowns, or hold still and take another."),
        in_photo=lambda photo: photo.reading.evidence.sharpness < thresholds.BLURRED_SHARPNESS,
        in_kingdom=lambda case: is_soft(case.evidence) and case.is_illegible,
        explains=lambda case, place: is_soft(case.evidence),
    )
    UNSURE = "unsure", CauseRule(
        Message("A square is hard to make out. Which is it?"),
        explains=lambda case, place: True,
    )
    # fmt: on


ABOUT_SQUARES = frozenset(
    {Cause.UNSURE, Cause.HIDDEN, Cause.OUTLINE, Cause.COVERED, Cause.GLARE, Cause.VIEWS_DIFFER}
)
"""Answering every marked square removes these causes. The others concern the whole photo."""


def is_blinded(causes: Collection[str], details: Collection[str]) -> bool:
    """Whether glare whitens so much of a kingdom that its total means nothing."""
    return Cause.GLARE in causes and _BLINDED in details


def with_photo_causes(kingdoms: Sequence[Reading], castle_required: bool) -> tuple[Reading, ...]:
    """The readings of one photo, each with the causes that only the whole photo shows."""
    readings = []
    for reading in kingdoms:
        photo = PhotoCase(reading, kingdoms, is_solitaire=not castle_required)
        found = (one for one in Cause if one in reading.causes or one.rule.in_photo(photo))
        readings.append(replace(reading, causes=tuple(found)))
    return tuple(readings)


def plain_causes(case: KingdomCase) -> tuple[Cause, ...]:
    """The causes that ask for review however clear the margin is."""
    if case.is_spoilt_by(Obstacle.GLARE):
        # Whatever else seems wrong with the kingdom, only another photo can tell.
        return (Cause.GLARE,)
    stored = set(map(Cause, case.reading.causes))
    return tuple(cause for cause in Cause if cause in stored or cause.rule.in_kingdom(case))


def causes_of(case: KingdomCase) -> tuple[Cause, ...]:
    """The plain causes, or else the one that best explains a doubt about squares."""
    if (plain := plain_causes(case)) or not case.is_doubtful:
        return plain
    return (explanation_of(case, next(iter(case.doubt), None)),)


def explanation_of(case: KingdomCase, place: Position | None) -> Cause:
    """What is in the way at a doubtful place."""
    return next(cause for cause in Cause if cause.rule.explains(case, place))


def details_of(case: KingdomCase, causes: Sequence[Cause]) -> tuple[str, ...]:
    """The names of the kinds of these causes that the kingdom has."""
    return tuple(one.name for cause in causes for one in cause.rule.details if one.test(case))
