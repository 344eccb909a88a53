"""Aims a camera at a table that has been set, and takes its photograph."""

import numpy as np
from numpy.random import Generator

from models.render.assets import Assets
from models.render.camera import Camera, raised, rotation
from models.render.canvas import Canvas
from models.render.chance import log_uniform, pick
from models.render.layout import DominoLayout, Laid
from models.render.lighting import develop
from models.render.pieces import paint_pieces
from models.render.surfaces import surface
from models.render.table import Tabletop
from scorer.rules.kingdom import CASTLE_COLOURS, Position
from scorer.vision.frames import UNIT_CORNERS, frames_of, sizes_of
from scorer.vision.reading import Floats, Pixels

ORIGIN = np.zeros(2)


def new_table(rng: Generator, assets: Assets) -> Tabletop:
    return Tabletop(rng, assets, pick(rng, assets.scans))


def square_pixels(camera: Camera, places: Floats) -> Floats:
    """How large a square looks at each of these places."""
    return sizes_of(frames_of(camera.see(raised(places[..., None, :] + UNIT_CORNERS, 0))))


def photograph(
    table: Tabletop, camera: Camera, harshness: float = 1, centre: Floats = ORIGIN
) -> Pixels:
    return photograph_on(Canvas(camera), table, harshness, centre)


def photograph_on(canvas: Canvas, table: Tabletop, harshness: float, centre: Floats) -> Pixels:
    """The canvas keeps the masks of the obstacles."""
    rng, camera = table.rng, canvas.camera
    scale = float(square_pixels(camera, centre))
    gloss = pick(rng, (0.1, 0.3, 1.0))
    canvas.cover(surface(rng, table.assets), log_uniform(rng, 3, 16), rng.uniform(0, 7), gloss)
    if rng.random() < 0.3:
        # The table's edge or a mat's, which may pass under the kingdom.
        beyond = (UNIT_CORNERS * 9 + (rng.uniform(5, 10), 0)) @ rotation(rng.uniform(0, 7)) + centre
        if canvas.sees(raised(beyond, 0)):
            canvas.paste(surface(rng, table.assets), raised(beyond, 0), gloss=gloss)
    paint_pieces(rng, canvas, table.tiles, table.solids, scale)
    return develop(rng, canvas, scale, harshness, table.hot_spots)


def camera_over(
    rng: Generator, corners: Floats, tilt: float, size: tuple[int, int], margin: float
) -> Camera:
    """A phone held `tilt` degrees from straight down, on any side, with all the corners in view."""
    camera = Camera.aimed(
        (corners.min(axis=0) + corners.max(axis=0)) / 2,
        tilt=np.radians(tilt),
        heading=rng.uniform(0, 7),
        roll=rng.normal(0, 0.04),
        distance=max(6, float(np.ptp(corners, axis=0).max())) * rng.uniform(1.2, 1.8),
        square_pixels=1,
        size=size,
    )
    return camera.framing(raised(corners, 0), size, rng.uniform(0.3, 1, (2, 2)) * margin)


def photograph_layout(
    assets: Assets, dominoes: list[Laid], castle: Position | None, rng: Generator
) -> Pixels:
    """One layout, stacked or flat, from roughly above in ordinary light."""
    table, layout = new_table(rng, assets), DominoLayout(dominoes, castle)
    covered = any(castle in (laid.first, laid.second) for laid in dominoes)
    standing = not covered and rng.random() < 0.5
    corners = table.add_kingdom(layout, ORIGIN, 0, pick(rng, CASTLE_COLOURS), standing=standing)
    return photograph(table, camera_over(rng, corners, rng.uniform(0, 20), (1280, 960), 0.15), 0.4)
