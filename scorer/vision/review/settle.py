"""Lets the box correct readings, and says what doubt is left."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np

from scorer.rules.dominoes import BASE_BOX, Box
from scorer.rules.kingdom import Kingdom, Position, Square
from scorer.vision.reading import Floats, Obstacle, Reading
from scorer.vision.review import thresholds
from scorer.vision.review.cases import KingdomCase
from scorer.vision.review.causes import (
    ABOUT_SQUARES,
    Cause,
    causes_of,
    details_of,
    explanation_of,
    is_blinded,
    plain_causes,
)
from scorer.vision.review.ways import Ways, ways_of
from scorer.vision.solve.colours import castle_colours
from scorer.vision.solve.sharing import search_together

Value = TypeVar("Value")


@dataclass(frozen=True, eq=False)
class Settled:
    """The likeliest kingdom that the box allows for a reading."""

    reading: Reading
    kingdom: Kingdom
    origin: Position
    """Where the kingdom's top left place lies in the reading's grid."""
    doubts: dict[Position, tuple[Square | None, ...]]
    """What else each doubtful place may hold, likeliest first. It may lie outside the grid."""
    causes: tuple[Cause, ...]
    castle_colour: str | None = None
    """Chosen with the game's other castles; `None` unless it is sure."""
    ways: Ways = ()
    """If it needs review, all that it may be. Empty where the doubt has no bound."""
    reasons: dict[Position, Cause] = field(default_factory=dict)
    """What is in the way at each place that may be asked about."""
    details: tuple[str, ...] = ()
    """Which kinds of its causes were found, where a cause has several."""

    @property
    def covered(self) -> list[Position]:
        """The kingdom's squares on which something seems to lie, likeliest first."""
        reading, (row, col) = self.reading, self.origin
        is_behind_castle = reading.obstacle_chances[..., Obstacle.CASTLE] > 1 / 2
        chances = np.maximum(reading.covered, reading.strange * ~is_behind_castle)[row:, col:]
        places = (place for place, square in self.kingdom.squares() if not square.is_castle)
        return sorted(
            (p for p in places if chances[p] > thresholds.OFFERED_COVER_CHANCE),
            key=lambda p: -chances[p],
        )

    @property
    def needs_review(self) -> bool:
        return bool(self.causes)

    @property
    def is_blinded(self) -> bool:
        return is_blinded(self.causes, self.details)

    @property
    def corners(self) -> Floats:
        """The reading's corners for the kingdom's own places."""
        row, col = self.origin
        return self.reading.corners[row : row + self.kingdom.height, col : col + self.kingdom.width]


def _marked(case: KingdomCase, causes: Sequence[Cause]) -> list[Position]:
    """The places to show a person, the most doubtful first. None is outside the photo.

    Answering them all ends the doubt. So none is marked where there are too many to show.
    """
    least = thresholds.MARKED_IN_REVIEW_CHANCE if causes else thresholds.DOUBTFUL_PLACE_CHANCE
    doubtful = (place for place, chance in case.doubt.items() if chance > least)
    marked = list(filter(case.is_in_view, doubtful))
    rest = [case.doubt[place] for place in marked[thresholds.MOST_MARKED_PLACES :]]
    is_too_many = max(rest, default=0) > thresholds.DOUBTFUL_PLACE_CHANCE
    return [] if is_too_many else marked[: thresholds.MOST_MARKED_PLACES]


def _alternatives(chances: dict[Square | None, float]) -> tuple[Square | None, ...]:
    likeliest = sorted(chances, key=lambda square: -chances[square])
    least = chances[likeliest[0]] * thresholds.ALTERNATIVE_SHARE
    return tuple(one for one in likeliest[: thresholds.MOST_ALTERNATIVES] if chances[one] > least)


def _settled(case: KingdomCase, castle_colour: str | None) -> Settled:
    """The best candidate, reviewed."""
    top, left = (min(axis) for axis in zip(*case.squares, strict=True))
    causes = causes_of(case)
    doubts = {place: _alternatives(case.rivals[place]) for place in _marked(case, causes)}
    ways = ways_of(case) if causes and ABOUT_SQUARES.issuperset(plain_causes(case)) else ()
    reasons = {place: explanation_of(case, place) for place in (ways[0][1] if ways else doubts)}

    def in_kingdom(values: dict[Position, Value]) -> dict[Position, Value]:
        return {(row - top, col - left): value for (row, col), value in values.items()}

    return Settled(
        case.reading,
        Kingdom.from_squares(case.squares),
        (top, left),
        in_kingdom(doubts),
        causes,
        castle_colour,
        ways=tuple((odds, in_kingdom(faces)) for odds, faces in ways),
        reasons=in_kingdom(reasons),
        details=details_of(case, causes),
    )


def settle(
    readings: Sequence[Reading], box: Box = BASE_BOX, size: int | None = None
) -> list[Settled]:
    """Solve and review the kingdoms of one game. The box never overrules what is clearly seen.

    `size` is 5 or 7, where the players said which.
    """
    size = size or (5 if len(readings) > 2 else None)  # A duel has two players.
    colours = castle_colours([reading.colour_chances for reading in readings])
    together = search_together(readings, box, size)
    most_squares = max((len(one.best.squares) for one in together), default=0)
    return [
        _settled(KingdomCase(reading, candidates, size, most_squares), colour)
        for reading, candidates, colour in zip(readings, together, colours, strict=True)
    ]
