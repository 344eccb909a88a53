"""The facts about a kingdom that the table of causes tests."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from scorer.rules.kingdom import Position, Square, longest_span
from scorer.rules.legality import misplaced_squares
from scorer.vision.framing import (
    may_be_cut_off,
    may_be_part_of_a_duel,
    room_for_a_domino,
    share_in_view,
)
from scorer.vision.read.quality import overlap
from scorer.vision.reading import CASTLE_KIND, FACES, FOREIGN_KIND, KINDS, Obstacle, Reading
from scorer.vision.review import outline, thresholds, trust, unseen
from scorer.vision.solve.candidates import Candidates
from scorer.vision.solve.costs import faces_in, kind_costs
from scorer.vision.solve.thresholds import FROM_ABOVE_SQUASH, TIED_CHANCE


def _is_in_a_heap(reading: Reading) -> bool:
    allowed = max(1, reading.filled.sum() / thresholds.SQUARES_FOR_EACH_STRANGER)
    return bool(reading.evidence.strangers > allowed)


@dataclass(frozen=True)
class PhotoCase:
    """One reading among all those of its photo."""

    reading: Reading
    kingdoms: Sequence[Reading]
    is_solitaire: bool

    @property
    def has_foreign_tile(self) -> bool:
        """For a cut-off part, any in the photo counts: stepping back would not help."""
        readings = self.kingdoms if may_be_cut_off(self.reading) else [self.reading]
        chance = max(one.probabilities[..., FOREIGN_KIND].max() for one in readings)
        return bool(chance > thresholds.FOREIGN_TILE_CHANCE)

    @property
    def has_strange_artwork(self) -> bool:
        """Whether many of its tiles are surely tiles, in plain view, and yet no known face."""
        reading = self.reading
        seen, squares = reading.evidence, reading.filled.sum()
        is_well_seen = (
            seen.typical_heat > thresholds.REAL_TILE_HEAT
            and seen.brightness >= thresholds.DARK_BRIGHTNESS
            and seen.sharpness >= thresholds.SOFT_SHARPNESS
            and seen.square_pixels * seen.squash >= thresholds.LEGIBLE_ARTWORK_PIXELS
        )
        in_the_open = reading.obstacle_chances.max(axis=2) <= thresholds.OBSTACLE_CHANCE
        strange = (reading.filled & in_the_open & ~reading.sure_places).sum()
        least = max(thresholds.STRANGE_ARTWORK_SQUARES, thresholds.STRANGE_ARTWORK_SHARE * squares)
        return bool(is_well_seen and strange >= least)

    @property
    def is_crowded(self) -> bool:
        """It lies in a heap or beside one, or another kingdom claims one of its squares."""
        others = [other for other in self.kingdoms if other is not self.reading]
        touches_a_heap = self.reading.evidence.strangers > 0 and any(map(_is_in_a_heap, others))
        return (
            _is_in_a_heap(self.reading)
            or touches_a_heap
            or any(overlap(self.reading, other) for other in others)
        )

    @property
    def may_be_a_spare_castle(self) -> bool:
        largest = max(other.filled.sum() for other in self.kingdoms)
        is_tiny = self.reading.filled.sum() <= thresholds.LEFT_BEHIND_SHARE * largest
        return bool(is_tiny and largest > thresholds.WELL_UNDER_WAY_SQUARES)


class KingdomCase:
    """A reading and the kingdoms that the box allows for it. `size` is the game's, if known."""

    def __init__(self, reading: Reading, candidates: Candidates, size: int | None = None) -> None:
        self.reading, self.candidates, self.size = reading, candidates, size
        self.evidence, self.squares = reading.evidence, candidates.best.squares
        self.filled = np.zeros(reading.filled.shape, bool)
        self.filled[tuple(np.array(list(self.squares)).T)] = True
        self.obstacles = reading.obstacle_chances > thresholds.OBSTACLE_CHANCE
        self.castles = [place for place, square in self.squares.items() if square.is_castle]

    @cached_property
    def _misplaced(self) -> int:
        is_buildable = self.candidates.buildable
        return len(misplaced_squares(self.squares, self.candidates.box)) if is_buildable else 0

    @property
    def is_impossible(self) -> bool:
        """No box builds it, or it was plainly not played, like dominoes laid out in rows."""
        slips = max(thresholds.SLIPPED_SQUARES, thresholds.UNPLAYED_SHARE * len(self.squares))
        allowed = 0 if longest_span(self.squares) > 7 else slips
        return not self.candidates.buildable or self._misplaced > allowed

    @cached_property
    def meets_the_frame(self) -> bool:
        """Whether the rules leave room for more of it outside the photo."""
        is_misplaced = self._misplaced > thresholds.SLIPPED_SQUARES
        return may_be_cut_off(self.reading, self.filled, self.size) or (
            self.size is None and may_be_part_of_a_duel(self.reading, self.filled, is_misplaced)
        )

    @cached_property
    def is_completed_by_obstacles(self) -> bool:
        """Whether it only seems cut off, because glare or a thing has wiped out a row."""
        with_hidden = self.filled | self.obstacles[..., : Obstacle.CASTLE].any(axis=2)
        return may_be_cut_off(self.reading, self.filled) and not may_be_cut_off(
            self.reading, with_hidden
        )

    def is_spoilt_by(self, obstacle: Obstacle) -> bool:
        """Whether this obstacle is why the kingdom seems impossible or cut off."""
        is_spoilt = self.is_completed_by_obstacles if self.meets_the_frame else self.is_impossible
        is_unknown = self.is_foreign or "artwork" in self.reading.causes
        return is_spoilt and bool(self.obstacles[..., obstacle].any()) and not is_unknown

    @cached_property
    def covered_gaps(self) -> set[Position]:
        """The empty places that have room for a domino, and that something lies on."""
        is_covered = self.obstacles[..., Obstacle.THING] & ~self.filled
        gaps = room_for_a_domino(self.filled) if is_covered.any() else []
        return {place for gap in gaps if is_covered[gap[0]] and is_covered[gap[1]] for place in gap}

    @cached_property
    def may_hold_a_discard(self) -> bool:
        return outline.may_hold_a_discard(self.filled, self.size)

    @cached_property
    def goes_past_the_frame(self) -> bool:
        """A full kingdom cannot go on if the game's size is known, and seldom does otherwise."""
        span = longest_span(self.squares)
        is_full = span in (5, 7) and len(self.squares) == span**2
        if is_full and self.size == span:
            return False
        looks_whole = is_full and self.size is None and not self._misplaced
        return outline.may_go_on_past_the_frame(self.reading, self.filled, looks_whole)

    @cached_property
    def with_lone_half(self) -> list[unseen.Squares]:
        """The kingdoms that hold a square which was seen, but dropped for want of a partner."""
        half = outline.lone_half(self.reading, self.filled)
        if half is None or (self.size and longest_span([*self.squares, half[0]]) > self.size):
            return []
        return unseen.with_lone_half(self.squares, *half, self.candidates.box)

    @property
    def may_be_a_spare_castle(self) -> bool:
        """That is the only fault of the outline that is found as the photo is read."""
        return "outline" in self.reading.causes

    @property
    def has_unclear_outline(self) -> bool:
        return self.may_hold_a_discard or self.goes_past_the_frame or bool(self.with_lone_half)

    @cached_property
    def _in_view(self) -> set[Position]:
        shown = share_in_view(self.reading) >= thresholds.IN_VIEW_SHARE
        return {(row, col) for row, col in np.argwhere(shown).tolist()}

    def is_in_view(self, place: Position) -> bool:
        """Whether a photo shows enough of the place to ask about it."""
        return place in self._in_view

    @property
    def is_illegible(self) -> bool:
        """Whether few squares are clear, and the kingdom as a whole is wrong too."""
        return self.reading.clear_squares < thresholds.LEGIBLE_SHARE * len(self.squares) and bool(
            self.reading.causes
            or self.is_impossible
            or self.meets_the_frame
            or self.has_unclear_outline
        )

    @property
    def is_foreign(self) -> bool:
        """A tile of another game was seen, or nothing else explains why it is illegible."""
        has_glare = bool(self.obstacles[..., Obstacle.GLARE].any())
        is_explained = self.is_dark or self.is_small or self.is_soft or has_glare
        is_explained |= "artwork" in self.reading.causes
        is_seen = "foreign" in self.reading.causes or self._has_terrain_of_another_box
        return is_seen or (self.is_illegible and not is_explained)

    @property
    def _has_terrain_of_another_box(self) -> bool:
        others = sorted(set(range(len(FACES))) - set(faces_in(self.candidates.box)))
        chances = self.reading.probabilities[self.filled][:, others]
        return bool((chances > thresholds.FOREIGN_TILE_CHANCE).any())

    @property
    def is_dark(self) -> bool:
        return self.evidence.brightness < thresholds.DARK_BRIGHTNESS

    @property
    def is_washed_out(self) -> bool:
        return self.evidence.brightness > thresholds.WASHED_OUT_BRIGHTNESS

    @property
    def is_small(self) -> bool:
        depth = self.evidence.square_pixels * math.sqrt(self.evidence.squash)
        return depth < thresholds.SHALLOW_SQUARE_PIXELS

    @property
    def is_soft(self) -> bool:
        """Dark and small squares are never sharp, so those faults come first."""
        is_soft = self.evidence.sharpness < thresholds.SOFT_SHARPNESS
        return is_soft and not self.is_dark and not self.is_small

    @property
    def is_too_slanted(self) -> bool:
        return self.evidence.squash < thresholds.STEEPEST_SQUASH and not self.evidence.both_sides

    @cached_property
    def rivals(self) -> dict[Position, dict[Square | None, float]]:
        """For each place, the chance of each thing other than the one chosen."""
        best, buildable = self.candidates.best, self.candidates.buildable
        rivals = defaultdict[Position, dict[Square | None, float]](dict)
        weights = [math.exp(best.cost - candidate.cost) for candidate in buildable]
        for candidate, weight in zip(buildable[1:], weights[1:], strict=True):
            for place in {place for place, _ in candidate.squares.items() ^ best.squares.items()}:
                square = candidate.squares.get(place)
                rivals[place][square] = rivals[place].get(square, 0) + weight / sum(weights)
        seen = np.exp(-kind_costs(self.reading, self.candidates.box))
        if buildable:
            # A castle spreads over the places around it, so only the box's word on it counts.
            seen *= thresholds.OVERRULED_SHARE
            seen[self.castles[0]] = seen[..., CASTLE_KIND] = 0
        for row, col, kind in np.argwhere(seen > 1e-4).tolist():
            if KINDS[kind] != best.squares.get((row, col)):
                chances = rivals[row, col]
                chances[KINDS[kind]] = max(chances.get(KINDS[kind], 0), seen[row, col, kind])
        for place in self.covered_gaps:
            rivals[place] = dict.fromkeys(FACES, thresholds.COVERED_GAP_CHANCE / len(FACES))
        return dict(rivals)

    @cached_property
    def doubt(self) -> dict[Position, float]:
        """The chance that each place is misread, the most doubtful first."""
        chances = [(place, sum(others.values())) for place, others in self.rivals.items()]
        return dict(sorted(chances, key=lambda both: -both[1]))

    @property
    def is_doubtful(self) -> bool:
        """Whether the total may be wrong, or a square that a bonus or a tiebreak may hang on."""
        return (
            trust.risk(trust.margin(self.candidates)) >= thresholds.MOST_RISK
            or max(self.doubt.values(), default=0) >= thresholds.DOUBTFUL_PLACE_CHANCE
        )

    def is_under(self, place: Position | None, obstacle: Obstacle) -> bool:
        """Whether this is the likeliest thing to hide the place."""
        if place is None or place in self.castles or not self.obstacles[place].any():
            return False
        return bool(self.reading.obstacle_chances[place].argmax() == obstacle)

    def is_behind_castle(self, place: Position | None) -> bool:
        if self.is_under(place, Obstacle.CASTLE):
            return True
        if place is None or self.evidence.squash >= FROM_ABOVE_SQUASH or self.evidence.both_sides:
            return False
        return any(np.abs(np.subtract(castle, place)).max() == 1 for castle in self.castles)

    def may_be_empty(self, place: Position | None) -> bool:
        if place is None:
            return False
        others = self.rivals.get(place, {})
        return place not in self.squares or max(others, key=others.__getitem__, default=0) is None

    def is_disputed(self, place: Position | None) -> bool:
        """Whether this is a place on which two views disagree."""
        chances = self.reading.probabilities[place] if place else np.zeros(0)
        return self.evidence.views_differ and bool((chances > TIED_CHANCE).sum() > 1)
