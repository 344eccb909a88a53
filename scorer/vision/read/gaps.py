"""Tells a real gap from a hand, a phone or paper that may hide a whole domino.

Both look empty to the classifier, which sees one place at a time. A network of its own sees the
whole kingdom and the table around it, and so can tell what is table from what lies on it.
"""

from dataclasses import replace

import numpy as np

from scorer.rules.kingdom import Position
from scorer.vision.backends import networks, pictures
from scorer.vision.decode.photo import Photo
from scorer.vision.frames import UNIT_CORNERS, project
from scorer.vision.framing import room_for_a_domino
from scorer.vision.read import thresholds
from scorer.vision.read.quality import BoxCheck
from scorer.vision.reading import CASTLE_KIND, EMPTY_KIND, Floats, Obstacle, Pixels, Reading

WINDOW_PLACES, PLACE_PIXELS = 12, 8
"""The network's picture holds a 7 x 7 with room for a domino on every side."""
_BORDER_PLACES = 2


def window_around(places: np.ndarray) -> np.ndarray:
    """The (row, column) of the top left place of a window with these places in its middle."""
    return np.asarray((places.min(axis=0) + places.max(axis=0) + 2 - WINDOW_PLACES) // 2)


def overview(photo: Photo, to_photo: Floats, square_pixels: float, filled: np.ndarray) -> Pixels:
    """A window from above. Its fourth channel marks the places that are `filled`.

    `to_photo` leads from a place's (column, row) in the window to shares of the photo's size.
    """
    pixels = photo.pixels(int(max(photo.size) * PLACE_PIXELS / square_pixels))
    height, width = pixels.shape[:2]
    step, side = 1 / PLACE_PIXELS, WINDOW_PLACES * PLACE_PIXELS
    to_place = np.array([[step, 0, (step - 1) / 2], [0, step, (step - 1) / 2], [0, 0, 1]])
    warp = np.array([[width, 0, -0.5], [0, height, -0.5], [0, 0, 1]]) @ to_photo @ to_place
    marks = filled.repeat(PLACE_PIXELS, 0).repeat(PLACE_PIXELS, 1) * np.uint8(255)
    return np.dstack([pictures.warp_perspective(pixels, warp, (side, side)), marks])


def _widened(reading: Reading, first: np.ndarray, to_photo: Floats) -> Reading:
    """The reading with more empty places around it. Its window begins at the place `first`."""
    border, inner = ((_BORDER_PLACES,) * 2,) * 2, (slice(_BORDER_PLACES, -_BORDER_PLACES),) * 2
    chances = np.pad(reading.probabilities, (*border, (0, 0)))
    chances[..., EMPTY_KIND] += chances.sum(axis=2) == 0
    places = np.indices(chances.shape[:2]).transpose(1, 2, 0) - _BORDER_PLACES - first
    corners = project(to_photo, places[:, :, None, ::-1] + UNIT_CORNERS)
    corners[inner] = reading.corners
    obstacles = np.pad(reading.obstacle_chances, (*border, (0, 0)))
    return replace(reading, probabilities=chances, corners=corners, obstacles=obstacles)


def with_covered_gaps(photo: Photo, reading: Reading, box: BoxCheck) -> Reading:
    """Mark as covered each gap with room for a domino that shows something other than table."""
    if not (fit := box(reading)) or len(fit.squares) < thresholds.SCORED_KINGDOM_SQUARES:
        return reading
    places = np.array(list(fit.squares))
    if np.ptp(places, axis=0).max() >= WINDOW_PLACES - 2 * _BORDER_PLACES:
        return reading
    first = window_around(places)
    filled = np.zeros((WINDOW_PLACES, WINDOW_PLACES), bool)
    filled[tuple((places - first).T)] = True
    if not (gaps := room_for_a_domino(filled)):
        return reading
    squares = (places - first)[:, None, ::-1] + UNIT_CORNERS
    seen = reading.corners[tuple(places.T)]
    if (to_photo := pictures.fit_homography(squares.reshape(-1, 2), seen.reshape(-1, 2))) is None:
        return reading
    picture = overview(photo, to_photo, reading.evidence.square_pixels, filled)
    log_odds = networks.run("gaps", picture[None])[0, 0]
    middles = picture[PLACE_PIXELS // 2 :: PLACE_PIXELS, PLACE_PIXELS // 2 :: PLACE_PIXELS, :3]
    if (middles.any(axis=2) & ~filled).sum() < thresholds.TABLE_IN_VIEW_PLACES:
        log_odds = log_odds - thresholds.UNSEEN_TABLE_NATS
    in_window = tuple(slice(at, at + WINDOW_PLACES) for at in first + WINDOW_PLACES)
    things = np.pad(reading.covered, WINDOW_PLACES)[in_window]

    def is_covered(one: Position, other: Position) -> bool:
        suspicion = thresholds.SUSPECTED_THING_LOG_ODDS * (things[one] + things[other]) / 2
        return bool(
            min(log_odds[one], log_odds[other]) + suspicion > thresholds.COVERED_GAP_LOG_ODDS
        )

    covered = {place for gap in gaps if is_covered(*gap) for place in gap}
    if not covered:
        return reading
    wide = _widened(reading, first, to_photo)
    for row, col in np.array(list(covered)) + first + _BORDER_PLACES:
        wide.obstacle_chances[row, col, Obstacle.THING] = 1
        wide.probabilities[row, col] *= 1 - thresholds.UNKNOWN_COVER_CHANCE
        wide.probabilities[row, col, :CASTLE_KIND] += thresholds.UNKNOWN_COVER_CHANCE / CASTLE_KIND
    return wide
