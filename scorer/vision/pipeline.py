"""Reads the kingdoms in a photo, by putting the stages together."""

from scorer.common.errors import ScorerError
from scorer.common.messages import Message
from scorer.vision.decode.photo import Photo
from scorer.vision.read.castles import with_one_castle, with_unknown_castle
from scorer.vision.read.gaps import with_covered_gaps
from scorer.vision.read.quality import BoxFit
from scorer.vision.read.scales import search_scales
from scorer.vision.read.selection import left_out, select_kingdoms
from scorer.vision.reading import Reading, TableReading
from scorer.vision.review.causes import with_photo_causes
from scorer.vision.solve.candidates import find_candidates

_NO_KINGDOM = Message(
    "No kingdom was found. Show the whole kingdom with its castle, from above if you can, "
    "in good light and with the phone held still."
)


def fit_to_box(reading: Reading) -> BoxFit | None:
    """Lets reading ask whether the box can build a group, which helps it to choose its looks."""
    found = find_candidates(reading)
    return BoxFit(found.best.cost, found.best.squares) if found.buildable else None


def read_table(photo: Photo, *, castle_required: bool = True) -> TableReading:
    """Read a photo. Without `castle_required`, as in the solitaire, any group counts."""
    box = fit_to_box if castle_required else None
    readings = search_scales(photo, box)
    if box:
        readings = [with_unknown_castle(one, box) for one in readings]
    kingdoms = select_kingdoms(readings, box)
    if not kingdoms:
        raise ScorerError("no_kingdom", _NO_KINGDOM)
    others = tuple(left_out(readings, kingdoms))
    if box:
        kingdoms = [with_covered_gaps(photo, with_one_castle(one, box), box) for one in kingdoms]
    return TableReading(with_photo_causes(kingdoms, castle_required), others)
