"""Which readings of a game's photos are views of one kingdom."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product

import numpy as np
from numpy.typing import ArrayLike

from scorer.rules.pose import Pose
from scorer.vision.reading import Reading
from scorer.vision.solve import thresholds
from scorer.vision.solve.views.fusion import fuse
from scorer.vision.solve.views.matching import ViewMatch, best_match
from scorer.vision.solve.views.sight import SeenKingdom, chain, reverse
from scorer.vision.solve.views.whereabouts import lie_alike, lies_on_a_kingdom

_Group = dict[SeenKingdom, Pose]
"""The views of one kingdom, each with its pose on a common grid."""


@dataclass(frozen=True)
class KingdomView:
    photo: int
    kingdom: int
    """Which of that photo's readings it is."""
    pose: Pose
    """From the places of that reading's grid to those of the merged one."""


@dataclass(frozen=True)
class MergedKingdom:
    reading: Reading
    """Turned as the first view is, and with its corners in that view's photo."""
    views: tuple[KingdomView, ...]
    """In the order of their photos."""


def merge_views(
    photos: Sequence[Sequence[Reading]], *, one_owner: bool = False
) -> list[MergedKingdom]:
    """One reading for each kingdom in these photos, in the order in which they first appear.

    Two readings that are too alike for chance, but not shown to be one kingdom, stay apart, and
    the later asks for review. A merged reading may be given again, with further photos.
    `one_owner` says that all the photos are of one player's kingdom, so that readings which mostly
    agree are merged even where a domino or the castle's colour differs.
    """
    seen = _seen(photos)
    groups = {one: {one: Pose()} for photo in seen for one in photo}
    matches, accepted = [], []
    for earlier, later in combinations(seen, 2):
        if _is_strange(earlier) and _is_strange(later) and not one_owner:
            continue
        found = [match for pair in product(earlier, later) if (match := best_match(*pair))]
        matches += found
        accepted += [
            match
            for match in found
            if _is_one_kingdom(match, found, seen)
            or (one_owner and match.squares_support >= thresholds.CONVINCING_SUPPORT_NATS)
        ]
    for match in sorted(accepted, key=lambda match: -match.support):
        kept, joining = groups[match.first], groups[match.second]
        if not _share_a_photo(kept, joining):
            onto = chain(chain(reverse(joining[match.second]), match.pose), kept[match.first])
            for one, pose in joining.items():
                kept[one], groups[one] = chain(pose, onto), kept
    suspects = {
        match.second
        for match in matches
        if max(match.support, match.squares_support) >= thresholds.SUSPICIOUS_SUPPORT_NATS
        and not _share_a_photo(groups[match.first], groups[match.second])
    }
    distinct = {id(group): group for group in groups.values()}.values()
    return [_merged(group, not suspects.isdisjoint(group)) for group in distinct]


def found_elsewhere(
    outline: ArrayLike,
    photo: int,
    photos: Sequence[Sequence[Reading]],
    merged: Sequence[MergedKingdom],
) -> bool:
    """Whether something that one photo left out lies where another photo read a kingdom.

    `outline` is in shares of that photo. Only a kingdom that both photos show can tell.
    """
    seen = _seen(photos)
    return any(
        lies_on_a_kingdom(
            np.asarray(outline, float),
            (seen[here.photo][here.kingdom], here.pose),
            (seen[there.photo][there.kingdom], there.pose),
            seen,
        )
        for kingdom in merged
        for here, there in product(kingdom.views, repeat=2)
        if here.photo == photo != there.photo
    )


def _seen(photos: Sequence[Sequence[Reading]]) -> list[list[SeenKingdom]]:
    return [
        [SeenKingdom(reading, photo, kingdom) for kingdom, reading in enumerate(readings)]
        for photo, readings in enumerate(photos)
    ]


def _is_strange(photo: Sequence[SeenKingdom]) -> bool:
    """Kingdoms of unknown artwork all read alike, so two such photos never show a match."""
    return all("artwork" in one.reading.causes for one in photo)


def _is_one_kingdom(
    match: ViewMatch, others: Sequence[ViewMatch], seen: Sequence[Sequence[SeenKingdom]]
) -> bool:
    """By its own squares, or by its place beside another kingdom that the two photos share."""

    def vouches(other: ViewMatch) -> bool:
        if other.first is match.first or other.second is match.second:
            return False
        together = (
            not match.clashes + other.clashes
            and match.support + other.support > thresholds.CONVINCING_SUPPORT_NATS
        )
        return (other.is_convincing or together) and lie_alike(match, other, seen)

    return match.is_convincing or any(map(vouches, others))


def _share_a_photo(one: _Group, other: _Group) -> bool:
    return not {seen.photo for seen in one}.isdisjoint(seen.photo for seen in other)


def _merged(group: _Group, is_suspect: bool) -> MergedKingdom:
    members = sorted(group, key=lambda seen: seen.photo)
    reading, poses = members[0].reading, [Pose()]
    if len(members) > 1:
        onto_first = reverse(group[members[0]])
        reading, poses = fuse([(seen, chain(group[seen], onto_first)) for seen in members])
    if is_suspect:
        reading = replace(reading, evidence=replace(reading.evidence, seen_twice=True))
    views = zip(members, poses, strict=True)
    return MergedKingdom(reading, tuple(KingdomView(s.photo, s.kingdom, pose) for s, pose in views))
