"""Pictures in which it is hard to tell where a kingdom ends."""

from collections.abc import Sequence
from itertools import product

import cv2
import numpy as np
from numpy.random import Generator

from scorer.measure.copies import things
from scorer.measure.copies.covers import middle_of
from scorer.measure.copies.cutouts import (
    cut_domino,
    cut_out,
    extent_of,
    flattened,
    kingdom_of,
    outline_of,
    squares_of,
)
from scorer.measure.copies.scenes import transformed
from scorer.measure.copies.sprites import PIXELS_A_SQUARE, Sprite, paste, placed
from scorer.measure.copies.surfaces import cloth, patterned_cloth, printed, table_top
from scorer.measure.copies.tables import (
    FEWEST_SQUARES,
    Drawn,
    bare_canvas,
    frame_around,
    from_above,
)
from scorer.measure.copies.viewpoints import turn
from scorer.measure.truth import Truth
from scorer.rules.kingdom import Position, sides
from scorer.vision.reading import Floats, Pixels

_LAKE_BLUES = ((30, 125, 205), (25, 95, 175), (70, 150, 215))
_TEXTURE = 1100
_LATE_IN_A_GAME, _NEARLY_FULL_DUEL = 17, 41
"""In squares."""


def is_late_five_by_five(truth: Truth) -> bool:
    return len(squares_of(truth)) >= _LATE_IN_A_GAME and bool((extent_of(truth) == 5).all())


def is_nearly_full_duel(truth: Truth) -> bool:
    return len(squares_of(truth)) >= _NEARLY_FULL_DUEL and bool((extent_of(truth) == 7).all())


def with_discard(truth: Truth, rng: Generator, among: Sequence[Truth]) -> Drawn:
    """A domino lies against a 5 x 5 kingdom, in line with it and wholly outside its frame."""
    squares = squares_of(truth)

    def outside(places: Sequence[Position]) -> list[Position]:
        return [place for place in places if not kingdom_of(truth).has(place)]

    ways = [
        (one, other)
        for square in squares
        for one in outside(sides(square))
        for other in outside(sides(one))
    ]
    one, other = ways[rng.integers(len(ways))]
    centre = (middle_of(one) + middle_of(other) - extent_of(truth)) / 2
    centre += np.sign(centre) * (np.abs(centre) > 2.6) * rng.uniform(0.02, 0.1)
    pose = placed(centre, 90 * (one[0] != other[0]) + rng.normal(0, 1.5))
    return _on_a_table(truth, rng, [(_any_domino(rng, among), pose)])


def with_draft_row(
    truth: Truth, rng: Generator, among: Sequence[Truth], gap: tuple[float, float] = (0.3, 0.9)
) -> Drawn:
    """The dominoes on offer lie in a column beside the kingdom, some with a king on them."""
    quarters, count = int(rng.integers(4)), int(rng.integers(3, 5))
    side = turn(90 * quarters)
    across = extent_of(truth)[quarters % 2] / 2 + rng.uniform(*gap) + 1
    pitch, start, laid = rng.uniform(1.05, 1.3), rng.uniform(-1, 1), []
    for index in range(count):
        centre = across + rng.normal(0, 0.04), start + (index - (count - 1) / 2) * pitch
        pose = side @ placed(centre, rng.normal(0, 2))
        laid.append((_any_domino(rng, among), pose))
        if rng.random() < 0.5:
            laid.append(
                (things.king(rng), pose @ placed(rng.normal(0, 0.2, 2), rng.uniform(0, 360)))
            )
    return _on_a_table(truth, rng, laid)


def on_blue_cloth(truth: Truth, rng: Generator) -> Drawn:
    """A cloth in a lake's colour, in a frame that may be tight."""
    return _framed_on(cloth(rng, _TEXTURE, rng.choice(_LAKE_BLUES)), truth, rng)


def on_patterned_blue_cloth(truth: Truth, rng: Generator) -> Drawn:
    return _framed_on(patterned_cloth(rng, _TEXTURE, rng.choice(_LAKE_BLUES)), truth, rng)


def tightly_cropped(truth: Truth, rng: Generator) -> Drawn:
    """The whole kingdom, in a frame that leaves at most 0.4 of a square on each side."""
    before, after = rng.uniform(0, 0.4, (2, 2))
    view, (width, height) = from_above(-before, extent_of(truth) + after, rng)
    canvas = np.zeros((height, width, 3), np.uint8)
    paste(canvas, flattened(truth), view)
    return canvas, truth.kingdoms


def on_printed_paper(truth: Truth, rng: Generator) -> Drawn:
    """A colourful page under the kingdom, which shows between it and the frame."""
    size = tuple(((extent_of(truth) + 4) * PIXELS_A_SQUARE).astype(int).tolist())
    page = printed(rng, size, round(PIXELS_A_SQUARE * rng.uniform(0.7, 2)))
    sheet = Sprite.centred(np.asarray(cv2.cvtColor(page, cv2.COLOR_RGB2RGBA), np.uint8))
    return _framed_on(table_top(rng, _TEXTURE), truth, rng, sheet)


def duel_cut_to_five(truth: Truth, rng: Generator) -> Drawn:
    """The frame shows 5 x 5 of a 7 x 7, with the castle and slivers of the next squares."""
    castles = [place for place, square in kingdom_of(truth).squares() if square.is_castle]
    windows = [
        (left, top)
        for top, left in product(range(3), repeat=2)
        if all(top <= row < top + 5 and left <= col < left + 5 for row, col in castles)
    ]
    corner = np.array(windows[rng.integers(len(windows))], float)
    before, after = rng.uniform(0.1, 0.3, (2, 2))
    view, (width, height) = from_above(corner - before, corner + 5 + after, rng)
    canvas = np.zeros((height, width, 3), np.uint8)
    paste(canvas, flattened(truth), view)
    return canvas, ()


def _any_domino(rng: Generator, among: Sequence[Truth]) -> Sprite:
    sources = [truth for truth in among if len(squares_of(truth)) >= FEWEST_SQUARES]
    return cut_domino(sources[rng.integers(len(sources))], rng)


def _on_a_table(truth: Truth, rng: Generator, others: Sequence[tuple[Sprite, Floats]]) -> Drawn:
    askew, laid = turn(rng.normal(0, 5)), [(cut_out(truth), np.eye(3)), *others]
    corners = [transformed(sprite.corners, askew @ pose) for sprite, pose in laid]
    view, size = from_above(*frame_around(np.vstack(corners), rng), rng)
    canvas = bare_canvas(table_top(rng, _TEXTURE), view, size)
    for sprite, pose in laid:
        paste(canvas, sprite, view @ askew @ pose)
    return canvas, truth.kingdoms


def _framed_on(texture: Pixels, truth: Truth, rng: Generator, sheet: Sprite | None = None) -> Drawn:
    askew = turn(rng.normal(0, 1.5))
    outline, (before, after) = transformed(outline_of(truth), askew), rng.uniform(0.2, 1.2, (2, 2))
    view, size = from_above(outline.min(axis=0) - before, outline.max(axis=0) + after, rng)
    canvas = bare_canvas(texture, view, size)
    if sheet:
        paste(canvas, sheet, view @ turn(rng.normal(0, 3)))
    paste(canvas, cut_out(truth), view @ askew)
    return canvas, truth.kingdoms
