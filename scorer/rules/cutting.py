"""Which of the box's dominoes a kingdom is made of."""

from dataclasses import dataclass

from scorer.rules.kingdom import Kingdom, Position
from scorer.rules.legality import best_tiling
from scorer.rules.options import Options


@dataclass(frozen=True)
class LaidDomino:
    number: int | str
    """What is on its back: 1 to 48, and an expansion's own numbers or letters."""
    places: tuple[Position, Position]
    """The two places that it covers, in reading order."""


def cut_into_dominoes(kingdom: Kingdom, options: Options | None = None) -> tuple[LaidDomino, ...]:
    """Cut a kingdom into dominoes, in a way that could have been played if there is one.

    Dominoes that look alike take the lowest of their numbers. The result is in reading order, and
    empty when the box cannot build the kingdom.
    """
    options = (options or Options()).for_game([kingdom])
    squares = dict(kingdom.squares())
    unused = options.numbered_dominoes
    laid = []
    for one, other in sorted(sorted(pair[1:]) for pair in best_tiling(squares, options.box)):
        faces = {squares[one].face, squares[other].face}
        number = next(number for number, domino in unused.items() if set(domino) == faces)
        del unused[number]
        laid.append(LaidDomino(number, (one, other)))
    return tuple(laid)
