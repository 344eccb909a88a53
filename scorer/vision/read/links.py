"""Which detected squares lie side by side, and which only lie near each other."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from scorer.rules.regions import connected_regions
from scorer.vision.frames import QUARTER_TURNS, sizes_of
from scorer.vision.read import thresholds
from scorer.vision.reading import Floats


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
        (mismatch < thresholds.WORST_MISMATCH_SHARE)
        & (gap > -thresholds.MOST_OVERLAP_SIDES)
        & (gap < thresholds.WIDEST_GAP_SIDES)
        & (slip < thresholds.MOST_SLIP_SIDES)
    )
    snug = (
        (mismatch < thresholds.SNUG_MISMATCH_SHARE)
        & (gap < thresholds.SNUG_GAP_SIDES)
        & (slip < thresholds.SNUG_SLIP_SIDES)
        & (np.abs(twist) < thresholds.SNUG_TWIST_RADIANS)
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
    if sum(link.gap for link in contacts) / len(contacts) > thresholds.CLEAR_GAP_SIDES:
        return max(odds, thresholds.VISIBLY_APART_LOG_ODDS)
    return odds - min(len(contacts) - 1, 3)


def _weakest_cut(cluster: list[int], links: list[list[Link]], castles: Floats) -> list[list[int]]:
    """Part kingdoms that touch, where the fewest links join the most squares (a spectral cut)."""
    # What looks like a castle but hangs on by one side is print or clutter.
    has_castle = (castles[cluster] > 0.5) & [len(links[index]) > 1 for index in cluster]
    if has_castle.sum() < 2 or len(cluster) < 2 * thresholds.SMALL_CLUSTER_SQUARES:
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
        if has_castle[order[:at]].any() and has_castle[order[at:]].any()
    ]
    if not cuts or min(cuts)[0] > thresholds.WEAK_CUT_LINKS_A_PAIR:
        return [cluster]
    halves = np.split(np.array(cluster)[order], [min(cuts)[1]])
    return [part for half in halves for part in _weakest_cut(half.tolist(), links, castles)]


def _is_one_duel(frames: Floats) -> bool:
    """Whether so many squares fit one 7 x 7, where a second castle is a false one."""
    if len(frames) <= 5 * 5:
        return False
    centres = frames[:, :, 2]
    middle = frames[np.linalg.norm(centres - centres.mean(axis=0), axis=1).argmin(), :, :2]
    return bool(np.ptp(centres @ np.linalg.inv(middle).T, axis=0).max() < thresholds.ONE_DUEL_SIDES)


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
    """Join clusters. Returns each one's group, the doubtful squares' odds, and those refused.

    The closest contacts come first, so a draft row is judged as one thing.
    """
    group, members = list(range(len(clusters))), [list(cluster) for cluster in clusters]
    has_castle = [len(cluster) > 2 and castles[cluster].max() > 0.5 for cluster in clusters]
    looseness: dict[int, float] = {}
    refused: set[int] = set()
    for odds, *pair in sorted((_looseness(links), *pair) for pair, links in contacts.items()):
        keep, merge = sorted((group[one] for one in pair), key=lambda one: -len(members[one]))
        if keep == merge:
            continue
        size = len(members[merge])
        small = size <= thresholds.SMALL_CLUSTER_SQUARES
        if size > 1 and (
            odds > (thresholds.SURELY_LOOSE_LOG_ODDS if small else 0)
            or (has_castle[keep] and has_castle[merge])
        ):
            refused.update(members[merge])
            continue
        if size > 1 and (small or odds >= thresholds.VISIBLY_APART_LOG_ODDS):
            doubtful = members[keep if has_castle[merge] and not small else merge]
            for index in doubtful:
                looseness[index] = max(looseness.get(index, -np.inf), odds / len(doubtful))
        has_castle[keep] |= has_castle[merge]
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
    clusters = [
        part
        for one in clusters
        for part in ([one] if _is_one_duel(frames[one]) else _weakest_cut(one, links, castles))
    ]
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
