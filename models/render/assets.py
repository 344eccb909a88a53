"""The pictures that scenes are made of, split into a training part and a held-out part."""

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

from models.render import artwork
from scorer.rules.dominoes import BASE_BOX
from scorer.rules.kingdom import CASTLE_COLOURS
from scorer.vision.reading import CASTLE_KIND, KINDS, Pixels

SIDE = 128
"""Pixels a square in every texture."""
KIND_OF_TOKEN = {str(kind or "."): index for index, kind in enumerate(KINDS)}
# The initial of each start tile's colour in squares/C, from 000.jpg on. They are model-labelled.
_START_TILES = (
    "bbppgggyyyppppyyyyybbbbgggggbbgggygpppgggpgp?bgpybyppgbbpgygygppp"
    "ppgbbppyggybbppgbbbbggybpypbypgbgbpbbggyypybpbbgybbgypybpb"
)


@dataclass(frozen=True)
class Edition:
    """One set of pictures of the whole box."""

    dominoes: list[Pixels]
    start_tiles: dict[str, Pixels]
    walls: dict[str, Pixels]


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
    held_out: bool = False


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
    """An eighth of the surfaces, squares and kingdoms is held out. The scans are in both parts."""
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
        held_out=held_out,
    )
