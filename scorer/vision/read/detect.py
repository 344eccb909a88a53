"""Finds every square's centre, size and turn in a picture, at one scale."""

from dataclasses import dataclass, replace

import numpy as np

from scorer.rules.kingdom import Terrain
from scorer.vision.backends import networks, pictures
from scorer.vision.frames import decode_shape, sizes_of
from scorer.vision.read import thresholds
from scorer.vision.read.crops import Cropper
from scorer.vision.reading import BASE_FACES, CASTLE_KIND, FOREIGN_KIND, Floats, Pixels

STRIDE = 8
_CASTLE_GROUP, _OTHER_GROUP = 6, 7
GROUP_OF_KIND = np.full(FOREIGN_KIND + 1, _OTHER_GROUP)
"""The detector tells apart six terrains, castles and other tiles such as towns, but not crowns."""
GROUP_OF_KIND[: len(BASE_FACES)] = [list(Terrain).index(f.terrain) for f in BASE_FACES if f.terrain]
GROUP_OF_KIND[CASTLE_KIND] = _CASTLE_GROUP

_TILE_PIXELS, _OVERLAP_PIXELS = 640, 48


@dataclass(frozen=True, eq=False)
class Detections:
    frames: Floats
    heats: Floats
    """How sure the detector is of each square, from 0 to 1."""
    maps: Floats
    """The network's whole output, rows x columns x channels."""
    cell: Floats
    """The width and height of one of the maps' cells, in the picture's pixels."""

    @property
    def size(self) -> Floats:
        """The width and height that were searched."""
        return self.cell * self.maps.shape[1::-1]

    def stretched(self, factors: Floats) -> "Detections":
        """The same squares in a picture that is so many times as wide and as high."""
        return replace(self, frames=self.frames * factors[:, None], cell=self.cell * factors)

    def _around(self, points: Floats) -> Floats:
        """The four cells around each point."""
        corner = np.floor(points / self.cell - 0.5).astype(int)
        x = (corner[:, :1] + np.array([0, 1, 0, 1])).clip(0, self.maps.shape[1] - 1)
        y = (corner[:, 1:] + np.array([0, 0, 1, 1])).clip(0, self.maps.shape[0] - 1)
        return self.maps[y, x]

    def heat_at(self, points: Floats) -> Floats:
        return _sigmoid(self._around(points)[:, :, 0].max(axis=1))

    def groups_at(self, points: Floats) -> Floats:
        cells = self._around(points)
        weights = networks.softmax(cells[:, :, 0])[..., None]
        return np.asarray((networks.softmax(cells[:, :, 8:]) * weights).sum(axis=1))


def _sigmoid(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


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


def _squares(maps: Floats) -> tuple[Floats, Floats]:
    """Each cell votes for a centre; votes close to the surest one are averaged into a square."""
    heat = _sigmoid(maps[:, :, 0])
    rows, cols = np.nonzero(heat > thresholds.VOTING_HEAT)
    order = np.argsort(-heat[rows, cols])[: 20 * thresholds.MOST_DETECTIONS]
    rows, cols = rows[order], cols[order]
    heats, votes = heat[rows, cols], maps[rows, cols, 1:8]
    frames = decode_shape(votes[:, 2:], votes[:, :2])
    votes[:, :2] *= sizes_of(frames)[:, None]
    votes[:, :2] += (np.column_stack([cols, rows]) + 0.5) * STRIDE
    inverses, centres = np.linalg.inv(frames[:, :, :2]), votes[:, :2].T.copy()
    free = np.ones(len(heats), bool)
    found: list[Floats] = []
    surest = []
    for seed in np.flatnonzero(heats > thresholds.SQUARE_HEAT).tolist():
        if free[seed] and len(found) < thresholds.MOST_DETECTIONS:
            apart = np.abs(inverses[seed] @ (centres - centres[:, seed, None]))
            distance = np.maximum(apart[0], apart[1])
            voters = np.flatnonzero(free & (distance < 0.3))
            weights = heats[voters] ** 2
            found.append(weights @ votes[voters] / weights.sum())
            surest.append(heats[seed])
            free &= distance > 0.58
    merged = np.array(found, float).reshape(-1, 7)
    return decode_shape(merged[:, 2:], merged[:, :2]), np.array(surest)


def detect(cropper: Cropper, zoom: float) -> Detections:
    """Look at the picture `zoom` times its size. Squares of 14 to 80 pixels are found there."""
    height, width = cropper.level(0).shape[:2]
    size = max(16, 16 * round(width * zoom / 16)), max(16, 16 * round(height * zoom / 16))
    halvings = max(0, int(np.log2(1 / zoom) + 0.35))
    found = detect_in(pictures.resize(cropper.level(halvings), size))
    return found.stretched(np.array([width, height]) / size)


def detect_in(pixels: Pixels) -> Detections:
    """Detect in a picture whose sides are multiples of 16."""
    maps = _maps(pixels)
    frames, heats = _squares(maps)
    return Detections(frames, heats, maps, np.full(2, float(STRIDE)))
