"""The facts about a kingdom that the table of causes tests."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from scorer.rules.kingdom import Position, Square, longest_span, sides
from scorer.vision.framing import (
    has_halves_outside,
    may_be_cut_off,
    may_be_part_of_a_duel,
    room_for_a_domino,
    share_in_view,
)
from scorer.vision.reading import (
    EMPTY_KIND,
    FACES,
    FOREIGN_KIND,
    SURE_CHANCE,
    Evidence,
    Obstacle,
    Reading,
    kinds_of,
)
from scorer.vision.review import thresholds
from scorer.vision.solve.candidates import Candidates
from scorer.vision.solve.dominoes import designs_of, kind_chances
from scorer.vision.solve.thresholds import FROM_ABOVE_SQUASH, TIED_CHANCE


def is_dark(seen: Evidence) -> bool:
    return seen.brightness < thresholds.DARK_BRIGHTNESS


def is_small(seen: Evidence) -> bool:
    return seen.square_pixels * math.sqrt(seen.squash) < thresholds.SHALLOW_SQUARE_PIXELS


def is_soft(seen: Evidence) -> bool:
    """Dark and small squares are never sharp, so those faults come first."""
    return seen.sharpness < thresholds.SOFT_SHARPNESS and not is_dark(seen) and not is_small(seen)


def _is_poor(seen: Evidence) -> bool:
    return is_dark(seen) or is_small(seen) or is_soft(seen)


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
        """Whether many of its tiles are in plain view, and yet no known face."""
        reading = self.reading
        in_the_open = reading.filled & (reading.obstacle_chances.max(axis=2) < 1 / 2)
        share = thresholds.STRANGE_ARTWORK_SHARE * reading.filled.sum()
        chances = reading.probabilities[in_the_open]
        # A doubt whether the place holds a tile at all says nothing about the artwork.
        is_known = chances[:, :EMPTY_KIND].max(axis=1) > SURE_CHANCE * (1 - chances[:, EMPTY_KIND])
        is_many = (~is_known).sum() >= max(thresholds.STRANGE_ARTWORK_SQUARES, share)
        return bool(is_many) and not _is_poor(reading.evidence)

    @property
    def shares_a_square(self) -> bool:
        """Whether another kingdom claims one of its squares."""
        squares = self.reading.corners[self.reading.filled]
        others = [one.corners[one.filled] for one in self.kingdoms if one is not self.reading]
        centres = np.vstack([np.zeros((0, 4, 2)), *others]).mean(axis=1)
        apart = np.abs(squares.mean(axis=1)[:, None] - centres) / np.ptp(squares, axis=1)[:, None]
        return bool((apart.max(axis=2) < 1 / 4).any())


class KingdomCase:
    """A reading and the kingdoms that the box allows for it.

    `size` is the game's, if known, and `most_squares` is how many its largest kingdom has.
    """

    def __init__(
        self, reading: Reading, candidates: Candidates, size: int | None, most_squares: int
    ) -> None:
        self.reading, self.candidates, self.size = reading, candidates, size
        self.evidence, self.squares = reading.evidence, candidates.best.squares
        self.filled = np.zeros(reading.filled.shape, bool)
        self.filled[tuple(np.array(list(self.squares)).T)] = True
        self.obstacles = reading.obstacle_chances > 1 / 2
        self.castles = [place for place, square in self.squares.items() if square.is_castle]
        self.may_be_a_spare_castle = (
            len(self.squares) <= thresholds.LEFT_BEHIND_SHARE * most_squares
        )
        self._misplaced = len(candidates.best_cut.misplaced) if candidates.best_cut else 0

    @property
    def is_impossible(self) -> bool:
        """No box builds it, or it was plainly not played, like dominoes laid out in rows."""
        slips = max(thresholds.SLIPPED_SQUARES, thresholds.UNPLAYED_SHARE * len(self.squares))
        allowed = 0 if longest_span(self.squares) > 7 else slips
        return not self.candidates.buildable or self._misplaced > allowed

    @cached_property
    def meets_the_frame(self) -> bool:
        """Whether the rules leave room for more of it outside the photo, or dominoes go there."""
        is_misplaced = self._misplaced > thresholds.SLIPPED_SQUARES
        is_part = self.size is None and may_be_part_of_a_duel(
            self.reading, self.filled, is_misplaced
        )
        return (
            may_be_cut_off(self.reading, self.filled, self.size)
            or is_part
            or has_halves_outside(self.reading)
        )

    @cached_property
    def covered_gaps(self) -> set[Position]:
        """The empty places that have room for a domino, and that a thing or glare hides."""
        hidden = self.reading.hidden * ~self.filled
        gaps = room_for_a_domino(self.filled) if hidden.max() > 1 / 2 else []
        least = thresholds.OTHER_HALF_COVERED_CHANCE
        covered = (gap for gap in gaps if min(hidden[gap[0]], hidden[gap[1]]) > least)
        return {one for gap in covered if max(map(hidden.item, gap)) > 1 / 2 for one in gap}

    @property
    def has_half_seen_cover(self) -> bool:
        """The search tries every domino under a cover only where the cover is sure."""
        return any(self.reading.hidden[place] < SURE_CHANCE for place in self.covered_gaps)

    @property
    def is_beyond_guessing(self) -> bool:
        """Whether the truth may be none of the kingdoms that the search found."""
        explored = self.candidates.unexplored - self.candidates.best.cost
        has_room_for_two = len(self.covered_gaps) >= 4
        return self.is_impossible or explored < thresholds.LEAST_EXPLORED_NATS or has_room_for_two

    def is_spoilt_by(self, obstacle: Obstacle) -> bool:
        """Whether this obstacle hides so much that nothing bounds what the kingdom is."""
        places = self.obstacles[..., : Obstacle.CASTLE].sum(axis=(0, 1))
        return self.is_beyond_guessing and places[obstacle] > 0 and places.argmax() == obstacle

    def has_gap_under(self, obstacle: Obstacle) -> bool:
        return any(self.is_under(place, obstacle) for place in self.covered_gaps)

    @cached_property
    def lone_halves(self) -> set[Position]:
        """The squares that were left out for want of a partner, though there is room for one."""
        is_face = self.reading.probabilities[..., : len(FACES)].max(axis=2) > 1 / 2
        dropped = {(row, col) for row, col in np.argwhere(is_face & ~self.filled).tolist()}
        dropped = set(filter(self.is_in_view, dropped)) - self.candidates.discards
        return {one for one in dropped if not self.squares.keys() >= set(sides(one))}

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
        is_unclear = self.reading.clear_squares < thresholds.LEGIBLE_SHARE * len(self.squares)
        return is_unclear and (bool(self.reading.causes) or self.is_beyond_guessing)

    @property
    def is_foreign(self) -> bool:
        """Whether a tile of another game was seen, or a terrain of another box."""
        others = np.setdiff1d(range(len(FACES)), designs_of(self.candidates.box).faces)
        chances = self.reading.probabilities[self.filled][:, others]
        return "foreign" in self.reading.causes or bool(
            (chances > thresholds.FOREIGN_TILE_CHANCE).any()
        )

    @property
    def is_too_slanted(self) -> bool:
        return self.evidence.squash < thresholds.STEEPEST_SQUASH and not self.evidence.both_sides

    @cached_property
    def rivals(self) -> dict[Position, dict[Square | None, float]]:
        """For each place, the chance of each thing other than the one chosen."""
        rivals = defaultdict[Position, dict[Square | None, float]](dict)
        buildable, best = self.candidates.buildable, self.candidates.best
        weights = np.exp([best.cost - candidate.cost for candidate in buildable])
        for candidate, chance in zip(buildable[1:], weights[1:] / weights.sum(), strict=True):
            for place in {place for place, _ in candidate.squares.items() ^ best.squares.items()}:
                square = candidate.squares.get(place)
                rivals[place][square] = rivals[place].get(square, 0) + chance
        if self.is_beyond_guessing or self.lone_halves or self.covered_gaps:
            box = self.candidates.box
            seen, kinds = kind_chances(self.reading, box), kinds_of(box)
            for row, col, kind in np.argwhere(seen > 1e-4).tolist():
                if kinds[kind] != best.squares.get((row, col)):
                    own = rivals[row, col]
                    own[kinds[kind]] = max(own.get(kinds[kind], 0), seen[row, col, kind])
        return dict(rivals)

    @cached_property
    def doubt(self) -> dict[Position, float]:
        """The chance that each place is misread, the most doubtful first."""
        chances = {place: sum(others.values()) for place, others in self.rivals.items()}
        for place in filter(self._is_blank, chances):
            chances[place] = max(chances[place], thresholds.DOUBTFUL_PLACE_CHANCE)
        return dict(sorted(chances.items(), key=lambda both: -both[1]))

    def _is_blank(self, place: Position) -> bool:
        """Whether a square shows neither a face nor an obstacle, so that it may be anything."""
        if place not in self.squares or place in self.castles or self.obstacles[place].any():
            return False
        return bool(self.reading.probabilities[place][: len(FACES)].sum() < 1 / 2)

    @property
    def is_doubtful(self) -> bool:
        """Whether the total may be wrong, or a square that a bonus or a tiebreak may hang on."""
        return (
            self.candidates.risk >= thresholds.MOST_RISK
            or max(self.doubt.values(), default=0) >= thresholds.DOUBTFUL_PLACE_CHANCE
        )

    def is_under(self, place: Position | None, obstacle: Obstacle) -> bool:
        """Whether this is the likeliest thing to hide the place."""
        if place is None or place in self.castles:
            return False
        if not self.obstacles[place].any():
            # The kingdom has its castle, so a second one is a flat thing, such as paper.
            is_strange = place in self.squares and self.reading.strange[place] > 1 / 2
            return obstacle is Obstacle.THING and bool(is_strange)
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
