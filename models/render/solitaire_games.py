"""Seeded legal games of the four-era solitaire, for measuring how their layers are inferred."""

from collections.abc import Mapping
from dataclasses import replace

from numpy.random import Generator

from models.render.layout import DominoLayout, Laid
from scorer.rules.dominoes import BASE_BOX
from scorer.rules.kingdom import CASTLE, Kingdom, Position, Square, sides
from scorer.solitaire.rules import ERAS, PILE, score_era

Tabletop = Mapping[Position, Square]

START = (0, 0)


def play_game(rng: Generator, *, keen: bool) -> list[list[Laid]]:
    """Every domino laid so far, at the end of each era.

    A keen player goes for this era's points and builds high for the next. The other takes any
    legal move, and so covers many dominoes in their own era, where no photo shows them.
    """
    deck = [int(number) for number in rng.permutation(len(BASE_BOX)) + 1]
    table: Tabletop = {START: CASTLE}
    played: list[Laid] = []
    eras = []
    for era in range(1, ERAS + 1):
        for number in deck[(era - 1) * PILE : era * PILE]:
            if moves := legal_moves(table, number, era):
                worth = 3 * rng.random(len(moves))
                if keen:
                    worth += [_points(_after(table, move), era) + 2 * move.layer for move in moves]
                played.append(moves[int(worth.argmax())])
                table = _after(table, played[-1])
        eras.append(played.copy())
    return eras


def legal_moves(table: Tabletop, number: int, era: int) -> list[Laid]:
    """Where this domino may go: on the table, or stacked no higher than the era's layer."""
    moves = set()
    for index, half in enumerate(BASE_BOX[number - 1]):
        for place, square in table.items():
            if square.terrain not in (None, half.terrain):
                continue
            for side in sides(place):
                if side not in table:
                    spots = [(side, other, 1) for other in sides(side) if other not in table]
                elif table[side].layer == square.layer < era:
                    spots = [(place, side, square.layer + 1)]
                else:
                    continue
                moves |= {(b, a, layer) if index else (a, b, layer) for a, b, layer in spots}
    return [Laid(number, *move) for move in sorted(moves)]


def seen_from_above(dominoes: list[Laid]) -> Kingdom:
    """The true table, with its layers."""
    layers = {place: laid.layer for laid in dominoes for place in (laid.first, laid.second)}
    squares = DominoLayout(dominoes, START).squares()
    return Kingdom.from_squares({p: replace(s, layer=layers.get(p, 1)) for p, s in squares.items()})


def _after(table: Tabletop, move: Laid) -> Tabletop:
    first, second = (replace(half, layer=move.layer) for half in BASE_BOX[move.number - 1])
    return {**table, move.first: first, move.second: second}


def _points(table: Tabletop, era: int) -> int:
    return score_era(Kingdom.from_squares(table), era).points
