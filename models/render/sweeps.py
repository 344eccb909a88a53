"""A seated player who sweeps a phone's live camera over the table."""

import cv2
import numpy as np
from numpy.random import Generator

from models.pictures.assets import Assets
from models.render.camera import Camera, raised
from models.render.canvas import Canvas
from models.chance import log_uniform, pick
from models.render.layout import deal, shuffled_deck
from models.render.lighting import develop
from models.render.photography import new_table, square_pixels
from models.render.pieces import paint_pieces
from models.pictures.surfaces import surface
from scorer.measure.seating import HEIGHTS, seat_kingdoms
from scorer.rules.kingdom import CASTLE_COLOURS, Kingdom
from scorer.vision.reading import Floats, Pixels

SECONDS = 6
_SIZE, _FOCAL_PIXELS = (1920, 1080), 1440
"""1080p through the 26 mm equivalent of a phone's main lens."""
_ORDINARY_LIGHT, _CLUTTER = 0.5, 24
_ARM = 9
"""How far the phone moves from its place before the player, in squares of 4 cm."""
_SHUTTER_SECONDS = 1 / 120, 1 / 40


class Sweep:
    """The phone turns and reaches towards each kingdom in turn, and slows down over it.

    With `still`, it stays where it has the whole table in view, and only the hand trembles.
    """

    def __init__(
        self, rng: Generator, assets: Assets, players: int, *, still: bool = False
    ) -> None:
        self._table = table = new_table(rng, assets)
        deck, size = shuffled_deck(rng), 7 if players <= 2 and rng.random() < 0.25 else 5
        centres = seat_kingdoms(rng, [size] * players)
        self.kingdoms: list[Kingdom] = []
        for centre, colour in zip(centres, rng.permutation(CASTLE_COLOURS).tolist(), strict=False):
            layout = deal(rng, deck, size, size * size // 2 - pick(rng, (0, 0, 0, 1, 2)))
            slips, kings = pick(rng, (0, 0, 1)), pick(rng, (0, 0, 1))
            angle = rng.normal(0, 0.2)
            table.add_kingdom(
                layout, centre, angle, colour, standing=True, slips=slips, kings=kings
            )
            self.kingdoms.append(layout.kingdom())
        middle = centres.mean(axis=0)
        table.add_clutter(_CLUTTER, middle, float(np.abs(centres).max()) + size / 2, deck)

        self._size = _SIZE[:: pick(rng, (1, -1))]
        edge = centres[:, 1].max() + size / 2
        seat = np.array([middle[0], edge + rng.uniform(2, 6), rng.uniform(*HEIGHTS)])
        apart = centres - middle
        targets = centres[np.argsort(np.arctan2(apart[:, 0], apart[:, 1]))[:: pick(rng, (1, -1))]]
        self._targets = targets + rng.normal(0, 0.4, targets.shape)
        toward = self._targets - seat[:2]
        reach = np.minimum(0.4, _ARM / np.linalg.norm(toward, axis=1, keepdims=True))
        self._places = seat + raised(toward * reach, 0)
        # It keeps far enough away for the whole kingdom to fit, whichever way the phone is held.
        back = self._places - raised(self._targets, 0)
        least = (size * 1.25 + 2.5) * _FOCAL_PIXELS / min(_SIZE)
        self._places += back * np.maximum(least / np.linalg.norm(back, axis=1) - 1, 0)[:, None]
        if still:
            self._size, self._targets = _SIZE, middle[None] + (0, 2)
            self._places = np.array([[middle[0], edge + 6, HEIGHTS[1]]])
        self._sway = 0.05 if still else 1.5
        self._phases, self._shutter = rng.uniform(0, 7, 8), log_uniform(rng, *_SHUTTER_SECONDS)
        self._surface = surface(rng, assets), log_uniform(rng, 3, 16), rng.uniform(0, 7), 0.3
        self._seed = int(rng.integers(2**32))

    def _aim(self, seconds: float) -> tuple[Floats, Floats]:
        """Where the phone is, and the point of the table that it looks at."""
        stops = len(self._targets)
        passed, share = divmod(float(np.clip(seconds / SECONDS * stops - 0.5, 0, stops - 1)), 1)
        eased = float(np.clip((share - 0.2) / 0.6, 0, 1))
        along = passed + eased * eased * (3 - 2 * eased)
        place, target = (
            np.array([np.interp(along, range(stops), axis) for axis in path.T])
            for path in (self._places, self._targets)
        )
        sway = self._sway * np.sin(np.array([1.7, 1.1, 0.8]) * seconds + self._phases[:3])
        tremor = 0.04 * np.sin(np.array([11, 14]) * seconds + self._phases[3:5])
        return place + sway * (1, 0.5, 0.5), target + tremor

    def camera(self, seconds: float) -> Camera:
        place, target = self._aim(seconds)
        back = place - raised(target, 0)
        distance = float(np.linalg.norm(back))
        return Camera.aimed(
            target,
            tilt=float(np.arccos(back[2] / distance)),
            heading=-float(np.arctan2(back[0], back[1])),
            roll=0.04 * float(np.sin(seconds + self._phases[5])),
            distance=distance,
            square_pixels=_FOCAL_PIXELS / distance,
            size=(self._size[0], self._size[1]),
        )

    def frame(self, seconds: float) -> Pixels:
        """What the camera gives at this moment, with motion blur, drifting exposure and noise."""
        camera, target = self.camera(seconds), self._aim(seconds)[1]
        canvas, scale = Canvas(camera), float(square_pixels(camera, target))
        canvas.cover(*self._surface)
        # The same seeds keep the lamp, the lens and their faults the same in every frame.
        pieces, light = (np.random.default_rng([self._seed, part]) for part in (0, 1))
        paint_pieces(pieces, canvas, self._table.tiles, self._table.solids, scale)
        pixels = develop(light, canvas, min(scale, 50), _ORDINARY_LIGHT)
        point = raised(target, 0)
        pixels = _smeared(
            pixels, self.camera(seconds + self._shutter).see(point) - camera.see(point)
        )
        gain = float(np.exp(0.3 * np.sin(1.3 * seconds + self._phases[6])))
        grain = np.random.default_rng([self._seed, 2, round(seconds * 1000)]).bytes(pixels.size)
        noise = np.frombuffer(grain, np.uint8).reshape(pixels.shape)
        return np.asarray(cv2.addWeighted(pixels, gain, noise, 4 / 128, -4))


def _smeared(pixels: Pixels, shift: Floats) -> Pixels:
    """Blur along the way that the picture moved while the shutter was open."""
    radius = int(np.abs(shift).max() / 2 + 0.5)
    if not radius:
        return pixels
    kernel = np.zeros((2 * radius + 1,) * 2, np.float32)
    x, y = np.rint(np.linspace(-0.5, 0.5, 64)[:, None] * shift + radius).astype(int).T
    np.add.at(kernel, (y, x), 1 / 64)
    return np.asarray(cv2.filter2D(pixels, -1, kernel))
