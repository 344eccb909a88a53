"""Start tiles and castles that no box has, so that those of an unknown box are found too."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from models.render.artwork import PLAYER_COLOURS
from models.render.assets import SIDE
from models.render.camera import raised, rotation
from models.render.canvas import Canvas
from models.render.chance import Colour, any_colour, hsv, log_uniform, pick, shaded
from models.render.pieces import THICKNESS, Castle, Solid
from models.render.surfaces import scribble, smooth_noise
from scorer.vision.frames import UNIT_CORNERS
from scorer.vision.reading import Floats, Obstacle, Pixels

_EMBLEMS = (
    [(-4, 3), (-5, -3), (-2, 0), (0, -4), (2, 0), (5, -3), (4, 3)],
    [(-4, -4), (4, -4), (4, 1), (0, 5), (-4, 1)],
    [(0, -5), (5, 0), (0, 5), (-5, 0)],
    [(-4, -4), (4, -4), (4, 4), (-4, 4)],
    [(-4, 4), (-4, -4), (-2, -4), (-2, -2), (2, -2), (2, -4), (4, -4), (4, 4)],
)


def _stone(rng: Generator) -> Colour:
    return hsv(pick(rng, (0.08, 0.12, 0.6)), rng.uniform(0, 0.4), rng.uniform(0.4, 0.98))


def _livery(rng: Generator) -> Colour:
    bright = hsv(rng.random(), rng.uniform(0.4, 1), rng.uniform(0.5, 1))
    return pick(rng, (bright, bright, any_colour(rng), pick(rng, list(PLAYER_COLOURS.values()))))


def _paving(rng: Generator, colour: Colour) -> Pixels:
    """Light and shade for bricks, cobbles or a plain slab, in one colour."""
    choice, mortar = rng.random(), pick(rng, (0.45, 0.7, 1.3))
    if choice < 0.35:
        height = int(rng.integers(8, 30))
        width = height * pick(rng, (1, 2))
        rows, cols = np.indices((SIDE, SIDE))
        cols = cols + rows // height % 2 * width // 2
        light = rng.normal(1, 0.08, (SIDE, SIDE))[rows // height, cols // width]
        light[(rows % height < 2) | (cols % width < 2)] = mortar
    elif choice < 0.7:
        seeds = (rng.random((SIDE, SIDE)) > log_uniform(rng, 0.002, 0.015)).astype(np.uint8)
        _, stones = cv2.distanceTransformWithLabels(seeds, cv2.DIST_L2, 3)
        light = rng.normal(1, 0.13, stones.max() + 1)[stones]
        light[(stones != np.roll(stones, 1, 0)) | (stones != np.roll(stones, 2, 1))] = mortar
    else:
        light = 1 + smooth_noise(rng, (6, 6), (SIDE, SIDE)) * rng.uniform(0, 0.08)
    return np.asarray((light[..., None] * colour).clip(0, 255).astype(np.uint8))


def _draw_castle(rng: Generator, picture: Pixels, livery: Colour, reach: int) -> None:
    """A wall with a gate between towers, `reach` pixels to either side of the middle."""
    stone, middle, foot = _stone(rng), SIDE // 2, SIDE // 2 + reach

    def block(points: list[tuple[int, int]], colour: Colour) -> None:
        cv2.fillPoly(picture, [np.array(points)], colour, cv2.LINE_AA)
        cv2.polylines(picture, [np.array(points)], True, shaded(colour, 0.5), 1, cv2.LINE_AA)

    for at, half, tall in ((0, 0.3, 1.4), (0, 0.9, 0.8), (-0.75, 0.2, 1.2), (0.75, 0.2, 1.2)):
        x, top = middle + int(at * reach), foot - int(reach * tall * rng.uniform(0.75, 1.1))
        wide = int(half * reach * rng.uniform(0.8, 1.3))
        walls = [(x - wide, foot), (x - wide, top), (x + wide, top), (x + wide, foot)]
        block(walls, shaded(stone, rng.uniform(0.8, 1.1)))
        if half < 0.5 and rng.random() < 0.8:
            block([(x - wide - 3, top), (x, top - reach // 2), (x + wide + 3, top)], livery)
    gate = reach // 5, reach // 2
    cv2.ellipse(picture, (middle, foot), gate, 0, 180, 360, shaded(stone, rng.uniform(0, 0.5)), -1)


def printed_tile(rng: Generator) -> Pixels:
    """A drawn castle or an emblem on paving, often in a coloured frame."""
    livery, choice = _livery(rng), rng.random()
    lawn = hsv(rng.uniform(0.2, 0.33), rng.uniform(0.4, 0.8), rng.uniform(0.5, 0.85))
    picture = _paving(rng, pick(rng, (_stone(rng), _stone(rng), livery, livery, lawn)))
    if rng.random() < 0.3:
        court = np.s_[(rim := int(rng.integers(10, 30))) : -rim, rim:-rim]
        picture[court] = _paving(rng, _stone(rng))[court]
    if choice < 0.45:
        _draw_castle(rng, picture, pick(rng, (livery, _livery(rng))), int(rng.integers(34, 58)))
    else:
        emblem = np.array(pick(rng, _EMBLEMS)) * rng.uniform(5.5, 11) + SIDE / 2
        mask, colour = (
            np.zeros((SIDE, SIDE), np.uint8),
            pick(rng, (livery, _livery(rng), _stone(rng))),
        )
        cv2.fillPoly(mask, [emblem.astype(np.int32)], (1,))
        picture[mask > 0] = _paving(rng, colour)[mask > 0]
        cv2.polylines(picture, [emblem.astype(np.int32)], True, _stone(rng), pick(rng, (1, 3)))
    scribble(rng, picture, pick(rng, (0, 0, 4)), 10)
    if rng.random() < 0.55:
        cv2.rectangle(picture, (0, 0), (SIDE - 1,) * 2, livery, int(rng.integers(5, 26)))
    return picture


@dataclass
class Tower:
    """An upright prism, with a pointed roof if `peak` is above its `top`."""

    outline: Floats
    bottom: float
    top: float
    peak: float
    wall: Pixels
    roof: Colour

    def paint(self, canvas: Canvas, light: Floats) -> None:
        middle, eye = self.outline.mean(axis=0), canvas.camera.position
        edges = np.stack([self.outline, np.roll(self.outline, -1, axis=0)], axis=1)
        edges = edges[np.argsort(-np.linalg.norm(edges.mean(axis=1) - eye[:2], axis=1))]
        outward = edges.mean(axis=1) - middle
        shades = 0.78 + 0.25 * outward @ light / np.linalg.norm(outward, axis=1)
        for ends, shade in zip(edges, shades, strict=True):
            corners = np.vstack([raised(ends, self.top), raised(ends[::-1], self.bottom)])
            canvas.paste(self.wall, corners, brightness=shade)
        for ends, shade in zip(edges, shades, strict=True):
            slope = np.vstack([raised(ends, self.top), raised(middle, self.peak)])
            canvas.fill(slope, shaded(self.roof, shade if self.peak > self.top else 1))


@dataclass
class Keep:
    """A castle of solid towers, as if of wood or plastic. They are painted far ones first."""

    towers: list[Tower]
    centre: Floats
    top: float
    obstacle = Obstacle.CASTLE

    def footprint(self) -> Floats:
        return np.asarray(UNIT_CORNERS * 0.7 + self.centre)

    def paint(self, rng: Generator, canvas: Canvas) -> None:
        eye, light = canvas.camera.position[:2], rotation(rng.uniform(0, 7))[0]

        def order(tower: Tower) -> tuple[float, float]:
            return tower.bottom, -float(np.linalg.norm(tower.outline.mean(axis=0) - eye))

        for tower in sorted(self.towers, key=order):
            tower.paint(canvas, light)


def polygon(sides: int, radius: float, angle: float) -> Floats:
    around = angle + (np.arange(sides) + 0.5) * 2 * np.pi / sides
    return radius * np.column_stack([np.cos(around), np.sin(around)])


def _invented_wall(rng: Generator, livery: Colour) -> Pixels:
    sky = hsv(rng.normal(0.57, 0.03), rng.uniform(0.1, 0.7), rng.uniform(0.7, 1))
    wall = _paving(rng, pick(rng, (sky, livery, _stone(rng))))
    if rng.random() < 0.75:
        _draw_castle(rng, wall, livery, 62)
    return wall


def _keep(rng: Generator, centre: Floats, angle: float) -> Keep:
    livery, top = _livery(rng), rng.uniform(0.55, 1.15)
    wall = pick(rng, (_paving(rng, livery), _paving(rng, _stone(rng)), _invented_wall(rng, livery)))
    roof, pointed = pick(rng, (livery, livery, _stone(rng))), pick(rng, (0, 0.25, 0.35))
    radius, low = rng.uniform(0.35, 0.58), top * rng.uniform(0.3, 0.65)
    court = shaded(wall.mean(axis=(0, 1)).tolist(), rng.uniform(0.5, 1.1))
    towers = [Tower(centre + polygon(4, radius, angle), THICKNESS, low, low, wall, court)]
    sides = pick(rng, (4, 7))
    if rng.random() < 0.65:
        for corner in polygon(4, radius * 0.85, angle)[: pick(rng, (2, 4, 4))]:
            outline = centre + corner + polygon(sides, 0.13, angle)
            towers.append(Tower(outline, low * 0.8, low + 0.15, low + 0.15 + pointed, wall, roof))
    if len(towers) == 1 or rng.random() < 0.6:
        outline = centre + polygon(sides, radius * rng.uniform(0.4, 0.9), angle)
        towers.append(
            Tower(outline, low * 0.8, top - pointed * 0.7, top + pointed * 0.3, wall, roof)
        )
    return Keep(towers, centre, top)


def _skyline(rng: Generator) -> Floats:
    """A cardboard wall's outline, in shares of its picture: battlements or spires."""
    steps = int(rng.integers(2, 5))
    heights = rng.uniform(0, 0.55, steps)
    heights[rng.integers(steps)] = 0
    heights, edges = np.concatenate([heights, heights[-2::-1]]), np.linspace(0, 1, 2 * steps)
    points, spire = [(0.0, 1.0)], pick(rng, (0, 0.2))
    for left, right, y in zip(edges, edges[1:], heights, strict=False):
        points += [(left, y + spire), ((left + right) / 2, y), (right, y + spire)]
    return np.array([*points, (1, 1)])


def invented_castle(rng: Generator, centre: Floats, angle: float) -> tuple[Pixels, Solid]:
    """A start tile's picture, and the castle that stands on it."""
    tile = printed_tile(rng)
    if rng.random() < 0.45:
        return tile, _keep(rng, centre, angle)
    wall, build = _invented_wall(rng, _livery(rng)), pick(rng, ("box", "box", "cross", "standee"))
    return tile, Castle(wall, centre, angle, rng.uniform(0.7, 1.25), _skyline(rng), build)


def gaudy_castle(rng: Generator, centre: Floats, angle: float) -> tuple[Pixels, Solid]:
    """An invented castle, at times with bold print all over it, so that only its shape tells."""
    tile, castle = invented_castle(rng, centre, angle)
    if rng.random() < 0.5:
        walls = [one.wall for one in castle.towers[:1]] if isinstance(castle, Keep) else []
        for picture in (tile, *walls, *([castle.wall] if isinstance(castle, Castle) else [])):
            scribble(rng, picture, int(rng.integers(15, 60)), 40)
    return tile, castle
