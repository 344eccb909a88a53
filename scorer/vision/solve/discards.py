"""Dominoes that lie flush against a kingdom but break its rules, and so may be discards.

No photo tells whether such a domino was played.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from scorer.rules.kingdom import Position, longest_span, sides
from scorer.rules.regions import connected_regions
from scorer.vision.solve import thresholds
from scorer.vision.solve.candidates import Candidates, Cut

_Places = frozenset[Position]


def _dominoes_at(cut: Cut, places: set[Position]) -> _Places:
    return frozenset(
        place for pair in cut.dominoes if not places.isdisjoint(pair) for place in pair
    )


def _sticking_out(cut: Cut, size: int, *, is_known: bool) -> Iterator[tuple[_Places, bool]]:
    """What lies outside a square of this size, and whether the rest is nearly full."""
    if not size < longest_span(cut.squares) <= size + 2:
        return
    (top, left), (bottom, right) = (map(end, zip(*cut.squares, strict=True)) for end in (min, max))
    starts = product(
        range(top, max(top, bottom - size + 1) + 1), range(left, max(left, right - size + 1) + 1)
    )
    for row, col in starts:
        outside = {
            (r, c) for r, c in cut.squares if not (0 <= r - row < size and 0 <= c - col < size)
        }
        dropped = _dominoes_at(cut, outside)
        kept = len(cut.squares) - len(dropped)
        is_one_domino = len(dropped) == 2 and kept >= thresholds.FEWEST_KEPT_SQUARES
        is_nearly_full = kept >= size**2 - 2 * thresholds.MOST_DISCARDS
        if is_nearly_full and outside <= dropped and len(dropped) <= 2 * thresholds.MOST_DISCARDS:
            yield dropped, outside == dropped
        # One that lies half inside was played, and shows a larger game, unless the size is known.
        elif is_one_domino and outside <= dropped and (is_known or outside == dropped):
            yield dropped, False


def _suspects(cut: Cut, size: int | None, *, is_misplaced: bool) -> dict[_Places, float]:
    """Each set of places that may hold discards, with the odds of that."""
    found = {
        dropped: 1 / thresholds.DISCARD_ODDS if is_likely else thresholds.DISCARD_ODDS
        for one in ([size] if size else (5, 7))
        for dropped, is_likely in _sticking_out(cut, one, is_known=bool(size))
    }
    # A discard is laid beside a kingdom, so one that is walled in was a slip of the rules.
    free = [side for place in cut.misplaced for side in sides(place) if side not in cut.squares]
    if is_misplaced and len(cut.misplaced) == 2 and len(free) >= 3:
        found.setdefault(frozenset(cut.misplaced), thresholds.DISCARD_ODDS)
    rests = {dropped: cut.squares.keys() - dropped for dropped in found}
    return {
        one: odds for one, odds in found.items() if len(connected_regions(rests[one], sides)) == 1
    }


def with_discards(found: Candidates, size: int | None) -> Candidates:
    """With the kingdoms that are left without such dominoes. `size` is the game's, if known."""
    cuts = (cut for cut in found.cuts if cut.squares == found.best.squares)
    least = len(found.best_cut.misplaced) if found.best_cut else 0
    each = (_suspects(cut, size, is_misplaced=least > 0) for cut in cuts)
    if not (suspects := {dropped: odds for own in each for dropped, odds in own.items()}):
        return found
    without = [
        Cut(
            cut.cost - math.log(odds),
            {place: one for place, one in cut.squares.items() if place not in dropped},
            {pair: one for pair, one in cut.dominoes.items() if dropped.isdisjoint(pair)},
            cut.misplaced - dropped,
        )
        for dropped, odds in suspects.items()
        for cut in found.cuts
        if _dominoes_at(cut, set(dropped)) == dropped
    ]
    return replace(found, cuts=(*found.cuts, *without), discards=frozenset().union(*suspects))
