"""Random legal kingdoms, and where their dominoes really lie on the table."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from models.render.chance import pick
from scorer.rules.dominoes import BASE_BOX, Box
from scorer.rules.kingdom import CASTLE, Kingdom, Position, Square, sides
from scorer.vision.reading import Floats


@dataclass(frozen=True)
class Laid:
    """A domino by the number on its back, with the places of its halves in the box's order."""

    number: int
    first: Position
    second: Position
    layer: int = 1


@dataclass(frozen=True)
class DominoLayout:
    dominoes: list[Laid]
    castle: Position | None
    box: Box = BASE_BOX

    def squares(self) -> dict[Position, Square]:
        """What is seen from above."""
        squares = {} if self.castle is None else {self.castle: CASTLE}
        for laid in sorted(self.dominoes, key=lambda laid: laid.layer):
            squares[laid.first], squares[laid.second] = self.box[laid.number - 1]
        return squares

    def kingdom(self) -> Kingdom:
        return Kingdom.from_squares(self.squares())


def shuffled_deck(rng: Generator) -> list[int]:
    return [int(number) + 1 for number in rng.permutation(len(BASE_BOX))]


def deal(
    rng: Generator,
    deck: list[int],
    size: int,
    count: int,
    tidiness: float = 0.9,
    box: Box = BASE_BOX,
) -> DominoLayout:
    """Lay up to `count` dominoes by the rules, taking them out of `deck`.

    `tidiness` is how often the player fills the tightest corner, which avoids holes.
    """
    middle = rng.random() < 0.3
    castle = (size // 2,) * 2 if middle else (int(rng.integers(size)), int(rng.integers(size)))
    squares = {castle: CASTLE}
    free = {(row, col) for row in range(size) for col in range(size)} - {castle}
    dominoes: list[Laid] = []

    def room(place: Position) -> int:
        return sum(side in free for side in sides(place))

    def matches(place: Position, half: Square) -> bool:
        return any(
            side in squares and squares[side].terrain in (None, half.terrain)
            for side in sides(place)
        )

    for _ in range(count * 2):
        edge = sorted({side for place in squares for side in sides(place) if side in free})
        edge = [place for place in edge if room(place)]
        if not edge or len(dominoes) == count:
            break
        disorder = 0.9 if rng.random() < tidiness else 9
        one = min(edge, key=lambda place: room(place) + disorder * rng.random())
        beside = [side for side in sides(one) if side in free]
        other = min(beside, key=lambda place: room(place) + disorder * rng.random())
        for number in deck:
            left, right = box[number - 1]
            ways = [
                (first, second)
                for first, second in ((one, other), (other, one))
                if matches(first, left) or matches(second, right)
            ]
            if ways:
                first, second = pick(rng, ways)
                dominoes.append(Laid(number, first, second))
                squares[first], squares[second] = left, right
                free -= {first, second}
                deck.remove(number)
                break
    return DominoLayout(dominoes, castle, box)


def resting_places(rng: Generator, layout: DominoLayout, slips: int, gap: float) -> Floats:
    """The centre (x, y) of each domino and then the castle, after gaps and some slips."""
    pieces = [(laid.first, laid.second) for laid in layout.dominoes]
    pieces += [] if layout.castle is None else [(layout.castle, layout.castle)]
    ends = np.array(pieces, float)[:, :, ::-1]
    centres = ends.mean(axis=1) * (1 + gap) + rng.normal(0, gap / 2 + 0.003, (len(ends), 2))
    reach = (np.abs(ends[:, 0] - ends[:, 1]) + 1) / 2
    moved = np.zeros_like(centres, bool)
    for _ in range(slips):
        axis, sign = int(rng.integers(2)), pick(rng, (-1, 1))
        pushed = [int(rng.integers(len(centres)))]
        # A slipping domino pushes those in its way, and they push theirs.
        for piece in pushed:
            apart = centres - centres[piece]
            clear = np.abs(apart) - reach - reach[piece]
            ahead = (
                (apart[:, axis] * sign > 0) & (clear[:, axis] < 0.3) & (clear[:, 1 - axis] < -0.1)
            )
            pushed += [int(other) for other in np.flatnonzero(ahead) if other not in pushed]
        if not moved[pushed, axis].any() and not moved[:, axis].sum() > len(centres) // 3:
            centres[pushed, axis] += sign * rng.uniform(0.06, 0.33)
            moved[pushed, axis] = True
    return np.asarray(centres)
