"""What the camera saw of one kingdom."""

from dataclasses import asdict, dataclass, fields
from enum import IntEnum
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scorer.common.messages import Message
from scorer.rules.dominoes import BASE_BOX, Box
from scorer.rules.kingdom import CASTLE, Square, Terrain
from scorer.rules.rulesets import EVERY_RULESET

Pixels = NDArray[np.uint8]
"""Height x width x RGB."""
Floats = NDArray[np.floating]

BASE_FACES = tuple(sorted({half for pair in BASE_BOX for half in pair}, key=str))
FACES: tuple[Square, ...] = (*BASE_FACES, Square(Terrain.TOWN))
"""What half a domino can show. A town is the same face whether or not it is built on."""
KINDS: tuple[Square | None, ...] = (*FACES, CASTLE, None)
"""What a place can hold, in the order of the classifier's outputs."""
TOWN_KIND = KINDS.index(Square(Terrain.TOWN))
CASTLE_KIND = KINDS.index(CASTLE)
EMPTY_KIND = KINDS.index(None)
FOREIGN_KIND = len(KINDS)
"""One further output, for a tile that is not from this game."""

HALVES = tuple(face for domino in BASE_BOX for face in domino)
"""The 96 halves of Kingdomino's box. Each has details of its own, which tell its domino."""
FACE_SHARES = (
    np.array([HALVES.count(face) or HALVES.count(BASE_FACES[0]) for face in FACES]) ** 0.75
)
FACE_SHARES /= FACE_SHARES.sum()
"""What a reading expects of a square that it cannot see: the box's counts, a little flatter."""

SURE_CHANCE = 0.9
"""From this chance, a face, a spare domino or a castle's colour counts as known. In a fair view,
nearly every square of a known edition has it."""
_LEAST_STORED, _STEPS_A_NAT = 1e-10, 1000
_STORED_ORDER = [*range(len(BASE_FACES)), CASTLE_KIND, EMPTY_KIND, FOREIGN_KIND, TOWN_KIND]
"""The kinds as a stored reading lists them. Older readings stop early, so a new kind goes last."""


@cache
def kinds_of(box: Box) -> tuple[Square | None, ...]:
    """`KINDS` for a game. One with other terrains puts its faces in place of those it lacks.

    Stored readings rely on this order.
    """
    own = {half for domino in box for half in domino}
    if {face.terrain for face in own} <= {face.terrain for face in FACES}:
        return KINDS
    new = sorted(own - set(FACES), key=lambda face: (face.crowns, str(face)))
    free = sorted(set(BASE_FACES) - own, key=lambda face: (face.crowns, str(face)))
    replaced = dict(zip(free, new, strict=False))
    return tuple(kind and replaced.get(kind, kind) for kind in KINDS)


class Obstacle(IntEnum):
    """What may hide a place, in the order of the classifier's last outputs."""

    THING = 0
    GLARE = 1
    CASTLE = 2


@dataclass(frozen=True)
class Evidence:
    """Measurements of how well a photo shows a kingdom. The defaults are a clear view."""

    square_pixels: float = 80
    """A square's side in the full photo."""
    squash: float = 1
    """A square's depth over its width: the cosine of the tilt."""
    frame_distance: float = 2
    """From the photo's edge to the nearest square's centre, in squares."""
    sharpness: float = 0.25
    brightness: float = 130
    """The squares' mean, from 0 to 255."""
    both_sides: bool = False
    """Whether it joins views from opposite sides, so that the castle hides nothing."""
    views_differ: bool = False
    """Whether two of its views show a place clearly, and differently."""
    seen_twice: bool = False
    """Whether it is very like a kingdom in another photo, but not shown to be the same."""


@dataclass(frozen=True, eq=False)
class Reading:
    """A grid of places around one kingdom, with a border of probably empty ones.

    The grid is turned as nearly as possible as the upright photo shows it.
    """

    probabilities: Floats
    """Rows x columns x (`KINDS` and `FOREIGN_KIND`)."""
    corners: Floats
    """Rows x columns x 4 x (x, y), clockwise from the top left, as shares of the photo's size."""
    causes: tuple[str, ...] = ()
    """The codes of the causes for review that its photo gave."""
    evidence: Evidence = Evidence()
    colour_chances: tuple[float, ...] = ()
    """Of each of `CASTLE_COLOURS`; empty where no castle was seen."""
    obstacles: Floats | None = None
    """Rows x columns x the chance that each `Obstacle` hides some of the place."""
    in_view: Floats | None = None
    """The share of each place that some photo shows, where `corners` alone do not tell."""
    sides: Floats | None = None
    """Rows x columns x the chance that the domino's other half lies at each of the `sides`."""
    halves: Floats | None = None
    """Rows x columns x the chance of each of `HALVES`, to the nearest hundredth."""
    owned: Floats | None = None
    """In a fresh reading, the chance that a tile at each place is this kingdom's, not another's."""
    kinds: tuple[Square | None, ...] = KINDS
    """What `probabilities` stand for. Only a taught box of another game gives others."""

    @property
    def obstacle_chances(self) -> Floats:
        if self.obstacles is None:
            return np.zeros((*self.probabilities.shape[:2], len(Obstacle)))
        return self.obstacles

    @property
    def covered(self) -> Floats:
        """The chance that something lies on each place."""
        return self.obstacle_chances[..., Obstacle.THING]

    @property
    def hidden(self) -> Floats:
        """The chance that a thing or glare hides each place."""
        return np.asarray(self.obstacle_chances[..., : Obstacle.CASTLE].max(axis=2))

    @property
    def strange(self) -> Floats:
        """The chance that each place shows a castle or another game's tile, as a flat cover may."""
        return np.asarray(self.probabilities[..., [CASTLE_KIND, FOREIGN_KIND]].sum(axis=2))

    @cached_property
    def filled(self) -> NDArray[np.bool_]:
        """Which places more likely hold a tile than not."""
        return self.probabilities[..., EMPTY_KIND] < 0.5

    @cached_property
    def clear_squares(self) -> float:
        """About how many squares of this game were read with confidence."""
        return float((self.probabilities[..., :EMPTY_KIND].max(axis=2) ** 2).sum())

    @cached_property
    def sure_places(self) -> NDArray[np.bool_]:
        """Which places surely hold one particular face, or the castle."""
        return self.probabilities[..., :EMPTY_KIND].max(axis=2) > SURE_CHANCE

    def to_dict(self) -> dict[str, Any]:
        """As JSON, for a stored game. Later releases must go on reading it."""
        costs = -np.log(np.maximum(self.probabilities[..., _STORED_ORDER], _LEAST_STORED))
        return {
            "costs": np.rint(costs * _STEPS_A_NAT).astype(int).tolist(),
            "corners": self.corners.astype(float).round(5).tolist(),
            "causes": list(map(str, self.causes)),
            "evidence": asdict(self.evidence),
            "colour_chances": list(self.colour_chances),
            "obstacles": self.obstacle_chances.astype(float).round(3).tolist(),
            "in_view": None if self.in_view is None else self.in_view.tolist(),
            "sides": _sparse(self.sides),
            "halves": _sparse(self.halves),
            **({} if self.kinds == KINDS else {"game": _game_with(self.kinds)}),
        }

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "Reading":
        known = {field.name for field in fields(Evidence)}
        chances = np.exp(np.array(stored["costs"]) / -_STEPS_A_NAT)
        probabilities = np.full((*chances.shape[:2], len(_STORED_ORDER)), _LEAST_STORED)
        probabilities[..., _STORED_ORDER[: chances.shape[2]]] = chances
        return cls(
            probabilities,
            np.array(stored["corners"]),
            tuple(stored["causes"]),
            Evidence(**{name: v for name, v in stored["evidence"].items() if name in known}),
            tuple(stored["colour_chances"]),
            np.array(stored["obstacles"]),
            None if stored["in_view"] is None else np.array(stored["in_view"]),
            _dense(stored.get("sides"), (*chances.shape[:2], 4)),
            _dense(stored.get("halves"), (*chances.shape[:2], len(HALVES))),
            kinds=kinds_of(EVERY_RULESET[stored["game"]].box) if "game" in stored else KINDS,
        )


def _game_with(kinds: tuple[Square | None, ...]) -> str:
    return next(name for name, one in EVERY_RULESET.items() if kinds_of(one.box) == kinds)


def beside(places: np.ndarray) -> np.ndarray:
    """A mask of a grid's places, with those that touch them side to side."""
    near = places.copy()
    for grown, own in ((near, places), (near.T, places.T)):
        grown[1:] |= own[:-1]
        grown[:-1] |= own[1:]
    return near


def _sparse(chances: Floats | None) -> list[list[int]] | None:
    """The flat indexes of the chances that are not 0, and those chances in thousandths."""
    if chances is None:
        return None
    thousandths = np.rint(chances * 1000).astype(int).ravel()
    return [np.flatnonzero(thousandths).tolist(), thousandths[thousandths > 0].tolist()]


def _dense(stored: list[list[int]] | None, shape: tuple[int, ...]) -> Floats | None:
    if stored is None:
        return None
    chances = np.zeros(shape)
    chances.flat[stored[0]] = np.divide(stored[1], 1000).clip(0, 1)
    return chances


@dataclass(frozen=True, eq=False)
class LeftOut:
    """Something like a kingdom, or a strip of one, that was seen and not scored."""

    outline: Floats
    """Points (x, y) around it, as shares of the photo's size."""
    needs_review: bool
    """Whether a player may be missing. In a close photo, part of a kingdom is only a neighbour."""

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


@dataclass(frozen=True, eq=False)
class SpareDomino:
    """A domino that lies face up on the table, in no kingdom."""

    faces: tuple[Square, Square]
    corners: Floats
    """4 x (x, y) in shares of the photo, clockwise. The first and last are the first face's."""


@dataclass(frozen=True)
class TableReading:
    """All that one photo shows."""

    kingdoms: tuple[Reading, ...]
    """The main one first."""
    left_out: tuple[LeftOut, ...] = ()
    spares: tuple[SpareDomino, ...] = ()
