"""The pieces of the game: dominoes, start tiles, castles, kings and whole kingdoms."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from models.chance import log_uniform, pick
from models.render.camera import raised, rotation
from models.render.layout import DominoLayout, resting_places
from models.render.shapes import Mesh, rectangle, slab, turned
from models.render.tabletop import THICKNESS, Look, PaintedPatch, PlacedSquare, Tabletop, placed
from scorer.rules.kingdom import sides
from scorer.vision.frames import UNIT_CORNERS
from scorer.vision.reading import Floats, Obstacle

SPARE = -1
"""The group of a piece that is in no kingdom."""

_TALL_WALL = (
    np.array([(20, 0), (87, 0), (87, 47), (94, 48), (94, 100), (6, 100), (6, 48), (20, 47)]) / 100
)
"""The outline of a castle's tall wall, in shares of its picture."""
_HALF_KING = (24, 0), (22, 10), (14, 20), (22, 27), (12, 37), (10, 44), (14, 60), (0, 55)
_HALF_KNIGHT = (13, 0), (12, 16), (22, 24), (21, 40), (7, 46), (8, 57), (0, 60)
_HALF_TOWER = (20, 0), (20, 10), (13, 14), (11, 40), (17, 46), (17, 60), (0, 56)
KING, KNIGHT, TOWER = (
    np.array([*half, *[(-x, z) for x, z in reversed(half[:-1])]]) / (60, -60)
    for half in (_HALF_KING, _HALF_KNIGHT, _HALF_TOWER)
)
"""The outlines of the wooden pieces, each of height 1."""


def add_tile(
    table: Tabletop, patch: PaintedPatch, centre: Floats, angle: float, *, bottom: float = 0
) -> None:
    """A piece of card of the patch's size. None is quite flat, so each mirrors in its own way."""
    rng, (width, height) = table.rng, patch.size
    outline = rectangle((width - 0.012, height - 0.012), 0.035)
    face, edge = slab(outline, THICKNESS, bevel=0.018)
    warp = np.eye(3)
    warp[2, :2] = rng.normal(0, 0.005, 2)
    for shape, own in ((face, patch), (edge, PaintedPatch(Look.CARD))):
        table.add(shape.mapped(warp).moved(raised(centre, bottom + 0.004), angle), own)
    table.footprints.append(placed(UNIT_CORNERS * patch.size, centre, angle))


def add_domino(
    table: Tabletop, number: int, centre: Floats, angle: float, group: int, bottom: float = 0
) -> None:
    """A domino face up. It hides the squares that it lies on."""
    patch = PaintedPatch(Look.DOMINO, (2, 1), number, serial=len(table.shapes))
    add_tile(table, patch, centre, angle, bottom=bottom)
    for half in range(2):
        corners = placed(UNIT_CORNERS - (0.5, 0), centre, angle + np.pi * half)
        if bottom:
            is_clear = np.hypot(*(table.centres() - corners.mean(axis=0)).T) > 0.5
            table.squares = [
                one for one, clear in zip(table.squares, is_clear, strict=True) if clear
            ]
        table.squares.append(PlacedSquare(raised(corners, bottom + THICKNESS), patch, half, group))


def add_figure(
    table: Tabletop, patch: PaintedPatch, at: Floats, height: float = 0.6, outline: Floats = KING
) -> None:
    """A wooden figure, mostly standing."""
    rng, thickness = table.rng, 0.4 * height
    face, edge = slab(outline * height, thickness)
    shape = (face + edge).moved((0, 0, -thickness / 2)).upright()
    if rng.random() < 0.15:
        shape = (face + edge).moved((0, height / 2, 0))
    is_on_a_tile = table.clearance(UNIT_CORNERS * 0.1 + at) < 0
    shape = shape.moved(raised(at, THICKNESS * is_on_a_tile), rng.uniform(0, 7))
    table.add(shape, replace(patch, obstacle=Obstacle.THING))


def add_king(table: Tabletop, at: Floats) -> None:
    add_figure(table, PaintedPatch(Look.KING, number=int(table.rng.integers(4))), at)


def _skyline(rng: Generator) -> Floats:
    """An invented wall's outline, in shares of its picture: battlements or spires."""
    steps = int(rng.integers(2, 5))
    heights = rng.uniform(0, 0.4, steps)
    heights[rng.integers(steps)] = 0
    heights, edges = np.concatenate([heights, heights[-2::-1]]), np.linspace(0, 1, 2 * steps)
    points, spire = [(0.0, 1.0)], pick(rng, (0, 0.15))
    for left, right, y in zip(edges, edges[1:], heights, strict=False):
        points += [(left, y + spire), ((left + right) / 2, y), (right, y + spire)]
    return np.array([*points, (1, 1)])


def _card_castle(rng: Generator, is_invented: bool) -> list[tuple[Mesh, Look]]:
    """Walls slotted together round a hollow: one tall, its opposite lower, and low sides."""
    width, inset, top = rng.uniform(0.85, 1.02), rng.uniform(0.25, 0.39), rng.uniform(0.85, 1.15)
    heights = top * np.array([1, 0.5, rng.uniform(0.55, 0.8), 0.5]) * rng.uniform(0.9, 1.1)
    skyline, walls = _skyline(rng) if is_invented else _TALL_WALL, []
    if is_invented and rng.random() < 0.4:
        heights, inset = np.array([top, top * pick(rng, (1, 0.4))]), 0
    shaped_back, thickness = rng.random() < 0.2, rng.uniform(0.04, 0.065)
    for side, height in enumerate(heights):
        is_tall = side == 0 or (side == 2 and shaped_back)
        whole = UNIT_CORNERS + 0.5
        outline, frame = ((one - (0.5, 1)) * (width, height) for one in (skyline, whole))
        face, edge = slab(outline if is_tall else frame, thickness, frame=frame)
        for shape, look in (
            (face, Look.WALL if is_tall else Look.LOW_WALL),
            (edge, Look.WALL_EDGE),
        ):
            wall = shape.upright().moved((0, inset - thickness / 2, 0))
            walls.append((wall.moved((0, 0, 0), side * np.pi / 2), look))
    return walls


def _keep(rng: Generator) -> list[tuple[Mesh, Look]]:
    """Solid towers, as if of wood or plastic."""
    top, width, sides = rng.uniform(0.55, 1.1), rng.uniform(0.7, 1.1), pick(rng, (4, 8))
    low, peak = top * rng.uniform(0.3, 0.65), pick(rng, (0.01, 0.25))

    def tower(wide: float, high: float) -> Mesh:
        return turned([(wide, 0), (wide, high - peak), (0.01, high)], sides)

    towers = [turned([(width, 0), (width, low), (0.01, low)], 4)]
    towers += [tower(width * rng.uniform(0.35, 0.8), top)] * pick(rng, (0, 1, 1))
    for corner in (UNIT_CORNERS * width * 0.6)[: pick(rng, (0, 2, 4, 4))]:
        towers.append(tower(0.28, low + 0.15 + peak).moved(raised(corner, 0)))
    return [(one, Look.WALL) for one in towers]


def add_standing_castle(
    table: Tabletop, player: int, centre: Floats, angle: float, bottom: float = THICKNESS
) -> None:
    rng, is_invented = table.rng, player in table.solid_castles
    angle += rng.normal(0, 0.1) if rng.random() < 0.85 else rng.uniform(0, 7)
    parts = _keep(rng) if is_invented and rng.random() < 0.5 else _card_castle(rng, is_invented)
    foot = raised(centre + rng.normal(0, 0.035, 2), bottom)
    for shape, look in parts:
        size = (0.25, 0.25) if look is Look.WALL_EDGE else (1, 1)
        table.add(shape.moved(foot, angle), PaintedPatch(look, size, player, Obstacle.CASTLE))


def add_castle(
    table: Tabletop, player: int, centre: Floats, angle: float, group: int, *, standing: bool
) -> None:
    """A start tile. A player's number decides its colour, and `group` its kingdom."""
    angle += int(table.rng.integers(4)) * np.pi / 2
    patch = PaintedPatch(Look.START_TILE, (1, 1), player)
    add_tile(table, patch, centre, angle)
    corners = raised(placed(UNIT_CORNERS, centre, angle), THICKNESS)
    table.squares.append(PlacedSquare(corners, patch, 0, group))
    if standing:
        add_standing_castle(table, player, centre, angle)


def add_kingdom(
    table: Tabletop,
    layout: DominoLayout,
    centre: Floats,
    angle: float,
    player: int,
    *,
    standing: bool = True,
    slips: int = 0,
) -> Floats:
    """Lay a player's kingdom. Returns the middle of its place (0, 0)."""
    rng, turn = table.rng, rotation(angle)
    gap = log_uniform(rng, 0.003, 0.05)
    places = resting_places(rng, layout, slips, gap)
    middle = (places.min(axis=0) + places.max(axis=0)) / 2
    places = (places - middle) @ turn.T + centre
    if layout.castle is not None:
        twist = rng.normal(0, gap / 2)
        add_castle(table, player, places[-1], angle + twist, player, standing=standing)
    for laid, place in zip(layout.dominoes, places, strict=False):
        down, across = np.subtract(laid.second, laid.first)
        own = angle + float(np.arctan2(down, across)) + rng.normal(0, 0.003 + gap / 2 + slips / 200)
        add_domino(table, laid.number, place, own, player, (laid.layer - 1) * THICKNESS)
    origin, filled = centre - turn @ middle, layout.squares()
    for empty in sorted({side for one in filled for side in sides(one)} - set(filled)):
        corners = placed(UNIT_CORNERS + np.array(empty[::-1]) * (1 + gap), origin, angle)
        table.gaps.append(raised(corners, THICKNESS))
    return np.asarray(origin)


def add_draft_row(
    table: Tabletop, numbers: list[int], centre: Floats, angle: float, gap: float, *, kings: float
) -> None:
    """Dominoes on offer, one below the other. `kings` is the share that have been claimed."""
    rng = table.rng
    for index, number in enumerate(numbers):
        offset = rng.normal(0, gap / 4), (index - (len(numbers) - 1) / 2) * (1 + gap)
        at = placed(np.array(offset), centre, angle)
        own = angle + np.pi * (rng.random() < 0.3) + rng.normal(0, gap / 8)
        add_domino(table, number, at, own, SPARE)
        if rng.random() < kings:
            add_king(table, placed(rng.normal(0, (0.4, 0.12)), at, angle))
