"""What the camera saw of one kingdom, and what the box makes of it."""

from dataclasses import asdict, dataclass, fields
from enum import IntEnum, StrEnum
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scorer.common.messages import Message
from scorer.rules.dominoes import BASE_BOX
from scorer.rules.kingdom import CASTLE, Kingdom, Position, Square

Pixels = NDArray[np.uint8]
"""Height x width x RGB."""
Floats = NDArray[np.floating]

FACES: tuple[Square, ...] = tuple(sorted({half for pair in BASE_BOX for half in pair}, key=str))
KINDS: tuple[Square | None, ...] = (*FACES, CASTLE, None)
"""What a place can hold, in the order of the classifier's outputs."""
CASTLE_KIND = KINDS.index(CASTLE)
EMPTY_KIND = KINDS.index(None)
FOREIGN_KIND = len(KINDS)
"""One further output, for a tile that is not from this game."""

_POSSIBLE_CASTLE = 0.1
"""Low, since a castle seen from the side shares its chance with the square that it hides."""
_LEAST_STORED, _STEPS_A_NAT = 1e-10, 1000


class Obstacle(IntEnum):
    """What may hide a place, in the order of the classifier's last outputs."""

    THING = 0
    GLARE = 1
    CASTLE = 2


class Cause(StrEnum):
    """Why a person should look before trusting a total."""

    CUT_OFF = "cut_off"
    HIDDEN = "hidden"
    BLURRED = "blurred"
    TOO_SMALL = "too_small"
    FOREIGN = "foreign"
    NO_CASTLE = "no_castle"
    CROWDED = "crowded"
    UNBUILDABLE = "unbuildable"
    OUTLINE = "outline"
    UNSURE = "unsure"
    COVERED = "covered"
    GLARE = "glare"
    TOO_DARK = "too_dark"
    SEEN_TWICE = "seen_twice"
    VIEWS_DIFFER = "views_differ"

    @classmethod
    def _missing_(cls, value: object) -> "Cause":
        return cls.UNSURE

    @property
    def message(self) -> Message:
        return _MESSAGES[self]


ABOUT_SQUARES = frozenset(
    {Cause.UNSURE, Cause.HIDDEN, Cause.OUTLINE, Cause.COVERED, Cause.GLARE, Cause.VIEWS_DIFFER}
)
"""Answering every marked square removes these causes. The others concern the whole photo."""

_WORTH_OFFERING = 0.3
"""The chance of a cover from which a square is offered. Passing over one costs a single tap."""

_MESSAGES = {
    Cause.COVERED: Message("Something lies on a square. Check what is under it."),
    Cause.GLARE: Message("Glare hides a square. Check it, or take a photo from another side."),
    Cause.TOO_DARK: Message("The photo is too dark. Check the marked squares, or add light."),
    Cause.SEEN_TWICE: Message("This may be the same kingdom as one in another photo."),
    Cause.VIEWS_DIFFER: Message("Two photos of this kingdom disagree. Check the marked squares."),
    Cause.CUT_OFF: Message(
        "The kingdom may be cut off by the frame. Step back and leave a border."
    ),
    Cause.HIDDEN: Message("A square is hidden, and the box does not settle what it is."),
    Cause.BLURRED: Message(
        "The photo is blurred. Check the crowns, or hold still and take another."
    ),
    Cause.TOO_SMALL: Message(
        "The squares are very small in this photo. Check them, or move closer."
    ),
    Cause.FOREIGN: Message("Some pieces do not look like Kingdomino's."),
    Cause.NO_CASTLE: Message("No castle was found among these squares."),
    Cause.CROWDED: Message("Other dominoes lie against this kingdom. Check its outline."),
    Cause.UNBUILDABLE: Message("No box could build the kingdom as it was read."),
    Cause.OUTLINE: Message(
        "It is not clear where the kingdom ends. Look for a loose or a missed domino."
    ),
    Cause.UNSURE: Message("The photo leaves doubt about some squares. Check the marked ones."),
}


@dataclass(frozen=True)
class Evidence:
    """Measurements of how well a photo shows a kingdom. The defaults are a clear view."""

    square_pixels: float = 80
    """A square's side in the full photo."""
    detector_pixels: float = 40
    """A square's shorter side as the detector saw it."""
    squash: float = 1
    """A square's depth over its width: the cosine of the tilt."""
    residual: float = 0.03
    """How far the squares lie from the lattice, as a root mean square, in squares."""
    worst_slip: float = 0.06
    frame_distance: float = 2
    """From the photo's edge to the nearest square's centre, in squares."""
    sharpness: float = 0.25
    weakest_heat: float = 0.98
    """The detector's least confidence in a square that was read."""
    warmest_gap: float = 0.01
    """Its greatest confidence in a square where none was read."""
    strangers: float = 0
    """How many other tiles lie against the kingdom."""
    brightness: float = 130
    """The squares' mean, from 0 to 255."""
    both_sides: bool = False
    """Whether it joins views from opposite sides, so that the castle hides nothing."""


@dataclass(frozen=True, eq=False)
class Reading:
    """A grid of places around one kingdom, with a border of probably empty ones.

    The grid is turned as nearly as possible as the upright photo shows it.
    """

    probabilities: Floats
    """Rows x columns x (`KINDS` and `FOREIGN_KIND`)."""
    corners: Floats
    """Rows x columns x 4 x (x, y), clockwise from the top left, as shares of the photo's size."""
    causes: tuple[Cause, ...] = ()
    evidence: Evidence = Evidence()
    colour_chances: tuple[float, ...] = ()
    """Of each of `CASTLE_COLOURS`; empty where no castle was seen."""
    obstacles: Floats | None = None
    """Rows x columns x the chance that each `Obstacle` hides some of the place."""
    in_view: Floats | None = None
    """The share of each place that some photo shows, where `corners` alone do not tell."""

    @property
    def obstacle_chances(self) -> Floats:
        if self.obstacles is None:
            return np.zeros((*self.probabilities.shape[:2], len(Obstacle)))
        return self.obstacles

    @property
    def covered(self) -> Floats:
        """The chance that something lies on each place."""
        return self.obstacle_chances[..., Obstacle.THING]

    @cached_property
    def filled(self) -> NDArray[np.bool_]:
        """Which places more likely hold a tile than not."""
        return self.probabilities[..., EMPTY_KIND] < 0.5

    @cached_property
    def clear_squares(self) -> float:
        """About how many squares of this game were read with confidence."""
        return float((self.probabilities[..., :EMPTY_KIND].max(axis=2) ** 2).sum())

    @property
    def has_castle(self) -> bool:
        return bool(self.probabilities[..., CASTLE_KIND].max() > _POSSIBLE_CASTLE)

    def to_dict(self) -> dict[str, Any]:
        """As JSON, for a stored game. Later releases must go on reading it."""
        costs = -np.log(np.maximum(self.probabilities, _LEAST_STORED))
        return {
            "costs": np.rint(costs * _STEPS_A_NAT).astype(int).tolist(),
            "corners": self.corners.astype(float).round(5).tolist(),
            "causes": [cause.value for cause in self.causes],
            "evidence": asdict(self.evidence),
            "colour_chances": list(self.colour_chances),
            "obstacles": self.obstacle_chances.astype(float).round(3).tolist(),
            "in_view": None if self.in_view is None else self.in_view.tolist(),
        }

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "Reading":
        known = {field.name for field in fields(Evidence)}
        return cls(
            np.exp(np.array(stored["costs"]) / -_STEPS_A_NAT),
            np.array(stored["corners"]),
            tuple(map(Cause, stored["causes"])),
            Evidence(**{name: v for name, v in stored["evidence"].items() if name in known}),
            tuple(stored["colour_chances"]),
            np.array(stored["obstacles"]),
            None if stored["in_view"] is None else np.array(stored["in_view"]),
        )


@dataclass(frozen=True, eq=False)
class LeftOut:
    """Something like a kingdom, or a strip of one, that was seen and not scored."""

    outline: Floats
    """Points (x, y) around it, as shares of the photo's size."""
    needs_review: bool
    """Whether a player may be missing. A narrow strip at the frame's edge is only a neighbour."""

    @classmethod
    def around(cls, points: Floats, *, needs_review: bool) -> "LeftOut":
        (left, top), (right, bottom) = points.min(axis=0).clip(0, 1), points.max(axis=0).clip(0, 1)
        return cls(
            np.array([(left, top), (right, top), (right, bottom), (left, bottom)]), needs_review
        )

    @property
    def message(self) -> Message:
        if self.needs_review:
            return Message(
                "Something like a kingdom could not be read, so a player may be missing."
            )
        return Message("A strip of dominoes at the edge of the photo was left out.")


@dataclass(frozen=True)
class TableReading:
    """All that one photo shows."""

    kingdoms: tuple[Reading, ...]
    """The main one first."""
    left_out: tuple[LeftOut, ...] = ()


@dataclass(frozen=True, eq=False)
class Settled:
    """The likeliest kingdom that the box allows for a reading."""

    reading: Reading
    kingdom: Kingdom
    origin: Position
    """Where the kingdom's top left place lies in the reading's grid."""
    doubts: dict[Position, tuple[Square | None, ...]]
    """What else each doubtful place may hold, likeliest first. It may lie outside the grid."""
    causes: tuple[Cause, ...]
    castle_colour: str | None = None
    """Chosen with the game's other castles; `None` unless it is sure."""

    @property
    def covered(self) -> list[Position]:
        """The kingdom's squares on which something seems to lie, likeliest first."""
        chances = self.reading.covered[self.origin[0] :, self.origin[1] :]
        places = (place for place, square in self.kingdom.squares() if not square.is_castle)
        return sorted(
            (p for p in places if chances[p] > _WORTH_OFFERING), key=lambda p: -chances[p]
        )

    @property
    def needs_review(self) -> bool:
        return bool(self.causes)

    @property
    def corners(self) -> Floats:
        """The reading's corners for the kingdom's own places."""
        row, col = self.origin
        return self.reading.corners[row : row + self.kingdom.height, col : col + self.kingdom.width]
