"""How to turn and shift one grid so that it lies on another grid of the same table."""

from dataclasses import dataclass

from scorer.rules.kingdom import Position


@dataclass(frozen=True)
class Pose:
    """Quarter turns clockwise, then a shift.

    >>> Pose(1, (0, 5)).apply((2, 0)), Pose(1, (0, 5)).undo((0, 3))
    ((0, 3), (2, 0))
    """

    turns: int = 0
    shift: Position = (0, 0)

    def apply(self, place: Position) -> Position:
        row, col = _turned(place, self.turns)
        return row + self.shift[0], col + self.shift[1]

    def undo(self, place: Position) -> Position:
        return _turned((place[0] - self.shift[0], place[1] - self.shift[1]), -self.turns)


def _turned(place: Position, turns: int) -> Position:
    row, col = place
    for _ in range(turns % 4):
        row, col = col, -row
    return row, col
