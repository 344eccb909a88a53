"""Reading the solitaire's table from one photo."""

from scorer.vision.decode.photo import Photo
from scorer.vision.read.pipeline import read_table
from scorer.vision.reading import Reading


def read_era(photo: Photo) -> Reading:
    """The main group of dominoes, with or without its castle. The pile may lie beside it."""
    return read_table(photo, castle_required=False).kingdoms[0]
