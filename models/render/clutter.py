"""What else lies on a table after a game, and what people leave on their squares."""

from collections.abc import Callable

import numpy as np

from models.chance import log_uniform, pick
from models.render.camera import raised
from models.render.pieces import (
    KING,
    KNIGHT,
    SPARE,
    TOWER,
    add_castle,
    add_domino,
    add_figure,
    add_king,
    add_standing_castle,
    add_tile,
)
from models.render.shapes import circle, limb, rectangle, slab, turned
from models.render.tabletop import THICKNESS, Look, PaintedPatch, Tabletop, placed
from scorer.vision.frames import UNIT_CORNERS
from scorer.vision.reading import Floats, Obstacle

_ON_THE_TILES = THICKNESS + 0.015


def _thing(table: Tabletop, look: Look, size: float = 0.5) -> PaintedPatch:
    return PaintedPatch(look, (size, size), obstacle=Obstacle.THING, serial=len(table.shapes))


def _add_slab(
    table: Tabletop, look: Look, outline: Floats, heights: Floats, centre: Floats, angle: float
) -> None:
    """A flat thing between two heights."""
    face, edge = slab(outline, heights[1] - heights[0])
    patch = _thing(table, look, float(np.clip(np.ptp(outline) / 2, 0.5, 3)))
    table.add((face + edge).moved(raised(centre, heights[0]), angle), patch)


def add_hand(table: Tabletop, at: Floats, angle: float, fingers: int = 4) -> None:
    """The fingertips lie at `at`, and the arm leads away along `angle`. One finger points."""
    rng, patch = table.rng, _thing(table, Look.SKIN)
    size, spread, rise = rng.uniform(0.8, 1.2), rng.uniform(0.85, 1.3), rng.uniform(0.05, 0.4)

    def add(start: tuple[float, float], end: tuple[float, float], wide: float, deep: float) -> None:
        ends = [np.array([x, y, 0.2 + deep / 3 + rise * x]) for x, y in (start, end)]
        shape = limb(ends[0], ends[1], wide, deep).mapped(np.eye(3) * size)
        table.add(shape.moved(raised(at, 0), angle), patch)

    reaches = [(0, -0.23), (0.15, 0.23), (0.25, -0.68), (0.55, 0.66)]
    for index, (back, across) in enumerate(reaches):
        tip = back if index < fingers else 1.5
        add((tip, across * spread + 0.23), (2.2, across + 0.23), 0.46, 0.42)
    add((1.5, -1.2 * spread), (3, -0.4), 0.55, 0.5)
    add((2.8, 0.23), (3.4, 0.23), 2, 0.7)
    add((4, 0.23), (12, 0.23 + rng.normal(0, 1)), 1.5, 1.1)


def add_large_cover(table: Tabletop, at: Floats, angle: float) -> None:
    """A hand, a phone or paper, which hides whole dominoes from `at` along `angle`."""
    rng, choice = table.rng, table.rng.random()
    if choice < 0.4:
        add_hand(table, placed(np.array([-rng.uniform(0.1, 1.2), 0]), at, angle), angle)
        return
    is_phone = choice < 0.62
    size = rng.uniform(2, 4), rng.uniform(1.1, 2 if is_phone else 3)
    centre = placed(np.array([size[0] / 2 - rng.uniform(0.45, 0.8), 0]), at, angle)
    outline = rectangle(size, pick(rng, (0.2, 0.45)) if is_phone or choice > 0.92 else 0)
    heights = _ON_THE_TILES + np.array([0, 0.2 if is_phone else 0.005])
    look = Look.PHONE if is_phone else pick(rng, (Look.PAPER,) * 5 + (Look.SKIN,))
    _add_slab(table, look, outline, heights, centre, angle + rng.normal(0, pick(rng, (0.02, 0.2))))


def add_wooden_piece(table: Tabletop, at: Floats) -> None:
    """One of Queendomino's knights or towers."""
    rng = table.rng
    outline, height = pick(rng, ((KNIGHT, rng.uniform(0.3, 0.48)), (TOWER, rng.uniform(0.4, 0.62))))
    add_figure(table, PaintedPatch(Look.KNIGHT, number=int(outline is TOWER)), at, height, outline)


def _in_line_with_the_squares(table: Tabletop, at: Floats) -> float:
    nearest = table.squares[np.hypot(*(table.centres() - at).T).argmin()].corners
    turn = pick(table.rng, range(4)) * np.pi / 2 + table.rng.normal(0, 0.08)
    return float(np.arctan2(*(nearest[1] - nearest[0])[1::-1]) + turn)


def _add_fallen_wall(table: Tabletop, at: Floats) -> None:
    """It hides a square as a standing one does from a seat, and is no castle."""
    face, edge = slab(UNIT_CORNERS * table.rng.uniform(0.95, 1.35, 2), 0.03)
    wall = (face + edge).moved(raised(at, _ON_THE_TILES), _in_line_with_the_squares(table, at))
    table.add(wall, PaintedPatch(Look.WALL, (1, 1), 100 + len(table.shapes), Obstacle.CASTLE))


def add_small_cover(table: Tabletop, at: Floats) -> None:
    """Something on one square: a coin, a token, a small tile, paper, a figure or a finger."""
    rng, choice = table.rng, table.rng.random()
    angle, thickness, width = rng.uniform(0, 7), 0.05, rng.uniform(0.33, 0.85)
    if choice < 0.14:
        add_figure(table, _thing(table, Look.TOKEN), at, rng.uniform(0.5, 1.1), KING)
    elif choice < 0.2:
        add_hand(table, at, angle, fingers=1)
    elif choice < 0.28:
        add_wooden_piece(table, at)
    elif choice > 0.89:
        _add_fallen_wall(table, at)
    else:
        look, outline = Look.COIN, circle() * width
        if choice < 0.42:
            look, thickness = Look.TOKEN, rng.uniform(0.03, 0.3)
            outline = circle(pick(rng, (4, 5, 6, 16))) * width * rng.uniform(0.75, 1.1, 2)
        elif choice < 0.62:
            look, outline = Look.SMALL_TILE, UNIT_CORNERS * rng.uniform(0.4, 0.8)
        elif choice < 0.8:
            look, thickness = Look.PAPER, 0.005
            outline = UNIT_CORNERS * (rng.uniform(0.6, 1.25), log_uniform(rng, 0.6, 1.6))
        if look in (Look.SMALL_TILE, Look.PAPER) and rng.random() < 0.5:
            angle = _in_line_with_the_squares(table, at)
        _add_slab(table, look, outline, _ON_THE_TILES + np.array([0, thickness]), at, angle)


def _add_mug(table: Tabletop, centre: Floats, angle: float, size: Floats) -> None:
    wide, high = size[0], table.rng.uniform(2, 3.2)
    profile = [(wide * 0.9, 0), (wide, high), (wide - 0.2, high), (wide - 0.3, 0.8), (0.01, 0.8)]
    table.add(turned(profile, 24).moved(raised(centre, 0)), _thing(table, Look.TOKEN))


def _add_box(table: Tabletop, centre: Floats, angle: float, size: Floats) -> None:
    heights = np.array([0, pick(table.rng, (0.02, 1.2, 1.4))])
    _add_slab(table, Look.LID, UNIT_CORNERS * size, heights, centre, angle)


def _add_page(table: Tabletop, centre: Floats, angle: float, size: Floats) -> None:
    look = pick(table.rng, (Look.PAGE, Look.PAGE, Look.PAPER))
    heights = np.array([0, pick(table.rng, (0.01, 0.06, 0.15))])
    _add_slab(table, look, UNIT_CORNERS * size, heights, centre, angle)


def _add_phone(table: Tabletop, centre: Floats, angle: float, size: Floats) -> None:
    _add_slab(table, Look.PHONE, rectangle((3.7, 1.8), 0.25), np.array([0, 0.2]), centre, angle)


def _add_backs(table: Tabletop, centre: Floats, angle: float, size: Floats) -> None:
    """A domino face down, or a pile of them."""
    rng = table.rng
    patch = PaintedPatch(Look.BACK, (2, 1), int(rng.integers(48)))
    for layer in range(pick(rng, (1, 1, 1, 4, 10))):
        at = centre + rng.normal(0, 0.02, 2)
        add_tile(table, patch, at, angle + rng.normal(0, 0.02), bottom=layer * THICKNESS)


def _add_spare_castle(table: Tabletop, centre: Floats, angle: float, size: Floats) -> None:
    player, choice = 100 + len(table.shapes), table.rng.random()
    if choice < 0.3:
        add_standing_castle(table, player, centre, angle, 0)
    else:
        add_castle(table, player, centre, angle, SPARE, standing=choice < 0.7)


def add_clutter(
    table: Tabletop, count: int, centre: Floats, reach: float, deck: list[int], *, box: float = 0.1
) -> None:
    """Scatter things wherever they keep clear. Loose dominoes are taken out of `deck`."""
    rng = table.rng

    def add_discard(table: Tabletop, centre: Floats, angle: float, size: Floats) -> None:
        if deck:
            add_domino(table, deck.pop(), centre, angle, SPARE)

    for _ in range(count):
        page = log_uniform(rng, 1.5, 6), log_uniform(rng, 1.5, 5)
        kinds: list[tuple[Callable[[Tabletop, Floats, float, Floats], None], tuple[float, ...]]] = [
            *[(add_discard, (2, 1))] * 3,
            *[(lambda table, at, *_: add_king(table, at), (0.5, 0.5))] * 3,
            (_add_backs, (2, 1)),
            (_add_backs, (2, 1)),
            (_add_spare_castle, (1, 1)),
            (_add_mug, (2, 2)),
            (_add_phone, (3.7, 1.8)),
            (_add_page, page),
        ]
        add, size = (_add_box, (rng.uniform(4, 7),) * 2) if rng.random() < box else pick(rng, kinds)
        at, angle = centre + rng.uniform(-reach, reach, 2), rng.uniform(0, 7)
        footprint = placed(UNIT_CORNERS * size, at, angle)
        # A tall thing close by would hide squares, which people do not let it.
        if table.clearance(footprint) > (2 if add in (_add_mug, _add_box) else 0.15):
            add(table, at, angle, np.array(size))
            table.footprints.append(footprint)
