"""Random photographs of tables, with the truth about every square in them."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from models.render.assets import Assets, resized
from models.render.camera import Camera, rotation
from models.render.canvas import Canvas
from models.render.chance import log_uniform, pick
from models.render.invented_castles import gaudy_castle
from models.render.layout import DominoLayout, deal, shuffled_deck
from models.render.photography import ORIGIN, new_table, photograph_on
from models.render.pieces import UNKNOWN_COLOUR
from models.render.printing import Printing
from models.render.table import Tabletop
from scorer.rules.kingdom import CASTLE_COLOURS
from scorer.vision.frames import UNIT_CORNERS, frames_of, sizes_of
from scorer.vision.reading import CASTLE_KIND, EMPTY_KIND, Floats, Pixels

SCENE_SIDE = 384
_STEEPEST = np.radians(76)
"""A phone 35 cm up sees the far side of a large table at about this tilt."""


@dataclass(frozen=True)
class TrainingScene:
    pixels: Pixels
    frames: Floats
    """Of every square, and of the empty places around the kingdoms."""
    kinds: np.ndarray
    colours: np.ndarray
    exact: np.ndarray
    obstacles: Pixels
    """A channel for each `Obstacle`."""
    stretched: bool
    """Whether a slanted view was stretched back, as the search of the table's plane does."""
    recrowned: bool
    has_large_covers: bool


def _training_table(rng: Generator, assets: Assets) -> Tabletop:
    """A table for any of the boxes, with their share of unknown castles and moved crowns."""
    table, choice = new_table(rng, assets), rng.random()
    if choice < 0.06:
        table.edition = assets.drawn
    elif assets.sheets and choice < 0.44:
        table.edition = assets.sheets["2025" if choice < 0.4 else "first"]
    elif assets.queendomino.buildings and choice < 0.54:
        table.towns = pick(rng, (0.2, 0.4))
    if rng.random() < (0.85 if table.edition.is_artwork else 0.5 if table.towns else 0.15):
        table.printing = Printing(rng)
    table.invented_castles = 0.7 if table.edition.is_artwork else 0.15
    if table.edition in (*assets.scans, *assets.sheets.values()) and rng.random() < 0.2:
        table.recrowned = 0.6
    table.owners_squares = bool(assets.owners) and rng.random() < 0.25
    return table


def random_layout(rng: Generator, deck: list[int]) -> DominoLayout:
    size = pick(rng, (5, 5, 5, 7))
    most = size * size // 2
    count = most if rng.random() < 0.6 else int(rng.integers(1, most + 1))
    return deal(rng, deck, size, count, pick(rng, (0.3, 0.9, 1.0)))


def _with_rare_squares(rng: Generator, layout: DominoLayout) -> DominoLayout:
    """Swap in the box's last dominoes, whose crowns matter most and are hardest to count."""
    share, rare = pick(rng, (0, 0.15, 0.4)), (23, 23, 40, 48, *range(36, 49))
    dominoes = [
        replace(laid, number=pick(rng, rare)) if rng.random() < share else laid
        for laid in layout.dominoes
    ]
    return DominoLayout(dominoes, layout.castle)


def training_scene(rng: Generator, assets: Assets) -> TrainingScene:
    """A window on a table, at the scales and angles that the networks must handle."""
    table, deck, choice = _training_table(rng, assets), shuffled_deck(rng), rng.random()
    photographed = table.edition in assets.scans and assets.flattened and not table.towns
    flattened, large_covers = photographed and choice > 0.76, 0
    scale, tilt = log_uniform(rng, 24, 120), np.radians(abs(rng.normal(0, 16)))
    if rng.random() < 0.42:
        tilt = np.radians(rng.uniform(28, 64))
    elif rng.random() < 0.17:
        scale, tilt = log_uniform(rng, 36, 100), rng.uniform(np.radians(58), _STEEPEST)
    table.plain_start_tiles = 0.06
    if choice < 0.05:
        table.foreign = pick(rng, (0.2, 0.4, 1.0))
    elif choice > 0.5 and photographed and not table.recrowned:
        table.real_squares = pick(rng, (0.4, 1.0))
    if flattened:
        table.recrowned = 0
        corners = table.add_flattened(pick(rng, assets.flattened), ORIGIN, 0)
        tilt *= pick(rng, (0.5, 0.5, 1))
    elif 0.05 < choice < 0.09:
        corners = UNIT_CORNERS * 4
    else:
        corners = table.add_kingdom(
            _with_rare_squares(rng, random_layout(rng, deck)),
            ORIGIN,
            0,
            pick(rng, CASTLE_COLOURS),
            standing=rng.random() < 0.7,
            slips=pick(rng, (0, 0, 1, 2, 3)),
            kings=pick(rng, (0, 0, 0, 1, 2)),
        )
        table.add_extra_castles(pick(rng, (0, 2, 4) if tilt > 0.45 else (0, 0, 0, 2)))
        if table.towns or rng.random() < 0.06:
            table.add_wooden_pieces(int(rng.integers(9)))
        elif not table.recrowned and rng.random() < 0.48:
            table.add_obstacles(int(rng.integers(2, 10)), glare=rng.random() < 0.25)
        elif not table.recrowned and rng.random() < 0.3:
            table.add_large_covers(large_covers := int(rng.integers(1, 4)))
    if flattened and rng.random() < 0.3:
        table.add_obstacles(int(rng.integers(2, 7)), glare=rng.random() < 0.25)
    reach = SCENE_SIDE / scale / 2
    if reach > 5 and rng.random() < 0.5:
        away = rotation(rng.uniform(0, 7)) @ (np.hypot(*corners.T).max() + rng.uniform(3.3, 4), 0)
        neighbour = deal(rng, shuffled_deck(rng), 5, 12)
        table.add_kingdom(
            neighbour, away, rng.uniform(0, 7), pick(rng, CASTLE_COLOURS), standing=True
        )
    table.add_clutter(pick(rng, (0, 4, 12, 24)), ORIGIN, reach + 2, deck)
    target = rng.uniform(corners.min(axis=0), corners.max(axis=0)) * 0.75
    stretch = 1.0
    if tilt > 0.75 and rng.random() < 0.8 * tilt - 0.35:
        stretch = rng.uniform(0.7, 1) / np.cos(min(tilt, _STEEPEST))
    square_on = rng.random() < 0.45
    camera = Camera.aimed(
        target,
        tilt=min(tilt, _STEEPEST),
        heading=int(rng.integers(4)) * np.pi / 2
        + (rng.normal(0, 0.08) if square_on else rng.uniform(0, 7)),
        roll=rng.normal(0, 0.05) if stretch > 1 or rng.random() < 0.7 else rng.uniform(0, 7),
        distance=max(5, reach * 2) * rng.uniform(1, 2.5) * max(1, 2 * tilt - 1),
        square_pixels=scale * (1 + 0.2 * tilt * (stretch == 1)),
        size=(SCENE_SIDE, min(SCENE_SIDE, round(SCENE_SIDE / stretch))),
    )
    harshness = pick(rng, (0.4, 0.7) if table.recrowned else (0.5, 1, 1))
    scene = _photographed(table, camera, harshness, target)
    return replace(scene, has_large_covers=large_covers > 0)


def castle_scene(rng: Generator, assets: Assets) -> TrainingScene:
    """A sharp, slanted view of many castles, for the squares that they half hide."""
    table = replace(_training_table(rng, assets), recrowned=0)
    layout = _with_rare_squares(rng, deal(rng, shuffled_deck(rng), 7, 24, 0.7))
    colour, scale = pick(rng, CASTLE_COLOURS), rng.uniform(45, 95)
    table.add_kingdom(layout, ORIGIN, 0, colour, standing=True, kings=2)
    table.add_extra_castles(5)
    camera = Camera.aimed(
        rng.normal(0, 0.7, 2),
        tilt=np.radians(rng.uniform(20, 72)),
        heading=int(rng.integers(4)) * np.pi / 2 + rng.normal(0, pick(rng, (0.15, 2))),
        roll=rng.normal(0, 0.05),
        distance=rng.uniform(13, 30),
        square_pixels=scale,
        size=(SCENE_SIDE, SCENE_SIDE),
    )
    return _photographed(table, camera, pick(rng, (0.4, 0.8)), ORIGIN)


def finishing_scene(rng: Generator, assets: Assets) -> TrainingScene:
    """A finished kingdom in ordinary light, mostly from a seat.

    Crowns are moved only in views that show them well. Where they cannot be made out, the
    classifier then learns to go by the building, which is right for nearly every real square.
    """
    table, tilt = _training_table(rng, assets), rng.uniform(30, 70)
    scale, harshness = log_uniform(rng, 36, 85), pick(rng, (0.4, 0.6, 0.9))
    table.recrowned, table.invent_castle = table.recrowned * (rng.random() < 0.6), gaudy_castle
    if table.recrowned:
        tilt, scale, harshness = rng.uniform(0, 35), rng.uniform(50, 80), 0.1
    elif rng.random() < 0.3:
        tilt = rng.uniform(0, 30)
        if table.edition in assets.scans and assets.squares and not table.towns:
            table.real_squares = pick(rng, (0, 1))
    size = pick(rng, (5, 5, 7))
    layout = deal(rng, shuffled_deck(rng), size, size * size // 2, 0.7)
    colour, kings = pick(rng, CASTLE_COLOURS), pick(rng, (0, 1, 2)) * (not table.recrowned)
    table.add_kingdom(
        _with_rare_squares(rng, layout), ORIGIN, 0, colour, standing=True, kings=kings
    )
    if not table.recrowned:
        table.add_extra_castles(size - 3 if tilt > 30 else 0)
        table.add_wooden_pieces(int(rng.integers(8)) if table.towns else 0)
        table.add_obstacles(pick(rng, (0, 0, 6)), glare=rng.random() < 0.25)
    camera = Camera.aimed(
        rng.normal(0, 0.7, 2),
        tilt=np.radians(tilt),
        heading=rng.uniform(0, 7),
        roll=rng.normal(0, 0.05),
        distance=rng.uniform(13, 30),
        square_pixels=scale,
        size=(SCENE_SIDE, SCENE_SIDE),
    )
    return _photographed(table, camera, harshness, ORIGIN)


def castle_portrait(rng: Generator, assets: Assets) -> tuple[Pixels, Floats, int]:
    """One castle among a few squares, as phones show it: the picture, its frame and its colour."""
    table, tilt = new_table(rng, assets), np.radians(rng.uniform(0, 72))
    table.plain_start_tiles, colour = 0.08, pick(rng, CASTLE_COLOURS)
    if rng.random() < 0.2:
        table.add_flattened(
            pick(rng, [one for one in assets.flattened if one.castle_colour]), ORIGIN, 0
        )
        tilt *= 0.5
    else:
        choice = rng.random()
        if choice < 0.19:
            table.edition = assets.drawn if choice < 0.14 else assets.sheets["2025"]
        elif choice < 0.48:
            table.edition = pick(rng, (table.edition, assets.sheets["2025"]))
            table.towns, table.invented_castles = 0.2 * (choice < 0.26), 1
            table.invent_castle = gaudy_castle
        layout = deal(rng, shuffled_deck(rng), 3, 4)
        table.add_kingdom(
            layout, ORIGIN, 0, colour, standing=rng.random() < 0.7, kings=int(rng.random() < 0.1)
        )
    (tile,) = (tile for tile in table.tiles if CASTLE_KIND in tile.kinds)
    known = tile.squares == (1, 1) and not (table.invented_castles or table.edition.is_artwork)
    photographed = assets.start_tiles.get(colour) if known else None
    if photographed and (tile.colour == UNKNOWN_COLOUR or rng.random() < 0.35):
        tile.texture, tile.colour = pick(rng, photographed), CASTLE_COLOURS.index(colour)
    corners, scale = tile.square_corners()[tile.kinds.index(CASTLE_KIND)], log_uniform(rng, 36, 90)
    camera = Camera.aimed(
        target := corners[:, :2].mean(axis=0),
        tilt=tilt,
        heading=rng.uniform(0, 7),
        roll=rng.normal(0, 0.2),
        distance=rng.uniform(8, 30),
        square_pixels=scale,
        size=(round((1.7 + 0.8 * tilt) * scale),) * 2,
    )
    pixels = photograph_on(Canvas(camera), table, pick(rng, (0.2, 0.4, 0.7)), target)
    return pixels, frames_of(camera.see(corners)), tile.colour


def _photographed(
    table: Tabletop, camera: Camera, harshness: float, target: Floats
) -> TrainingScene:
    canvas, stretch = Canvas(camera), SCENE_SIDE / camera.size[1]
    pixels = resized(photograph_on(canvas, table, harshness, target), SCENE_SIDE, SCENE_SIDE)
    obstacles = resized(np.dstack(list(canvas.obstacles)), SCENE_SIDE, SCENE_SIDE)
    corners: list[Floats] = [np.zeros((0, 4, 3))]
    facts = []
    for tile in table.tiles:
        if tile.kinds:
            corners.append(tile.square_corners())
            facts += [(kind, tile.colour, tile.exact) for kind in tile.kinds]
    squares = np.vstack(corners)[..., :2].mean(axis=1)
    for gap in table.gaps:
        if np.hypot(*(squares - gap.centre).T).min() > 0.6:
            corners.append(gap.square_corners())
            facts.append((EMPTY_KIND, UNKNOWN_COLOUR, True))
    frames = frames_of(camera.see(np.vstack(corners)) * (1, stretch))
    kinds, colours, exact = np.array(facts, int).reshape(-1, 3).T
    sizes = sizes_of(frames)
    outside = np.abs(frames[:, :, 2] - SCENE_SIDE / 2).max(axis=1) - SCENE_SIDE / 2
    seen = (outside < 0.6 * sizes) & (sizes > 4) & (sizes < SCENE_SIDE)
    return TrainingScene(
        pixels,
        frames[seen],
        kinds[seen],
        colours[seen],
        exact[seen],
        obstacles,
        stretch > 1,
        table.recrowned > 0,
        False,
    )
