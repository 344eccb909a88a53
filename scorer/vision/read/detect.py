"""Finds every square's centre, size and turn in a picture, at one scale."""

from typing import NamedTuple

import numpy as np

from scorer.rules.kingdom import Terrain
from scorer.vision.backends import networks, pictures
from scorer.vision.decode.photo import Photo
from scorer.vision.frames import corners_of, decode_shape, depths_of, frames_of, project, sizes_of
from scorer.vision.read import thresholds
from scorer.vision.reading import BASE_FACES, CASTLE_KIND, FOREIGN_KIND, Floats, Pixels

STRIDE = 8
"""The pixels for each of the network's cells. A picture's sides are multiples of twice this."""
CASTLE_GROUP, _OTHER_GROUP = range(6, 8)
GROUP_OF_KIND = np.full(FOREIGN_KIND + 1, _OTHER_GROUP)
"""The detector tells apart six terrains, castles and other tiles such as towns, but not crowns."""
GROUP_OF_KIND[: len(BASE_FACES)] = [list(Terrain).index(f.terrain) for f in BASE_FACES if f.terrain]
GROUP_OF_KIND[CASTLE_KIND] = CASTLE_GROUP

_TILE_PIXELS, _OVERLAP_PIXELS = 80 * STRIDE, 6 * STRIDE


class Detections(NamedTuple):
    """Each field has one entry a square."""

    frames: Floats
    """In the full photo."""
    heats: Floats
    """How sure the detector is of it, from 0 to 1."""
    groups: Floats
    """The chance of each group in `GROUP_OF_KIND`."""
    depths: Floats
    """Its shorter side, in the pixels that the detector saw."""

    def only(self, chosen: np.ndarray | list[int]) -> "Detections":
        return Detections(*(field[chosen] for field in self))

    @property
    def merits(self) -> Floats:
        """Surest where the squares were neither too small nor too large for the detector."""
        small, large = thresholds.SMALL_SQUARE_PIXELS, thresholds.LARGE_SQUARE_PIXELS
        return np.asarray(
            self.heats * np.minimum(self.depths / small, large / self.depths).clip(0, 1)
        )

    def joined(self, other: "Detections") -> "Detections":
        """The squares of two looks. Where both found one, the better sighting stays."""
        both = Detections(*map(np.concatenate, zip(self, other, strict=True)))
        apart = both.frames[None, :, :, 2] - both.frames[:, None, :, 2]
        within = np.abs(apart @ np.linalg.inv(both.frames[:, :, :2]).transpose(0, 2, 1)).max(axis=2)
        same = np.minimum(within, within.T) < thresholds.SAME_SQUARE_SIDES
        free, kept = np.ones(len(same), bool), []
        for index in np.argsort(-both.merits).tolist():
            if free[index]:
                kept.append(index)
                free &= ~same[index]
        return both.only(kept[: thresholds.MOST_DETECTIONS])


def _maps(pixels: Pixels) -> Floats:
    """Run the detector, in overlapping tiles so that a large picture needs little memory."""
    rows = []
    for top in range(0, pixels.shape[0], _TILE_PIXELS):
        row = []
        for left in range(0, pixels.shape[1], _TILE_PIXELS):
            above, before = min(top, _OVERLAP_PIXELS), min(left, _OVERLAP_PIXELS)
            tile = pixels[
                top - above : top + _TILE_PIXELS + _OVERLAP_PIXELS,
                left - before : left + _TILE_PIXELS + _OVERLAP_PIXELS,
            ]
            output = networks.run("detector", tile[None])[0].transpose(1, 2, 0)
            row.append(
                output[above // STRIDE :, before // STRIDE :][
                    : _TILE_PIXELS // STRIDE, : _TILE_PIXELS // STRIDE
                ]
            )
        rows.append(np.concatenate(row, axis=1))
    return np.concatenate(rows)


def detect_in(pixels: Pixels, to_photo: Floats) -> Detections:
    """Squares of about 12 to 80 pixels. `to_photo` leads from this picture to the full photo.

    Each cell votes for a centre, and the votes close to the surest one are averaged into a square.
    """
    maps = _maps(pixels)
    rows, cols = np.nonzero(maps[:, :, 0] > networks.logit(thresholds.SQUARE_HEAT))
    order = np.argsort(-maps[rows, cols, 0])[: STRIDE * thresholds.MOST_DETECTIONS]
    rows, cols = rows[order], cols[order]
    heats, votes = networks.sigmoid(maps[rows, cols, 0]), maps[rows, cols, 1:]
    frames = decode_shape(votes[:, 2:7], votes[:, :2])
    votes[:, :2] *= sizes_of(frames)[:, None]
    votes[:, :2] += (np.column_stack([cols, rows]) + 0.5) * STRIDE
    inverses, centres = np.linalg.inv(frames[:, :, :2]), votes[:, :2].T.copy()
    free, seeds, ballots = np.ones(len(heats), bool), list[int](), []
    while free.any() and len(seeds) < thresholds.MOST_DETECTIONS:
        seeds.append(seed := int(free.argmax()))
        apart = np.abs(inverses[seed] @ (centres - centres[:, seed, None]))
        distances = np.maximum(apart[0], apart[1]) / thresholds.SAME_SQUARE_SIDES
        ballots.append(free & (distances < 1 / 2))
        free &= distances > 1
    weights = np.array(ballots).reshape(len(seeds), len(heats)) * heats**2
    found = weights @ votes / weights.sum(axis=1, keepdims=True)
    frames = decode_shape(found[:, 2:7].astype(float), found[:, :2])
    in_photo = frames_of(project(to_photo, corners_of(frames)))
    return Detections(in_photo, heats[seeds], networks.softmax(found[:, 7:]), depths_of(frames))


def in_whole_cells(lengths: Floats) -> tuple[int, int]:
    """The nearest width and height that the detector takes."""
    width, height = (2 * STRIDE * np.rint(lengths / (2 * STRIDE)).clip(1)).astype(int).tolist()
    return width, height


def detect(photo: Photo, zoom: float) -> Detections:
    """Look at the whole photo, `zoom` times its size."""
    size = in_whole_cells(np.array(photo.size) * zoom)
    pixels = pictures.resize(photo.pixels(max(size)), size)
    return detect_in(pixels, np.diag([*np.divide(photo.size, size), 1]))
