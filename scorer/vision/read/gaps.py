"""Tells a real gap from a hand, a phone or paper that may hide a whole domino.

Both look empty to the networks. But a real gap shows the same table as the kingdom's far side,
unless the light changes on the way there. Light changes softly, or else on the tiles too.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from scorer.rules.kingdom import Position
from scorer.vision.backends import pictures
from scorer.vision.decode.photo import Photo
from scorer.vision.frames import UNIT_CORNERS, median, project
from scorer.vision.framing import room_for_a_domino
from scorer.vision.read import thresholds
from scorer.vision.read.quality import BoxCheck
from scorer.vision.reading import CASTLE_KIND, EMPTY_KIND, Floats, Obstacle, Reading

_BORDER_PLACES, _PLACE_PIXELS, _PATCH_PIXELS = 2, 8, 4
_DARKEST_GREY_LEVELS = 12
"""Added before taking logarithms, so that noise in the dark does not count as colour."""


class _Contrast(NamedTuple):
    look: Floats
    """A patch's three colours, and how much they vary within it."""
    size: float
    """Its distance from the likest patches of table."""
    is_striking: bool
    """Whether it stands out more than even the boldest parts of the table's pattern do."""


def _are_one_cover(one: _Contrast | None, other: _Contrast | None) -> bool:
    """On a bold pattern, only a plain thing of one colour counts as a cover."""
    if one is None or other is None:
        return False
    roughness = np.linalg.norm(one.look - other.look) + one.look[3] + other.look[3]
    is_plain = roughness < thresholds.PLAIN_COVER_SHARE * min(one.size, other.size)
    return bool(is_plain) or (one.is_striking and other.is_striking)


class _Surroundings:
    """A kingdom and the table around it from above, in patches of half a square.

    Colours are logarithms, so that a change of light is the same step on any surface.
    """

    def __init__(
        self, photo: Photo, reading: Reading, filled: np.ndarray, to_photo: Floats
    ) -> None:
        self.reading, self.filled = reading, filled
        rows, cols = reading.filled.shape
        pixels = photo.pixels(int(max(photo.size) * _PLACE_PIXELS / reading.evidence.square_pixels))
        height, width = pixels.shape[:2]
        # The first patch is centred on the first place, and every second one on the next.
        step = 1 / _PLACE_PIXELS
        start = -(_PATCH_PIXELS - 1) / 2 * step
        warp = np.array([[width, 0, -0.5], [0, height, -0.5], [0, 0, 1]]) @ to_photo
        warp = warp @ np.array([[step, 0, start], [0, step, start], [0, 0, 1]])
        flat = pictures.warp_perspective(pixels, warp, (cols * _PLACE_PIXELS, rows * _PLACE_PIXELS))
        self.colours = np.log(flat + np.float32(_DARKEST_GREY_LEVELS))

        green = self.colours[..., 1:2]
        self.looks = _block_means(np.dstack([self.colours, green**2]), _PATCH_PIXELS)
        self.looks[..., 3] = np.sqrt(np.abs(self.looks[..., 3] - self.looks[..., 1] ** 2))
        spots = np.indices((2 * rows, 2 * cols)).transpose(1, 2, 0) / 2
        self.is_seen = np.ones(spots.shape[:2], bool)
        for corner in UNIT_CORNERS * 0.6:
            x, y = project(to_photo, spots[..., ::-1].reshape(-1, 2) + corner).T
            self.is_seen &= ((x > 0) & (x < 1) & (y > 0) & (y < 1)).reshape(self.is_seen.shape)
        tiles = np.zeros(self.is_seen.shape, bool)
        tiles[::2, ::2] = filled
        self.is_table = self.is_seen & ~_grown(_grown(tiles, 0), 1)
        self.middle = np.argwhere(filled).mean(axis=0)
        self.table_spots, self.table_looks = (
            spots[self.is_table] - self.middle,
            self.looks[self.is_table],
        )

    def contrast(self, place: Position) -> _Contrast | None:
        """How the place differs from the table, or `None` if it is table in some light."""
        patch, spot = (2 * place[0], 2 * place[1]), place - self.middle
        is_far = (self.table_spots @ spot <= 0) & (
            np.hypot(*(self.table_spots - spot).T) > thresholds.FAR_SIDE_SIDES
        )
        far, look = self.table_looks[is_far], self.looks[patch]
        if not self.is_seen[patch] or len(far) < thresholds.FEWEST_TABLE_PATCHES:
            return None
        rank = round(thresholds.LIKE_THE_TABLE_SHARE * len(far))
        change = look - far[np.argsort(np.linalg.norm(far - look, axis=1))[rank]]
        size = float(np.linalg.norm(change))
        if size < thresholds.COVER_CONTRAST_LOG:
            return None
        some = far[:: 1 + len(far) // 24]
        squared = (some**2).sum(axis=1)[:, None] + (far**2).sum(axis=1) - 2 * some @ far.T
        variety = np.sort(np.sqrt(np.abs(np.sort(squared)[:, rank + 1])))
        if (
            size < thresholds.COVER_VARIETY_FACTOR * median(variety)
            or self._is_lit_like_the_tiles(place, change)
            or self._fades(place, is_far, size)
        ):
            return None
        boldest = variety[-1 - len(variety) // 8]
        return _Contrast(look, size, bool(size > thresholds.STRIKING_FACTOR * boldest))

    def _is_lit_like_the_tiles(self, place: Position, change: Floats) -> bool:
        """Whether the place differs from the table only by a shadow, which is on the tiles too."""
        brighter, shadow = change[:3].mean(), self._light_beside(place)
        if change[3] < -thresholds.LOST_PATTERN_LOG:
            return False
        is_bluish = brighter < 0 and change[2] > change[0]
        tint = thresholds.BLUISH_SHADOW_LOG if is_bluish else thresholds.SHADOW_TINT_LOG
        is_grey = np.ptp(change[:3]) < tint + abs(brighter) / 3
        # At a shadow's edge, the likest patch of table may be the darker of the two.
        return bool(is_grey and thresholds.SHADOW_DEPTH_FACTOR * shadow < brighter < -shadow / 2)

    def _light_beside(self, place: Position) -> float:
        """How much less light two tiles nearby have than the brightest of their kind."""
        is_near = np.abs(np.argwhere(self.filled) - place).max(axis=1) <= 2
        return float(np.sort(np.append(self._light_on_tiles[is_near], (0, 0)))[1])

    @cached_property
    def _light_on_tiles(self) -> Floats:
        centred = np.roll(self.colours, (_PATCH_PIXELS // 2,) * 2, (0, 1))
        light = _block_means(centred, _PLACE_PIXELS)[self.filled].mean(axis=1)
        kinds = self.reading.probabilities[self.filled].argmax(axis=1)
        return light - np.where(kinds[:, None] == kinds, light, -np.inf).max(axis=1)

    @cached_property
    def _slopes(self) -> Floats:
        """How fast the colour changes at each pixel. Tiles and what is unseen are walls."""
        down, across = np.gradient(self.colours, axis=(0, 1))
        slopes = np.sqrt((down**2 + across**2) @ np.ones(3, np.float32))
        return np.where(_as_pixels(self.is_table), slopes, np.inf)

    def _fades(self, place: Position, is_far: np.ndarray, contrast: float) -> bool:
        """Whether a way leads from the place to the far side without crossing a sharp edge."""
        patches = np.zeros_like(self.is_table)
        patches[self.is_table] = is_far
        far = _as_pixels(patches)
        grain = thresholds.GRAIN_FACTOR * float(median(self._slopes[far]))
        edge = thresholds.SHARP_EDGE_SHARE * contrast
        is_open = self._slopes < max(edge, min(grain, 2 * edge), thresholds.FAINTEST_EDGE_LOG)
        is_open[:, -1] = False  # With the pixels as the bits of a number, rows would run on.
        start = np.zeros_like(patches)
        start[2 * place[0], 2 * place[1]] = True
        passable, goal, reached = map(_as_bits, (is_open, far, _as_pixels(start)))
        width, before = is_open.shape[1], 0
        while reached != before and not reached & goal:
            before = reached
            reached |= (
                reached << 1 | reached >> 1 | reached << width | reached >> width
            ) & passable
        return bool(reached & goal)


def _block_means(pixels: Floats, side: int) -> Floats:
    rows = sum(pixels[at::side] for at in range(side))
    return np.asarray(sum(np.asarray(rows)[:, at::side] for at in range(side))) / side**2


def _as_pixels(patches: np.ndarray) -> np.ndarray:
    return patches.repeat(_PATCH_PIXELS, 0).repeat(_PATCH_PIXELS, 1)


def _as_bits(mask: np.ndarray) -> int:
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def _grown(mask: np.ndarray, axis: int) -> np.ndarray:
    """The mask, and what lies one step from it along this axis."""
    grown = mask.copy()
    into, source = grown.swapaxes(0, axis), mask.swapaxes(0, axis)
    into[1:] |= source[:-1]
    into[:-1] |= source[1:]
    return grown


def _widened(reading: Reading) -> tuple[Reading, Floats] | None:
    """The reading with more empty places around it, and the homography from (column, row)."""
    spots = np.argwhere(reading.filled)[:, None, ::-1] + _BORDER_PLACES + UNIT_CORNERS
    to_photo = pictures.fit_homography(
        spots.reshape(-1, 2), reading.corners[reading.filled].reshape(-1, 2)
    )
    if to_photo is None:
        return None
    border, inner = ((_BORDER_PLACES,) * 2,) * 2, (slice(_BORDER_PLACES, -_BORDER_PLACES),) * 2
    chances = np.pad(reading.probabilities, (*border, (0, 0)))
    chances[..., EMPTY_KIND] += chances.sum(axis=2) == 0
    places = np.indices(chances.shape[:2]).transpose(1, 2, 0)[:, :, None, ::-1]
    corners = project(to_photo, places + UNIT_CORNERS)
    corners[inner] = reading.corners
    obstacles = np.pad(reading.obstacle_chances, (*border, (0, 0)))
    return replace(reading, probabilities=chances, corners=corners, obstacles=obstacles), to_photo


def with_covered_gaps(
    photo: Photo, reading: Reading, box: BoxCheck, groups: Sequence[Reading] = ()
) -> Reading:
    """Mark as covered each gap with room for a domino that shows something other than table.

    The tiles of the photo's other `groups` hide nothing, since they lie flat on the table.
    """
    if not (fit := box(reading)) or len(fit.places) < thresholds.SCORED_KINGDOM_SQUARES:
        return reading
    filled = np.zeros(np.add(reading.filled.shape, 2 * _BORDER_PLACES), bool)
    filled[tuple(np.array(list(fit.places)).T + _BORDER_PLACES)] = True
    if not (gaps := room_for_a_domino(filled)) or not (widened := _widened(reading)):
        return reading
    wide, to_photo = widened
    surroundings = _Surroundings(photo, wide, filled, to_photo)
    tiles = [one.corners[one.sure_places].mean(axis=1) for one in groups if one is not reading]
    spots = project(np.linalg.inv(to_photo), np.vstack([np.empty((0, 2)), *tiles]))[:, ::-1]

    @cache
    def contrast(place: Position) -> _Contrast | None:
        nearest = np.abs(spots - place).max(axis=1).min(initial=np.inf)
        return surroundings.contrast(place) if nearest > thresholds.UNDER_A_TILE_SIDES else None

    def is_covered(one: Position, other: Position) -> bool:
        """A cover of the table's colour needs the classifier, which knows a hand by its shape."""
        thing = wide.covered[one] + wide.covered[other]
        if thing > thresholds.GAP_THING_CHANCE:
            return True
        if thing > thresholds.ODD_GAP_THING_CHANCE and (contrast(one) or contrast(other)):
            return True
        if thing > thresholds.ODD_PAIR_THING_CHANCE and contrast(one) and contrast(other):
            return True
        return bool(contrast(one)) and _are_one_cover(contrast(one), contrast(other))

    covered = {place for gap in gaps if is_covered(*gap) for place in gap}
    for place in covered:
        wide.obstacle_chances[place][Obstacle.THING] = 1
        wide.probabilities[place] *= 1 - thresholds.UNKNOWN_COVER_CHANCE
        wide.probabilities[place][:CASTLE_KIND] += thresholds.UNKNOWN_COVER_CHANCE / CASTLE_KIND
    return wide if covered else reading
