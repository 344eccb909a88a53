"""Which dominoes of the box have not been seen yet."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import islice
from operator import and_, or_

from scorer.rules.dominoes import Box, Domino, designs_of
from scorer.rules.kingdom import Kingdom, Terrain
from scorer.rules.legality import unplaceable_squares
from scorer.rules.tiling import tilings

Cut = Counter[Domino]
"""The dominoes that one way to cut a kingdom uses."""

_MOST_TILINGS = _MOST_WAYS = 1_000
"""A played 7x7 has about a hundred tilings at most, which use a few different sets of dominoes."""


@dataclass(frozen=True)
class Unseen:
    """The dominoes that are in no kingdom, and do not lie face up on the table."""

    dominoes: tuple[Domino, ...]
    """In the box's order. Some may have been discarded, or left out of the game."""
    unsure: tuple[Domino, ...] = ()
    """Those of them that may be in a kingdom, since it can be cut into dominoes in several ways."""
    instead: tuple[Domino, ...] = ()
    """Those that may be unseen in their place."""

    @property
    def crowns(self) -> dict[Terrain, int]:
        """The crowns on them, by terrain. That does not depend on how the kingdoms are cut."""
        crowns: dict[Terrain, int] = {}
        for half in (half for domino in self.dominoes for half in domino):
            if half.terrain:
                crowns[half.terrain] = crowns.get(half.terrain, 0) + half.crowns
        return {terrain: crowns[terrain] for terrain in Terrain if terrain in crowns}


def cuts_of(kingdom: Kingdom, box: Box) -> list[Cut]:
    """The sets of dominoes that it may be made of: those that could be played, if any could."""
    faces, designs = {place: one.face for place, one in kingdom.squares()}, designs_of(box)
    is_playable: dict[frozenset[tuple[Domino, int]], bool] = {}
    for pairs in islice(tilings([faces], box), _MOST_TILINGS):
        cut = frozenset(Counter(designs[faces[a], faces[b]] for _, a, b in pairs).items())
        is_playable[cut] = is_playable.get(cut) or not unplaceable_squares(faces, pairs)
    cuts = [cut for cut in is_playable if is_playable[cut]] or list(is_playable)
    return [Counter(dict(cut)) for cut in cuts]


def find_unseen(cuts: Sequence[Sequence[Cut]], spares: Cut, box: Box) -> Unseen | None:
    """`cuts` has each kingdom's. The answer is `None` if one box cannot hold all that is seen."""
    stock = Counter(map(designs_of(box).__getitem__, box))
    left = [stock]
    for own in [[spares], *cuts]:
        after = (one - cut for one in left for cut in own if cut <= one)
        left = list({frozenset(one.items()): one for one in islice(after, _MOST_WAYS)}.values())
    if not left:
        return None
    unseen, always, ever = left[0], reduce(and_, left), reduce(or_, left)

    def in_order(dominoes: Cut) -> tuple[Domino, ...]:
        return tuple(one for one in stock for _ in range(dominoes[one]))

    return Unseen(in_order(unseen), in_order(unseen - always), in_order(ever - unseen))
