"""Looks at a photo at as many scales as it takes, and keeps each group's best reading."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from scorer.vision.decode.photo import Photo
from scorer.vision.frames import corners_of, sizes_of
from scorer.vision.read import thresholds
from scorer.vision.read.crops import Cropper
from scorer.vision.read.detect import detect
from scorer.vision.read.lattice import Lattice
from scorer.vision.read.looks import Look
from scorer.vision.read.places import read_lattices
from scorer.vision.read.plane import TablePlane, look_along
from scorer.vision.read.quality import BoxCheck, is_convincing, overlap, quality_of
from scorer.vision.reading import Floats, Reading


def _look_at(photo: Photo, long_side: float) -> Look:
    """Run the detector on the photo, resized to this long side.

    The first look decodes only enough for the detector, and more only if the squares need it.
    """
    for_crops = int(min(thresholds.LONGEST_DECODE_PIXELS, max(2 * long_side, 800)))
    is_first = long_side < thresholds.FIRST_LOOK_SIDE_PIXELS
    pixels = photo.pixels(int(long_side) if is_first else for_crops)
    cropper = Cropper(pixels)
    detections = detect(cropper, long_side / max(pixels.shape))
    sizes = sizes_of(detections.frames[detections.heats > thresholds.SURE_HEAT])
    if not len(sizes) or np.sort(sizes)[len(sizes) // 8] < thresholds.FULL_CROP_PIXELS:
        size, pixels = pixels.shape[1::-1], photo.pixels(for_crops)
        cropper, detections = (
            Cropper(pixels),
            detections.stretched(np.divide(pixels.shape[1::-1], size)),
        )
    return Look(cropper, detections, max(photo.size) / max(pixels.shape))


def _clearest_group(look: Look) -> Lattice | None:
    def clarity(lattice: Lattice) -> float:
        heats = look.detections.heats[list(lattice.members.values())]
        return float(
            (heats**4).sum()
            * min(look.depth_seen(look.members_of(lattice)), thresholds.SMALL_SQUARE_PIXELS)
        )

    groups = [one for one in look.lattices if len(one.members) >= thresholds.PLANE_SQUARES]
    return max(groups, key=clarity, default=None)


def _is_clear(reading: Reading, share: float = thresholds.CLEAR_GROUP_SHARE) -> bool:
    return bool(
        reading.clear_squares > max(thresholds.CLEAR_GROUP_SQUARES, share * reading.filled.sum())
    )


def _too_small(
    readings: Sequence[Reading], limit: float, share: float = thresholds.CLEAR_GROUP_SHARE
) -> list[Reading]:
    """The clear groups that were seen only when small. Print and clutter are small but unclear."""
    larger = [reading for reading in readings if reading.evidence.detector_pixels >= limit]
    return [
        reading
        for reading in readings
        if reading not in larger
        and _is_clear(reading, share)
        and all(overlap(reading, other) <= thresholds.SAME_GROUP_SHARE for other in larger)
    ]


def _finer_sides(photo: Photo, side: float) -> Iterator[float]:
    full = min(max(photo.size), thresholds.LONGEST_DECODE_PIXELS)
    finest = max(full * thresholds.FINEST_ZOOM_FACTOR, min(full, 1000))
    while side * thresholds.LEAST_STEP_FACTOR < finest:
        side = min(side * thresholds.SCALE_STEP_FACTOR, finest)
        yield side


class _PhotoSearch:
    def __init__(self, photo: Photo, box: BoxCheck | None) -> None:
        self.photo, self.box = photo, box
        self.readings: list[Reading] = []
        self.knows_the_plane = False
        self.followed: set[Reading] = set()

    def _for_this_game(self, look: Look) -> Look:
        return replace(look, has_size=self.box is not None)

    def convincing(self) -> list[Reading]:
        return [one for one in self.readings if is_convincing(one, self.box)]

    def _well_read(self) -> list[Reading]:
        sized = [
            r
            for r in self.convincing()
            if thresholds.SMALL_SQUARE_PIXELS
            <= r.evidence.detector_pixels
            <= thresholds.LARGE_SQUARE_PIXELS
        ]
        whole = [r for r in sized if r.evidence.weakest_heat > 0]  # The detector saw all of it.
        return [r for r in whole if not self.box or self.box(r)]

    def at_scale(self, side: float) -> None:
        """Read the photo at this size, leaving small squares to a look along the table's plane."""
        look = self._for_this_game(_look_at(self.photo, side))
        large = read_lattices(look, self._well_read(), thresholds.SMALL_SQUARE_PIXELS)
        self.readings += large
        if not self.knows_the_plane:
            self._along_the_plane(look, side)
        known = [
            one
            for one in self.readings
            if _is_clear(one) and one.evidence.detector_pixels > thresholds.TINY_SQUARE_PIXELS
        ]
        self.readings += read_lattices(look, known + large, 0)
        if self.knows_the_plane:
            self._closer()

    def _anchor(self) -> Reading | None:
        """A kingdom to measure the plane by. A printed pattern has one too, but of no true size."""
        sound = [
            one
            for one in self.readings
            if _is_clear(one) and one.clear_squares > thresholds.PLANE_SQUARES - 1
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
            any_small = any(
                look.depth_seen(group) < thresholds.SMALL_SQUARE_PIXELS for group in groups
            )
            limit = (
                thresholds.SMALL_SQUARE_PIXELS * thresholds.LEAST_STEP_FACTOR
                if any_small
                else thresholds.TINY_SQUARE_PIXELS
            )
            if flat := look_along(plane, self.photo, limit * max(self.photo.size) / side):
                self.readings += read_lattices(self._for_this_game(flat), self._well_read())

    def _squares_of(self, reading: Reading) -> tuple[Floats, np.ndarray]:
        return reading.corners[reading.filled] * self.photo.size, np.argwhere(reading.filled)

    def _look_around(self, squares: Floats, places: np.ndarray) -> None:
        plane = TablePlane.under(squares, places)
        if plane and (flat := look_along(plane, self.photo, np.inf, thresholds.CLOSE_LOOK_SIDES)):
            self.readings += read_lattices(self._for_this_game(flat), self._well_read())

    def _closer(self) -> None:
        """Look again at each small group on its own plane, since the table's drifts far away."""
        for _ in range(thresholds.MOST_CLOSE_LOOKS):
            small = _too_small(
                self.readings, thresholds.TINY_SQUARE_PIXELS + 2, thresholds.HALF_CLEAR_SHARE
            )
            waiting = [one for one in small if one not in self.followed and one.filled.sum() > 2]
            if not waiting:
                return
            self.followed.add(largest := max(waiting, key=lambda one: one.clear_squares))
            self._look_around(*self._squares_of(largest))

    def is_finished(self, side: float) -> bool:
        convincing = self.convincing()
        if self.knows_the_plane:
            return all(
                one.filled.sum() <= 2
                for one in _too_small(self.readings, thresholds.TINY_SQUARE_PIXELS)
            )
        if not convincing or _too_small(self.readings, thresholds.SMALL_SQUARE_PIXELS):
            return False
        # Without a plane, guess: the more slanted the view, the smaller its far squares may be.
        seen = convincing[0].evidence
        return (
            seen.square_pixels * side / max(self.photo.size) * seen.squash**4 * 0.7
            > thresholds.TINY_SQUARE_PIXELS
        )


def search_scales(photo: Photo, box: BoxCheck | None) -> list[Reading]:
    search = _PhotoSearch(photo, box)
    side = min(
        max(photo.size)
        * (thresholds.FIRST_LOOK_AREA_PIXELS / (photo.size[0] * photo.size[1])) ** 0.5,
        1500,
    )
    search.at_scale(side)
    looks_large = any(
        one.evidence.detector_pixels > thresholds.LARGE_SQUARE_PIXELS for one in search.readings
    )
    if looks_large or not (
        search.convincing() or _too_small(search.readings, thresholds.SMALL_SQUARE_PIXELS)
    ):
        search.at_scale(side / thresholds.SCALE_STEP_FACTOR)
    for finer in _finer_sides(photo, side):
        if search.is_finished(side):
            break
        search.at_scale(side := finer)
    # Squares at the detector's limit get lost a row at a time, so they are worth the full size.
    closest = min(max(photo.size), thresholds.FINEST_ZOOM_FACTOR * thresholds.LONGEST_DECODE_PIXELS)
    if (
        not search.is_finished(side)
        and _too_small(search.readings, thresholds.TINY_SQUARE_PIXELS)
        and closest > thresholds.LEAST_STEP_FACTOR * side
    ):
        search.at_scale(closest)
    return _best_of_each(search.readings, box)


def _best_of_each(readings: Sequence[Reading], box: BoxCheck | None) -> list[Reading]:
    """One reading a group, the largest first. Only rivals need the costly `quality_of`."""
    rivals = {
        one: [r for r in readings if r is not one and overlap(one, r) > thresholds.SAME_GROUP_SHARE]
        for one in readings
    }
    kept: list[Reading] = []
    for reading in sorted(readings, key=lambda r: -quality_of(r, box) if rivals[r] else 0):
        if not any(rival in kept for rival in rivals[reading]):
            kept.append(reading)
    return sorted(kept, key=lambda reading: -reading.clear_squares)
