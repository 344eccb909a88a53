"""What lies on a table: its shapes, and which of them are squares of which group.

It holds no pictures. Each shape names a patch, which is painted afterwards, so that one traced
table can serve for many photographs.
"""

from dataclasses import dataclass, field
from enum import Enum, auto

import numpy as np
from numpy.random import Generator

from models.render.camera import rotation
from models.render.shapes import Mesh
from scorer.vision.reading import Floats, Obstacle

THICKNESS = 0.075


class Look(Enum):
    """What a patch shows."""

    DOMINO = auto()
    START_TILE = auto()
    BACK = auto()
    KINGDOM = auto()
    COIN = auto()
    SMALL_TILE = auto()
    PHONE = auto()
    LID = auto()
    WALL = auto()
    LOW_WALL = auto()
    CARD = auto()
    WALL_EDGE = auto()
    KING = auto()
    KNIGHT = auto()
    TOKEN = auto()
    PAPER = auto()
    PAGE = auto()
    SKIN = auto()
    FLOOR = auto()

    @property
    def is_glossy(self) -> bool:
        return self.value <= Look.LID.value


@dataclass(frozen=True)
class PaintedPatch:
    look: Look
    size: tuple[float, float] = (0.25, 0.25)
    """How much detail it needs, as a width and a height in squares."""
    number: int = 0
    """The number on a domino's back, or the castle's or king's player."""
    obstacle: Obstacle | None = None
    serial: int = 0
    """Tells it from others that are alike, so that it gets a picture of its own."""


@dataclass(frozen=True)
class PlacedSquare:
    corners: Floats
    """4 x (x, y, z), turned so that the domino's other half lies towards its right side."""
    patch: PaintedPatch
    half: int
    group: int
    """Its kingdom's number, or a negative number for spare pieces."""


@dataclass
class Tabletop:
    rng: Generator
    shapes: list[tuple[Mesh, PaintedPatch]] = field(default_factory=list)
    squares: list[PlacedSquare] = field(default_factory=list)
    gaps: list[Floats] = field(default_factory=list)
    """The corners of the empty places in and around the kingdoms."""
    footprints: list[Floats] = field(default_factory=list)
    """The four corners of everything that needs room."""
    solid_castles: set[int] = field(default_factory=set)
    """The players whose castle has a build that no known box has."""
    top: Floats = field(default_factory=lambda: np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * 80)
    """The corners of the table itself."""

    def add(self, shape: Mesh, patch: PaintedPatch) -> None:
        self.shapes.append((shape, patch))

    def clearance(self, corners: Floats) -> float:
        """How far a rectangle lies from the nearest thing, in squares. Negative if they overlap."""
        if not self.footprints:
            return np.inf
        others = np.array(self.footprints)
        both = np.stack([np.broadcast_to(corners, others.shape), others], 1)
        edges = (both[:, :, 1:3] - both[:, :, :2]).reshape(-1, 4, 2)
        axes = edges / np.linalg.norm(edges, axis=2, keepdims=True)
        along = np.einsum("nrcx,nax->nrac", both, axes)
        gaps = along.min(axis=3) - along.max(axis=3)[:, ::-1]
        return float(gaps.max(axis=(1, 2)).min())

    def centres(self, group: int | None = None) -> Floats:
        """Of the squares of one kingdom, or of all."""
        own = [one.corners for one in self.squares if group in (None, one.group)]
        return np.array(own).reshape(-1, 4, 3)[..., :2].mean(axis=1)


def placed(outline: Floats, centre: Floats, angle: float) -> Floats:
    return np.asarray(outline @ rotation(angle).T + centre)
