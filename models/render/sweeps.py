"""A seated player who sweeps a phone's live camera over the table."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from models.chance import log_uniform, pick
from models.pictures.assets import Assets
from models.render.camera import Camera, raised
from models.render.games import box_of, phone_at, photograph, set_game
from models.render.photography import smeared
from scorer.measure.seating import HEIGHTS
from scorer.vision.reading import Floats, Pixels

SECONDS = 6
_FRAME = 1920, 1080
_TRACED, _TRACED_ZOOM = (1600, 1200), 0.85
"""What is traced at each stop: a wider view than a frame's, so that the phone can sway in it."""
_ARM = 9
"""How far the phone moves from its place before the player, in squares of 4 cm."""
_SHUTTER_SECONDS = 1 / 120, 1 / 40


class Sweep:
    """The phone turns and reaches towards each kingdom in turn, and slows down over it.

    Only the view from each stop is traced. The frames are that view as the moving phone would see
    it if the table were flat, so a castle hides the same squares in all of them.
    """

    def __init__(self, rng: Generator, assets: Assets, players: int, edition: str) -> None:
        self._game = game = set_game(box_of(rng, assets, edition), players)
        self.kingdoms, self._turn = game.kingdoms, pick(rng, (1, -1))
        squares = [game.table.centres(player) for player in range(players)]
        centres = np.array([(one.min(axis=0) + one.max(axis=0)) / 2 for one in squares])
        middle, span = (
            centres.mean(axis=0),
            max(float(np.ptp(one, axis=0).max()) for one in squares),
        )
        edge = np.vstack(squares)[:, 1].max()
        seat = np.array([middle[0], edge + rng.uniform(2, 6), rng.uniform(*HEIGHTS)])
        targets = centres[np.argsort(np.arctan2(*(centres - middle).T))[:: pick(rng, (1, -1))]]
        self._targets = targets + rng.normal(0, 0.4, targets.shape)
        toward = self._targets - seat[:2]
        reach = np.minimum(0.4, _ARM / np.linalg.norm(toward, axis=1, keepdims=True))
        self._places = seat + raised(toward * reach, 0)
        # It keeps far enough away for the whole kingdom to fit, whichever way the phone is held.
        back, least = self._places - raised(self._targets, 0), 1.6 * span + 5
        self._places += back * np.maximum(least / np.linalg.norm(back, axis=1) - 1, 0)[:, None]
        self._phases, self._shutter = rng.uniform(0, 7, 8), log_uniform(rng, *_SHUTTER_SECONDS)
        self._view_from = cache(self._traced_from)

    def _traced_from(self, stop: int) -> tuple[Pixels, Camera]:
        width, height = _TRACED[:: self._turn]
        near = phone_at(self._places[stop], self._targets[stop], 0, (width, height))
        wider = np.diag([_TRACED_ZOOM, _TRACED_ZOOM, 1])
        wider[:2, 2] = np.array([width, height]) * (1 - _TRACED_ZOOM) / 2
        camera = Camera(wider @ near.matrix, near.position, near.size)
        return photograph(self._game, camera), camera

    def _along(self, seconds: float) -> float:
        """How many stops the phone has passed."""
        stops = len(self._targets)
        passed, share = divmod(float(np.clip(seconds / SECONDS * stops - 0.5, 0, stops - 1)), 1)
        eased = float(np.clip((share - 0.2) / 0.6, 0, 1))
        return passed + eased * eased * (3 - 2 * eased)

    def _aim(self, seconds: float) -> tuple[Floats, Floats]:
        """Where the phone is, and the point of the table that it looks at."""
        place, target = (
            np.array([np.interp(self._along(seconds), range(len(path)), axis) for axis in path.T])
            for path in (self._places, self._targets)
        )
        sway = np.sin(np.array([1.7, 1.1, 0.8]) * seconds + self._phases[:3])
        tremor = 0.04 * np.sin(np.array([11, 14]) * seconds + self._phases[3:5])
        return place + sway * (1.5, 0.75, 0.75), target + tremor

    def _camera(self, seconds: float) -> Camera:
        width, height = _FRAME[:: self._turn]
        roll = 0.04 * float(np.sin(seconds + self._phases[5]))
        return phone_at(*self._aim(seconds), roll, (width, height))

    def frame(self, seconds: float) -> Pixels:
        """What the camera gives at this moment, with motion blur, drifting exposure and noise."""
        camera, point = self._camera(seconds), raised(self._aim(seconds)[1], 0)
        view, traced = self._view_from(round(self._along(seconds)))
        warp = camera.matrix[:, [0, 1, 3]] @ np.linalg.inv(traced.matrix[:, [0, 1, 3]])
        beyond = np.median(view[::16, ::16], axis=(0, 1)).tolist()
        pixels = cv2.warpPerspective(view, warp, camera.size, borderValue=beyond)
        shift = self._camera(seconds + self._shutter).see(point) - camera.see(point)
        pixels = smeared(np.asarray(pixels), np.linspace(-0.5, 0.5, 64)[:, None] * shift)
        gain = float(np.exp(0.3 * np.sin(1.3 * seconds + self._phases[6])))
        grain = np.random.default_rng([self._game.seed, round(seconds * 1000)]).bytes(pixels.size)
        noise = np.frombuffer(grain, np.uint8).reshape(pixels.shape)
        return np.asarray(cv2.addWeighted(pixels, gain, noise, 4 / 128, -4))
