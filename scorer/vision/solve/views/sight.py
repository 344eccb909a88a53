"""What one photo shows at any place of a kingdom's grid, and how clearly."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scorer.rules.pose import Pose
from scorer.vision.frames import QUARTER_TURNS, UNIT_CORNERS, project
from scorer.vision.reading import CASTLE_KIND, EMPTY_KIND, HALVES, Floats, Obstacle, Reading
from scorer.vision.solve import thresholds
from scorer.vision.solve.candidates import find_candidates

Places = NDArray[np.integer]
"""Any number x (row, column)."""

_NO_CHANCE = 5e-10
"""Below what the networks leave to any kind, and above what a stored reading gives for none."""


class Sight(NamedTuple):
    """Each field has one entry a place."""

    chances: Floats
    corners: Floats
    obstacles: Floats
    in_view: Floats
    """The share of the place that lies in the frame."""
    readable: Floats
    """From 0 where the frame shows too little of it, to 1."""
    clarity: Floats
    """From 0 to 1: readable, large, not hidden, and read with confidence."""
    sides: Floats
    halves: Floats

    @property
    def examined(self) -> NDArray[np.bool_]:
        """Where the networks looked. A reading only presumes the other places to be empty."""
        return np.asarray(self.chances[:, :EMPTY_KIND].max(axis=1) > _NO_CHANCE)


def posed(places: NDArray[np.number], pose: Pose) -> NDArray[np.number]:
    """`Pose.apply` for many places, which may be fractional."""
    return places @ QUARTER_TURNS[pose.turns % 4] + np.array(pose.shift)


def reverse(pose: Pose) -> Pose:
    return Pose(-pose.turns % 4, pose.undo((0, 0)))


def chain(first: Pose, second: Pose) -> Pose:
    return Pose((first.turns + second.turns) % 4, second.apply(first.shift))


class SeenKingdom:
    """One kingdom in one photo, with its grid carried on past the reading's own."""

    def __init__(self, reading: Reading, photo: int, kingdom: int) -> None:
        self.reading, self.photo, self.kingdom = reading, photo, kingdom
        self.places: Places = np.argwhere(np.ones_like(reading.filled))
        self.squares: Places = np.argwhere(reading.filled)

    @cached_property
    def homography(self) -> Floats:
        """From (column, row) to the photo, fitted to the corners in and near the frame."""
        corners = self.reading.corners.reshape(-1, 4, 2)
        near = (np.abs(corners - 0.5) < 2).all(axis=(1, 2)) | self.reading.filled.ravel()
        grid = (self.places[near, None, ::-1] + UNIT_CORNERS).reshape(-1, 2)
        grid, (x, y) = np.column_stack([grid, np.ones(len(grid))]), corners[near].reshape(-1, 2).T
        equations = np.block(
            [
                [grid, 0 * grid, -x[:, None] * grid[:, :2]],
                [0 * grid, grid, -y[:, None] * grid[:, :2]],
            ]
        )
        return np.append(
            np.linalg.lstsq(equations, np.concatenate([x, y]), rcond=None)[0], 1
        ).reshape(3, 3)

    @cached_property
    def away(self) -> Floats:
        """The (row, column) direction away from the camera; zero in a view from above."""
        deeper = self.homography[2, 1::-1]
        is_slanted = self.reading.evidence.squash < thresholds.FROM_ABOVE_SQUASH
        return np.asarray(deeper / (np.linalg.norm(deeper) + 1e-9) * is_slanted)

    @cached_property
    def castle(self) -> Places | None:
        """The place of its castle, if one is more likely there than not."""
        chances = self.reading.probabilities[..., CASTLE_KIND]
        return self.places[chances.argmax()] if chances.max() > 0.5 else None

    @cached_property
    def is_buildable(self) -> bool:
        return bool(find_candidates(self.reading).buildable)

    @property
    def clear_share(self) -> float:
        """Of its squares, those read with confidence."""
        return min(self.reading.clear_squares / max(len(self.squares), 1), 1)

    @cached_property
    def of_squares(self) -> Sight:
        return self.at(self.squares)

    def at(self, places: Places) -> Sight:
        reading = self.reading
        known = ((places >= 0) & (places < reading.filled.shape)).all(axis=1)
        own = tuple(places[known].T)
        chances = np.zeros((len(places), reading.probabilities.shape[2]))
        chances[:, EMPTY_KIND] = 1
        chances[known] = reading.probabilities[own]
        corners = project(self.homography, places[:, None, ::-1] + UNIT_CORNERS)
        corners[known] = reading.corners[own]
        obstacles = np.zeros((len(places), len(Obstacle)))
        obstacles[known] = reading.obstacle_chances[own]
        low, high = corners.min(axis=1), corners.max(axis=1)
        in_view = ((high.clip(0, 1) - low.clip(0, 1)) / np.maximum(high - low, 1e-9)).prod(axis=1)
        if reading.in_view is not None:
            in_view[known] = reading.in_view[own]
        readable = np.interp(
            in_view, (thresholds.UNREADABLE_SHARE, 1 - thresholds.UNREADABLE_SHARE), (0, 1)
        )
        clarity = readable * self._quality * chances.max(axis=1)
        clarity *= np.interp(obstacles.max(axis=1), (0, 1), (1, thresholds.HIDDEN_CLARITY))
        towards, halves = np.zeros((len(places), 4)), np.zeros((len(places), len(HALVES)))
        if reading.sides is not None and reading.halves is not None:
            towards[known], halves[known] = reading.sides[own], reading.halves[own]
        return Sight(chances, corners, obstacles, in_view, readable, clarity, towards, halves)

    def laid(self, places: Places, pose: Pose) -> Sight:
        """The sight at places of another grid, on which this one lies in that pose."""
        sight = self.at(posed(places, reverse(pose)).astype(int))
        return sight._replace(sides=np.roll(sight.sides, pose.turns, axis=1))

    @property
    def _quality(self) -> float:
        seen = self.reading.evidence
        depth = seen.square_pixels * seen.squash**0.5
        return min(depth / thresholds.AMPLE_DEPTH_PIXELS, 1) * min(
            seen.squash / thresholds.GENTLE_SQUASH, 1
        )
