"""The pictures that scenes are made of, split into a training part and a held-out part."""

import csv
import json
import zlib
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image

from models.pictures import artwork
from scorer.rules.dominoes import BASE_BOX, Box
from scorer.rules.kingdom import CASTLE_COLOURS
from scorer.vision.frames import UNIT_CORNERS
from scorer.vision.reading import CASTLE_KIND, KINDS, Floats, Pixels

SIDE = 128
"""Pixels a square in every texture."""
KIND_OF_TOKEN = {str(kind or "."): index for index, kind in enumerate(KINDS)}
# The initial of each start tile's colour in squares/C, from 000.jpg on. They are model-labelled.
_START_TILES = (
    "bbppgggyyyppppyyyyybbbbgggggbbgggygpppgggpgp?bgpybyppgbbpgygygppp"
    "ppgbbppyggybbppgbbbbggybpypbypgbgbpbbggyypybpbbgybbgypybpb"
)


_SHEET_DOMINO = 207, 109
_SHEET_ROWS = 10
_SHEET_CASTLES = ("pink", "green", "yellow", "blue")


@dataclass(frozen=True, eq=False)
class Edition:
    """One set of pictures of the whole box."""

    dominoes: list[Pixels]
    start_tiles: dict[str, Pixels]
    walls: dict[str, Pixels]
    is_artwork: bool = False
    """Whether these are the publisher's clean pictures, rather than pictures of printed pieces."""
    box: Box = BASE_BOX


@dataclass(frozen=True)
class Queendomino:
    """Pieces cut out of photographs. Its other squares look like the first edition's."""

    squares: dict[int, list[Pixels]] = field(default_factory=dict)
    buildings: list[Pixels] = field(default_factory=list)
    start_tiles: list[Pixels] = field(default_factory=list)
    castles: list[Pixels] = field(default_factory=list)
    """Standing on their start tiles, seen from above."""
    walls: list[Pixels] = field(default_factory=list)


@dataclass(frozen=True)
class Flattened:
    """A real 5 x 5 kingdom, photographed and flattened, with the kind of each square."""

    pixels: Pixels
    kinds: list[list[int]]
    castle_colour: str | None

    def castle(self) -> Pixels:
        row, col = np.argwhere(np.array(self.kinds) == CASTLE_KIND)[0]
        return np.array_split(np.array_split(self.pixels, 5)[row], 5, axis=1)[col].copy()


@dataclass(frozen=True)
class Assets:
    drawn: Edition
    scans: list[Edition] = field(default_factory=list)
    backs: list[Pixels] = field(default_factory=list)
    squares: dict[int, list[Pixels]] = field(default_factory=dict)
    flattened: list[Flattened] = field(default_factory=list)
    surfaces: list[Pixels] = field(default_factory=list)
    start_tiles: dict[str, list[Pixels]] = field(default_factory=dict)
    """Photographed ones, by colour."""
    sheets: dict[str, Edition] = field(default_factory=dict)
    """Each edition's artwork, as "first" and "2025"."""
    queendomino: Queendomino = Queendomino()
    lids: list[Pixels] = field(default_factory=list)
    rooms: list[Path] = field(default_factory=list)
    """Panoramas to light a table with."""


def resized(pixels: Pixels, width: int, height: int) -> Pixels:
    method = cv2.INTER_AREA if pixels.shape[1] > width else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(pixels, (width, height), interpolation=method))


def _load(path: Path, size: tuple[int, int] | None = None, trim: int = 0) -> Pixels:
    with Image.open(path) as image:
        pixels = np.array(image.convert("RGB"))
    pixels = pixels[trim : pixels.shape[0] - trim, trim : pixels.shape[1] - trim]
    return resized(pixels, *size) if size else pixels


def drawn_edition(rng: Generator) -> Edition:
    dominoes = [np.hstack([artwork.draw_square(rng, half) for half in pair]) for pair in BASE_BOX]
    return Edition(
        [resized(domino, 2 * SIDE, SIDE) for domino in dominoes],
        {c: resized(artwork.draw_start_tile(rng, c), SIDE, SIDE) for c in CASTLE_COLOURS},
        {c: resized(artwork.draw_wall(c), SIDE, SIDE) for c in CASTLE_COLOURS},
    )


def _scanned_edition(data: Path, name: str) -> Edition:
    # The lamplit pictures include a rim of table.
    trim = 8 if name == "lamplight" else 0
    castles = data / "castles"
    return Edition(
        [
            _load(data / "dominoes" / name / f"{number:02}.jpg", (2 * SIDE, SIDE), trim)
            for number in range(1, len(BASE_BOX) + 1)
        ],
        {c: _load(castles / f"tile-{c}-{name}.jpg", (SIDE, SIDE)) for c in CASTLE_COLOURS},
        {c: _load(castles / f"wall-{c}.png", (SIDE, SIDE)) for c in CASTLE_COLOURS},
    )


def _in_daylight(edition: Edition) -> Edition:
    """The lamplit edition with its cast taken out, as a phone's white balance would."""

    def balanced(pixels: Pixels) -> Pixels:
        return np.clip(pixels * np.array([1.25, 1.6, 1.85]), 0, 255).astype(np.uint8)

    tiles = {colour: balanced(tile) for colour, tile in edition.start_tiles.items()}
    return Edition([balanced(domino) for domino in edition.dominoes], tiles, edition.walls)


def _sheet(data: Path, name: str) -> Edition:
    """The dominoes run down the columns, and four pictures of castles fill the last corner."""
    sheet, (width, height) = _load(data / "dominoes" / "sheets" / f"{name}.webp"), _SHEET_DOMINO
    cells = [
        resized(sheet[top : top + height, left : left + width], 2 * SIDE, SIDE)
        for left in range(0, sheet.shape[1], width)
        for top in range(0, _SHEET_ROWS * height, height)
    ]
    corner = [half.copy() for cell in cells[len(BASE_BOX) :] for half in np.hsplit(cell, 2)]
    castles = dict(zip(_SHEET_CASTLES, corner, strict=True))
    return Edition(cells[: len(BASE_BOX)], castles, castles, is_artwork=True)


def flattened(pixels: Pixels, corners: Floats, across: int, down: int) -> Pixels:
    """The part of a photograph within four corners, as a texture of that many squares."""
    size = across * SIDE, down * SIDE
    upright = ((UNIT_CORNERS + 0.5) * size).astype(np.float32)
    warp = cv2.getPerspectiveTransform(corners.astype(np.float32), upright)
    return np.asarray(cv2.warpPerspective(pixels, warp, size))


def _queendomino(data: Path) -> Queendomino:
    """The pieces' corners in the photographs are model-labelled."""
    cut: dict[str, list[Pixels]] = defaultdict(list)
    listed = Path(__file__).with_name("queendomino_pieces.csv").read_text("utf-8")
    for piece in csv.DictReader(listed.splitlines()):
        photo = _load(data / "queendomino" / "pieces" / f"{piece['photo']}.jpg")
        corners = np.array(piece["corners"].split(), float).reshape(4, 2)
        names = (
            piece["shows"].split() if piece["photo"].startswith("dominoes") else [piece["shows"]]
        )
        halves = np.hsplit(flattened(photo, corners, len(names), 1), len(names))
        for name, half in zip(names, halves, strict=True):
            cut[name].append(half.copy())
    squares = {KIND_OF_TOKEN[name]: cut[name] for name in cut if name in KIND_OF_TOKEN}
    return Queendomino(squares, cut["building"], cut["start tile"], cut["castle"], cut["wall"])


def _is_held_out(key: str) -> bool:
    return zlib.crc32(key.encode()) % 8 == 0


def _flattened(data: Path, held_out: bool) -> list[Flattened]:
    kept = []
    for line in (data / "photos" / "cropped.jsonl").read_text().splitlines():
        truth = json.loads(line)
        grid = [row.split() for row in truth["kingdoms"][0]["grid"]]
        # Most kingdoms were photographed twice, so the split goes by their squares.
        if _is_held_out("".join(sorted(token for row in grid for token in row))) == held_out:
            kinds = [[KIND_OF_TOKEN[token] for token in row] for row in grid]
            colour = truth["kingdoms"][0].get("castle")
            if np.shape(kinds) == (5, 5):
                kept.append(Flattened(_load(data / "photos" / truth["photo"]), kinds, colour))
    return kept


@cache
def load_assets(data: Path | str, *, held_out: bool = False) -> Assets:
    """An eighth of the surfaces, squares and kingdoms is held out, and a quarter of the rooms.

    The scans are in both parts.
    """
    data = Path(data)
    if not (data / "dominoes" / "scan-a").is_dir():
        raise FileNotFoundError(f"{data} is not the data folder: it has no dominoes/scan-a")

    def part(pattern: str) -> list[Path]:
        paths = sorted(data.glob(pattern))
        return [path for path in paths if _is_held_out(path.parent.name + path.name) == held_out]

    squares = defaultdict(list)
    for path in part("squares/*/*.jpg"):
        squares[KIND_OF_TOKEN[path.parent.name]].append(_load(path, (64, 64)))
    scans = [_scanned_edition(data, name) for name in ("scan-a", "scan-b", "lamplight")]
    rooms = sorted(data.glob("rooms/*.exr"))
    return Assets(
        drawn=drawn_edition(np.random.default_rng(int(held_out))),
        scans=[*scans, _in_daylight(scans[-1])],
        backs=[_load(path, (2 * SIDE, SIDE)) for path in sorted(data.glob("dominoes/backs/*.jpg"))],
        squares=dict(squares),
        flattened=_flattened(data, held_out),
        surfaces=[_load(path) for path in part("surfaces/*.jpg")],
        start_tiles={
            colour: [
                _load(path)
                for path in part("squares/C/*.jpg")
                if _START_TILES[int(path.stem)] == colour[0]
            ]
            for colour in CASTLE_COLOURS
        },
        sheets={name: _sheet(data, name) for name in ("first", "2025")},
        queendomino=_queendomino(data),
        lids=[_load(path, (4 * SIDE,) * 2) for path in sorted(data.glob("lids/*.jpg"))],
        rooms=[path for number, path in enumerate(rooms) if (number % 4 == 0) == held_out],
    )
