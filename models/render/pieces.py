"""The things on the table: flat tiles, standing castles and kings."""

from dataclasses import dataclass, field
from typing import Protocol

import numpy as np
from numpy.random import Generator

from models.render.camera import raised, rotation
from models.render.canvas import Canvas
from models.render.chance import Colour, pick, shaded
from scorer.rules.kingdom import CASTLE_COLOURS
from scorer.vision.frames import UNIT_CORNERS
from scorer.vision.reading import Floats, Obstacle, Pixels

THICKNESS = 0.07
UNKNOWN_COLOUR, NO_COLOUR = -1, len(CASTLE_COLOURS)
"""A castle whose colour was not labelled, and one that has none of the four colours."""

_TALL_WALL = np.array(
    [
        (0.2, 0),
        (0.87, 0),
        (0.87, 0.47),
        (0.94, 0.48),
        (0.94, 1),
        (0.06, 1),
        (0.06, 0.48),
        (0.2, 0.47),
    ]
)
_HALF_KING = [
    (0.24, 0),
    (0.22, 0.1),
    (0.14, 0.2),
    (0.22, 0.27),
    (0.12, 0.37),
    (0.1, 0.44),
    (0.14, 0.6),
]
_HALF_KNIGHT = [(0.13, 0), (0.12, 0.16), (0.22, 0.24), (0.21, 0.4), (0.07, 0.46), (0.08, 0.57)]
_HALF_TOWER = [(0.2, 0), (0.2, 0.1), (0.13, 0.14), (0.11, 0.4), (0.17, 0.46), (0.17, 0.6)]
KING, KNIGHT, TOWER = (
    np.array([*half, (0, middle), *[(-x, z) for x, z in reversed(half)]])
    for half, middle in ((_HALF_KING, 0.55), (_HALF_KNIGHT, 0.6), (_HALF_TOWER, 0.56))
)
"""The outlines of the wooden pieces."""


@dataclass
class Tile:
    """Anything flat, `squares` (across, down) in size, with its squares' kinds if it has any."""

    texture: Pixels
    centre: Floats
    angle: float
    squares: tuple[float, float]
    kinds: tuple[int, ...] = ()
    top: float = THICKNESS
    bottom: float = 0
    colour: int = UNKNOWN_COLOUR
    exact: bool = True
    """False where the texture is a photograph whose squares lie a little off their places."""

    def corners(self) -> Floats:
        return np.asarray(UNIT_CORNERS * self.squares @ rotation(self.angle).T + self.centre)

    def square_corners(self) -> Floats:
        across, down = (int(count) for count in self.squares)
        middles = np.array([(x, y) for y in range(down) for x in range(across)], float)
        middles -= (np.array(self.squares) - 1) / 2
        flat = (middles[:, None] + UNIT_CORNERS) @ rotation(self.angle).T + self.centre
        return raised(flat, self.top)

    def solid(self) -> Floats:
        corners = self.corners()
        return np.vstack([raised(corners, self.bottom), raised(corners, self.top)])


@dataclass
class Castle:
    """Cardboard walls slotted together."""

    wall: Pixels
    centre: Floats
    angle: float
    top: float
    skyline: Floats = field(default_factory=_TALL_WALL.copy)
    build: str = "box"
    """An open "box" with one or two tall walls, a "cross" of two, or a "standee" on a low foot."""
    obstacle = Obstacle.CASTLE

    def footprint(self) -> Floats:
        return np.asarray(UNIT_CORNERS * 0.7 + self.centre)

    def paint(self, rng: Generator, canvas: Canvas) -> None:
        turn, half, inset = rotation(self.angle), rng.uniform(0.39, 0.52), rng.uniform(0.22, 0.38)
        low, both_tall = self.top * rng.uniform(0.45, 0.6), rng.random() < 0.5
        card = shaded(pick(rng, ((150, 135, 115), (135, 140, 145))), rng.uniform(0.4, 1.4))
        gate = self.wall[len(self.wall) * 47 // 100 :, 8:-8]
        walls, inset = [], inset if self.build == "box" else 0
        for side in range(4 if self.build == "box" else 2):
            facing = turn @ rotation(side * np.pi / 2)
            tall = side == 0 or (side == 2 and both_tall) or self.build == "cross"
            ends = np.array([(-half, inset), (half, inset)]) @ facing.T + self.centre
            height = self.top if tall else low
            corners = np.vstack([raised(ends, height), raised(ends[::-1], THICKNESS)])
            walls.append((corners, tall, raised(facing[:, 1], 0)))
        eye = canvas.camera.position
        walls.sort(key=lambda wall: -float(np.linalg.norm(wall[0][2:].mean(axis=0) - eye)))
        for corners, tall, outward in walls:
            outside = float(outward @ (eye - corners[0])) > 0
            toward_eye = outward * (0.025 if outside else -0.025)
            outline = self.skyline if tall else UNIT_CORNERS + 0.5
            rim = corners[0] + outline @ (corners[[1, 3]] - corners[0])
            for depth in (-1, -0.3, 0.4):
                canvas.fill(rim + depth * toward_eye, card)
            brightness = rng.uniform(0.4, 1.1) if outside else rng.uniform(0.2, 0.95)
            texture = self.wall if tall else gate
            canvas.paste(texture, corners + toward_eye, outline=outline, brightness=brightness)


@dataclass
class King:
    """A wooden figure, standing."""

    colour: Colour
    centre: Floats
    angle: float
    top: float = 0.6
    """A giant is a taller king."""
    shape: Floats = field(default_factory=KING.copy)
    obstacle = Obstacle.THING

    def footprint(self) -> Floats:
        return np.asarray(UNIT_CORNERS * self.top / 2 + self.centre)

    def paint(self, rng: Generator, canvas: Canvas) -> None:
        across, through = raised(rotation(self.angle).T, 0)
        foot = raised(self.centre, THICKNESS)
        shape = self.shape * self.top / self.shape[:, 1].max()
        outline = foot + shape[:, :1] * across + shape[:, 1:] * np.array([0, 0, 1])
        through = through * np.sign(through @ (canvas.camera.position - foot))
        edge = shaded(self.colour, rng.uniform(0.6, 1.05))
        for depth in np.linspace(-0.12, 0.12, 9):
            canvas.fill(outline + depth * through, edge)
        canvas.fill(outline + 0.12 * through, shaded(self.colour, rng.uniform(0.7, 1)))


class Solid(Protocol):
    """Anything that stands or lies on the tiles, and may hide them."""

    centre: Floats
    top: float
    obstacle: Obstacle

    def footprint(self) -> Floats: ...

    def paint(self, rng: Generator, canvas: Canvas) -> None: ...


def _shadow(footprint: Floats, height: float, slant: Floats) -> Floats:
    return raised(np.vstack([footprint, footprint + slant * height]), 0)


def paint_pieces(
    rng: Generator, canvas: Canvas, tiles: list[Tile], solids: list[Solid], scale: float
) -> None:
    """Paint everything with its shadows. `scale` is about the pixels a square."""
    eye, slant = canvas.camera.position, rng.normal(0, 0.7, 2)
    tiles = [tile for tile in tiles if canvas.sees(tile.solid())]
    depth, softness = rng.uniform(0.1, 0.75), scale * rng.uniform(0.02, 0.14)
    canvas.darken([_shadow(tile.corners(), tile.top, slant) for tile in tiles], depth, softness)
    card, unevenness = shaded((150, 122, 90), rng.uniform(0.25, 1.3)), rng.uniform(0, 0.07)
    rim = shaded((235, 228, 210), rng.uniform(0.15, 1)) if rng.random() < 0.5 else None
    patchy_gloss = rng.random() ** 2
    tiles.sort(key=lambda tile: (tile.top, -float(np.linalg.norm(tile.centre - eye[:2]))))
    for tile in tiles:
        solid = tile.solid()
        canvas.fill(solid, card, convex_hull=True)
        face = solid[4:]
        if rim is not None:
            canvas.fill(face, rim)
            face = face + (face.mean(axis=0) - face) * 0.015 + raised(slant * 0.008, 0)
        brightness, gloss = 1 + rng.normal(0, unevenness), 1 - patchy_gloss * rng.random()
        canvas.paste(tile.texture, face, gloss=gloss, brightness=brightness)
    if solids:
        shadows = [_shadow(piece.footprint(), piece.top, slant) for piece in solids]
        canvas.darken(shadows, depth * 0.8, softness * 2)
    for piece in sorted(solids, key=lambda piece: -float(np.linalg.norm(piece.centre - eye[:2]))):
        if canvas.sees(
            raised(np.vstack([UNIT_CORNERS * 3 + piece.centre, piece.footprint()]), 0.5)
        ):
            canvas.painting = piece.obstacle
            piece.paint(rng, canvas)
    canvas.painting = None
