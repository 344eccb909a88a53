"""Looks at a photo at as many scales as it takes, and keeps each group's best reading."""

from collections.abc import Iterator, Sequence

from scorer.vision.decode.photo import Photo
from scorer.vision.read.crops import Cropper
from scorer.vision.read.detect import detect
from scorer.vision.read.looks import Look
from scorer.vision.read.places import read_lattices
from scorer.vision.read.plane import TablePlane, look_along
from scorer.vision.read.quality import is_convincing, overlap, quality_of
from scorer.vision.reading import Reading

_FIRST_AREA = 128_000
_SCALE_STEP = 2.2
_LONGEST_SIDE = 4096
_FINEST_ZOOM = 0.6
"""Squares of 35 pixels are then 21 to the detector."""
_TINY, _SMALL, _LARGE = 17, 21, 76
"""Outside these sizes the detector still finds squares, but another scale does better."""
_WORTH_A_SCALE = 1.25
"""A smaller step than this finds nothing new."""
_FEWEST_CLEAR, _CLEAR_SHARE = 1.5, 0.75
"""A domino, with most of its group read clearly."""
_SAME_GROUP = 0.3
"""Readings that share more of their squares than this are of the same dominoes."""
_FIXES_A_PLANE = 8
"""Fewer clear squares than this show a square's size, but not how fast it shrinks."""


def _read_scale(photo: Photo, long_side: float, known: Sequence[Reading] = ()) -> list[Reading]:
    """The readings when the detector sees the photo at this size."""
    pixels = photo.pixels(int(min(_LONGEST_SIDE, max(2 * long_side, 800))))
    cropper = Cropper(pixels)
    detections = detect(cropper, long_side / max(pixels.shape))
    return read_lattices(Look(cropper, detections, max(photo.size) / max(pixels.shape)), known)


def _is_clear(reading: Reading) -> bool:
    return bool(reading.clear_squares > max(_FEWEST_CLEAR, _CLEAR_SHARE * reading.filled.sum()))


def _any_too_small(readings: Sequence[Reading], limit: float = _SMALL) -> bool:
    """Whether clear squares were seen only when small. Print and clutter are small but unclear."""
    larger = [reading for reading in readings if reading.evidence.detector_pixels >= limit]
    return any(
        _is_clear(reading) and all(overlap(reading, other) <= _SAME_GROUP for other in larger)
        for reading in readings
        if reading not in larger
    )


def _finer_sides(photo: Photo, side: float) -> Iterator[float]:
    full = min(max(photo.size), _LONGEST_SIDE)
    finest = max(full * _FINEST_ZOOM, min(full, 1000))
    while side * _WORTH_A_SCALE < finest:
        side = min(side * _SCALE_STEP, finest)
        yield side


class _Search:
    def __init__(self, photo: Photo, castle_required: bool) -> None:
        self.photo, self.castle_required = photo, castle_required
        self.readings: list[Reading] = []
        self.knows_the_plane = False

    def convincing(self) -> list[Reading]:
        return [one for one in self.readings if is_convincing(one, self.castle_required)]

    def _well_read(self) -> list[Reading]:
        return [r for r in self.convincing() if _SMALL <= r.evidence.detector_pixels <= _LARGE]

    def at_scale(self, side: float) -> None:
        self.readings += _read_scale(self.photo, side, self._well_read())

    def along_the_plane(self, side: float) -> None:
        """Once, as soon as some group shows the plane: look where `side` was too coarse."""
        anchor = max(filter(_is_clear, self.readings), key=lambda r: r.clear_squares, default=None)
        if self.knows_the_plane or anchor is None or anchor.clear_squares < _FIXES_A_PLANE:
            return
        if plane := TablePlane.under(anchor, self.photo.size):
            self.knows_the_plane = True
            limit = _SMALL * _WORTH_A_SCALE if _any_too_small(self.readings) else _TINY
            if look := look_along(plane, self.photo, limit * max(self.photo.size) / side):
                self.readings += read_lattices(look, self._well_read())

    def is_finished(self, side: float) -> bool:
        convincing = self.convincing()
        if not convincing or _any_too_small(self.readings):
            return False
        # Without a plane, guess: the more slanted the view, the smaller its far squares may be.
        zoom = side / max(self.photo.size)
        seen = convincing[0].evidence
        return self.knows_the_plane or seen.square_pixels * zoom * seen.squash**4 / 2 > _TINY


def search_scales(photo: Photo, castle_required: bool) -> list[Reading]:
    search = _Search(photo, castle_required)
    side = min(max(photo.size) * (_FIRST_AREA / (photo.size[0] * photo.size[1])) ** 0.5, 1500)
    search.at_scale(side)
    looks_large = any(one.evidence.detector_pixels > _LARGE for one in search.readings)
    if looks_large or not (search.convincing() or _any_too_small(search.readings)):
        search.at_scale(side / _SCALE_STEP)
    search.along_the_plane(side)
    for finer in _finer_sides(photo, side):
        if search.is_finished(side):
            break
        search.at_scale(side := finer)
        search.along_the_plane(side)
    # Squares at the detector's limit get lost a row at a time, so they are worth the full size.
    closest = min(max(photo.size), _FINEST_ZOOM * _LONGEST_SIDE)
    if _any_too_small(search.readings, _TINY) and closest > _WORTH_A_SCALE * side:
        search.at_scale(closest)
    kept: list[Reading] = []
    for reading in sorted(search.readings, key=lambda one: -quality_of(one, castle_required)):
        if all(overlap(reading, other) <= _SAME_GROUP for other in kept):
            kept.append(reading)
    return kept
