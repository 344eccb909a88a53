"""The most that moving just two dominoes could have gained."""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from itertools import combinations, islice

from scorer.best.layouts import Cut, Layout, Piece
from scorer.rules.kingdom import Position, Square, longest_span, sides
from scorer.rules.legality import unplaceable_squares

_MOST_TRIES = 6_000
"""A kingdom with much room has far more ways than this, and gets the best of those tried."""


def best_small_change(
    squares: Mapping[Position, Square],
    cuts: Sequence[Cut],
    size: int,
    total_of: Callable[[Layout], int],
) -> Generator[None, None, Layout | None]:
    """The legal layout that scores most with two dominoes moved at most, if that gains anything."""
    built = Layout(squares, {piece: piece for piece in cuts[0]})
    best, best_key = None, (total_of(built), 0)
    changes = (layout for cut in cuts for layout in _changes(squares, cut, size))
    for layout in islice(changes, _MOST_TRIES):
        yield
        pairs = [(0, target[0], target[1]) for target in layout.targets.values() if len(target) > 1]
        if not unplaceable_squares(layout.laid, pairs):
            key = total_of(layout), -len(layout.moved)
            if key > best_key:
                best, best_key = layout, key
    return best


def _changes(squares: Mapping[Position, Square], cut: Cut, size: int) -> Iterator[Layout]:
    unmoved = {piece: piece for piece in cut}
    for one, other in combinations(cut[1:], 2):
        rest = squares.keys() - {*one, *other}
        rows, cols = zip(*rest, strict=True)
        room = {
            (row, col)
            for row in range(max(rows) - size + 1, min(rows) + size)
            for col in range(max(cols) - size + 1, min(cols) + size)
        } - rest
        corners = [(min(rows), min(cols)), (max(rows), max(cols))]
        spots: list[Piece] = [(a, b) for a in sorted(room) for b in sides(a) if b in room]
        for first in spots:
            for second in spots:
                places = {*first, *second}
                if len(places) == 4 and longest_span([*corners, *places]) <= size:
                    yield Layout(squares, unmoved | {one: first, other: second})
