"""Looks at a photo at as many scales as it takes, and keeps each group's best reading."""

from collections.abc import Iterator

from scorer.vision.decode.photo import Photo
from scorer.vision.read.crops import Cropper
from scorer.vision.read.detect import detect
from scorer.vision.read.places import ScaledPicture, read_lattices
from scorer.vision.read.quality import depth_in_pixels, is_convincing, overlap, quality_of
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


def _read_scale(photo: Photo, long_side: float) -> list[Reading]:
    """The readings when the detector sees the photo at this size."""
    pixels = photo.pixels(int(min(_LONGEST_SIDE, max(2 * long_side, 800))))
    cropper = Cropper(pixels)
    detections = detect(cropper, long_side / max(pixels.shape))
    return read_lattices(ScaledPicture(cropper, detections, max(photo.size) / max(pixels.shape)))


def _any_too_small(readings: list[Reading], limit: float = _SMALL) -> bool:
    """Only squares that were read clearly count, since print and clutter are small too."""
    return any(
        depth_in_pixels(r) < limit
        and r.clear_squares > max(_FEWEST_CLEAR, _CLEAR_SHARE * r.filled.sum())
        for r in readings
    )


def _finer_sides(photo: Photo, side: float) -> Iterator[float]:
    full = min(max(photo.size), _LONGEST_SIDE)
    finest = max(full * _FINEST_ZOOM, min(full, 1000))
    while side * _WORTH_A_SCALE < finest:
        side = min(side * _SCALE_STEP, finest)
        yield side


def search_scales(photo: Photo, castle_required: bool) -> list[Reading]:
    first = max(photo.size) * (_FIRST_AREA / (photo.size[0] * photo.size[1])) ** 0.5
    side = first = min(first, 1500)
    latest = _read_scale(photo, first)
    readings = list(latest)

    def convinced() -> bool:
        return any(is_convincing(reading, castle_required) for reading in readings)

    if not convinced() or any(r.evidence.detector_pixels > _LARGE for r in readings):
        readings += _read_scale(photo, first / _SCALE_STEP)
    for side in _finer_sides(photo, first):
        if not _any_too_small(latest) and convinced():
            break
        latest = _read_scale(photo, side)
        readings += latest
    # Squares at the detector's limit get lost a row at a time, so they are worth the full size.
    closest = min(max(photo.size), _FINEST_ZOOM * _LONGEST_SIDE)
    if _any_too_small(latest, _TINY) and closest > _WORTH_A_SCALE * side:
        readings += _read_scale(photo, closest)
    kept: list[Reading] = []
    for reading in sorted(readings, key=lambda reading: -quality_of(reading, castle_required)):
        if all(overlap(reading, other) <= _SAME_GROUP for other in kept):
            kept.append(reading)
    return kept
