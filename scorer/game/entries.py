"""One kingdom of a game, with the photos and typed files that it came from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import TYPE_CHECKING

from scorer.game.found import Correction, Found
from scorer.game.results import KingdomResult, Standing
from scorer.game.settling import SettledKingdom
from scorer.rules.kingdom import Kingdom, Position, Square
from scorer.rules.pose import Pose

if TYPE_CHECKING:  # Typed kingdoms are scored without loading NumPy.
    from scorer.vision.reading import Floats, Reading


@dataclass(frozen=True)
class Entry:
    """A kingdom as it is scored: typed, read from photos, or read and then corrected."""

    kingdom: Kingdom
    numbers: Mapping[int, int]
    """For the index of each input that holds it, which of that input's kingdoms it is, from 1."""
    seen: SettledKingdom | None = None
    correction: Correction | None = None
    pose: Pose | None = None
    """How the kingdom as it was read lies on a correction that resembles it."""

    @property
    def is_read(self) -> bool:
        """Whether the camera's reading is what gets scored."""
        return self.seen is not None and self.correction is None

    @property
    def source(self) -> int:
        """The index of the first input that holds it."""
        return next(iter(self.numbers))

    def castle_colour(self, inputs: Sequence[Found]) -> str | None:
        typed = (self.correction or inputs[self.source]).castle_colour
        return typed or (self.seen.settled.castle_colour if self.seen else None)

    def standing(self, ranked: Standing, inputs: Sequence[Found]) -> Standing:
        """Add its files and its photo to its place in the ranking."""
        return replace(
            ranked,
            result=self.as_seen_in(ranked.result, inputs, self.source),
            sources=tuple(inputs[index].source for index in self.numbers),
            shown=tuple((index, number - 1) for index, number in self.numbers.items()),
            number=self.numbers[self.source],
            correction=self.correction.source if self.correction else None,
        )

    def as_seen_in(
        self, result: KingdomResult, inputs: Sequence[Found], index: int
    ) -> KingdomResult:
        """Add the doubts, the castle's colour, and where the squares lie in input `index`."""
        corners, photo = None, inputs[index].photo
        if self.seen:
            if self.correction:
                result = replace(result, misread=self._misread(self.seen.settled.kingdom))
            else:
                result = result.seen_as(self.seen.settled)
            for view in self.seen.views:
                if view.photo == index:
                    reading = inputs[index].readings[view.kingdom]
                    corners = self._corners(reading, view.pose, self.seen.settled.origin)
        colour = self.castle_colour(inputs)
        return replace(result, castle_colour=colour, corners=corners, photo=photo)

    def _misread(self, read: Kingdom) -> dict[Position, Square | None]:
        pose = self.pose or Pose()
        places = product(range(self.kingdom.height), range(self.kingdom.width))
        return {
            place: read.at(pose.undo(place))
            for place in places
            if read.at(pose.undo(place)) != ((typed := self.kingdom.at(place)) and typed.face)
        }

    def _corners(self, reading: "Reading", view: Pose, origin: Position) -> "Floats":
        """Each place's corners in one view's photo, or NaN where that view did not read it."""
        import numpy as np

        pose = self.pose or Pose()
        corners = np.full((self.kingdom.height, self.kingdom.width, 4, 2), np.nan)
        rows, cols = reading.corners.shape[:2]
        order = (np.arange(4) - view.turns - pose.turns) % 4
        turned, shift = reading.corners[:, :, order], Pose(0, origin)
        for place in product(range(self.kingdom.height), range(self.kingdom.width)):
            row, col = view.undo(shift.apply(pose.undo(place)))
            if 0 <= row < rows and 0 <= col < cols:
                corners[place] = turned[row, col]
        return corners
