"""Reads a kingdom between four corners that a person marked."""

from collections.abc import Sequence

import numpy as np

from scorer.common.errors import ScorerError
from scorer.common.messages import Message
from scorer.vision.backends import pictures
from scorer.vision.decode.photo import Photo
from scorer.vision.frames import UNIT_CORNERS
from scorer.vision.read import thresholds
from scorer.vision.read.detect import Detections, detect
from scorer.vision.read.lattice import Lattice
from scorer.vision.read.places import Surveyed, read_places
from scorer.vision.read.survey import Owner
from scorer.vision.reading import EMPTY_KIND, Floats, Reading

_SPANS = range(1, 8)
_LEAST_AREA_PIXELS = 400


def _clockwise(points: Floats) -> Floats:
    """The points in clockwise order, from the top left."""
    around = points - points.mean(axis=0)
    points = points[np.argsort(np.arctan2(around[:, 1], around[:, 0]))]
    return np.roll(points, -int(points.sum(axis=1).argmin()), axis=0)


def _encloses_enough(outline: Floats) -> bool:
    """Whether it is convex, with room for a square."""
    (x, y), (next_x, next_y) = (
        (edges := np.roll(outline, -1, axis=0) - outline).T,
        np.roll(edges, -1, axis=0).T,
    )
    turns = x * next_y - y * next_x
    return bool((turns > 0).all() and turns.mean() >= _LEAST_AREA_PIXELS)


def _even_lattice(outline: Floats, rows: int, cols: int) -> Lattice:
    box = (UNIT_CORNERS + 0.5) * (cols, rows) - 0.5
    homography = pictures.fit_homography(box, outline)
    assert homography is not None  # The outline is convex.
    places = [(row, col) for row in range(rows) for col in range(cols)]
    return Lattice(homography.astype(float), dict.fromkeys(places, -1), np.zeros((len(places), 2)))


def _read_all(photo: Photo, lattice: Lattice) -> Reading | None:
    """The person has said whose the squares are, so only the classifier is asked."""
    places = np.array(list(lattice.members))
    owners = np.tile(np.array(list(Owner)) != Owner.ANOTHER, (len(places), 1)) / 2
    return read_places(photo, lattice, Surveyed(places, owners, np.zeros((len(places), 2))))


def _fit(squares: Detections, lattice: Lattice, reading: Reading) -> float:
    """High when squares read clearly, and the detector finds their centres in the same places."""
    found = lattice.locate(squares.frames[:, :, 2])
    apart = np.abs(found[:, None] - np.array(list(lattice.members))[:, ::-1]).max(axis=2)
    inside = apart.min(axis=1) < 0.5
    agreement = (1 - 4 * apart.min(axis=1)[inside]).sum() / max(
        inside.sum(), len(lattice.members) / 2
    )
    clear = (reading.probabilities[..., :EMPTY_KIND].max(axis=2) ** 4).sum()
    return float(clear / (len(lattice.members) + 2) + agreement)


def read_within(
    photo: Photo,
    corners: Sequence[Sequence[float]] | Floats,
    rows: int | None = None,
    cols: int | None = None,
) -> Reading:
    """Read one kingdom. `corners` are (x, y) as shares of the photo's size, in any order.

    Rows and columns that are not given are inferred, up to 7.
    """
    outline = _clockwise(np.array(corners, float) * photo.size)
    if len(outline) != 4 or not _encloses_enough(outline):
        raise ScorerError(
            "no_kingdom", Message("The four corners do not enclose a kingdom. Mark them again.")
        )
    lengths = np.linalg.norm(outline - np.roll(outline, -1, axis=0), axis=1)
    width, height = lengths[::2].mean(), lengths[1::2].mean()
    squares = detect(
        photo, min(1, 220 / max(width, height), thresholds.LONGEST_DECODE_PIXELS / max(photo.size))
    )
    sizes = [(r, c) for r in ([rows] if rows else _SPANS) for c in ([cols] if cols else _SPANS)]
    likely = [(r, c) for r, c in sizes if 0.45 < (height / r) / (width / c) < 1.5]
    tried = []
    for size in likely or sizes:
        lattice = _even_lattice(outline, *size)
        if reading := _read_all(photo, lattice):
            tried.append((_fit(squares, lattice, reading), reading))
    if not tried:
        raise ScorerError("no_kingdom", Message("No dominoes were found between the four corners."))
    return max(tried, key=lambda pair: pair[0])[1]
