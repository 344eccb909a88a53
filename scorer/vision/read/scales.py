"""Looks at a photo at as many scales as it takes, and keeps each group's best reading."""

from collections.abc import Iterator, Sequence

import numpy as np

from scorer.vision.decode.photo import Photo
from scorer.vision.frames import corners_of
from scorer.vision.read.crops import Cropper
from scorer.vision.read.detect import detect
from scorer.vision.read.lattice import Lattice
from scorer.vision.read.looks import Look
from scorer.vision.read.places import read_lattices
from scorer.vision.read.plane import TablePlane, look_along
from scorer.vision.read.quality import is_convincing, overlap, quality_of
from scorer.vision.reading import Floats, Reading
from scorer.vision.solve.candidates import find_candidates

_FIRST_AREA = 128_000
_SCALE_STEP = 2.2
_LONGEST_SIDE = 4096
_FINEST_ZOOM = 0.6
"""Squares of 35 pixels are then 21 to the detector."""
_TINY, _SMALL, _LARGE = 17, 21, 76
"""Outside these sizes the detector still finds squares, but another scale does better."""
_WORTH_A_SCALE = 1.25
"""A smaller step than this finds nothing new."""
_FEWEST_CLEAR, _CLEAR_SHARE, _HALF_CLEAR = 1.5, 0.75, 0.5
"""A domino, with most of its group read clearly."""
_SAME_GROUP = 0.3
"""Readings that share more of their squares than this are of the same dominoes."""
_FIXES_A_PLANE = 8
"""Fewer squares than this show a square's size, but not how fast it shrinks."""
_MOST_CLOSER_LOOKS, _ONE_KINGDOM = 5, 6
"""A closer look reaches this many squares from a group's middle."""


def _look_at(photo: Photo, long_side: float) -> Look:
    """With the detector seeing the photo at this size."""
    pixels = photo.pixels(int(min(_LONGEST_SIDE, max(2 * long_side, 800))))
    cropper = Cropper(pixels)
    detections = detect(cropper, long_side / max(pixels.shape))
    return Look(cropper, detections, max(photo.size) / max(pixels.shape))


def _clearest_group(look: Look) -> Lattice | None:
    def clarity(lattice: Lattice) -> float:
        heats = look.detections.heats[list(lattice.members.values())]
        return float((heats**4).sum() * min(look.depth_seen(look.members_of(lattice)), _SMALL))

    groups = [one for one in look.lattices if len(one.members) >= _FIXES_A_PLANE]
    return max(groups, key=clarity, default=None)


def _is_clear(reading: Reading, share: float = _CLEAR_SHARE) -> bool:
    return bool(reading.clear_squares > max(_FEWEST_CLEAR, share * reading.filled.sum()))


def _too_small(
    readings: Sequence[Reading], limit: float, share: float = _CLEAR_SHARE
) -> list[Reading]:
    """The clear groups that were seen only when small. Print and clutter are small but unclear."""
    larger = [reading for reading in readings if reading.evidence.detector_pixels >= limit]
    return [
        reading
        for reading in readings
        if reading not in larger
        and _is_clear(reading, share)
        and all(overlap(reading, other) <= _SAME_GROUP for other in larger)
    ]


def _finer_sides(photo: Photo, side: float) -> Iterator[float]:
    full = min(max(photo.size), _LONGEST_SIDE)
    finest = max(full * _FINEST_ZOOM, min(full, 1000))
    while side * _WORTH_A_SCALE < finest:
        side = min(side * _SCALE_STEP, finest)
        yield side


class _PhotoSearch:
    def __init__(self, photo: Photo, castle_required: bool) -> None:
        self.photo, self.castle_required = photo, castle_required
        self.readings: list[Reading] = []
        self.knows_the_plane = False
        self.followed: set[Reading] = set()

    def convincing(self) -> list[Reading]:
        return [one for one in self.readings if is_convincing(one, self.castle_required)]

    def _well_read(self) -> list[Reading]:
        sized = [r for r in self.convincing() if _SMALL <= r.evidence.detector_pixels <= _LARGE]
        whole = [r for r in sized if r.evidence.weakest_heat > 0]  # The detector saw all of it.
        return [r for r in whole if not self.castle_required or find_candidates(r).buildable]

    def at_scale(self, side: float) -> None:
        """Squares too small for this scale are not read here if the table's plane can show them."""
        look = _look_at(self.photo, side)
        large = read_lattices(look, self._well_read(), _SMALL)
        self.readings += large
        if not self.knows_the_plane:
            self._along_the_plane(look, side)
        known = [
            one for one in self.readings if _is_clear(one) and one.evidence.detector_pixels > _TINY
        ]
        self.readings += read_lattices(look, known + large, 0)
        if self.knows_the_plane:
            self._closer()

    def _anchor(self) -> Reading | None:
        """A kingdom to measure the plane by. A printed pattern has one too, but of no true size."""
        sound = [
            one
            for one in self.readings
            if _is_clear(one) and one.clear_squares > _FIXES_A_PLANE - 1
        ]
        return max(sound, key=lambda one: one.clear_squares, default=None)

    def _along_the_plane(self, look: Look, side: float) -> None:
        # Squares that were only glimpsed misjudge the slant, so they are first read from close by.
        if not self._anchor() and (group := _clearest_group(look)):
            places = list(group.members)
            self._look_around(corners_of(group.frames(places)) * look.reduction, np.array(places))
        if (anchor := self._anchor()) and (plane := TablePlane.under(*self._squares_of(anchor))):
            self.knows_the_plane = True
            groups = (look.members_of(one) for one in look.lattices if len(one.members) > 2)
            any_small = any(look.depth_seen(group) < _SMALL for group in groups)
            limit = _SMALL * _WORTH_A_SCALE if any_small else _TINY
            if flat := look_along(plane, self.photo, limit * max(self.photo.size) / side):
                self.readings += read_lattices(flat, self._well_read())

    def _squares_of(self, reading: Reading) -> tuple[Floats, np.ndarray]:
        return reading.corners[reading.filled] * self.photo.size, np.argwhere(reading.filled)

    def _look_around(self, squares: Floats, places: np.ndarray) -> None:
        plane = TablePlane.under(squares, places)
        if plane and (flat := look_along(plane, self.photo, np.inf, _ONE_KINGDOM)):
            self.readings += read_lattices(flat, self._well_read())

    def _closer(self) -> None:
        """Far from where it was measured the plane drifts, so a small group gets its own."""
        for _ in range(_MOST_CLOSER_LOOKS):
            small = _too_small(self.readings, _TINY + 2, _HALF_CLEAR)
            waiting = [one for one in small if one not in self.followed and one.filled.sum() > 2]
            if not waiting:
                return
            self.followed.add(largest := max(waiting, key=lambda one: one.clear_squares))
            self._look_around(*self._squares_of(largest))

    def is_finished(self, side: float) -> bool:
        convincing = self.convincing()
        if self.knows_the_plane:
            return all(one.filled.sum() <= 2 for one in _too_small(self.readings, _TINY))
        if not convincing or _too_small(self.readings, _SMALL):
            return False
        # Without a plane, guess: the more slanted the view, the smaller its far squares may be.
        seen = convincing[0].evidence
        return seen.square_pixels * side / max(self.photo.size) * seen.squash**4 * 0.7 > _TINY


def search_scales(photo: Photo, castle_required: bool) -> list[Reading]:
    search = _PhotoSearch(photo, castle_required)
    side = min(max(photo.size) * (_FIRST_AREA / (photo.size[0] * photo.size[1])) ** 0.5, 1500)
    search.at_scale(side)
    looks_large = any(one.evidence.detector_pixels > _LARGE for one in search.readings)
    if looks_large or not (search.convincing() or _too_small(search.readings, _SMALL)):
        search.at_scale(side / _SCALE_STEP)
    for finer in _finer_sides(photo, side):
        if search.is_finished(side):
            break
        search.at_scale(side := finer)
    # Squares at the detector's limit get lost a row at a time, so they are worth the full size.
    closest = min(max(photo.size), _FINEST_ZOOM * _LONGEST_SIDE)
    if (
        not search.is_finished(side)
        and _too_small(search.readings, _TINY)
        and closest > _WORTH_A_SCALE * side
    ):
        search.at_scale(closest)
    return _best_of_each(search.readings, castle_required)


def _best_of_each(readings: Sequence[Reading], castle_required: bool) -> list[Reading]:
    """One reading a group, the largest first. Only rivals need the costly `quality_of`."""
    rivals = {
        one: [r for r in readings if r is not one and overlap(one, r) > _SAME_GROUP]
        for one in readings
    }
    kept: list[Reading] = []
    for reading in sorted(
        readings, key=lambda r: -quality_of(r, castle_required) if rivals[r] else 0
    ):
        if not any(rival in kept for rival in rivals[reading]):
            kept.append(reading)
    return sorted(kept, key=lambda reading: -reading.clear_squares)
