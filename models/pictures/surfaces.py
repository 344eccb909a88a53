"""Tables, cloths, mats and printed pages."""

import cv2
import numpy as np
from numpy.random import Generator

from models.chance import Colour, any_colour, hsv, log_uniform, pick, shaded
from models.pictures.artwork import GROUNDS
from models.pictures.assets import Assets, resized
from scorer.rules.kingdom import Terrain
from scorer.vision.reading import Floats, Pixels

_SIZE = 384
_CLOTHS = (Terrain.LAKE, Terrain.LAKE, Terrain.WHEAT, Terrain.GRASSLAND)


def smooth_noise(rng: Generator, cells: tuple[int, int], size: tuple[int, int]) -> Floats:
    coarse = rng.standard_normal(cells, np.float32)
    return np.asarray(cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC))


def _blend(one: Colour, other: Colour, share: Floats) -> Pixels:
    ramp = np.linspace(one, other, 256).clip(0, 255).astype(np.uint8)
    index = cv2.convertScaleAbs(np.clip(share, 0, 1), alpha=255)
    return np.asarray(cv2.applyColorMap(index, ramp[:, None]))


def _table_colour(rng: Generator) -> Colour:
    """Often a terrain's colour, since a table read as a square is the commonest error."""
    if rng.random() < 0.35:
        red, green, blue = np.clip(pick(rng, list(GROUNDS.values())) + rng.normal(0, 22, 3), 0, 255)
        return shaded((red, green, blue), rng.uniform(0.5, 1))
    if rng.random() < 0.3:
        return hsv(rng.random(), rng.uniform(0, 0.15), pick(rng, (0.08, 0.5, 0.85, 1.0)))
    return any_colour(rng)


def wood(rng: Generator) -> Pixels:
    light = hsv(rng.uniform(0.04, 0.12), rng.uniform(0.25, 0.85), rng.uniform(0.35, 0.95))
    grain = smooth_noise(rng, (3, 24), (_SIZE, _SIZE)) + smooth_noise(rng, (8, 160), (_SIZE, _SIZE))
    picture = _blend(shaded(light, rng.uniform(0.5, 0.9)), light, 0.55 + grain / 5)
    if rng.random() < 0.3:
        picture[:, :: int(rng.integers(40, 160))] //= 2
    return picture


def _speckled(rng: Generator) -> Pixels:
    colour, cells = _table_colour(rng), int(log_uniform(rng, 4, 250))
    other = shaded(colour, rng.uniform(0.4, 1)) if rng.random() < 0.75 else _table_colour(rng)
    noise = smooth_noise(rng, (cells, cells), (_SIZE, _SIZE))
    return _blend(colour, other, 0.3 + noise * log_uniform(rng, 0.05, 1))


def _printed(rng: Generator) -> Pixels:
    """Large flecked fields of related colours, as on a play mat or a patterned cloth."""
    colour = _table_colour(rng)
    picture = np.full((_SIZE, _SIZE, 3), shaded(colour, rng.uniform(0.1, 1)), np.uint8)
    for _ in range(int(rng.integers(3, 25))):
        points = rng.uniform(0, _SIZE, 2) + rng.normal(0, 70, (int(rng.integers(3, 5)), 2))
        tone = shaded(np.array(colour) + rng.normal(0, 14, 3), rng.uniform(0.3, 1.1))
        cv2.fillPoly(picture, [points.astype(np.int32)], tone, cv2.LINE_AA)
    cells = int(log_uniform(rng, 40, 250))
    flecks = smooth_noise(rng, (cells, cells), (_SIZE, _SIZE)) > rng.uniform(0.8, 2.5)
    picture[flecks] = cv2.convertScaleAbs(picture, alpha=rng.uniform(0.3, 1.5))[flecks]
    return picture


def _ruled(rng: Generator) -> Pixels:
    """Grids, stripes and checks."""
    pitch = int(log_uniform(rng, 7, 90))
    along = np.arange(_SIZE)
    width = pitch // 2 if rng.random() < 0.45 else int(rng.integers(1, 4))
    lines = ((along % pitch < width) | (along % (5 * pitch) < width + 1)).astype(np.float32)
    across, down = np.meshgrid(lines, lines)
    patterns = (across, np.maximum(across, down), np.maximum(across, down), (across + down) / 2)
    share = pick(rng, (*patterns, np.abs(across - down)))
    return _blend(_table_colour(rng), _table_colour(rng), share)


def scribble(rng: Generator, picture: Pixels, count: int, largest: float) -> None:
    """Shapes, lines and writing, as on a printed mat, a score pad or a box."""
    palette = [_table_colour(rng) for _ in range(int(rng.integers(1, 7)))]
    for _ in range(count):
        x, y = int(rng.random() * picture.shape[1]), int(rng.random() * picture.shape[0])
        reach, colour, shape = log_uniform(rng, 2, largest), pick(rng, palette), rng.random()
        points = (rng.normal(0, reach, (4, 2)) + np.array([x, y])).astype(np.int32)
        if shape < 0.35:
            cv2.circle(picture, (x, y), int(reach), colour, pick(rng, (-1, -1, 2)), cv2.LINE_AA)
        elif shape < 0.55:
            cv2.fillPoly(picture, [points], colour, cv2.LINE_AA)
        elif shape < 0.7:
            cv2.rectangle(picture, (x, y), points[0].tolist(), colour, pick(rng, (-1, 2)))
        elif shape < 0.85:
            cv2.polylines(picture, [points], False, colour, int(rng.integers(1, 4)), cv2.LINE_AA)
        else:
            text = "".join(chr(code) for code in rng.integers(48, 122, 6))
            cv2.putText(picture, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, reach / 40 + 0.3, colour)


def _cloth(rng: Generator) -> Pixels:
    """Plain and softly creased, in the very colour of a lake, of wheat or of grass."""
    ground = pick(rng, [GROUNDS[terrain] for terrain in _CLOTHS])
    colour = shaded((ground + rng.normal(0, 14, 3)).tolist(), rng.uniform(0.65, 1.05))
    creases = smooth_noise(rng, (int(rng.integers(2, 6)), int(rng.integers(2, 14))), (_SIZE, _SIZE))
    weave = rng.standard_normal((_SIZE, _SIZE), np.float32) * rng.uniform(0, 0.2)
    return _blend(colour, shaded(colour, rng.uniform(0.7, 1)), 0.3 + creases / 4 + weave)


def _magazine(rng: Generator) -> Pixels:
    """Bright blocks, outlined drawings and lines of type."""
    picture = np.full((_SIZE, _SIZE, 3), pick(rng, ((240, 238, 230), _table_colour(rng))), np.uint8)
    for _ in range(int(rng.integers(4, 20))):
        corner = rng.integers(0, _SIZE, 2)
        far, ink = corner + rng.integers(15, 130, 2), hsv(rng.random(), rng.uniform(0.5, 1), 0.9)
        cv2.rectangle(
            picture, corner.tolist(), far.tolist(), pick(rng, (ink, _table_colour(rng))), -1
        )
    scribble(rng, picture, int(rng.integers(10, 80)), 35)
    for y in rng.integers(0, _SIZE, int(rng.integers(5, 30))).tolist():
        text, ink = "".join(map(chr, rng.integers(65, 122, 18))), (pick(rng, (10, 250)),) * 3
        cv2.putText(picture, text, (int(rng.integers(-50, 300)), y), 0, rng.uniform(0.3, 1), ink, 2)
    return picture


def _patterned(rng: Generator) -> Pixels:
    """A cloth with a repeated print of dots, flowers, waves or leaves. Half of them are blue."""
    blue = hsv(rng.normal(0.58, 0.035), rng.uniform(0.45, 1), rng.uniform(0.4, 0.95))
    red = hsv(rng.normal(0.01, 0.015), rng.uniform(0.6, 0.9), rng.uniform(0.55, 0.95))
    ground = pick(rng, (blue, blue, blue, red, _table_colour(rng), _table_colour(rng)))
    motif = np.full((64, 64, 3), ground, np.uint8)
    for _ in range(int(rng.integers(1, 5))):
        ink = pick(rng, ((235, 238, 240), shaded(ground, rng.uniform(0.5, 1.5)), any_colour(rng)))
        at, reach, choice = rng.integers(12, 52, 2), int(rng.integers(3, 16)), rng.random()
        if choice < 0.3:
            along = np.arange(-4, 69, 4)
            wave = np.column_stack([along, at[1] + reach * np.sin(along * np.pi / 32)])
            cv2.polylines(motif, [wave.astype(np.int32)], False, ink, int(rng.integers(1, 7)))
        else:
            axes, stroke = (reach, pick(rng, (reach, reach // 3 + 1))), pick(rng, (-1, -1, 2))
            for angle in np.arange(0, 180, pick(rng, (180, 90, 60))) + rng.uniform(0, 180):
                cv2.ellipse(motif, at.tolist(), axes, angle, 0, 360, ink, stroke, cv2.LINE_AA)
    return resized(
        np.tile(motif, (repeats := int(log_uniform(rng, 3, 24)), repeats, 1)), _SIZE, _SIZE
    )


def _game_board(rng: Generator) -> Pixels:
    """Another game's squares, hexagons or spots, with signs and pieces on them."""
    picture, pitch = _speckled(rng), int(log_uniform(rng, 22, 64))
    palette = [pick(rng, (any_colour(rng), _table_colour(rng))) for _ in range(rng.integers(2, 7))]
    sides, line, filled = pick(rng, (4, 4, 4, 6, 16)), any_colour(rng), pick(rng, (0.6, 1, 1))
    around = (np.arange(sides) + 0.5 * (sides == 4)) * 2 * np.pi / sides
    radius = pitch * (0.7 if sides == 4 else 0.55) * rng.uniform(0.8, 1)
    cell, stroke = np.column_stack([np.sin(around), np.cos(around)]), int(rng.integers(1, 5))
    for row, col in np.ndindex(_SIZE // pitch + 1, _SIZE // pitch + 1):
        if rng.random() < filled:
            x, y = col * pitch + (sides == 6) * (row % 2) * pitch // 2, row * pitch
            outline = (cell * radius + (x, y)).astype(np.int32)
            cv2.fillPoly(picture, [outline], pick(rng, palette), cv2.LINE_AA)
            cv2.polylines(picture, [outline], True, line, stroke, cv2.LINE_AA)
            if (choice := rng.random()) < 0.35:
                sign, at = chr(rng.integers(48, 91)), (x - pitch // 5, y + pitch // 5)
                cv2.putText(picture, sign, at, 0, pitch / 55, pick(rng, (line, *palette)), 2)
            elif choice < 0.7:
                cv2.circle(picture, (x, y), pitch // 3, pick(rng, palette), pick(rng, (-1, 2)))
    scribble(rng, picture, int(log_uniform(rng, 5, 120)), 16)
    return picture


def _table_cloth(rng: Generator) -> Pixels:
    """Gingham, tartan or stripes, often with checks about as large as a square."""
    pale = hsv(rng.uniform(0.08, 0.16), rng.uniform(0, 0.2), rng.uniform(0.75, 1))
    ground = pick(rng, (pale, pale, pale, _table_colour(rng)))
    pitch = _SIZE / pick(rng, (2, 3, 4, 6, 8, 12, 16))
    # The bands are centred on the edges, so that the cloth repeats evenly when it is mirrored.
    bands = (np.abs((np.arange(_SIZE) + 0.5) / pitch % 1 - 0.5) > 0.25).astype(np.float32)
    across, down = np.meshgrid(bands, bands)
    share = pick(rng, (across, (across + down) / 2, (across + down) / 2, np.abs(across - down)))
    wear = rng.uniform(0, 0.07) * smooth_noise(rng, (90, 90), (_SIZE, _SIZE))
    picture = _blend(ground, pick(rng, (_table_colour(rng), any_colour(rng))), share)
    return (picture * (1 + wear[..., None])).clip(0, 255).astype(np.uint8)


def _planks(rng: Generator) -> Pixels:
    """Boards or parquet, each piece in a tone of its own."""
    width, length = int(log_uniform(rng, 14, 90)), int(log_uniform(rng, 60, 500))
    rows, cols = np.indices((_SIZE, _SIZE))
    along = rows + rng.integers(length, size=_SIZE)[cols // width]
    tones = rng.normal(1, rng.uniform(0.03, 0.16), (_SIZE, _SIZE))[along // length, cols // width]
    tones[(cols % width == 0) | (along % length == 0)] *= rng.uniform(0.3, 1)
    return (wood(rng) * tones[..., None]).clip(0, 255).astype(np.uint8)


def drawn_surface(rng: Generator) -> Pixels:
    if (choice := rng.random()) < 0.5:
        return pick(rng, (wood, wood, _planks, _cloth, _table_cloth, _table_cloth))(rng)
    if choice < 0.74:
        return pick(rng, (_patterned, _magazine, _game_board))(rng)
    picture = pick(rng, (_ruled, _speckled, _printed))(rng)
    if rng.random() < 0.35:
        scribble(rng, picture, int(log_uniform(rng, 6, 120)), 50)
    return picture


def surface(rng: Generator, assets: Assets) -> Pixels:
    """Anything that a kingdom might lie on."""
    if not assets.surfaces or rng.random() > 0.25:
        return drawn_surface(rng)
    picture = pick(rng, assets.surfaces)
    if rng.random() < 0.3:
        picture = np.asarray(cv2.multiply(picture, (*rng.uniform(0.4, 1.4, 3), 0)))
    return picture


def dining_table(rng: Generator, assets: Assets) -> Pixels:
    """What people mostly play on: wood, a cloth, or one of the photographed surfaces."""
    if assets.surfaces and rng.random() < 0.4:
        return pick(rng, assets.surfaces)
    return pick(rng, (wood, _planks, _table_cloth, _table_cloth, _patterned))(rng)


def printed_page(rng: Generator, assets: Assets) -> Pixels:
    """A score pad, a rulebook, a card or another game's board."""
    picture = pick(rng, (_magazine, _game_board, _ruled, _printed))(rng)
    if assets.surfaces and rng.random() < 0.2:
        picture = pick(rng, assets.surfaces).copy()
    scribble(rng, picture, int(rng.integers(0, 40)), 50)
    return picture[: rng.integers(120, _SIZE), : rng.integers(120, _SIZE)]
