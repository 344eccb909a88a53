"""Why a kingdom needs review: the causes that are plain to see, and a name for any other doubt."""

import numpy as np

from scorer.rules.kingdom import Position, Square, longest_span
from scorer.rules.legality import misplaced_squares
from scorer.vision.framing import may_be_cut_off, may_be_part_of_a_duel
from scorer.vision.reading import ABOUT_SQUARES, Cause, Obstacle, Reading
from scorer.vision.review.outline import (
    leaves_out_half_a_domino,
    may_go_on_past_the_frame,
    may_hold_a_discard,
)
from scorer.vision.solve.candidates import Candidates

_MOST_SQUARES = 49
_A_PLAYERS_SLIPS = 4
"""Real kingdoms often have a domino or two that break the side-to-side rule."""
_STEEPEST = 0.24
"""The cosine of 76 degrees, where training ends and a castle hides four squares."""
_FROM_THE_SIDE = 0.92
_SOFT, _DARK, _SHALLOW = 0.12, 45, 22
"""A doubt is put down to this sharpness, this brightness of 255, or a square of this depth."""
_LIKE_ANOTHER_GAME = 0.55
"""With a smaller share of clear squares, in good light, the tiles are hardly Kingdomino's."""
_OBSTACLE_CAUSES = {
    Obstacle.THING: Cause.COVERED,
    Obstacle.GLARE: Cause.GLARE,
    Obstacle.CASTLE: Cause.HIDDEN,
}


def _was_not_played(squares: dict[Position, Square], misplaced: int) -> bool:
    """Dominoes laid out in rows, say. A few misplaced ones are only a player's slip."""
    return misplaced > (
        0 if longest_span(squares) > 7 else max(_A_PLAYERS_SLIPS, 0.6 * len(squares))
    )


def _poor_view(reading: Reading) -> Cause | None:
    seen = reading.evidence
    if seen.brightness < _DARK:
        return Cause.TOO_DARK
    if seen.square_pixels * seen.squash**0.5 < _SHALLOW:
        return Cause.TOO_SMALL
    return Cause.BLURRED if seen.sharpness < _SOFT else None


def plain_causes(reading: Reading, candidates: Candidates, size: int | None = None) -> list[Cause]:
    """The causes that need no model to weigh them. `size` is the game's, if it is known."""
    squares, causes = candidates.best.squares, list(reading.causes)
    filled = np.zeros(reading.probabilities.shape[:2], bool)
    filled[tuple(np.array(list(squares)).T)] = True
    misplaced = len(misplaced_squares(squares, candidates.box)) if candidates.buildable else 0
    if may_be_cut_off(reading, filled, size) or (
        size is None and may_be_part_of_a_duel(reading, filled, misplaced > _A_PLAYERS_SLIPS)
    ):
        causes.insert(0, Cause.CUT_OFF)
    if reading.evidence.squash < _STEEPEST and not reading.evidence.both_sides:
        causes.append(Cause.HIDDEN)
    if (
        may_hold_a_discard(filled, size)
        or may_go_on_past_the_frame(reading, filled)
        or leaves_out_half_a_domino(reading, filled)
    ):
        causes.append(Cause.OUTLINE)
    if len(squares) > _MOST_SQUARES:
        causes.append(Cause.CROWDED)
    if not any(square.is_castle for square in squares.values()):
        causes.append(Cause.NO_CASTLE)
    elif not candidates.buildable or _was_not_played(squares, misplaced):
        causes.append(Cause.UNBUILDABLE)
    return _true_causes(reading, filled, list(dict.fromkeys(causes))) if causes else []


def _true_causes(reading: Reading, filled: np.ndarray, causes: list[Cause]) -> list[Cause]:
    """Stepping back does not help with another game, nor with a row that glare has wiped out."""
    hidden = reading.obstacle_chances[..., : Obstacle.CASTLE] > 0.5
    obstacles = [
        _OBSTACLE_CAUSES[Obstacle(int(kind))] for kind in np.flatnonzero(hidden.any(axis=(0, 1)))
    ]
    unclear = reading.clear_squares < _LIKE_ANOTHER_GAME * filled.sum()
    if unclear and Cause.FOREIGN not in causes:
        causes = [
            *causes,
            _poor_view(reading) or (Cause.GLARE if Cause.GLARE in obstacles else Cause.FOREIGN),
        ]
    if Cause.FOREIGN in causes:
        return [cause for cause in dict.fromkeys(causes) if cause is not Cause.CUT_OFF]
    if Cause.CUT_OFF in causes and may_be_cut_off(reading, filled):
        if not may_be_cut_off(reading, filled | hidden.any(axis=2)):
            causes = [cause for cause in causes if cause is not Cause.CUT_OFF] + obstacles
    elif Cause.UNBUILDABLE in causes or Cause.NO_CASTLE in causes:
        causes = causes + obstacles
    return list(dict.fromkeys(causes))


def cause_of_doubt(
    reading: Reading, squares: dict[Position, Square], place: Position | None, may_be_empty: bool
) -> Cause:
    """What to tell a person about the most doubtful place."""
    if place is not None:
        obstacles = reading.obstacle_chances[place]
        if obstacles.max() > 0.5 and not (place in squares and squares[place].is_castle):
            return _OBSTACLE_CAUSES[Obstacle(obstacles.argmax())]
        if reading.evidence.squash < _FROM_THE_SIDE and not reading.evidence.both_sides:
            castles = (other for other, square in squares.items() if square.is_castle)
            if any(np.abs(np.subtract(castle, place)).max() == 1 for castle in castles):
                return Cause.HIDDEN
        if may_be_empty:
            return Cause.OUTLINE
    return _poor_view(reading) or Cause.UNSURE


__all__ = ["ABOUT_SQUARES", "Cause", "cause_of_doubt", "plain_causes"]
