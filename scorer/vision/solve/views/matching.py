"""Whether two readings from different photos show the same squares, and in which pose."""

from dataclasses import dataclass

import numpy as np

from scorer.rules.kingdom import CASTLE_COLOURS
from scorer.rules.options import DUEL_SIZE
from scorer.rules.pose import Pose
from scorer.vision.reading import (
    CASTLE_KIND,
    EMPTY_KIND,
    FACES,
    FOREIGN_KIND,
    HALVES,
    SURE_CHANCE,
    TOWN_KIND,
    Floats,
    Reading,
)
from scorer.vision.solve import thresholds
from scorer.vision.solve.views.sight import SeenKingdom, Sight, posed


def _shares_of_kinds() -> Floats:
    """What a place in or beside a kingdom holds by chance."""
    shares = np.zeros(FOREIGN_KIND + 1)
    shares[: len(FACES)] = [HALVES.count(face) for face in FACES]
    shares[[TOWN_KIND, CASTLE_KIND, EMPTY_KIND, FOREIGN_KIND]] = 10, 4, 20, 20
    return np.asarray(shares / shares.sum())


_BY_CHANCE = _shares_of_kinds()
_SLIGHT_SUPPORT = thresholds.SUSPICIOUS_SUPPORT_NATS / 2


@dataclass(frozen=True, eq=False)
class ViewMatch:
    """The likeliest way for two readings to be of one kingdom."""

    first: SeenKingdom
    second: SeenKingdom
    pose: Pose
    """From the second's grid to the first's."""
    squares_support: float
    clashes: int
    """How many places both photos show clearly, and differently."""
    additions: int
    """Those of the clashes where one has bare table."""

    @property
    def support(self) -> float:
        return self.squares_support + _colour_support(self.first.reading, self.second.reading)

    @property
    def is_convincing(self) -> bool:
        """Whether the squares and the castle show by themselves that it is one kingdom."""
        if self._is_one_picture:
            return True
        if (
            self.support < thresholds.CONVINCING_SUPPORT_NATS
            or self.clashes > 2  # One domino may differ.
            or self._colours_differ
        ):
            return False
        return not (self.additions > 1 and self.first.is_buildable and self.second.is_buildable)

    @property
    def _colours_differ(self) -> bool:
        colours = [one.reading.colour_chances for one in (self.first, self.second)]
        sure = {int(np.argmax(one)) for one in colours if max(one, default=0) > SURE_CHANCE}
        return len(sure) > 1

    @property
    def _is_one_picture(self) -> bool:
        one, other = (
            seen.reading.corners[seen.reading.filled] for seen in (self.first, self.second)
        )
        if self.clashes or self._colours_differ or one.shape != other.shape:
            return False
        return self.pose.turns == 0 and bool(np.abs(one - other).max() < thresholds.SAME_SPOT_SHARE)


def best_match(first: SeenKingdom, second: SeenKingdom) -> ViewMatch | None:
    """Under any quarter turn and shift. `None` where nothing speaks for one kingdom."""
    tried = (_match(first, second, pose) for pose in _promising_poses(first, second))
    matches = filter(_may_be_one_kingdom, tried)
    best = max(matches, key=lambda match: round(match.squares_support, 3), default=None)
    return best if best and best.squares_support >= _SLIGHT_SUPPORT else None


def _may_be_one_kingdom(match: ViewMatch) -> bool:
    """Whether the readings, laid like this, either mostly overlap or make up a legal kingdom.

    Two close photos show nothing beyond their own kingdoms. So nothing in them objects to laying
    one beside the other, joined by a few squares that agree by chance.
    """
    first, second, pose = match.first, match.second, match.pose
    one, other = first.squares, posed(second.squares, pose)
    both = np.unique(np.vstack([one, other]), axis=0)
    shared = len(one) + len(other) - len(both)
    if shared > min(len(one), len(other)) * thresholds.OVERLAPPING_SHARE:
        return True
    castles = first.castle, None if second.castle is None else posed(second.castle, pose)
    if len({tuple(place) for place in castles if place is not None}) > 1:
        return False
    # So few squares excuse a misreading only if the others are convincing by themselves.
    excused = 1 if match.squares_support >= thresholds.CONVINCING_SUPPORT_NATS else 0
    return match.clashes <= excused and bool(np.ptp(both, axis=0).max() < DUEL_SIZE)


def _beliefs(sight: Sight) -> Floats:
    """Even a clear photo misreads one square in a hundred, and a poor one ten."""
    right = (sight.readable * (0.9 + 0.09 * sight.clarity))[:, None]
    return np.asarray(right * sight.chances + (1 - right) * _BY_CHANCE)


def _promising_poses(first: SeenKingdom, second: SeenKingdom) -> list[Pose]:
    """Every pair of squares votes for the shift that lays one on the other."""
    if not len(first.squares) or not len(second.squares):
        return []
    one, other = _beliefs(first.of_squares), _beliefs(second.of_squares)
    gains, found = np.log(one / _BY_CHANCE @ other.T).ravel(), []
    for turns in range(4):
        shifts = (first.squares[:, None] - posed(second.squares, Pose(turns))).reshape(-1, 2)
        least, width = shifts.min(axis=0), int(np.ptp(shifts[:, 1])) + 1
        votes = np.bincount((shifts - least) @ np.array([width, 1]), gains)
        for index in np.argsort(-votes)[: thresholds.POSES_TRIED].tolist():
            row, col = (least + divmod(index, width)).tolist()
            found.append((round(float(votes[index]), 3), Pose(turns, (row, col))))
    found.sort(key=lambda option: -option[0])
    return [pose for votes, pose in found[: thresholds.POSES_TRIED] if votes >= _SLIGHT_SUPPORT]


def _match(first: SeenKingdom, second: SeenKingdom, pose: Pose) -> ViewMatch:
    places = np.unique(np.vstack([first.squares, posed(second.squares, pose)]), axis=0)
    one, other = first.at(places), second.laid(places, pose)
    support = np.log((_beliefs(one) * _beliefs(other) / _BY_CHANCE).sum(axis=1)).sum()
    kinds = one.chances.argmax(axis=1), other.chances.argmax(axis=1)
    clashes = (kinds[0] != kinds[1]) & (np.minimum(one.clarity, other.clarity) > SURE_CHANCE)
    additions = clashes & ((kinds[0] == EMPTY_KIND) | (kinds[1] == EMPTY_KIND))
    return ViewMatch(first, second, pose, float(support), int(clashes.sum()), int(additions.sum()))


def _colour_support(one: Reading, other: Reading) -> float:
    """No two players have one colour, so the same colour says more than a same square."""
    if not one.colour_chances or not other.colour_chances:
        return 0
    same = float(np.dot(one.colour_chances, other.colour_chances))
    different = (1 - same) / (len(CASTLE_COLOURS) - 1)
    return float(
        np.log(
            (same + thresholds.MISREAD_COLOUR_CHANCE)
            / (different + thresholds.MISREAD_COLOUR_CHANCE)
        )
    )
