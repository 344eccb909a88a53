"""Pictures of a made-up box for any game. Each half has details of its own, as real ones do."""

from itertools import count
from random import Random
from zlib import crc32

from PIL import Image, ImageDraw

from scorer.present.palette import ground_of
from scorer.rules.tiling import find_tiling
from tests.drafting import game_states

SIDE = 80


def finished_game(ruleset, seed):
    """Four kingdoms that have used up the box, with the half that lies on each place."""
    games = ([*game_states(Random(n), ruleset.box, 4, care=1)][-1] for n in count(seed))
    kingdoms = next(one for one in games if sum(len([*k.squares()]) for k in one) >= 96)
    layouts = [dict(one.squares()) for one in kingdoms]
    halves, left = [{} for _ in kingdoms], list(enumerate(ruleset.box))
    for index, *places in find_tiling(layouts, ruleset.box).pairs:
        faces = tuple(layouts[index][place] for place in places)
        number, domino = next(one for one in left if one[1] in (faces, faces[::-1]))
        left.remove((number, domino))
        for side, place in enumerate(places if domino == faces else places[::-1]):
            halves[index][place] = 2 * number + side
    return list(zip(kingdoms, halves, strict=True))


def _square(face, half):
    rng, ground = Random(crc32(f"{face}{half}".encode())), ground_of(face)
    image = Image.new("RGB", (SIDE, SIDE), ground)
    draw = ImageDraw.Draw(image)
    for _ in range(24):
        x, y, reach, shade = *(rng.uniform(5, 75) for _ in "xy"), rng.uniform(2, 6), rng.random()
        ink = tuple(int(one * (0.6 + 0.6 * shade)) for one in ground)
        draw.ellipse((x - reach, y - reach, x + reach, y + reach), ink)
    for number in range(face.crowns):
        draw.ellipse((6 + 22 * number, 6, 26 + 22 * number, 26), "white")
        draw.regular_polygon((16 + 22 * number, 17, 7), 3, fill=(230, 80, 20))
    if face.is_castle:
        draw.rectangle((18, 30, 62, 66), (150, 150, 160), "black")
        draw.regular_polygon((40, 30, 22), 3, fill=(220, 90, 150), outline="black")
    draw.rectangle((0, 0, SIDE - 1, SIDE - 1), outline=tuple(one // 2 for one in ground))
    return image


def picture_of(kingdom, halves, seed):
    rng, table = Random(seed), (120, 85, 60)
    image = Image.new("RGB", (8 * SIDE, 8 * SIDE), table)
    for (row, col), face in kingdom.squares():
        square = _square(face, halves.get((row, col))).rotate(90 * rng.randrange(4))
        image.paste(square, ((2 * col + 3) * SIDE // 2, (2 * row + 3) * SIDE // 2))
    return image.rotate(rng.uniform(-8, 8), Image.Resampling.BICUBIC, fillcolor=table)


def write_game(folder, ruleset, seed):
    """Each kingdom's picture, with its grid beside it."""
    folder.mkdir(parents=True, exist_ok=True)
    game = finished_game(ruleset, seed)
    for number, (kingdom, halves) in enumerate(game):
        picture_of(kingdom, halves, seed + number).save(folder / f"{number}.jpg", quality=92)
        (folder / f"{number}.txt").write_text("\n".join(kingdom.lines()))
    return [kingdom for kingdom, _ in game]
