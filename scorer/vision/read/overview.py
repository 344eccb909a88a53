"""What the survey is shown of a lattice: its surroundings from above, and the squares found."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from scorer.rules.kingdom import Position, sides
from scorer.rules.regions import connected_regions
from scorer.vision.decode.photo import Photo
from scorer.vision.frames import QUARTER_TURNS, corners_of, frames_of
from scorer.vision.read import thresholds
from scorer.vision.read.crops import flattened
from scorer.vision.read.detect import CASTLE_GROUP, Detections
from scorer.vision.read.lattice import Lattice
from scorer.vision.read.likeness import table_likeness
from scorer.vision.reading import Pixels

PLACE_PIXELS, BORDER_PLACES = 12, 3
SIDES = (9, 11, 13, 17, 23)
"""How many places an overview may span. With few sizes, training can batch them."""


class Fact(IntEnum):
    """The channels that follow each place's pixels."""

    HEAT = 0
    CASTLE = 1
    SLIP_ACROSS = 2
    SLIP_DOWN = 3
    MISFIT = 4
    """How much the square found there differs from the place in size and turn."""
    IS_MEMBER = 5
    IS_SEED = 6
    """The square whose group is asked about."""


@dataclass(frozen=True, eq=False)
class Overview:
    lattice: Lattice
    first: np.ndarray
    """The lattice's (row, column) for the top left place."""
    picture: Pixels
    facts: Pixels
    """Rows x columns x `Fact`."""
    found: np.ndarray
    """The index of the detection nearest each place, or -1."""

    @property
    def is_member(self) -> np.ndarray:
        return np.asarray(self.facts[..., Fact.IS_MEMBER] > 0)

    @property
    def is_seed(self) -> np.ndarray:
        return np.asarray(self.facts[..., Fact.IS_SEED] > 0)

    @property
    def is_flush(self) -> np.ndarray:
        """The largest part of the lattice that has neat seams, unless it has a second castle."""
        facts, seed = self.facts / 255, np.argwhere(self.is_seed)[0]
        is_square, most = facts[..., Fact.HEAT] > 1 / 2, thresholds.FLUSH_SIDES
        is_square &= facts[..., Fact.MISFIT] < 2 * most
        is_square[tuple(seed)] = True
        slips = {
            (row, col): (
                facts.item(row, col, Fact.SLIP_ACROSS),
                facts.item(row, col, Fact.SLIP_DOWN),
            )
            for row, col in np.argwhere(is_square).tolist()
        }

        def neat(place: Position) -> list[Position]:
            (x, y), near = slips[place], slips.keys() & sides(place)
            return [
                one for one in near if max(abs(slips[one][0] - x), abs(slips[one][1] - y)) < most
            ]

        is_flush = np.zeros_like(is_square)
        own = np.array([*max(connected_regions(slips, neat), key=len)])
        castles = own[(facts[..., Fact.CASTLE] * facts[..., Fact.HEAT])[tuple(own.T)] > 1 / 2]
        # A standing castle may be seen on the place behind it too.
        is_flush[tuple(own.T)] = np.abs(castles - seed).max(initial=0) <= 1
        return is_flush


def with_likeness(picture: Pixels, facts: Pixels) -> Pixels:
    """With a fourth channel, which says how much each pixel looks like the table."""
    is_bare = (facts[..., Fact.HEAT] == 0).repeat(PLACE_PIXELS, 0).repeat(PLACE_PIXELS, 1)
    return np.dstack([picture, table_likeness(picture, is_bare)])


def packed(picture: Pixels, facts: Pixels) -> Pixels:
    """The network's one input: rows x columns x (each channel's pixels, and then the facts)."""
    side = len(facts)
    cells = picture.reshape(side, PLACE_PIXELS, side, PLACE_PIXELS, -1)
    return np.concatenate([cells.transpose(0, 2, 4, 1, 3).reshape(side, side, -1), facts], axis=2)


def mirrored(picture: Pixels, facts: Pixels, axis: int) -> tuple[Pixels, Pixels]:
    """An overview's picture and facts, upside down (0) or left to right (1)."""
    facts, slip = np.flip(facts, axis).copy(), (Fact.SLIP_DOWN, Fact.SLIP_ACROSS)[axis]
    facts[..., slip] = 256 - facts[..., slip].clip(1).astype(int)
    return np.flip(picture, axis), facts


def transposed(picture: Pixels, facts: Pixels) -> tuple[Pixels, Pixels]:
    facts, slips = facts.swapaxes(0, 1).copy(), [Fact.SLIP_DOWN, Fact.SLIP_ACROSS]
    facts[..., slips] = facts[..., slips[::-1]]
    return picture.swapaxes(0, 1), facts


def _seed(members: np.ndarray, castles: np.ndarray) -> np.ndarray:
    """The likeliest castle, or else the middle."""
    if castles.max() > 1 / 2:
        return np.asarray(members[castles.argmax()])
    return np.asarray(members[np.abs(members - members.mean(axis=0)).sum(axis=1).argmin()])


def overview_of(photo: Photo, lattice: Lattice, squares: Detections) -> Overview:
    members, indexes = np.array(list(lattice.members)), list(lattice.members.values())
    seed = _seed(members, (squares.groups[:, CASTLE_GROUP] * squares.heats)[indexes])
    wanted = int(np.ptp(members, axis=0).max()) + 1 + 2 * BORDER_PLACES
    side = next((one for one in SIDES if one >= wanted), SIDES[-1])
    first = (members.min(axis=0) + members.max(axis=0) + 1 - side) // 2
    first = first.clip(seed + BORDER_PLACES + 1 - side, seed - BORDER_PLACES)

    flat = frames_of(lattice.locate(corners_of(squares.frames)))
    places = np.rint(flat[:, ::-1, 2].clip(-1e3, 1e3)).astype(int)
    places[indexes] = members
    misfits = np.abs(flat[:, None, :, :2] @ QUARTER_TURNS - np.eye(2)).max(axis=(2, 3)).min(axis=1)
    facts = np.zeros((len(places), len(Fact)))
    facts[:, Fact.HEAT], facts[:, Fact.CASTLE] = squares.heats, squares.groups[:, CASTLE_GROUP]
    facts[:, [Fact.SLIP_ACROSS, Fact.SLIP_DOWN]] = flat[:, :, 2] - places[:, ::-1] + 1 / 2
    facts[:, Fact.MISFIT], facts[indexes, Fact.IS_MEMBER] = misfits, 1
    facts[:, Fact.IS_SEED] = (places == seed).all(axis=1)
    nothing = np.isin(list(Fact), (Fact.SLIP_ACROSS, Fact.SLIP_DOWN)) / 2

    # Where two squares fall on one place, a member is written last, and else the surer one.
    order = np.argsort(facts[:, Fact.IS_MEMBER] + squares.heats)
    order = order[((places[order] >= first) & (places[order] < first + side)).all(axis=1)]
    found = np.full((side, side), -1)
    found[tuple((places[order] - first).T)] = order
    laid = np.rint(np.vstack([facts, nothing])[found].clip(0, 1) * 255).astype(np.uint8)

    (top, left), step, pixels = first - 1 / 2, 1 / PLACE_PIXELS, side * PLACE_PIXELS
    to_photo = lattice.homography @ np.array([[step, 0, left], [0, step, top], [0, 0, 1]])
    return Overview(lattice, first, flattened(photo, to_photo, (pixels,) * 2, pixels), laid, found)
