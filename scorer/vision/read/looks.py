"""One look at a photo: what the detector found, and the pixels to cut squares from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from scorer.vision.frames import corners_of, depths_of, frames_of, median, project
from scorer.vision.read import thresholds
from scorer.vision.read.crops import Cropper
from scorer.vision.read.detect import GROUP_OF_KIND, STRIDE, Detections
from scorer.vision.read.lattice import Lattice, grow_lattices
from scorer.vision.reading import CASTLE_KIND, Floats, Pixels


@dataclass(frozen=True, eq=False)
class Look:
    """Frames are given in the detections' coordinates, which may be those of a flattened table."""

    cropper: Cropper
    detections: Detections
    reduction: float = 1
    """How many times larger the full photo is than the cropper's picture."""
    to_picture: Floats | None = None
    """The homography from a flattened table to the picture."""
    aim: Floats | None = None
    """For a close look, the middle of the group to read. Other groups are only partly in it."""
    has_size: bool = True
    """Whether a kingdom must fit 5 x 5 or 7 x 7, as the solitaire need not."""

    @property
    def size(self) -> Floats:
        return np.array(self.cropper.level(0).shape[1::-1], float)

    @cached_property
    def castles(self) -> Floats:
        """The detector's chance that each square is a castle."""
        groups = self.detections.groups_at(self.detections.frames[:, :, 2])
        return groups[:, GROUP_OF_KIND[CASTLE_KIND]]

    @cached_property
    def lattices(self) -> list[Lattice]:
        return grow_lattices(self.detections.frames, self.castles, self.in_picture, self.has_size)

    def is_aimed_at(self, lattice: Lattice) -> bool:
        if self.aim is None:
            return True
        (spot,) = lattice.locate(self.aim[None])
        return bool(
            np.abs(np.array(list(lattice.members)) - spot[::-1]).max(axis=1).min()
            < thresholds.NEAR_THE_AIM_SIDES
        )

    def members_of(self, lattice: Lattice) -> Floats:
        return self.detections.frames[list(lattice.members.values())]

    def depth_seen(self, frames: Floats) -> float:
        """The median depth of these squares, in the detector's pixels."""
        return float(median(depths_of(frames)) * STRIDE / self.detections.cell.mean())

    def in_picture(self, frames: Floats) -> Floats:
        if self.to_picture is None:
            return frames
        return frames_of(project(self.to_picture, corners_of(frames)))

    def crops(self, frames: Floats) -> Pixels:
        """Cut squares from the picture itself, which is sharper than a flattened copy."""
        return self.cropper.crops(self.in_picture(frames))

    def depth_inside(self, frames: Floats) -> Floats:
        """How far each centre lies inside the picture, in squares; negative outside."""
        frames = self.in_picture(frames)
        centres = frames[..., 2]
        extent = np.linalg.norm(frames[..., :2], axis=-1) + 1e-9
        return np.asarray((np.minimum(centres, self.size - centres) / extent).min(axis=-1))

    def was_searched(self, frames: Floats) -> np.ndarray:
        """Whether the detector saw each centre."""
        centres, searched = frames[..., 2], self.detections.size
        return ((centres > 0) & (centres < searched)).all(axis=-1) & (self.depth_inside(frames) > 0)
