"""Real kingdoms on a drawn table: seen from a seat, or with a neighbour at the frame's edge."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from scorer.measure.copies.cutouts import cut_out, extent_of, kingdom_of, outline_of, squares_of
from scorer.measure.copies.scenes import transformed
from scorer.measure.copies.sprites import paste, placed
from scorer.measure.copies.surfaces import table_top
from scorer.measure.copies.viewpoints import shift, turn, zoom
from scorer.measure.judge import are_alike
from scorer.measure.seating import seat_kingdoms, view_from_seat
from scorer.measure.truth import TrueKingdom, Truth, of_one_table
from scorer.vision.reading import Floats, Pixels

Drawn = tuple[Pixels, tuple[TrueKingdom, ...]]
"""A picture, and the kingdoms that must be found in it."""

FEWEST_SQUARES = 9
"""A smaller kingdom is from a game's first rounds, which nobody scores."""
_TABLE_SIDE, _TABLE_TEXTURE = 44, 1100
"""In squares, and in pixels."""
_ROOM = (74, 66, 60)
_CLEAR_OF_THE_FRAME = 0.6, 1.3


class TooFewKingdomsError(ValueError):
    def __init__(self, players: int) -> None:
        super().__init__(f"the file has fewer than {players} different kingdoms with corners")


def seated(truth: Truth, rng: Generator, among: Sequence[Truth], players: int) -> Drawn:
    members = _with_companions(truth, rng, among, players)
    members = [members[index] for index in rng.permutation(len(members))]
    centres = seat_kingdoms(rng, [extent_of(member).max() for member in members])
    poses = [placed(centre, 90 * rng.integers(4) + rng.normal(0, 9)) for centre in centres]
    outlines = [transformed(outline_of(m), pose) for m, pose in zip(members, poses, strict=True)]
    view = view_from_seat(rng, np.vstack(outlines))
    canvas = bare_canvas(table_top(rng, _TABLE_TEXTURE), view.homography, view.size)
    for member, pose in zip(members, poses, strict=True):
        paste(canvas, cut_out(member), view.homography @ pose)
    return canvas, _truths(members)


def with_neighbour(truth: Truth, rng: Generator, among: Sequence[Truth], part: str) -> Drawn:
    """Draw the kingdom from above, with a second kingdom of which the frame shows only part."""
    members = _with_companions(truth, rng, among, 2)
    turns = [turn(90 * rng.integers(4) + rng.normal(0, 2)) for _ in members]
    own, other = (transformed(outline_of(m), t) for m, t in zip(members, turns, strict=True))
    beside = own[:, 0].max() + rng.uniform(0.7, 2) - other[:, 0].min(), rng.uniform(-1, 1)
    other = other + beside
    centres = other.reshape(-1, 4, 2).mean(axis=1)[:, 0]
    edge = {
        "nearly-all": other[:, 0].max() - rng.uniform(0.15, 0.55),
        "most": _line_with_share(centres, rng.uniform(0.6, 0.85)),
        "strip": _line_with_share(centres, rng.uniform(0.1, 0.3)),
    }[part]
    low, high = frame_around(np.vstack([own, other]), rng)
    view, size = from_above(low, np.array([edge, high[1]]), rng)
    canvas = bare_canvas(table_top(rng, _TABLE_TEXTURE), view, size)
    paste(canvas, cut_out(members[0]), view @ turns[0])
    paste(canvas, cut_out(members[1]), view @ shift(np.array(beside)) @ turns[1])
    return canvas, _truths(members[:1] if part == "strip" else members)


def frame_around(points: Floats, rng: Generator) -> tuple[Floats, Floats]:
    before, after = rng.uniform(*_CLEAR_OF_THE_FRAME, (2, 2))
    return points.min(axis=0) - before, points.max(axis=0) + after


def from_above(low: Floats, high: Floats, rng: Generator) -> tuple[Floats, tuple[int, int]]:
    """The homography and the size of a photo of this part of the table."""
    square = rng.uniform(80, 120)
    width, height = ((high - low) * square).astype(int).tolist()
    return zoom(square) @ shift(-low), (width, height)


def bare_canvas(texture: Pixels, view: Floats, size: tuple[int, int]) -> Pixels:
    """A photo of a square table with this texture, whose middle is the origin."""
    to_table = shift(np.full(2, -_TABLE_SIDE / 2)) @ zoom(_TABLE_SIDE / len(texture))
    canvas = cv2.warpPerspective(texture, view @ to_table, size, borderValue=_ROOM)
    return np.asarray(canvas, np.uint8)


def can_sit_with(truth: Truth, players: int) -> bool:
    """Only two players build kingdoms of more than 5 x 5."""
    return len(squares_of(truth)) >= FEWEST_SQUARES and (players < 3 or extent_of(truth).max() <= 5)


def _with_companions(
    truth: Truth, rng: Generator, among: Sequence[Truth], players: int
) -> list[Truth]:
    """Choose a photo for each player, with no kingdom twice, even at another stage."""
    members = [truth]
    others = [other for other in among if can_sit_with(other, players)]
    for other in (others[index] for index in rng.permutation(len(others))):
        if not any(are_alike(kingdom_of(other), kingdom_of(member)) for member in members):
            members.append(other)
        if len(members) == players:
            return members
    raise TooFewKingdomsError(players)


def _truths(members: Sequence[Truth]) -> tuple[TrueKingdom, ...]:
    return of_one_table([member.kingdoms[0] for member in members])


def _line_with_share(centres: Floats, share: float) -> float:
    """Where a vertical line has `share` of the squares on its left."""
    lines = np.linspace(centres.min() - 0.5, centres.max() + 0.5, 100)
    return float(np.interp(share, (lines[:, None] - centres + 0.5).clip(0, 1).mean(axis=1), lines))
