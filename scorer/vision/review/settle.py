"""Lets the box correct readings, and says what doubt is left."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from scorer.rules.dominoes import BASE_BOX, Box
from scorer.rules.kingdom import Kingdom, Position, Square
from scorer.vision.reading import ABOUT_SQUARES, EMPTY_KIND, KINDS, Cause, Reading, Settled
from scorer.vision.review import trust
from scorer.vision.review.causes import cause_of_doubt, plain_causes
from scorer.vision.solve.candidates import Candidates, find_candidates
from scorer.vision.solve.colours import castle_colours
from scorer.vision.solve.costs import kind_costs
from scorer.vision.solve.sharing import share_one_box

_WORTH_MARKING = 0.15
_WORTH_MARKING_IN_REVIEW = 0.01
_MOST_ALTERNATIVES, _MOST_MARKS = 3, 8
_SCEPTICISM, _DECISIVE_MARGIN = 0.4, 3.0
"""The power that a doubtful square's chances are raised to, and the log odds still needed."""
_WELL_SEEN = 0.9
"""From this chance up, the camera has one answer for a square and the box only confirms it."""

Rivals = dict[Position, dict[Square | None, float]]


def _rivals(reading: Reading, candidates: Candidates) -> Rivals:
    """For each place, the chance of each thing other than the one chosen."""
    best, rivals = candidates.best, defaultdict[Position, dict[Square | None, float]](dict)
    weights = [math.exp(best.cost - candidate.cost) for candidate in candidates.buildable]
    for candidate, weight in zip(candidates.buildable[1:], weights[1:], strict=True):
        for place in {place for place, _ in candidate.squares.items() ^ best.squares.items()}:
            square = candidate.squares.get(place)
            rivals[place][square] = rivals[place].get(square, 0) + weight / sum(weights)
    # What the camera saw still counts for a little where the box overruled it.
    seen = np.exp(-kind_costs(reading)) * (0.05 if candidates.buildable else 1)
    for row, col, kind in np.argwhere(seen > 1e-4).tolist():
        if KINDS[kind] != best.squares.get((row, col)):
            chances = rivals[row, col]
            chances[KINDS[kind]] = max(chances.get(KINDS[kind], 0), seen[row, col, kind])
    return rivals


def _weighed_causes(reading: Reading, candidates: Candidates, rivals: Rivals) -> list[Cause]:
    model, squares = trust.trust_model(), candidates.best.squares
    risk = model.risk(trust.features(reading, candidates))
    place = max(rivals, key=lambda place: sum(rivals[place].values()), default=None)
    # Another grid with the same total may still change a bonus or a tiebreak.
    if risk < model.threshold and (place is None or sum(rivals[place].values()) < 0.3):
        return []
    may_be_empty = place is not None and (
        place not in squares or max(rivals[place], key=rivals[place].__getitem__) is None
    )
    return [cause_of_doubt(reading, squares, place, may_be_empty)]


def _marked(rivals: Rivals, causes: Sequence[Cause]) -> list[Position]:
    """The places to show a person. Doubt about squares always points at some."""
    doubt = {place: sum(chances.values()) for place, chances in rivals.items()}
    ranked = sorted(doubt, key=lambda place: -doubt[place])
    least = _WORTH_MARKING_IN_REVIEW if causes else _WORTH_MARKING
    marked = [place for place in ranked if doubt[place] > least][:_MOST_MARKS]
    return sorted(marked or (ranked[:2] if ABOUT_SQUARES.intersection(causes) else []))


def _alternatives(chances: dict[Square | None, float]) -> tuple[Square | None, ...]:
    likeliest = sorted(chances, key=lambda square: -chances[square])[:_MOST_ALTERNATIVES]
    return tuple(square for square in likeliest if chances[square] > chances[likeliest[0]] / 20)


def _settled(
    reading: Reading, candidates: Candidates, size: int | None, kept: Sequence[Cause] = ()
) -> Settled:
    """`kept` are the causes to give if these candidates raise none."""
    squares, rivals = candidates.best.squares, _rivals(reading, candidates)
    top, left = (min(axis) for axis in zip(*squares, strict=True))
    causes = (
        plain_causes(reading, candidates, size)
        or _weighed_causes(reading, candidates, rivals)
        or kept
    )
    doubts = {(r - top, c - left): _alternatives(rivals[r, c]) for r, c in _marked(rivals, causes)}
    return Settled(reading, Kingdom.from_squares(squares), (top, left), doubts, tuple(causes))


def _weight_of_view(reading: Reading, place: Position, chosen: Candidates) -> float:
    """The power that a doubtful place's chances are raised to."""
    square, chances = chosen.best.squares.get(place), reading.probabilities[place]
    if square is None:
        return _SCEPTICISM
    if chances.argmax() >= EMPTY_KIND:
        return 0  # The camera saw no square there, so its order of the faces means nothing.
    uncovered = reading.obstacle_chances[place].max() <= 0.5
    return 1 if uncovered and chances[KINDS.index(square)] >= _WELL_SEEN else _SCEPTICISM


def _box_decides(alone: Settled, others: Sequence[Candidates], chosen: Candidates) -> bool:
    """Whether the other kingdoms leave one answer, even if the doubtful squares were misjudged.

    Ruling out the camera's second choice does not prove its first: the truth may be its tenth.
    """
    top, left = alone.origin
    chances = alone.reading.probabilities.copy()
    for row, col in alone.doubts:
        place = top + row, left + col
        softened = (chances[place] + 1e-9) ** _weight_of_view(alone.reading, place, chosen)
        chances[place] = softened / softened.sum()
    sceptical = find_candidates(replace(alone.reading, probabilities=chances), chosen.box)
    again = share_one_box([sceptical, *others], chosen.box)[0]
    return again.best.squares == chosen.best.squares and trust.margin(again) > _DECISIVE_MARGIN


def settle(
    readings: Sequence[Reading], box: Box = BASE_BOX, size: int | None = None
) -> list[Settled]:
    """The kingdoms of one game. Clear evidence against the box, as of a second box, is kept.

    `size` is 5 or 7, where the players said which.
    """
    size = size or (5 if len(readings) > 2 else None)  # A duel has two players.
    each = [find_candidates(reading, box) for reading in readings]
    kingdoms = []
    for index, (reading, shared) in enumerate(zip(readings, share_one_box(each, box), strict=True)):
        settled = _settled(reading, shared, size)
        if shared is not each[index] and not settled.needs_review:
            alone, others = _settled(reading, each[index], size), each[:index] + each[index + 1 :]
            if alone.needs_review and not _box_decides(alone, others, shared):
                # If the box changed nothing, the marks stay on the squares that raised the doubt.
                same = alone.kingdom == settled.kingdom
                settled = alone if same else _settled(reading, shared, size, alone.causes)
        kingdoms.append(settled)
    colours = castle_colours([reading.colour_chances for reading in readings])
    return [
        replace(one, castle_colour=colour) for one, colour in zip(kingdoms, colours, strict=True)
    ]


__all__ = ["Settled", "settle"]
