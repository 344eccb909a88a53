"""Finds kingdoms that are already sure in a new frame, with one look and no classifier."""

from collections.abc import Sequence

import numpy as np

from scorer.game.twins import align
from scorer.rules.kingdom import Kingdom, Square
from scorer.scan import thresholds
from scorer.vision.decode.photo import Photo
from scorer.vision.frames import UNIT_CORNERS, depths_of, median, project
from scorer.vision.read import thresholds as reading
from scorer.vision.read.detect import GROUP_OF_KIND, detect
from scorer.vision.read.lattice import Lattice, grow_lattices
from scorer.vision.reading import KINDS, Floats

# The detector tells terrains and castles apart, but not crowns. One square stands for each group.
_SQUARE_OF_GROUP = {int(GROUP_OF_KIND[kind]): square for kind, square in enumerate(KINDS) if square}


class Recogniser:
    def __init__(self) -> None:
        self.depth_pixels = 0.0
        """How deep a square was in the last frame, which sets the size to look at."""

    def outlines(self, photo: Photo, known: Sequence[Kingdom]) -> dict[int, Floats] | None:
        """Where these kingdoms lie, by their indexes. `None` if the frame needs a full reading."""
        squares = detect(photo, min(reading.FLAT_SQUARE_PIXELS / self.depth_pixels, 1 / 2))
        groups = squares.groups.argmax(axis=1).tolist()
        found: dict[int, Floats] = {}
        depths = []
        for lattice in grow_lattices(squares.frames, list(range(len(groups)))):
            if len(lattice.members) < thresholds.STRANGE_GROUP_SQUARES:
                continue
            places = (_place(lattice, groups, kingdom) for kingdom in known)
            index, corners = next(
                (one for one in enumerate(places) if one[1] is not None), (0, None)
            )
            if corners is None:
                return None
            found[index] = corners / photo.size
            depths.append(float(median(depths_of(squares.frames[list(lattice.members.values())]))))
        if not found:
            return None
        self.depth_pixels = min(depths)
        return found


def _as_detected(square: Square) -> Square:
    return _SQUARE_OF_GROUP[int(GROUP_OF_KIND[KINDS.index(square.face)])]


def _place(lattice: Lattice, groups: Sequence[int], kingdom: Kingdom) -> Floats | None:
    """The kingdom's four corners in the picture, if the lattice shows its terrains."""
    squares = {
        place: _SQUARE_OF_GROUP[groups[member]]
        for place, member in lattice.members.items()
        if groups[member] in _SQUARE_OF_GROUP
    }
    if not squares:
        return None
    agreeing, pose = align(kingdom.mapped(_as_detected), Kingdom.from_squares(squares))
    if agreeing < len(lattice.members) * thresholds.RECOGNISED_SHARE:
        return None
    ends = np.array([pose.apply((0, 0)), pose.apply((kingdom.height - 1, kingdom.width - 1))])
    ends = (ends + np.min(list(squares), axis=0))[:, ::-1]
    spans = np.ptp(ends, axis=0) + 1
    return project(lattice.homography, ends.mean(axis=0) + UNIT_CORNERS * spans)
