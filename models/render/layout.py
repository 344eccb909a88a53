"""Random legal kingdoms, and where their dominoes really lie on the table."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.random import Generator

from models.chance import pick
from scorer.rules.dominoes import BASE_BOX, Box
from scorer.rules.kingdom import CASTLE, Kingdom, Position, Square, sides
from scorer.vision.reading import Floats

_ON_OFFER = 3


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
    """Lay up to `count` dominoes as people do, taking them out of `deck`.

    A player picks from a few dominoes, joins their terrains, and keeps the kingdom compact.
    `tidiness` is how often they think about it.
    """
    middle = rng.random() < 0.3
    castle = (size // 2,) * 2 if middle else (int(rng.integers(size)), int(rng.integers(size)))
    squares = {castle: CASTLE}
    free = {(row, col) for row in range(size) for col in range(size)} - {castle}
    dominoes: list[Laid] = []

    def matches(place: Position, half: Square) -> int:
        beside = (squares[side] for side in sides(place) if side in squares)
        return sum(square.terrain in (None, half.terrain) for square in beside)

    def snugness(one: Position, other: Position) -> float:
        around = [side for side in (*sides(one), *sides(other)) if side not in (one, other)]
        left = free - {one, other}
        holes = sum(side in left and left.isdisjoint(sides(side)) for side in around)
        return (
            sum(1 if side in squares else 0.4 * (side not in free) for side in around) - 6 * holes
        )

    def moves(numbers: list[int]) -> Iterator[tuple[float, Laid]]:
        for number, (pair, snug) in product(numbers, pairs.items()):
            joins = [matches(*both) for both in zip(pair, box[number - 1], strict=True)]
            if any(joins):
                crowned = np.dot(joins, [1 + half.crowns for half in box[number - 1]])
                yield snug + 0.6 * crowned, Laid(number, *pair)

    while len(dominoes) < count:
        edge = sorted({side for place in squares for side in sides(place) if side in free})
        touching = [(one, other) for one in edge for other in sides(one) if other in free]
        pairs = {way: snugness(*pair) for pair in touching for way in (pair, pair[::-1])}
        if not (allowed := list(moves(deck[:_ON_OFFER])) or list(moves(deck))):
            break
        whim = rng.random(len(allowed)) * (1.2 if rng.random() < tidiness else 20)
        _, laid = allowed[int(np.argmax([worth for worth, _ in allowed] + whim))]
        dominoes.append(laid)
        squares[laid.first], squares[laid.second] = box[laid.number - 1]
        free -= {laid.first, laid.second}
        deck.remove(laid.number)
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
