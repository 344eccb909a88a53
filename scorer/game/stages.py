"""Tells that one kingdom is an earlier stage of another, which has grown since."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING

from scorer.game.found import Correction, Found
from scorer.game.twins import align, share_agreeing
from scorer.rules.kingdom import Kingdom, Position, sides
from scorer.rules.pose import Pose

if TYPE_CHECKING:  # Typed kingdoms are scored without loading NumPy.
    from scorer.vision.reading import Reading

Shown = tuple[int, int]
"""The index of an input, and of a kingdom among its readings."""

SHARE_CORRECTED = 0.6
"""The least share of a reading's squares that its correction keeps. Strangers share under half."""
_SQUARES_A_MISREADING = 10
"""One square may differ for this many that agree."""
_LEAST_SURE, _LEAST_SHARE = 3, 0.7
"""Of the earlier squares: how many are sure, as a castle and a domino, and the share that agree."""
_SURE_CHANCE = 0.9


@dataclass(frozen=True)
class Stage:
    """A kingdom as one photo shows it."""

    kingdom: Kingdom
    unsure: Set[Position] = frozenset()
    """The places that may hold something else, such as those that are hidden or out of frame."""
    castle_colour: str | None = None
    """Where it is sure."""

    @classmethod
    def of(cls, reading: "Reading") -> "Stage":
        """What each place most likely holds, in the reading's own grid."""
        import numpy as np

        from scorer.rules.kingdom import CASTLE_COLOURS

        kinds = reading.kinds
        chances = reading.probabilities[..., : len(kinds)]
        rows = tuple(tuple(kinds[kind] for kind in row) for row in chances.argmax(axis=2).tolist())
        unsure = (chances.max(axis=2) < _SURE_CHANCE) | (reading.obstacle_chances.max(axis=2) > 0.5)
        unsure |= (np.abs(reading.corners.mean(axis=2) - 0.5) > 0.5).any(axis=2)
        colours = zip(CASTLE_COLOURS, reading.colour_chances, strict=False)
        colour = next((colour for colour, chance in colours if chance > _SURE_CHANCE), None)
        return cls(Kingdom(rows), {(row, col) for row, col in np.argwhere(unsure).tolist()}, colour)


def grown_into(earlier: Stage, later: Stage) -> Pose | None:
    """How `earlier` lies on `later`, if that is the same kingdom with more dominoes.

    A view that only hides or cuts off the difference is no earlier stage. Pieces are ignored.

    >>> from scorer.notation.grids import parse_kingdom
    >>> small, large = (Stage(parse_kingdom(grid)) for grid in ("C F1 W0", "W0 F1 C L0 L0"))
    >>> grown_into(small, large), grown_into(large, small)
    (Pose(turns=2, shift=(0, 2)), None)
    """
    before, after = dict(earlier.kingdom.squares()), dict(later.kingdom.squares())
    colours = {earlier.castle_colour, later.castle_colour} - {None}
    if len(colours) > 1 or len(after) <= len(before):
        return None
    agreeing, pose = align(earlier.kingdom, later.kingdom)
    if agreeing < _LEAST_SHARE * len(before) or len(before.keys() - earlier.unsure) < _LEAST_SURE:
        return None
    is_sure = {
        place: place not in earlier.unsure and pose.apply(place) not in later.unsure
        for place in {*before, *map(pose.undo, after)}
    }
    differing = [
        place
        for place, square in before.items()
        if is_sure[place] and square.face != ((now := after.get(pose.apply(place))) and now.face)
    ]
    added = [place for place, sure in is_sure.items() if sure and place not in before]
    has_grown = len(added) > 1 and any(side in before for place in added for side in sides(place))
    return pose if has_grown and len(differing) <= agreeing // _SQUARES_A_MISREADING else None


def later_stages(inputs: Sequence[Found]) -> dict[Shown, Shown]:
    """For each photographed kingdom that has grown since, where its last stage is shown."""
    if sum(bool(found.readings) for found in inputs) < 2:
        return {}
    photos = [[_stage(found, one) for one in found.readings] for found in inputs]
    squares = {
        (index, number): len(list(stage.kingdom.squares()))
        for index, stages in enumerate(photos)
        for number, stage in enumerate(stages)
    }
    last: dict[Shown, Shown] = {}
    # The largest first, so that a kingdom's later stages have found theirs before it looks.
    by_size = sorted(squares, key=lambda shown: -squares[shown])
    for early, late in product(by_size, repeat=2):
        if early in last or inputs[early[0]].player != inputs[late[0]].player:
            continue
        final = last.get(late, late)
        taken = {final[0]} | {shown[0] for shown, its in last.items() if its == final}
        if early[0] not in taken and grown_into(*(photos[i][n] for i, n in (early, late))):
            last[early] = final
    return last


def correction_of(found: Found, reading: "Reading") -> Correction | None:
    """The typed file that is scored in place of this reading, if one resembles it."""
    read = Stage.of(reading).kingdom if found.corrections else Kingdom(())
    alike = (c for c in found.corrections if share_agreeing(read, c.kingdom) >= SHARE_CORRECTED)
    return next(alike, None)


def _stage(found: Found, reading: "Reading") -> Stage:
    correction = correction_of(found, reading)
    return (
        Stage(correction.kingdom, set(), correction.castle_colour)
        if correction
        else Stage.of(reading)
    )
