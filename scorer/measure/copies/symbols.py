"""The page's symbols drawn on a photo, as stand-ins for The Court's tiles and the gems."""

import io
from collections.abc import Mapping
from copy import deepcopy
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from numpy.random import Generator
from PIL import Image

from scorer.measure.copies.covers import middle_of, photo_and_grid
from scorer.measure.copies.cutouts import kingdom_of, located_kingdom
from scorer.measure.copies.sprites import PIXELS_A_SQUARE, Sprite, paste, placed
from scorer.measure.copies.tables import Drawn
from scorer.measure.truth import Truth
from scorer.rules.kingdom import Position

Symbols = Mapping[str, Sprite]
"""By their ids."""

_SIDES = {"court": 0.72, "token": 0.52, "gem": 0.66}
"""By the first word of an id: the share of a square that the page gives it."""
_NO_PIECE = "gem-quarter-"
_SVG = "{http://www.w3.org/2000/svg}"
_THICKNESS = (0.015, 0.03)


class SymbolsError(ValueError):
    pass


def load_symbols(folder: Path) -> Symbols:
    """Each piece's `<symbol>` in the SVG files under a folder."""
    symbols = {}
    for path in sorted(folder.rglob("*.svg")):
        try:
            sheet = ElementTree.parse(path).getroot()
        except (ElementTree.ParseError, OSError) as error:
            raise SymbolsError(f"{path} cannot be read as SVG: {error}.") from None
        for name in (symbol.get("id", "") for symbol in sheet.iter(f"{_SVG}symbol")):
            if (side := _SIDES.get(name.split("-")[0])) and not name.startswith(_NO_PIECE):
                symbols[name] = _drawn(sheet, name, round(side * PIXELS_A_SQUARE))
    if missing := [family for family in _SIDES if not _family(symbols, family)]:
        raise SymbolsError(f"No SVG file in {folder} has a symbol named {missing[0]}-...")
    return symbols


def with_court(truth: Truth, rng: Generator, symbols: Symbols, *, tokens: bool) -> Drawn:
    """One to four tiles on crownless squares, and perhaps tokens on many of the others."""
    bare = [(p, s.terrain) for p, s in kingdom_of(truth).squares() if s.terrain and not s.crowns]
    count, share = rng.integers(1, 5), rng.uniform(0.3, 0.9) * tokens
    tiles = rng.permutation(_family(symbols, "court")).tolist()[:count]
    pixels, grid = photo_and_grid(truth)
    for place, terrain in (bare[index] for index in rng.permutation(len(bare))):
        if tiles:
            name, angle = tiles.pop(), float(90 * rng.integers(4) + rng.normal(0, 6))
        else:
            name, angle = f"token-{terrain}", rng.uniform(0, 360)
            if name not in symbols or rng.random() >= share:
                continue
        paste(
            pixels, symbols[name], grid @ placed(middle_of(place) + rng.normal(0, 0.05, 2), angle)
        )
    return pixels, truth.kingdoms


def with_gems(truth: Truth, rng: Generator, symbols: Symbols) -> Drawn:
    """One to three gems where four squares meet, first where the most terrains do."""
    kingdom, corners = kingdom_of(truth), inner_corners(truth)

    def terrains(corner: Position) -> float:
        squares = map(kingdom.at, _around(corner))
        return len({square.terrain for square in squares if square}) + rng.random()

    pixels, grid = photo_and_grid(truth)
    for corner in sorted(corners, key=terrains)[-rng.integers(1, 4) :]:
        gem = symbols[rng.choice(_family(symbols, "gem"))]
        centre, angle = (
            corner[::-1] + rng.normal(0, 0.03, 2),
            90 * rng.integers(4) + rng.normal(0, 5),
        )
        paste(pixels, gem, grid @ placed(centre, angle))
    return pixels, truth.kingdoms


def inner_corners(truth: Truth) -> list[Position]:
    """Where four squares meet, none of them the castle; each by the square to its lower right."""
    kingdom = located_kingdom(truth)
    halves = {place for place, square in kingdom.squares() if square.terrain} if kingdom else set()
    return sorted(place for place in halves if halves.issuperset(_around(place)))


def _around(corner: Position) -> list[Position]:
    return list(product((corner[0] - 1, corner[0]), (corner[1] - 1, corner[1])))


def _family(symbols: Symbols, family: str) -> list[str]:
    return [name for name in symbols if name.startswith(f"{family}-")]


def _drawn(sheet: ElementTree.Element, name: str, side: int) -> Sprite:
    try:
        from resvg_py import svg_to_bytes
    except ImportError:
        raise SymbolsError("Drawing symbols needs resvg-py, from the dev extra.") from None
    picture = deepcopy(sheet)
    picture.attrib = {"width": str(side), "height": str(side)}
    ElementTree.SubElement(picture, f"{_SVG}use", href=f"#{name}")
    png = svg_to_bytes(ElementTree.tostring(picture, "unicode"), skip_system_fonts=True)
    with Image.open(io.BytesIO(bytes(png))) as image:
        return Sprite.centred(np.array(image.convert("RGBA"))).with_shadow(_THICKNESS)
