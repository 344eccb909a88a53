"""Joins detected squares into lattices: one for each group of dominoes that lie side by side."""

import heapq
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np

from scorer.rules.kingdom import Position
from scorer.vision.backends import pictures
from scorer.vision.frames import QUARTER_TURNS, UNIT_CORNERS, corners_of, frames_of, project
from scorer.vision.read import thresholds
from scorer.vision.read.draft_rows import draft_row
from scorer.vision.read.links import find_neighbours
from scorer.vision.reading import Floats


@dataclass(frozen=True, eq=False)
class Lattice:
    homography: Floats
    """From (column, row) to the picture."""
    members: dict[Position, int]
    """The index of the detection that lies at each place; -1 where a person marked the place."""
    slips: Floats
    """How far each member lies from its place, in squares."""
    looseness: dict[Position, float] = field(default_factory=dict)
    """For members that may be loose dominoes, the log odds of that."""
    outsiders: frozenset[int] = frozenset()
    """Detections that belong elsewhere, however well they line up."""

    def frames(self, places: list[Position], *, by_neighbours: bool = False) -> Floats:
        """The frames of these places. A detected square stays where it was found.

        Other places shift as the detected squares near them do. With `by_neighbours` every place
        does, because the centre found for a half-hidden square is often wrong.
        """
        points = np.array(places, float)[:, ::-1]
        apart = points[:, None] - np.array(list(self.members))[:, ::-1]
        weights = 1 / ((apart**2).sum(axis=2) ** 2 + 0.01)
        if by_neighbours:
            weights[weights > 2] = 0
        points += weights @ self.slips / (weights.sum(axis=1, keepdims=True) + 0.3)
        return frames_of(project(self.homography, points[:, None] + UNIT_CORNERS))

    def locate(self, points: Floats) -> Floats:
        """The fractional (column, row) of points in the picture."""
        return project(np.linalg.inv(self.homography), points)


def _fit(members: dict[Position, int], frames: Floats) -> Lattice:
    """Fit a lattice to squares whose `frames` are already turned to agree with their places."""
    places = np.array(list(members), float)[:, ::-1]
    frames = frames[list(members.values())]
    middle = places.mean(axis=0)
    # Centres are found more exactly than corners, so the corners are drawn in towards them.
    source = (places[:, None] - middle + 0.7 * UNIT_CORNERS).reshape(-1, 2)
    target = corners_of(frames * (0.7, 0.7, 1)).reshape(-1, 2)
    homography = pictures.fit_homography(source, target) if len(members) >= 5 else None
    if homography is None or np.abs(homography[2, :2]) @ (np.ptp(places, axis=0) + 2) > 1.6:
        affine = np.linalg.lstsq(
            np.column_stack([source, np.ones(len(source))]), target, rcond=None
        )[0]
        homography = np.vstack([affine.T, (0, 0, 1)])
    homography = homography @ np.array([[1, 0, -middle[0]], [0, 1, -middle[1]], [0, 0, 1]])
    slips = project(np.linalg.inv(homography), frames[:, :, 2]) - places
    return Lattice(homography, members, slips.clip(-0.7, 0.7))


def _upright(members: dict[Position, int], frames: Floats, in_photo: Floats) -> Lattice:
    """Fit with the quarter turn that shows the rows as the photo does."""
    axes = in_photo[list(members.values()), :, :2].mean(axis=0)
    turned = axes / np.linalg.norm(axes, axis=0) @ QUARTER_TURNS
    turn = QUARTER_TURNS[np.argmax(turned[:, 0, 0] + turned[:, 1, 1])]
    places = (np.array(list(members))[:, ::-1] @ turn)[:, ::-1].tolist()
    frames = np.concatenate([frames[:, :, :2] @ turn, frames[:, :, 2:]], axis=2)
    return _fit(
        {(r, c): index for (r, c), index in zip(places, members.values(), strict=True)}, frames
    )


def grow_lattices(
    frames: Floats,
    castles: Floats,
    in_photo: Callable[[Floats], Floats] = np.asarray,
    has_size: bool = True,
) -> list[Lattice]:
    """Group the squares into lattices, best link first, so a slipped domino joins where it fits.

    `castles` is the chance that each square is a castle. The largest lattice comes first, and
    lone squares are left out. `in_photo` gives frames as the photo shows them. `has_size` is false
    for the solitaire, which need not fit 5 x 5 or 7 x 7.
    """
    neighbours, turned = find_neighbours(frames, castles), frames.copy()
    links, turns = neighbours.links, QUARTER_TURNS.tolist()
    taken: set[int] = set()
    groups, owned = [], set(neighbours.refused)
    for seed in sorted(range(len(frames)), key=lambda i: -sum(link.snug for link in links[i])):
        members: dict[Position, int] = {}
        queue = [(0.0, seed, 0, (0, 0))]
        while queue:
            _, index, turn, (row, col) = heapq.heappop(queue)
            if index in taken or (row, col) in members:
                continue
            taken.add(index)
            members[row, col] = index
            turned[index, :, :2] = frames[index, :, :2] @ QUARTER_TURNS[turn]
            (a, b), (c, d) = turns[turn]
            for link in links[index]:
                if link.other not in taken:
                    across, down = link.step
                    place = row + across * b + down * d, col + across * a + down * c
                    heapq.heappush(queue, (link.cost, link.other, (turn + link.turn) % 4, place))
        beyond = draft_row(members, links, castles) if has_size else ()
        offered = {place: members.pop(place) for place in beyond}
        owned.update(offered.values())
        groups += [group for group in (members, offered) if len(group) > 1]

    for members in groups:
        if len(members) > 2 and castles[list(members.values())].max() > 0.5:
            owned.update(members.values())
    lattices = []
    for members in sorted(groups, key=len, reverse=True)[: thresholds.MOST_LATTICES]:
        lattice, odds = _upright(members, turned, in_photo(turned)), neighbours.looseness
        loose = {place: odds[index] for place, index in lattice.members.items() if index in odds}
        outsiders = frozenset(owned.difference(members.values()))
        lattices.append(replace(lattice, looseness=loose, outsiders=outsiders))
    return lattices
