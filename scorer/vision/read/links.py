"""Which detected squares lie side by side, and which only lie near each other."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from scorer.rules.regions import connected_regions
from scorer.vision.frames import QUARTER_TURNS, sizes_of
from scorer.vision.reading import Floats

_WORST_SHAPE, _SNUG_SHAPE = 0.45, 0.3
"""How far two squares may differ in size, turn and slant. Neighbours differ only by noise."""
_MOST_OVERLAP, _WIDEST_GAP, _SNUG_GAP = 0.32, 0.5, 0.17
"""In squares. A half-hidden square seems to overlap, and past half a square a gap is a hole."""
_MOST_SLIP, _SNUG_SLIP = 0.54, 0.36
"""Sideways, in squares. At a half, a square is as near the next row as its own."""
_SNUG_TWIST = 0.1
"""In radians. Dominoes that were pushed together cannot lie further askew."""
_SMALL_CLUSTER, _SURELY_LOOSE = 4, 2.5
"""Up to two dominoes stay, as doubtful, until the log odds that they are loose pass this."""
_CLEAR_GAP, _VISIBLY_APART = 0.2, -3.0
"""8 mm of table on average, and its log odds. From there any cluster is doubtful."""
_WEAK_CUT = 0.015
"""Two 5 x 5 kingdoms laid flush measure 0.008, and the middle of one 0.03."""


class Link(NamedTuple):
    other: int
    turn: int
    """The quarter turns that line the other square's frame up with this one's."""
    step: tuple[int, int]
    """Across and down, in this square's frame."""
    cost: float
    gap: float
    twist: float
    snug: bool


@dataclass(frozen=True)
class Neighbours:
    links: list[list[Link]]
    looseness: dict[int, float]
    """For squares that only just touch their group, the log odds that they are no part of it."""
    refused: set[int]
    """Squares that lie near a larger group without belonging to it."""


def _possible_links(frames: Floats) -> list[list[Link]]:
    inverses = np.linalg.inv(frames[:, :, :2])
    apart = (frames[None, :, :, 2] - frames[:, None, :, 2]) @ inverses.transpose(0, 2, 1)
    reach = np.abs(apart).max(axis=2)
    one, other = np.nonzero((reach > 0.5) & (reach < 1.7))
    relative = (inverses[one] @ frames[other, :, :2])[:, None] @ QUARTER_TURNS
    mismatches = np.linalg.norm(relative - np.eye(2), axis=(2, 3))
    turns, mismatch = mismatches.argmin(axis=1), mismatches.min(axis=1)
    aligned = relative[np.arange(len(one)), turns]
    twist = (aligned[:, 1, 0] - aligned[:, 0, 1]) / 2
    offset = (np.linalg.pinv((np.eye(2) + aligned) / 2) @ apart[one, other, :, None])[:, :, 0]
    gap, slip = np.abs(offset).max(axis=1) - 1, np.abs(offset).min(axis=1)
    steps = (np.sign(offset) * (np.abs(offset) > slip[:, None])).astype(int)
    cost = gap**2 + slip**2 + mismatch**2 / 2
    possible = (
        (mismatch < _WORST_SHAPE)
        & (gap > -_MOST_OVERLAP)
        & (gap < _WIDEST_GAP)
        & (slip < _MOST_SLIP)
    )
    snug = (
        (mismatch < _SNUG_SHAPE)
        & (gap < _SNUG_GAP)
        & (slip < _SNUG_SLIP)
        & (np.abs(twist) < _SNUG_TWIST)
    )
    links: list[list[Link]] = [[] for _ in frames]
    columns = (one, other, turns, steps, cost, gap, twist, snug)
    for index, *link in zip(*(column[possible].tolist() for column in columns), strict=True):
        links[index].append(Link(*link))
    return links


def _looseness(contacts: list[Link]) -> float:
    """The log odds that two clusters with these contacts were not laid together."""
    twist = sum(link.twist for link in contacts) / len(contacts)
    gap = min(link.gap for link in contacts)
    odds = -5 + min(8, (twist / 0.07) ** 2 / 2) + 16 * max(0, gap - 0.12)
    # Many contacts speak for one kingdom only while they touch: a tidy draft row has many too.
    if sum(link.gap for link in contacts) / len(contacts) > _CLEAR_GAP:
        return max(odds, _VISIBLY_APART)
    return odds - min(len(contacts) - 1, 3)


def _weakest_cut(cluster: list[int], links: list[list[Link]], castles: Floats) -> list[list[int]]:
    """Part kingdoms that touch, where the fewest links join the most squares (a spectral cut)."""
    crowned = castles[cluster] > 0.5
    if crowned.sum() < 2 or len(cluster) < 2 * _SMALL_CLUSTER:
        return [cluster]
    number = {index: row for row, index in enumerate(cluster)}
    joined = np.zeros((len(cluster),) * 2)
    for index in cluster:
        joined[
            number[index], [number[link.other] for link in links[index] if link.other in number]
        ] = 1
    joined = np.maximum(joined, joined.T)
    order = np.argsort(np.linalg.eigh(np.diag(joined.sum(axis=1)) - joined)[1][:, 1])
    cuts = [
        (joined[order[:at]][:, order[at:]].sum() / (at * (len(order) - at)), at)
        for at in range(3, len(order) - 2)
        if crowned[order[:at]].any() and crowned[order[at:]].any()
    ]
    if not cuts or min(cuts)[0] > _WEAK_CUT:
        return [cluster]
    halves = np.split(np.array(cluster)[order], [min(cuts)[1]])
    return [part for half in halves for part in _weakest_cut(half.tolist(), links, castles)]


def _one_square_a_castle(frames: Floats, castles: Floats) -> Floats:
    """A standing castle also shows on the squares that it hides, so only the likeliest counts."""
    likely = np.flatnonzero(castles > 0.5)
    apart = np.linalg.norm(frames[likely, None, :, 2] - frames[likely, :, 2], axis=2)
    beaten = (apart < 1.7 * sizes_of(frames[likely])) & (castles[likely] > castles[likely, None])
    castles = castles.copy()
    castles[likely[beaten.any(axis=1)]] = 0
    return castles


def _join(
    clusters: list[list[int]], contacts: dict[tuple[int, int], list[Link]], castles: Floats
) -> tuple[list[int], dict[int, float], set[int]]:
    """Each cluster's group, the doubtful squares' log odds, and the squares that were refused.

    The closest contacts come first, so a draft row is judged as one thing.
    """
    group, members = list(range(len(clusters))), [list(cluster) for cluster in clusters]
    crowned = [len(cluster) > 2 and castles[cluster].max() > 0.5 for cluster in clusters]
    looseness: dict[int, float] = {}
    refused: set[int] = set()
    for odds, *pair in sorted((_looseness(links), *pair) for pair, links in contacts.items()):
        keep, merge = sorted((group[one] for one in pair), key=lambda one: -len(members[one]))
        if keep == merge:
            continue
        size = len(members[merge])
        small = size <= _SMALL_CLUSTER
        if size > 1 and (
            odds > (_SURELY_LOOSE if small else 0) or (crowned[keep] and crowned[merge])
        ):
            refused.update(members[merge])
            continue
        if size > 1 and (small or odds >= _VISIBLY_APART):
            doubtful = members[keep if crowned[merge] and not small else merge]
            for index in doubtful:
                looseness[index] = max(looseness.get(index, -np.inf), odds / len(doubtful))
        crowned[keep] |= crowned[merge]
        members[keep] += members[merge]
        group = [keep if number == merge else number for number in group]
    return group, looseness, refused


def find_neighbours(frames: Floats, castles: Floats) -> Neighbours:
    """Snug squares form clusters, and then each contact between clusters is judged as a whole.

    `castles` is the chance that each square is a castle.
    """
    links, castles = _possible_links(frames), _one_square_a_castle(frames, castles)
    clusters = connected_regions(
        range(len(frames)), lambda i: (link.other for link in links[i] if link.snug)
    )
    clusters = [part for cluster in clusters for part in _weakest_cut(cluster, links, castles)]
    clusters.sort(key=len, reverse=True)
    cluster_of = {index: number for number, cluster in enumerate(clusters) for index in cluster}
    contacts = defaultdict(list)
    for index, own in enumerate(links):
        for link in own:
            if cluster_of[index] < cluster_of[link.other]:
                contacts[cluster_of[index], cluster_of[link.other]].append(link)

    group, looseness, refused = _join(clusters, contacts, castles)
    kept = [
        [link for link in own if group[cluster_of[index]] == group[cluster_of[link.other]]]
        for index, own in enumerate(links)
    ]
    return Neighbours(kept, looseness, refused)
