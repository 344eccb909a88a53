"""Reading the solitaire's table from one photo."""

from typing import TYPE_CHECKING

from scorer.vision.decode.photo import Photo
from scorer.vision.pipeline import read_table
from scorer.vision.reading import Reading

if TYPE_CHECKING:
    from scorer.teaching.box import TaughtBox


def read_era(photo: Photo, box: "TaughtBox | None" = None) -> Reading:
    """Read the main group of dominoes, which need not have a castle. Others are ignored."""
    return (box.read_table if box else read_table)(photo, castle_required=False).kingdoms[0]
