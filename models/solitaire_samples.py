"""Writes samples/solitaire from the project's own artwork: python -m models.solitaire_samples"""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from models.pictures.assets import Edition, drawn_edition
from models.render.layout import Laid
from models.render.solitaire_games import START, play_game, seen_from_above
from scorer.solitaire.notation import write_eras

_TITLE = "# A simulated game: the table at the end of each era. @2 is the second layer.\n"
_TURNS = (8, -95, 170, 14)
_SIDE = 88
_CANVAS = 15 * _SIDE
_TABLE, _SHADOW = (214, 208, 198), (92, 86, 78)
# The turn that lays a domino's second half in each direction.
_ANGLES = {(0, 1): 0, (-1, 0): 90, (0, -1): 180, (1, 0): 270}


def _draw(edition: Edition, dominoes: list[Laid], turn: float) -> Image.Image:
    """Straight from above, so that only a thin shadow shows each layer."""
    pieces = [(Image.fromarray(edition.start_tiles["blue"]).resize((_SIDE, _SIDE)), START)]
    for laid in sorted(dominoes, key=lambda laid: laid.layer):
        picture = Image.fromarray(edition.dominoes[laid.number - 1]).resize((2 * _SIDE, _SIDE))
        direction = (laid.second[0] - laid.first[0], laid.second[1] - laid.first[1])
        pieces.append(
            (picture.rotate(_ANGLES[direction], expand=True), min(laid.first, laid.second))
        )

    places = np.array([place for laid in dominoes for place in (laid.first, laid.second)])
    middle = (places.min(axis=0) + places.max(axis=0) + 1) / 2
    canvas = Image.new("RGB", (_CANVAS, _CANVAS), _TABLE)
    for picture, place in pieces:
        top, left = (int(_CANVAS / 2 + _SIDE * offset) for offset in place - middle)
        shadow = (left, top, left + picture.width + 1, top + picture.height + 1)
        ImageDraw.Draw(canvas).rectangle(shadow, _SHADOW)
        canvas.paste(picture, (left, top))
    turned = canvas.rotate(turn, Image.Resampling.BICUBIC, fillcolor=_TABLE)
    return turned.crop((_SIDE, _SIDE, _CANVAS - _SIDE, _CANVAS - _SIDE))


if __name__ == "__main__":
    folder = Path(__file__).parent.parent / "samples" / "solitaire"
    eras = play_game(np.random.default_rng([7, 5]), keen=True)
    (folder / "game.txt").write_text(_TITLE + write_eras(list(map(seen_from_above, eras))))
    drawn = drawn_edition(np.random.default_rng(3))
    for number, (played, turn) in enumerate(zip(eras, _TURNS, strict=True), start=1):
        _draw(drawn, played, turn).save(folder / f"era{number}.jpg", quality=75)
