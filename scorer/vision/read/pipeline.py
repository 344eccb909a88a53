"""From a photo to the readings of its kingdoms, without what only lies near them."""

from collections.abc import Sequence
from dataclasses import replace

from scorer.common.errors import ScorerError
from scorer.common.messages import Message
from scorer.vision.decode.photo import Photo
from scorer.vision.framing import may_be_cut_off
from scorer.vision.read.quality import overlap
from scorer.vision.read.scales import search_scales
from scorer.vision.read.selection import left_out, select_kingdoms
from scorer.vision.reading import FOREIGN_KIND, Reading, TableReading
from scorer.vision.review.causes import Cause

_TOUCHING_THE_FRAME = 0.6
"""In squares, from a centre to the photo's edge. With no size limit, the table may go on."""
_SURELY_FOREIGN = 0.8
_FEWEST_PIXELS = 20
"""A crown is then two pixels wide."""
_HEAVY_BLUR = 0.075
_SQUARES_A_STRANGER = 5
"""With more tiles against it than one for so many squares, a kingdom may be part of a heap."""
_JUST_BEGUN, _WELL_UNDER_WAY = 3, 12
"""In squares. Players lay in turn, so the smaller is rather a spare castle by a loose domino."""
_NO_KINGDOM = Message(
    "No kingdom was found. Show the whole kingdom with its castle, from above if you can, "
    "in good light and with the phone held still."
)


def _has_foreign(reading: Reading) -> bool:
    return bool(reading.probabilities[..., FOREIGN_KIND].max() > _SURELY_FOREIGN)


def _with_causes(reading: Reading, kingdoms: Sequence[Reading], castle_required: bool) -> Reading:
    evidence, count = reading.evidence, int(reading.filled.sum())
    # Two kingdoms that claim one square may well be the halves of one.
    contested = any(other is not reading and overlap(reading, other) for other in kingdoms)
    largest = max(int(other.filled.sum()) for other in kingdoms)
    found = {
        Cause.CUT_OFF: not castle_required and evidence.frame_distance < _TOUCHING_THE_FRAME,
        # Stepping back would not help the cut-off part of another game.
        Cause.FOREIGN: any(map(_has_foreign, kingdoms if may_be_cut_off(reading) else [reading])),
        Cause.OUTLINE: castle_required and count <= _JUST_BEGUN and largest > _WELL_UNDER_WAY,
        Cause.TOO_SMALL: evidence.square_pixels < _FEWEST_PIXELS,
        Cause.BLURRED: evidence.sharpness < _HEAVY_BLUR,
        Cause.CROWDED: contested or evidence.strangers > max(1, count / _SQUARES_A_STRANGER),
    }
    causes = tuple(cause for cause, holds in found.items() if holds)
    # A copy would have its candidates searched again.
    return replace(reading, causes=causes) if causes else reading


def read_table(photo: Photo, *, castle_required: bool = True) -> TableReading:
    """Without `castle_required`, any group of dominoes counts, as in the solitaire."""
    readings = search_scales(photo, castle_required)
    kingdoms = select_kingdoms(readings, castle_required)
    if not kingdoms:
        raise ScorerError("no_kingdom", _NO_KINGDOM)
    return TableReading(
        tuple(_with_causes(one, kingdoms, castle_required) for one in kingdoms),
        tuple(left_out(readings, kingdoms)),
    )
