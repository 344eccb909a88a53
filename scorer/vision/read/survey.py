"""Asks the survey network what each lattice is, and which squares belong to it.

It sees a whole group and the table around it. So it can tell a kingdom from a draft row, a lid or
a checked cloth, a neighbour's square from the player's own, and a gap from a hand.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

import numpy as np

from scorer.vision.backends import networks
from scorer.vision.decode.photo import Photo
from scorer.vision.frames import QUARTER_TURNS, median
from scorer.vision.read import thresholds
from scorer.vision.read.classify import classify
from scorer.vision.read.crops import square_crops
from scorer.vision.read.detect import Detections
from scorer.vision.read.lattice import Lattice, fit_lattice, grow_lattices
from scorer.vision.read.overview import (
    Overview,
    mirrored,
    overview_of,
    packed,
    transposed,
    with_likeness,
)
from scorer.vision.reading import CASTLE_KIND, EMPTY_KIND, SURE_CHANCE, Floats, beside

_SMALLEST_KINGDOM = 3
"""In squares: a castle and a domino."""


class Owner(IntEnum):
    """Whose square a place holds."""

    NOBODY = 0
    THIS_GROUP = 1
    ANOTHER = 2


class GroupKind(IntEnum):
    KINGDOM = 0
    PART = 1
    """Less than half of a kingdom, which the photo's edge cuts off."""
    SPARE = 2
    """Dominoes or start tiles that are in no kingdom."""
    NO_TILES = 3


OWNER_OUTPUTS = slice(0, len(Owner))
HIDDEN_OUTPUTS = slice(OWNER_OUTPUTS.stop, OWNER_OUTPUTS.stop + 2)
"""Whether a thing hides the place, and whether glare does."""
GROUP_OUTPUTS = slice(HIDDEN_OUTPUTS.stop, SURVEY_OUTPUTS := HIDDEN_OUTPUTS.stop + len(GroupKind))


@dataclass(frozen=True, eq=False)
class Group:
    """Its arrays are rows x columns of its overview."""

    overview: Overview
    squares: Detections
    outputs: Floats

    @cached_property
    def owners(self) -> Floats:
        """The chance of each `Owner`. Others' squares seldom lie flush against a group's own."""
        nobody, own, another = np.moveaxis(networks.softmax(self.outputs[..., OWNER_OUTPUTS]), 2, 0)
        tile, odds = own + another, np.exp(thresholds.FLUSH_NATS * self.overview.is_flush)
        own = tile * own * odds / (own * odds + another + 1e-12)
        return np.stack([nobody, own, tile - own], axis=2)

    @cached_property
    def is_own(self) -> np.ndarray:
        """Training hardly counts places far from a group, so only those joined to it do."""
        own = self.owners[..., Owner.THIS_GROUP]
        # A square that was imagined on the cloth must not link a draft row to a kingdom.
        link = np.where(self.overview.is_member, 1 - self.owners[..., Owner.NOBODY], own)
        may_be = link > thresholds.JOINING_CHANCE
        joined = self.overview.is_seed
        while ((further := joined | beside(joined) & may_be) != joined).any():
            joined = further
        return np.asarray(joined & (own > 1 / 2))

    @cached_property
    def chances(self) -> Floats:
        """Of each `GroupKind`, by the votes of its own places."""
        votes = self.outputs[self.is_own | self.overview.is_seed][:, GROUP_OUTPUTS]
        return networks.softmax(votes.mean(axis=0))

    @cached_property
    def found(self) -> list[int]:
        """The indexes of the detections that are its own."""
        found = self.overview.found[self.is_own]
        return found[found >= 0].tolist()

    @property
    def kind(self) -> GroupKind:
        return GroupKind(int(self.chances.argmax())) if self.found[1:] else GroupKind.NO_TILES

    @property
    def accounted_for(self) -> set[int]:
        """The detections that need no further survey: its own, and those that are no tile."""
        is_false = self.overview.is_member & (self.owners.argmax(axis=2) == Owner.NOBODY)
        return {*self.found, *self.overview.found[is_false | self.overview.is_seed].tolist()}

    @property
    def depth_seen(self) -> float:
        """Its squares' depth, in the detector's pixels."""
        return float(median(self.squares.depths[self.found]))

    @cached_property
    def lattice(self) -> Lattice:
        """Over its overview's places, and fitted to its own squares alone."""
        overview = self.overview
        places = np.argwhere(self.is_own & (overview.found >= 0))
        frames, expected = (
            self.squares.frames[self.found],
            overview.lattice.frames(places + overview.first),
        )
        relative = (np.linalg.inv(expected[:, :, :2]) @ frames[:, :, :2])[:, None] @ QUARTER_TURNS
        misfits = np.abs(relative - np.eye(2)).max(axis=(2, 3))
        frames[:, :, :2] @= QUARTER_TURNS[misfits.argmin(axis=1)]
        is_false = misfits.min(axis=1) > thresholds.MOST_SLIP_SIDES
        frames[is_false] = expected[is_false]
        members = {
            (row, col): one for (row, col), one in zip(places.tolist(), self.found, strict=True)
        }
        return fit_lattice(members, frames)


def survey(photo: Photo, lattice: Lattice, squares: Detections) -> Group:
    """The mean of two looks, one of them mirrored in a diagonal, since each errs in its own way."""
    overview = overview_of(photo, lattice, squares)
    upright = with_likeness(overview.picture, overview.facts), overview.facts
    other = transposed(*mirrored(*mirrored(*upright, 0), 1))
    one, two = networks.run("survey", np.array([packed(*upright), packed(*other)]))
    return Group(overview, squares, (one.transpose(1, 2, 0) + two.T[::-1, ::-1]) / 2)


def _passes_over_a_sure_square(group: Group) -> bool:
    """Whether it is no player's, and takes something for the table that the detector is sure of."""
    if group.kind is GroupKind.NO_TILES:
        rejected = list(group.overview.lattice.members.values())
    elif group.kind is GroupKind.SPARE or len(group.found) < _SMALLEST_KINGDOM:
        rejected = list(group.accounted_for.difference(group.found))
    else:
        return False
    return bool((group.squares.heats[rejected] > SURE_CHANCE).any())


def _second_opinion(photo: Photo, lattice: Lattice, squares: Detections) -> Group | None:
    """A kingdom after all, if the classifier knows a castle and a domino among its squares.

    On a patterned mat, the survey can take a small kingdom, or its castle, for the pattern.
    """
    members = np.array([*lattice.members.values()])
    if len(members) < _SMALLEST_KINGDOM:
        return None
    kinds = classify(square_crops(photo, squares.frames[members])).kinds
    known = members[kinds[:, :EMPTY_KIND].max(axis=1) > SURE_CHANCE].tolist()
    castles = set(members[kinds[:, CASTLE_KIND] > SURE_CHANCE].tolist())
    best = next(iter(grow_lattices(squares.frames, known) if castles else ()), None)
    if not best or len(best.members) < _SMALLEST_KINGDOM:
        return None
    if castles.isdisjoint(best.members.values()):
        return None
    group = survey(photo, best, squares)
    outputs, is_member = group.outputs.copy(), group.overview.is_member
    for answers, answer in ((OWNER_OUTPUTS, Owner.THIS_GROUP), (GROUP_OUTPUTS, GroupKind.KINGDOM)):
        outputs[is_member, answers] = 0
        outputs[is_member, answers.start + answer] = thresholds.FLUSH_NATS
    outputs[is_member, HIDDEN_OUTPUTS] = -thresholds.FLUSH_NATS
    return replace(group, outputs=outputs)


def find_groups(photo: Photo, squares: Detections) -> Iterator[Group]:
    """The groups of tiles, largest first. What one leaves of its lattice is surveyed in turn."""
    waiting = grow_lattices(squares.frames, list(range(len(squares.heats))))
    for _ in range(thresholds.MOST_SURVEYS):
        if not waiting:
            return
        waiting.sort(key=lambda one: -float(squares.heats[list(one.members.values())].sum()))
        group = survey(photo, waiting[0], squares)
        if _passes_over_a_sure_square(group):
            group = _second_opinion(photo, waiting[0], squares) or group
        if group.kind is not GroupKind.NO_TILES:
            yield group
        done = group.accounted_for
        touched = [one for one in waiting if not done.isdisjoint(one.members.values())]
        left = [index for one in touched for index in one.members.values() if index not in done]
        waiting = [one for one in waiting if one not in touched] + grow_lattices(
            squares.frames, left
        )
