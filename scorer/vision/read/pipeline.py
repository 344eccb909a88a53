"""From a photo to the readings of its kingdoms, without what only lies near them."""

from collections.abc import Sequence
from dataclasses import replace

from scorer.errors import ScorerError
from scorer.vision.correct.framing import may_be_cut_off
from scorer.vision.decode.photo import Photo
from scorer.vision.read.castles import with_distinct_colours
from scorer.vision.read.quality import is_convincing, overlap
from scorer.vision.read.scales import search_scales
from scorer.vision.reading import FOREIGN_KIND, Cause, Reading


def _kingdoms(readings: Sequence[Reading], castle_required: bool) -> list[Reading]:
    """Leave out loose dominoes, spare castles, and strips of a neighbour's kingdom."""
    real = [r for r in readings if r.clear_squares >= max(2, 0.3 * r.filled.sum())]
    crowned = [r for r in real if r.has_castle and r.filled.sum() >= 3]
    if not castle_required:
        return [r for r in real if r.clear_squares > 2.5]
    if not crowned:
        return [r for r in real if r.clear_squares > 4][:1]
    whole = [r.clear_squares for r in crowned if not may_be_cut_off(r)]
    largest = max(r.clear_squares for r in crowned)

    def counts(reading: Reading) -> bool:
        clear = reading.clear_squares
        if whole and may_be_cut_off(reading):
            return clear > 0.7 * max(whole) and (reading in crowned or clear > 18)
        if reading in crowned:
            return clear == largest or is_convincing(reading, True) or clear > 8
        return clear > min(18, 2 * largest)

    return sorted(filter(counts, real), key=lambda r: may_be_cut_off(r) or r not in crowned)


def _with_causes(reading: Reading, kingdoms: Sequence[Reading], castle_required: bool) -> Reading:
    evidence, count = reading.evidence, int(reading.filled.sum())
    # Two kingdoms that claim one square may well be the halves of one.
    contested = any(other is not reading and overlap(reading, other) for other in kingdoms)
    found = {
        Cause.CUT_OFF: not castle_required and evidence.frame_distance < 0.6,
        Cause.FOREIGN: reading.probabilities[..., FOREIGN_KIND].max() > 0.8,
        Cause.TOO_SMALL: evidence.square_pixels < 20,
        Cause.BLURRED: evidence.sharpness < 0.075,
        Cause.CROWDED: contested or evidence.strangers > max(1, count / 5),
    }
    causes = tuple(cause for cause, holds in found.items() if holds)
    # A copy would have its candidates searched again.
    return replace(reading, causes=causes) if causes else reading


def read_photo(photo: Photo, *, castle_required: bool = True) -> list[Reading]:
    """Every kingdom in the photo, the main one first.

    Without `castle_required`, any group of dominoes counts, as in the solitaire.
    """
    kingdoms = _kingdoms(search_scales(photo, castle_required), castle_required)
    if not kingdoms:
        raise ScorerError(
            "no_kingdom",
            "No kingdom was found. Show the whole kingdom with its castle, from above if you can, "
            "in good light and with the phone held still.",
        )
    return with_distinct_colours([_with_causes(one, kingdoms, castle_required) for one in kingdoms])
