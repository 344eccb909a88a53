"""From a photo to the readings of its kingdoms, at as many scales as it takes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from scorer.errors import ScorerError
from scorer.vision.candidates import find_candidates
from scorer.vision.castles import with_distinct_colours
from scorer.vision.crops import Cropper
from scorer.vision.detect import detect
from scorer.vision.framing import may_be_cut_off
from scorer.vision.marked import read_within
from scorer.vision.photo import Photo
from scorer.vision.reading import CASTLE_KIND, EMPTY_KIND, FOREIGN_KIND, Cause, Reading
from scorer.vision.survey import View, survey_all

__all__ = ["read_photo", "read_within"]

_FIRST_AREA = 128_000
_SCALE_STEP = 2.2
_LONGEST_SIDE = 4096
_FINEST_ZOOM = 0.6
"""Squares of 35 pixels are then 21 to the detector."""
_TINY, _SMALL, _BEST, _LARGE = 17, 21, 35, 76
"""Outside these sizes the detector still finds squares, but another scale does better."""


def _clear_squares(reading: Reading) -> float:
    """About how many squares of this game were read with confidence."""
    return float((reading.probabilities[..., :EMPTY_KIND].max(axis=2) ** 2).sum())


def _has_castle(reading: Reading) -> bool:
    return bool(reading.probabilities[..., CASTLE_KIND].max() > 0.1)


def _merit(reading: Reading, castle_required: bool) -> float:
    """Which of two readings of the same dominoes to keep: about its count of sure squares."""
    castles = np.argwhere(reading.probabilities[..., CASTLE_KIND] > 0.5)
    # Castles far apart mean two kingdoms run together. Side by side, one hides a square.
    merged = len(castles) > 1 and np.ptp(castles, axis=0).max() > 2
    merit = _clear_squares(reading) / (len(castles) ** 1.5 if merged else 1)
    if castle_required:
        worth_a_search = _has_castle(reading) and merit > 0.6 * reading.filled.sum()
        candidates = find_candidates(reading) if worth_a_search else None
        if candidates and candidates.buildable:
            merit -= candidates.best.cost / 4
        else:
            merit = 0.92 * merit - 1.5
    misfit = abs(np.log(_depth_in_pixels(reading) / _BEST))
    return float(
        merit * (1 - 0.4 * max(0, misfit - 0.55) - reading.evidence["residual"] / 3) - misfit / 2
    )


def _depth_in_pixels(reading: Reading) -> float:
    """A square's shorter side as the detector saw it."""
    return float(reading.evidence["detector_pixels"] * reading.evidence["squash"] ** 0.5)


def _is_convincing(reading: Reading, castle_required: bool) -> bool:
    clear = _clear_squares(reading)
    if clear < max(2.3, 0.7 * reading.filled.sum()):
        return False
    if castle_required and _has_castle(reading):
        return clear > 12 or bool(find_candidates(reading).buildable)
    return clear > (20 if castle_required else 8)


def _overlap(one: Reading, other: Reading) -> float:
    """The share of the smaller one's squares that are also in the other."""
    squares, centres = one.corners[one.filled], other.corners[other.filled].mean(axis=1)
    reach = np.ptp(squares, axis=1)[:, None] * 0.4
    shared = (np.abs(squares.mean(axis=1)[:, None] - centres) < reach).all(axis=2)
    return float(max(shared.any(axis=0).mean(), shared.any(axis=1).mean()))


def _read_scale(photo: Photo, long_side: float, castle_required: bool) -> list[Reading]:
    """The readings when the detector sees the photo at this size."""
    pixels = photo.pixels(int(min(_LONGEST_SIDE, max(2 * long_side, 800))))
    cropper = Cropper(pixels)
    readings = survey_all(View(cropper, detect(cropper, long_side / max(pixels.shape))))
    for reading in readings:
        reading.evidence["square_pixels"] *= max(photo.size) / max(pixels.shape)
    return [_with_causes(reading, castle_required) for reading in readings]


def _any_too_small(readings: list[Reading], limit: float = _SMALL) -> bool:
    """Only squares that were read clearly count, since print and clutter are small too."""
    return any(
        _depth_in_pixels(r) < limit and _clear_squares(r) > max(1.5, 0.75 * r.filled.sum())
        for r in readings
    )


def _finer_sides(photo: Photo, side: float) -> Iterator[float]:
    full = min(max(photo.size), _LONGEST_SIDE)
    finest = max(full * _FINEST_ZOOM, min(full, 1000))
    while side * 1.25 < finest:
        side = min(side * _SCALE_STEP, finest)
        yield side


def _search(photo: Photo, castle_required: bool) -> list[Reading]:
    first = max(photo.size) * (_FIRST_AREA / (photo.size[0] * photo.size[1])) ** 0.5
    side = first = min(first, 1500)
    latest = _read_scale(photo, first, castle_required)
    readings = list(latest)

    def convinced() -> bool:
        return any(_is_convincing(reading, castle_required) for reading in readings)

    if not convinced() or any(r.evidence["detector_pixels"] > _LARGE for r in readings):
        readings += _read_scale(photo, first / _SCALE_STEP, castle_required)
    for side in _finer_sides(photo, first):
        if not _any_too_small(latest) and convinced():
            break
        latest = _read_scale(photo, side, castle_required)
        readings += latest
    # Squares at the detector's limit get lost a row at a time, so they are worth the full size.
    closest = min(max(photo.size), _FINEST_ZOOM * _LONGEST_SIDE)
    if _any_too_small(latest, _TINY) and closest > 1.25 * side:
        readings += _read_scale(photo, closest, castle_required)
    kept: list[Reading] = []
    for reading in sorted(readings, key=lambda reading: -_merit(reading, castle_required)):
        if all(_overlap(reading, other) <= 0.3 for other in kept):
            kept.append(reading)
    return kept


def _kingdoms(readings: Sequence[Reading], castle_required: bool) -> list[Reading]:
    """Leave out loose dominoes, spare castles, and strips of a neighbour's kingdom."""
    real = [r for r in readings if _clear_squares(r) >= max(2, 0.3 * r.filled.sum())]
    crowned = [r for r in real if _has_castle(r) and r.filled.sum() >= 3]
    if not castle_required:
        return [r for r in real if _clear_squares(r) > 2.5]
    if not crowned:
        return [r for r in real if _clear_squares(r) > 4][:1]
    whole = [_clear_squares(r) for r in crowned if not may_be_cut_off(r)]
    largest = max(map(_clear_squares, crowned))

    def counts(reading: Reading) -> bool:
        clear = _clear_squares(reading)
        if whole and may_be_cut_off(reading):
            return clear > 0.7 * max(whole) and (reading in crowned or clear > 18)
        if reading in crowned:
            return clear == largest or _is_convincing(reading, True) or clear > 8
        return clear > min(18, 2 * largest)

    return sorted(filter(counts, real), key=lambda r: may_be_cut_off(r) or r not in crowned)


def _with_causes(reading: Reading, castle_required: bool) -> Reading:
    evidence, count = reading.evidence, int(reading.filled.sum())
    found = {
        Cause.CUT_OFF: not castle_required and evidence["frame_distance"] < 0.6,
        Cause.FOREIGN: reading.probabilities[..., FOREIGN_KIND].max() > 0.8,
        Cause.TOO_SMALL: evidence["square_pixels"] < 20,
        Cause.BLURRED: evidence["sharpness"] < 0.075,
        Cause.CROWDED: evidence["strangers"] > max(1, count / 5),
    }
    return replace(reading, causes=tuple(cause for cause, holds in found.items() if holds))


def _with_rivalry(reading: Reading, kingdoms: Sequence[Reading]) -> Reading:
    """Two kingdoms that claim one square may well be the halves of one."""
    if any(other is not reading and _overlap(reading, other) for other in kingdoms):
        return replace(reading, causes=(*reading.causes, Cause.CROWDED))
    return reading


def read_photo(photo: Photo, *, castle_required: bool = True) -> list[Reading]:
    """Every kingdom in the photo, the main one first.

    Without `castle_required`, any group of dominoes counts, as in the solitaire.
    """
    kingdoms = _kingdoms(_search(photo, castle_required), castle_required)
    if not kingdoms:
        raise ScorerError(
            "no_kingdom",
            "No kingdom was found. Show the whole kingdom with its castle, from above if you can, "
            "in good light and with the phone held still.",
        )
    return with_distinct_colours([_with_rivalry(one, kingdoms) for one in kingdoms])
