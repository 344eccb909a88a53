"""Joins detected squares into lattices: one for each group of squares that lie side by side.

It joins generously. The survey then says which of a lattice's squares really belong together.
"""

import heapq
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from scorer.rules.kingdom import Position
from scorer.vision.backends import pictures
from scorer.vision.frames import QUARTER_TURNS, UNIT_CORNERS, corners_of, frames_of, project
from scorer.vision.read import thresholds
from scorer.vision.reading import Floats

_Link = tuple[float, int, int, tuple[int, int]]
"""Its cost, the other square, the quarter turns that line that up, and the step across and down."""


@dataclass(frozen=True, eq=False)
class Lattice:
    homography: Floats
    """From (column, row) to the photo."""
    members: dict[Position, int]
    """The index of the detection that lies at each place."""
    slips: Floats
    """How far each member lies from its place, in squares."""

    def frames(self, places: np.ndarray) -> Floats:
        """The frames of these (row, column) places.

        A member stays where it was found, and other places shift as the members near them do.
        """
        points = places[:, ::-1].astype(float)
        apart = points[:, None] - np.array(list(self.members))[:, ::-1]
        weights = 1 / ((apart**2).sum(axis=2) ** 2 + 0.01)
        points += weights @ self.slips / (weights.sum(axis=1, keepdims=True) + 0.3)
        return frames_of(project(self.homography, points[:, None] + UNIT_CORNERS))

    @cached_property
    def _inverse(self) -> Floats:
        return np.linalg.inv(self.homography)

    def locate(self, points: Floats) -> Floats:
        """The fractional (column, row) of points in the photo."""
        return project(self._inverse, points)


def fit_lattice(members: dict[Position, int], frames: Floats) -> Lattice:
    """Fit a lattice to squares, each of whose frames is already turned to agree with its place."""
    places = np.array(list(members), float)[:, ::-1]
    middle = places.mean(axis=0)
    source = (places[:, None] - middle + UNIT_CORNERS).reshape(-1, 2)
    target = corners_of(frames).reshape(-1, 2)
    is_enough = len(members) >= thresholds.PERSPECTIVE_SQUARES
    homography = pictures.fit_homography(source, target) if is_enough else None
    if homography is None or np.abs(homography[2, :2]) @ np.ptp(source, axis=0) > 1:
        affine = np.linalg.lstsq(np.column_stack([source, np.ones(len(source))]), target, None)[0]
        homography = np.vstack([affine.T, (0, 0, 1)])
    homography = homography @ np.array([[1, 0, -middle[0]], [0, 1, -middle[1]], [0, 0, 1]])
    slips = project(np.linalg.inv(homography), frames[:, :, 2]) - places
    return Lattice(homography, members, slips.clip(-1, 1))


def _links(frames: Floats) -> list[list[_Link]]:
    inverses = np.linalg.inv(frames[:, :, :2])
    apart = (frames[None, :, :, 2] - frames[:, None, :, 2]) @ inverses.transpose(0, 2, 1)
    distances = np.maximum(np.abs(apart[..., 0]), np.abs(apart[..., 1]))
    one, other = np.nonzero(np.abs(distances - 1) < thresholds.MOST_SLIP_SIDES)
    relative = (inverses[one] @ frames[other, :, :2])[:, None] @ QUARTER_TURNS
    mismatches = np.linalg.norm(relative - np.eye(2), axis=(2, 3))
    offsets = apart[one, other]
    steps = np.rint(offsets).astype(int)
    errors = np.column_stack([offsets - steps, mismatches.min(axis=1)])
    is_link = (np.abs(steps).sum(axis=1) == 1) & (
        np.abs(errors).max(axis=1) < thresholds.MOST_SLIP_SIDES
    )
    columns = (one, (errors**2).sum(axis=1), other, mismatches.argmin(axis=1), steps)
    links: list[list[_Link]] = [[] for _ in frames]
    for index, *link in zip(*(column[is_link].tolist() for column in columns), strict=True):
        links[index].append(tuple(link))
    return links


def _upright(members: dict[Position, int], frames: Floats) -> Lattice:
    """Fit with the quarter turn that shows the rows as the photo does."""
    axes = frames[:, :, :2].mean(axis=0)
    turned = axes / np.linalg.norm(axes, axis=0) @ QUARTER_TURNS
    turn = QUARTER_TURNS[np.argmax(turned[:, 0, 0] + turned[:, 1, 1])]
    places = (np.array(list(members))[:, ::-1] @ turn)[:, ::-1].tolist()
    upright = {(row, col): one for (row, col), one in zip(places, members.values(), strict=True)}
    return fit_lattice(upright, np.concatenate([frames[:, :, :2] @ turn, frames[:, :, 2:]], axis=2))


def grow_lattices(frames: Floats, among: list[int]) -> list[Lattice]:
    """Group these squares, best link first, so that a slipped domino joins where it fits.

    The largest lattice comes first, and lone squares are left out.
    """
    links, turns, lattices = _links(frames[among]), QUARTER_TURNS.tolist(), []
    taken: dict[int, int] = {}
    for seed in sorted(range(len(among)), key=lambda index: -len(links[index])):
        members: dict[Position, int] = {}
        queue = [(0.0, seed, 0, (0, 0))]
        while queue:
            _, index, turn, (row, col) = heapq.heappop(queue)
            if index in taken or (row, col) in members:
                continue
            taken[index], members[row, col] = turn, index
            (a, b), (c, d) = turns[turn]
            for cost, other, further, (across, down) in links[index]:
                if other not in taken:
                    place = row + across * b + down * d, col + across * a + down * c
                    heapq.heappush(queue, (cost, other, (turn + further) % 4, place))
        if len(members) > 1:
            turned = frames[[among[index] for index in members.values()]]
            turned[:, :, :2] @= QUARTER_TURNS[[taken[index] for index in members.values()]]
            lattices.append(_upright({at: among[index] for at, index in members.items()}, turned))
    return sorted(lattices, key=lambda lattice: -len(lattice.members))
