"""Whether two grids show the same kingdom, judged on their squares."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import combinations, islice, product

from scorer.rules.kingdom import Kingdom, Position, Square
from scorer.rules.legality import same_kingdom
from scorer.rules.pose import Pose

_TWIN_SQUARES = 9
"""Two different kingdoms may begin with the same dominoes, but not with this many squares."""
_TWIN_SHARE = 0.8
"""The share of the smaller kingdom's squares on which twins agree. Strangers share under half."""
_MOST_SQUARES_ALIGNED = 400
"""The time to align grows with both counts of squares, and no photo has this many."""


def align(one: Kingdom, other: Kingdom) -> tuple[int, Pose]:
    """Turn and shift `one` to agree best with `other`. Returns how many squares agree, and how."""
    places_of = defaultdict(list)
    for place, face in _faces(other):
        places_of[face].append(place)
    votes: Counter[tuple[int, int, int]] = Counter()
    for turns, (place, face) in product(range(4), _faces(one)):
        row, col = Pose(turns).apply(place)
        votes.update((turns, to_row - row, to_col - col) for to_row, to_col in places_of[face])
    (turns, down, across), agreeing = votes.most_common(1)[0] if votes else ((0, 0, 0), 0)
    return agreeing, Pose(turns, (down, across))


def share_agreeing(one: Kingdom, other: Kingdom) -> float:
    """The share of the smaller kingdom's squares that the other has too, once they are aligned."""
    return align(one, other)[0] / max(min(len(_faces(one)), len(_faces(other))), 1)


@lru_cache(maxsize=64)  # The page ranks its game again after every tap.
def look_alike(one: Kingdom, other: Kingdom) -> bool:
    """Whether these may be one kingdom seen twice, perhaps with a few squares misread or cut.

    A mirror image counts, since some phones flip the pictures of their front camera.
    """
    return _agree(one, other) or _agree(one, other.mirrored())


def mirror_images(photo: Sequence[Kingdom], known: Sequence[Kingdom]) -> dict[int, int]:
    """Which known kingdom each of a photo's is, by index, if the photo is a table's mirror image.

    One kingdom alone could be a coincidence, and is left to be asked about. Two cannot.
    """
    pairs = {
        index: twin
        for (index, one), (twin, other) in product(enumerate(photo), enumerate(known))
        if _agree(one.mirrored(), other) and not _agree(one, other)
    }
    return pairs if len(set(pairs.values())) > 1 else {}


def is_repeat(one: Kingdom, other: Kingdom, *, same_castle: bool) -> bool:
    """Whether these are certainly one kingdom. Small ones must also have the same castle."""
    return same_kingdom(one, other) and (same_castle or len(_faces(one)) >= _TWIN_SQUARES)


def find_twins(
    kingdoms: Sequence[Kingdom], vouched_for: Sequence[bool], suspects: Collection[int] = ()
) -> list[tuple[int, int]]:
    """The indexes of each pair that may be one kingdom, unless a person has vouched for both.

    `suspects` are kingdoms whose photo is too like another photo for chance, though too few squares
    were read to tell. Each is paired with the kingdom that it is most like.
    """
    indexes = range(len(kingdoms))
    pairs = [pair for pair in combinations(indexes, 2) if not all(vouched_for[i] for i in pair)]
    twins = [(one, other) for one, other in pairs if look_alike(kingdoms[one], kingdoms[other])]
    for suspect in suspects:
        own = [pair for pair in pairs if suspect in pair]
        if own and not set(own).intersection(twins):
            twins.append(max(own, key=lambda pair: align(*(kingdoms[i] for i in pair))[0]))
    return twins


def _agree(one: Kingdom, other: Kingdom) -> bool:
    needed = max(_TWIN_SQUARES, _TWIN_SHARE * min(len(_faces(one)), len(_faces(other))))
    return align(one, other)[0] >= needed


def _faces(kingdom: Kingdom) -> list[tuple[Position, Square]]:
    squares = islice(kingdom.squares(), _MOST_SQUARES_ALIGNED)
    return [(place, square.face) for place, square in squares]
