"""Kingdoms with real gaps and with hidden dominoes, as the network for gaps sees them."""

import numpy as np
from numpy.random import Generator

from models.render.assets import Assets, resized
from models.render.camera import Camera, raised, rotation
from models.render.canvas import Canvas
from models.render.chance import log_uniform, pick
from models.render.covers import Cover, large_cover
from models.render.layout import DominoLayout, deal, shuffled_deck
from models.render.lighting import develop
from models.render.photography import ORIGIN, camera_over, new_table, square_pixels
from models.render.pieces import paint_pieces
from models.render.surfaces import surface
from models.render.table import Tabletop
from scorer.rules.kingdom import CASTLE_COLOURS, Position, sides
from scorer.vision.backends import pictures
from scorer.vision.decode.photo import Photo
from scorer.vision.framing import room_for_a_domino
from scorer.vision.read.gaps import PLACE_PIXELS, WINDOW_PLACES, overview, window_around
from scorer.vision.reading import Floats, Obstacle, Pixels

_SIZES = (256, 256), (288, 216), (216, 288)
_OVER_THE_WINDOW = Camera(
    np.array([[PLACE_PIXELS, 0, 0, 0], [0, PLACE_PIXELS, 0, 0], [0, 0, 0, 1]], float),
    np.zeros(3),
    (WINDOW_PLACES * PLACE_PIXELS,) * 2,
)


def gap_scene(rng: Generator, assets: Assets) -> tuple[Pixels, Floats]:
    """The network's picture, and for each place the share that a thing hides.

    That share is -1 where there is nothing to learn: on the kingdom, and outside the photo.
    """
    table, deck, size = new_table(rng, assets), shuffled_deck(rng), pick(rng, (5, 5, 5, 5, 7))
    if assets.sheets and rng.random() < 0.25:
        table.edition = assets.sheets["2025"]
    most = size * size // 2
    count = pick(rng, (most, most - 1, most - 2, int(rng.integers(3, most))))
    layout = deal(rng, deck, size, count, pick(rng, (0.3, 0.9)))
    corners = table.add_kingdom(
        layout,
        ORIGIN,
        0,
        pick(rng, CASTLE_COLOURS),
        standing=rng.random() < 0.7,
        slips=pick(rng, (0, 0, 1)),
        kings=pick(rng, (0, 0, 1)),
    )
    # The dominoes come first among the tiles, in the layout's order.
    places = np.array([place for laid in layout.dominoes for place in (laid.first, laid.second)])
    centres = np.vstack([tile.square_corners().mean(axis=1) for tile in table.tiles[:-1]])[:, :2]
    for _ in range(pick(rng, (0, 0, 1, 1, 1, 2))):
        _hide_a_domino(table, layout)
    _add_other_things(table, deck, size)
    tilt = pick(rng, (rng.uniform(0, 20), rng.uniform(0, 70)))
    margin = pick(rng, (0.1, 0.3, 0.6, 0.6, 0.9))
    camera = camera_over(rng, corners, tilt, pick(rng, _SIZES), margin)
    pixels, things = _photographed(table, camera)

    squares = np.array(list(layout.squares()))
    first = window_around(squares) + rng.integers(-1, 2, 2) * (size == 5)
    sources = np.column_stack([(places - first)[:, ::-1], np.ones(len(places))])
    to_table = np.column_stack([np.linalg.lstsq(sources, centres, rcond=None)[0], (0, 0, 1)]).T
    to_table[:2, 2] += rng.normal(0, 0.04, 2)
    to_photo = np.diag([*np.divide(1, camera.size), 1]) @ camera.matrix[:, [0, 1, 3]] @ to_table
    scale, filled = float(square_pixels(camera, ORIGIN)), np.zeros((WINDOW_PLACES,) * 2, bool)

    masks = np.dstack([things, np.full_like(things, 255), things])
    flat = overview(Photo.from_pixels(masks), to_photo, scale, filled)
    shares = flat.reshape(WINDOW_PLACES, PLACE_PIXELS, WINDOW_PLACES, PLACE_PIXELS, -1)
    hidden, shown = shares.mean(axis=(1, 3)).transpose(2, 0, 1)[:2] / 255
    hidden /= np.maximum(shown, 1e-3)
    filled[tuple((squares - first).T)] = True
    filled &= hidden < rng.uniform(0.5, 0.8)  # The reader loses a square that is mostly hidden.
    picture = overview(Photo.from_pixels(pixels), to_photo, scale, filled)
    if rng.random() < 0.12:
        kept = _tight_crop(rng, squares - first)
        picture[~kept, :3] = 0
        shown *= kept[PLACE_PIXELS // 2 :: PLACE_PIXELS, PLACE_PIXELS // 2 :: PLACE_PIXELS]
    return picture, np.where(filled | (shown < 0.5), -1, hidden).astype(np.float32)


def with_a_filled_gap(rng: Generator, picture: Pixels, shares: Floats) -> tuple[Pixels, Floats]:
    """A finished scene with one more cover, which reaches into a gap and overlaps no tile.

    Without these, the network would know a cover only by the tiles that it spills onto.
    """
    filled = picture[::PLACE_PIXELS, ::PLACE_PIXELS, 3] > 0
    gaps = room_for_a_domino(filled) if filled.any() else []
    if not (gaps := [gap for gap in gaps if min(shares[gap[0]], shares[gap[1]]) >= 0]):
        return picture, shares
    gap = np.array(pick(rng, gaps))
    steps = np.array(list(sides((0, 0))))
    beyond = (gap[:, None, None] + steps * np.array([1, 2])[:, None, None]).clip(0, len(filled) - 1)
    in_the_way = filled[beyond[..., 0], beyond[..., 1]].sum(axis=(0, 1))
    down, across = steps[np.argmin(in_the_way + rng.random(len(steps)))]
    depth = 1 + abs((gap[0] - gap[1]) @ (down, across))
    canvas = Canvas(_OVER_THE_WINDOW)
    canvas.pixels, canvas.painting = picture[..., :3].copy(), Obstacle.THING
    cover = _reaching_over(rng, gap.mean(axis=0)[::-1] + 0.5, depth, (down, across), care=0.1)
    # The scene is developed already, so the cover takes its brightness from the tiles.
    light = picture[picture[..., 3] > 0, :3].mean() / 120 * rng.uniform(0.7, 1.2)
    cover.texture = (cover.texture * min(light, 1.05)).clip(0, 255).astype(np.uint8)
    canvas.darken([raised(cover.footprint() + rng.normal(0, 0.05, 2), 0)], rng.random() ** 3 / 2, 3)
    cover.paint(rng, canvas)
    is_free = (picture[..., 3] == 0) & picture[..., :3].any(axis=2)
    changed = np.dstack([canvas.pixels, picture[..., 3]])
    hidden = resized(canvas.obstacles[Obstacle.THING], *shares.shape) / np.float32(255)
    return (
        np.where(is_free[..., None], changed, picture),
        np.where(shares < 0, shares, np.maximum(shares, hidden)),
    )


def _tight_crop(rng: Generator, places: np.ndarray) -> np.ndarray:
    """The window's pixels that are left when somebody crops the photo to the kingdom."""
    bounds = np.array([places.min(axis=0), places.max(axis=0) + 1]) * PLACE_PIXELS
    (top, left), (bottom, right) = bounds + rng.integers(0, 7, (2, 2)) * [[-1], [1]]
    kept = np.zeros((WINDOW_PLACES * PLACE_PIXELS,) * 2, bool)
    kept[top:bottom, left:right] = True
    return kept


def _hide_a_domino(table: Tabletop, layout: DominoLayout) -> None:
    """Reach in from outside over one domino at the edge, neatly or carelessly."""
    rng, squares = table.rng, layout.squares()
    ways = [
        (index, step)
        for index, laid in enumerate(layout.dominoes)
        for step in sides((0, 0))
        if all(
            (beyond := (row + step[0] * far, col + step[1] * far)) not in squares
            or beyond in (laid.first, laid.second)
            for row, col in (laid.first, laid.second)
            for far in (1, 2)
        )
    ]
    if not ways:
        return
    index, (down, across) = pick(rng, ways)
    tile, outwards = table.tiles[index], np.array([across, down], float)
    depth = float(np.ptp(tile.corners() @ outwards))
    care = pick(rng, (0.1, 0.4, 1))
    table.solids.append(_reaching_over(rng, tile.centre, depth, (down, across), care=care))


def _reaching_over(
    rng: Generator, centre: Floats, depth: float, outwards: Position, *, care: float
) -> Cover:
    """A cover over a domino that is `depth` long in the direction `outwards`. 1 is careless."""
    angle = float(np.arctan2(*outwards)) + care * rng.normal(0, 0.25)
    cover = large_cover(rng, centre, angle)
    # A hand's fingers take up two thirds of its picture.
    is_hand = len(cover.outline) > 20
    width = (3 - depth + rng.uniform(0.05, 0.3) + care * rng.uniform(0, 0.8)) * (1 + is_hand / 2)
    cover.size, cover.angle = (cover.size[0], width), angle
    reach = depth / 2 + 0.05 + care * rng.uniform(0, 0.5) + is_hand * cover.size[0] * 0.12
    cover.centre = centre + rotation(angle) @ (cover.size[0] / 2 - reach, 0)
    return cover


def _add_other_things(table: Tabletop, deck: list[int], size: int) -> None:
    rng = table.rng
    if rng.random() < 0.12:
        table.add_large_covers(1)
    if rng.random() < 0.25:
        table.add_obstacles(int(rng.integers(1, 4)), glare=rng.random() < 0.4)
    if rng.random() < 0.1:
        away = np.array(pick(rng, sides((0, 0)))) * (size / 2 + rng.uniform(2.7, 4))
        neighbour = deal(rng, shuffled_deck(rng), 5, 12)
        table.add_kingdom(neighbour, away, rng.normal(0, 0.1), "blue", standing=True)
    table.add_clutter(pick(rng, (0, 0, 4, 14)), ORIGIN, size, deck)


def _photographed(table: Tabletop, camera: Camera) -> tuple[Pixels, Pixels]:
    """The picture and the mask of things. It is so small that a surface must be reduced first."""
    rng, canvas, scale = table.rng, Canvas(camera), float(square_pixels(camera, ORIGIN))
    ground, span = surface(rng, table.assets), log_uniform(rng, 2, 24)
    if rng.random() < 0.25:
        ground = np.tile(ground, (3, 3, 1))
        span *= 2
    while len(ground) > 1.5 * span * scale:
        ground = pictures.halve(ground)
    gloss = pick(rng, (0.1, 0.3, 1.0, 1.0))
    canvas.cover(ground, span, pick(rng, (rng.uniform(0, 7), rng.normal(0, 0.05))), gloss)
    if rng.random() < 0.15:
        # The edge of a mat or of the table, which passes under the kingdom or beside it.
        mat = (np.array([(0, -1), (2, -1), (2, 1), (0, 1)]) * 7 + (rng.uniform(0, 4.5), 0)).astype(
            float
        )
        turn = pick(rng, (rng.uniform(0, 7), int(rng.integers(4)) * np.pi / 2))
        corners = np.column_stack([mat @ rotation(turn), np.zeros(4)])
        if canvas.sees(corners):
            canvas.paste(resized(surface(rng, table.assets), 256, 256), corners, gloss=gloss)
    paint_pieces(rng, canvas, table.tiles, table.solids, scale)
    pixels = develop(rng, canvas, scale, pick(rng, (0.3, 0.5, 0.8)), table.hot_spots)
    return pixels, canvas.obstacles[Obstacle.THING]
