"""One kingdom in one frame: where it was seen from, and how good the picture is."""

from functools import cached_property

import numpy as np

from scorer.game.found import Found
from scorer.game.settling import settle_inputs
from scorer.rules.options import Options
from scorer.rules.pose import Pose
from scorer.scan import thresholds
from scorer.vision.backends.types import Size
from scorer.vision.frames import frames_of
from scorer.vision.reading import Floats, Obstacle, Reading
from scorer.vision.review.causes import Cause
from scorer.vision.review.settle import Settled
from scorer.vision.solve.views.matching import best_match
from scorer.vision.solve.views.sight import SeenKingdom, posed


class FrameView:
    def __init__(self, frame: int, reading: Reading, size: Size, options: Options) -> None:
        self.frame, self.reading, self._size, self._options = frame, reading, size, options
        self.seen = SeenKingdom(reading, frame, 0)

    @cached_property
    def alone(self) -> Settled:
        """What this view gives as a single photo."""
        return settle_inputs([Found("", readings=(self.reading,))], self._options)[0].settled

    @property
    def is_legible(self) -> bool:
        return self.seen.clear_share > 1 / 2

    @property
    def is_lost_in_glare(self) -> bool:
        return not self.is_legible and self.alone.is_blinded

    @property
    def is_whole(self) -> bool:
        return Cause.CUT_OFF not in self.alone.causes

    @property
    def is_evidence(self) -> bool:
        """A blurred or cut view is never merged. It only stands in until a better one comes."""
        return self.is_whole and Cause.BLURRED not in self.reading.causes

    @property
    def depth_pixels(self) -> float:
        """A square's shorter side in the frame."""
        return float(self.reading.evidence.square_pixels * self.reading.evidence.squash**0.5)

    @cached_property
    def picture_worth(self) -> float:
        """From 0 to 1, by size, sharpness, light, the border around it and what is in the way.

        The networks' confidence has no part in it. Choosing among like frames by that would in
        the end find one that is both wrong and sure.
        """
        seen, reading = self.reading.evidence, self.reading
        shares = (
            self.depth_pixels / thresholds.AMPLE_DEPTH_PIXELS,
            seen.sharpness / thresholds.AMPLE_SHARPNESS,
            seen.brightness / thresholds.AMPLE_BRIGHTNESS,
            (1 + max(seen.frame_distance, 0) / thresholds.AMPLE_BORDER_SQUARES) / 2,
        )
        covers = reading.obstacle_chances[..., [Obstacle.THING, Obstacle.GLARE]].max(axis=2)
        covered = float(covers[reading.filled].sum())
        return float(np.minimum(shares, 1).prod() * thresholds.COVERED_SQUARE_SHARE**covered)

    @cached_property
    def lean(self) -> Floats:
        """The (row, column) direction away from the camera, longer the lower the camera is."""
        squares = frames_of(self.reading.corners[self.reading.filled] * self._size)
        axes = squares[:, :, :2].mean(axis=0)
        _, (wide, deep), directions = np.linalg.svd(axes)
        away = directions[1] * -np.sign((axes @ directions[1])[1])  # Far is up in the frame.
        return np.asarray(away[::-1] * (1 - deep / wide))

    def is_like(self, other: "FrameView") -> bool:
        """Whether both were taken from about one place, so that they share their mistakes."""
        match = best_match(self.seen, other.seen)
        turns = [match.pose.turns] if match else range(4)
        apart = min(np.linalg.norm(self.lean - posed(other.lean, Pose(turn))) for turn in turns)
        small, large = sorted(view.reading.evidence.square_pixels for view in (self, other))
        return bool(apart < thresholds.OTHER_SIDE_LEAN and large < small * thresholds.CLOSER_RATIO)

    @property
    def outline(self) -> Floats:
        """The four corners (x, y) around the kingdom, as shares of the frame."""
        squares, corners = np.argwhere(self.reading.filled), self.reading.corners
        (top, left), (bottom, right) = squares.min(axis=0), squares.max(axis=0)
        return np.asarray(corners[[top, top, bottom, bottom], [left, right, right, left], range(4)])

    def showing(self, reading: Reading) -> "FrameView":
        """The same frame with another reading."""
        return FrameView(self.frame, reading, self._size, self._options)
