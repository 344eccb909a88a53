"""The tables that training traces, the boxes that it paints on them, and where it looks from."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from models.chance import log_uniform, pick
from models.pictures.assets import Assets
from models.pictures.invented_boxes import InventedBox
from models.pictures.printing import Printing
from models.render.camera import Camera, raised, rotation
from models.render.clutter import add_clutter, add_large_cover, add_small_cover, add_wooden_piece
from models.render.dressing import Dressing
from models.render.layout import DominoLayout, deal, shuffled_deck
from models.render.pieces import (
    SPARE,
    add_castle,
    add_domino,
    add_draft_row,
    add_king,
    add_kingdom,
    add_tile,
)
from models.render.shapes import circle
from models.render.solitaire_games import START, play_game
from models.render.tabletop import THICKNESS, Look, PaintedPatch, PlacedSquare, Tabletop, placed
from scorer.rules.kingdom import CASTLE_COLOURS, sides
from scorer.vision.frames import UNIT_CORNERS
from scorer.vision.reading import Floats

_ORIGIN = np.zeros(2)
_STEEPEST = 74
"""In degrees. A phone 35 cm up sees the far side of a large table at about this tilt."""
_LARGEST_PICTURE = 960


@dataclass(frozen=True)
class TrainingScene:
    table: Tabletop
    camera: Camera
    square_pixels: float
    glaring: Floats | None
    """The direction of a lamp that is mirrored in the tiles."""
    is_playable: bool
    """False where castles stand among the squares, to teach many hidden ones at once."""


def _any_layout(rng: Generator) -> DominoLayout:
    size = pick(rng, (5,) * 14 + (7,) * 6 + (9, 11))
    most = min(size * size // 2, 36)
    count = most - pick(rng, (0, 0, 1, 2)) if rng.random() < 0.62 else int(rng.integers(1, most))
    return deal(rng, shuffled_deck(rng), size, count, pick(rng, (0, 0.3, 0.9, 1.0)))


def _beside(table: Tabletop, size: Floats, angle: float, gap: float) -> Floats:
    """A centre for a rectangle that lies `gap` squares from what is already there."""
    rng = table.rng
    away = rotation(pick(rng, (0, 1, 2, 3)) * np.pi / 2 + rng.normal(0, pick(rng, (0.1, 0.5))))[0]
    near, far = 0.0, 20.0
    for _ in range(12):
        middle = (near + far) / 2
        is_clear = table.clearance(placed(UNIT_CORNERS * size, away * middle, angle)) > gap
        near, far = (near, middle) if is_clear else (middle, far)
    return np.asarray(away * far)


def _any_angle(rng: Generator) -> float:
    """People often lay things in line with each other."""
    return pick(rng, (0, 1, 2, 3)) * np.pi / 2 + rng.normal(0, pick(rng, (0.02, 0.1, 1)))


def _add_kingdom(
    table: Tabletop, layout: DominoLayout, at: Floats, angle: float, player: int
) -> None:
    rng = table.rng
    if rng.random() < 0.12:
        table.solid_castles.add(player)
    is_built_over = any(layout.castle in (one.first, one.second) for one in layout.dominoes)
    standing, slips = rng.random() < 0.72 and not is_built_over, pick(rng, (0, 0, 0, 1, 2, 3))
    add_kingdom(table, layout, at, angle, player, standing=standing, slips=slips)


def _add_neighbours(table: Tabletop) -> None:
    rng = table.rng
    for player in range(1, 1 + pick(rng, (0, 0, 0, 1, 1, 2))):
        layout, angle = (
            deal(rng, shuffled_deck(rng), 5, pick(rng, (12, 12, 11, 7, 4))),
            _any_angle(rng),
        )
        size = np.ptp(list(layout.squares()), axis=0)[::-1] + 1.1
        at = _beside(table, size, angle, pick(rng, (0.05, 0.4, 1, 2)) * rng.random())
        _add_kingdom(table, layout, at, angle, player)


def _add_spares(table: Tabletop, rows: int) -> None:
    """Draft rows, and discards that lie close enough to pass for part of the kingdom."""
    rng = table.rng
    for _ in range(rows):
        count, columns, angle = pick(rng, (2, 3, 4, 4, 4, 5)), pick(rng, (1, 1, 2)), _any_angle(rng)
        gap, pitch = log_uniform(rng, 0.02, 0.5), 2 + log_uniform(rng, 0.05, 0.8)
        size = np.array([2.1 + pitch * (columns - 1), count * (1 + gap)])
        middle = _beside(table, size, angle, log_uniform(rng, 0.1, 3))
        for column in np.arange(columns) - (columns - 1) / 2:
            at, kings = placed(np.array([column * pitch, 0]), middle, angle), pick(rng, (0, 0.5, 1))
            add_draft_row(table, shuffled_deck(rng)[:count], at, angle, gap, kings=kings)
    for _ in range(pick(rng, (0, 0, 0, 1, 2))):
        angle = _any_angle(rng)
        is_askew = abs(np.sin(2 * angle)) > 0.25
        at = _beside(
            table, np.array([2, 1]), angle, log_uniform(rng, 0.01 if is_askew else 0.2, 0.8)
        )
        add_domino(table, 1, at, angle, SPARE)


def _add_covers(table: Tabletop) -> None:
    rng, centres, choice = table.rng, table.centres(0), table.rng.random()
    gaps = np.array(table.gaps)[..., :2].mean(axis=1)
    if choice < 0.17:
        for _ in range(int(rng.integers(1, 9))):
            at = pick(rng, centres if rng.random() < 0.8 else gaps)
            add_small_cover(table, at + rng.normal(0, pick(rng, (0.08, 0.15, 0.3)), 2))
    elif choice < 0.24:
        for _ in range(int(rng.integers(2, 9))):
            add_wooden_piece(table, pick(rng, centres) + rng.uniform(-0.3, 0.3, 2))
    elif choice < 0.46:
        _cover_the_edge(table, gaps)
    for _ in range(pick(rng, (0, 0, 0, 1, 2))):
        add_king(table, pick(rng, centres) + rng.normal(0, 0.3, 2))


def _cover_the_edge(table: Tabletop, gaps: Floats) -> None:
    """Lay a hand, a phone or paper over a domino at the edge, often over that and no more."""
    rng = table.rng
    halves = [one for one in table.squares if one.group == 0 and one.patch.size == (2, 1)]
    for _ in range(pick(rng, (1, 1, 2))):
        gap = pick(rng, gaps)
        square = min(halves, key=lambda one: np.hypot(*(one.corners[:, :2].mean(axis=0) - gap)))
        centre = square.corners[:, :2].mean(axis=0)
        along = square.corners[1, :2] - square.corners[0, :2]
        out = gap - centre
        # The cover starts at the domino's inner half, or half way along its side.
        at = centre + along * (1 if along @ out < -0.5 else 0.5) * (rng.random() < 0.8)
        angle = float(np.arctan2(out[1], out[0])) + rng.normal(0, pick(rng, (0.03, 0.5)))
        add_large_cover(table, at if rng.random() < 0.85 else gap, angle)


def _many_castles(table: Tabletop) -> None:
    """A patch of dominoes with castles all over it."""
    rng, taken = table.rng, set[tuple[int, int]]()
    places = [(int(row), int(col)) for row, col in rng.permutation(list(np.ndindex(7, 7)))]
    for row, col in places[:7]:
        if not taken & {(row + r, col + c) for r in (-1, 0, 1) for c in (-1, 0, 1)}:
            taken.add((row, col))
    castles = list(taken)
    for place in places:
        free = [side for side in sides(place) if side in places and side not in taken]
        if place not in taken and free:
            other = pick(rng, free)
            taken |= {place, other}
            angle = float(np.arctan2(*np.subtract(other, place)))
            add_domino(table, 1, np.add(place, other)[::-1] * 0.505 - 3, angle, 0)
    for player, place in enumerate(castles, start=len(CASTLE_COLOURS)):
        if rng.random() < 0.1:
            table.solid_castles.add(player)
        at = np.array(place[::-1]) * 1.01 - 3
        add_castle(table, player, at, 0, 0, standing=rng.random() < 0.85)


def _photographed_kingdom(table: Tabletop) -> None:
    """A real kingdom's flattened photograph, as one large tile."""
    patch = PaintedPatch(Look.KINGDOM, (5, 5))
    add_tile(table, patch, _ORIGIN, 0)
    for index, place in enumerate(np.ndindex(5, 5)):
        corners = raised(UNIT_CORNERS + place[::-1] - 2, THICKNESS)
        table.squares.append(PlacedSquare(corners, patch, index, 0))


def _heap(table: Tabletop) -> None:
    rng = table.rng
    for number in range(1, int(rng.integers(4, 25))):
        at, angle = rng.normal(0, 1.8, 2), rng.uniform(0, 7)
        is_on_top = table.clearance(placed(UNIT_CORNERS * (2, 1), at, angle)) < 0
        add_domino(table, number, at, angle, SPARE, is_on_top * THICKNESS * (1 + number / 20))


def _set_table(rng: Generator) -> tuple[Tabletop, bool]:
    table, choice = Tabletop(rng), rng.random()
    if choice < 0.17:
        _many_castles(table)
        return table, False
    if choice > 0.94:
        _photographed_kingdom(table)
    elif choice < 0.26:
        if choice < 0.18:
            _heap(table)
        add_clutter(table, 1, _ORIGIN, 2, [], box=0.7)
        _add_spares(table, pick(rng, (0, 1, 2)))
    else:
        layout = _any_layout(rng)
        if choice < 0.31:
            layout = DominoLayout(pick(rng, play_game(rng, keen=False)), START)
        _add_kingdom(table, layout, _ORIGIN, 0, 0)
        _add_covers(table)
        _add_spares(table, pick(rng, (0, 0, 0, 0, 1, 1, 2)))
        _add_neighbours(table)
    add_clutter(table, pick(rng, (0, 4, 10, 20)), _ORIGIN, 7, shuffled_deck(rng))
    if rng.random() < 0.25:
        edge = np.abs(np.array(table.footprints or [UNIT_CORNERS])).max() + rng.uniform(0.1, 1)
        table.top = placed(
            UNIT_CORNERS * 160 + (80 - edge, 0), _ORIGIN, pick(rng, range(4)) * np.pi / 2
        )
    return table, True


def training_scene(rng: Generator) -> TrainingScene:
    """One group with what lies around it, from any side and height."""
    table, is_playable = _set_table(rng)
    tilt = (
        abs(rng.normal(0, 17))
        if rng.random() < (0.45 if is_playable else 0.15)
        else rng.uniform(28, 66)
    )
    tilt = rng.uniform(60, _STEEPEST) if rng.random() < 0.1 else tilt
    centres = table.centres(0)
    tilt *= 0.6 if any(one.patch.look is Look.KINGDOM for one in table.squares) else 1
    reach = np.hypot(*centres.T).max(initial=2.5) + (rng.uniform(1.8, 3.5) if is_playable else 0)
    widest = min(_LARGEST_PICTURE / reach / 2, 64 + tilt / 2)
    width = log_uniform(rng, min((30 if is_playable else 45) + tilt / 4, widest), widest + 1)
    is_square_on = rng.random() < 0.45
    camera = Camera.aimed(
        _ORIGIN,
        tilt=np.radians(tilt),
        heading=pick(rng, range(4)) * np.pi / 2 + rng.normal(0, 0.08 if is_square_on else 3),
        roll=rng.normal(0, 0.05 if rng.random() < 0.8 else 0.4),
        distance=reach * rng.uniform(1.5, 3) * (1 + tilt / 60),
        square_pixels=width,
        size=(2, 2),
    )
    around = np.vstack([raised(circle() * 2 * reach, 0), [(0, 0, 1.5)]])
    camera = camera.cropped(around, _LARGEST_PICTURE)
    glaring = camera.mirrored_in(rng.normal(0, 2.2, 2)) if rng.random() < 0.14 else None
    return TrainingScene(table, camera, width, glaring, is_playable)


def training_box(rng: Generator, assets: Assets) -> Dressing:
    """Any of the boxes, with its share of unknown castles, moved crowns and real squares."""
    box = Dressing(
        rng,
        assets,
        pick(rng, [*assets.scans, *assets.scans[:2]]),
        shuffled=True,
        invented_castles=0.08,
    )
    box.colours = rng.permutation(CASTLE_COLOURS).tolist()
    box.mismatched, choice = pick(rng, (0, 1, 1)), rng.random()
    if choice < 0.04:
        box.edition = assets.drawn
    elif choice < 0.17:
        box.invented = InventedBox(rng, assets)
    elif choice < 0.46:
        box.edition = assets.sheets["2025" if choice < 0.42 else "first"]
        box.invented_castles = 0.3
    elif choice < 0.54:
        box.towns = pick(rng, (0.2, 0.4))
    elif choice < 0.64:
        box.real_squares = pick(rng, (0.4, 1.0))
    box.other_castles = 0.4 * (box.edition in assets.scans)
    if rng.random() < (0.85 if box.edition.is_artwork else 0.3):
        box.printing = Printing(rng)
    if box.edition is not assets.drawn and not box.real_squares and rng.random() < 0.1:
        box.recrowned = 0.5
    return box
