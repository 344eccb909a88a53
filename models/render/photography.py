"""Makes a photograph of a traced table: its pictures in its light, through a phone's camera."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from models.chance import log_uniform, pick
from models.pictures.assets import resized
from models.pictures.surfaces import smooth_noise
from models.render.camera import Camera, rotation
from models.render.dressing import Dressing
from models.render.tabletop import Look
from models.render.tracing import Trace
from scorer.vision.reading import Floats, Obstacle, Pixels

_GAMMA = 2.2
_LINEAR = (np.arange(256, dtype=np.float32) / 255) ** _GAMMA
_HEADROOM = 1.5
"""The brightest value that the tone curve tells apart, as a root of the light."""
_BLINDED_SHARE = 0.3
"""Glare hides a pixel when it leaves less than this of the contrast between dark and light ink."""


@dataclass(frozen=True)
class Photograph:
    pixels: Pixels
    obstacles: Pixels
    """A mask of each `Obstacle`, at half the size."""


def _table_top(rng: Generator, texture: Pixels, camera: Camera, span: float) -> Pixels:
    """A texture `span` squares wide, mirrored again and again over the whole table."""
    placing = np.eye(3)
    placing[:2, :2] = rotation(pick(rng, (0, np.pi / 2, rng.uniform(0, 7)))) * span / len(texture)
    placing[:2, 2] = rng.uniform(0, span, 2)
    inverse = np.linalg.inv(camera.matrix[:, [0, 1, 3]] @ placing).astype(np.float32)
    across, down = (np.arange(side, dtype=np.float32) for side in camera.size)
    x, y, depth = (a * across + (b * down + c)[:, None] for a, b, c in inverse)
    depth = np.maximum(depth, depth.max() / 50)
    maps = []
    # Mirroring by hand: OpenCV's own takes time in proportion to the distance.
    for along, side in ((x, texture.shape[1] - 1), (y, texture.shape[0] - 1)):
        turns = along / (depth * 2 * side)
        maps.append(np.abs(turns - np.rint(turns)) * (2 * side))
    return np.asarray(cv2.remap(texture, maps[0], maps[1], cv2.INTER_LINEAR))


def _uneven(rng: Generator, size: tuple[int, int], harshness: float) -> Floats:
    """A lamp's fall-off, and at times the shadow of whoever holds the phone."""
    light = np.exp(smooth_noise(rng, (3, 3), (96, 96)) * rng.uniform(0, 0.5) * harshness)
    if rng.random() < 0.3 * harshness:
        corners = rng.uniform(10, 86, 2) + rng.normal(0, rng.uniform(15, 60), (5, 2))
        shadow = cv2.fillPoly(np.zeros((96, 96), np.float32), [corners.astype(np.int32)], (1,))
        light *= 1 - rng.uniform(0.4, 0.9) * cv2.GaussianBlur(
            shadow, (0, 0), log_uniform(rng, 0.3, 5)
        )
    return np.asarray(cv2.resize(light, size))


def _colour_response(rng: Generator, harshness: float) -> Floats:
    """What is left of the lamp's colour, and a phone's saturation and drift of hue."""
    warmth, tint = rng.normal(0.03, 0.22 * harshness), rng.normal(0, 0.05 * harshness)
    grey, drift = np.tile([0.3, 0.55, 0.15], (3, 1)), rng.normal(0, 0.035 * harshness, (3, 3))
    saturation = 1 + harshness * rng.uniform(-0.4, 0.35)
    mix = grey + (np.eye(3) - grey) * saturation + drift - drift.mean(axis=1, keepdims=True)
    return np.asarray(mix * np.exp([0.6 * warmth, tint, -1.2 * warmth]))


def _tone_curve(rng: Generator, harshness: float) -> np.ndarray:
    """From the root of the light, in 256 steps up to the headroom, to a pixel's value."""
    tones = (np.linspace(0, _HEADROOM, 256) ** (2 / _GAMMA)) ** np.exp(
        rng.normal(0, 0.17) * harshness
    )
    shoulder = pick(rng, (4, 8, 40))
    tones = tones / (1 + tones**shoulder) ** (1 / shoulder)
    veil = rng.uniform(0, 40) * rng.random() ** 2 * harshness
    return (veil + (255.9 - veil) * tones / tones[-1]).astype(np.uint8)


def smeared(pixels: Pixels, path: Floats) -> Pixels:
    """Blur along the points (x, y) that the picture moved through while the shutter was open."""
    radius = int(np.abs(path).max()) + 1
    kernel = np.zeros((2 * radius + 1,) * 2, np.float32)
    x, y = np.rint(path + radius).astype(int).T
    np.add.at(kernel, (y, x), 1 / len(path))
    return np.asarray(cv2.filter2D(pixels, -1, kernel))


def _through_the_lens(rng: Generator, pixels: Pixels, scale: float, harshness: float) -> Pixels:
    if (choice := rng.random()) < 0.15 * harshness:
        steps = np.linspace(-0.5, 0.5, 40)
        path = np.column_stack([steps, (steps**2 - 0.08) * rng.normal(0, 0.5)])
        length = scale * rng.uniform(0.04, 0.22 * harshness + 0.04)
        pixels = smeared(pixels, path @ rotation(rng.uniform(0, 7)) * length)
    elif choice < 0.5:
        sigma = scale * log_uniform(rng, 0.008, 0.012 + 0.035 * harshness)
        pixels = np.asarray(cv2.GaussianBlur(pixels, (0, 0), sigma))
    elif choice < 0.75:
        soft, gain = cv2.GaussianBlur(pixels, (0, 0), 1.2), rng.uniform(0.2, 1)
        pixels = np.asarray(cv2.addWeighted(pixels, 1 + gain, soft, -gain, 0))
    if rng.random() < 0.5:
        reach = int(log_uniform(rng, 2, 3 + 12 * harshness))
        noise = np.frombuffer(rng.bytes(pixels.size), np.uint8).reshape(pixels.shape)
        pixels = np.asarray(cv2.addWeighted(pixels, 1, noise, reach / 128, -reach))
    return pixels


class Photographer:
    """Takes any number of photographs of one trace. `square_pixels` sets how much they blur."""

    def __init__(self, trace: Trace, square_pixels: float) -> None:
        self.trace, self._scale = trace, square_pixels
        masks = {
            patch: 255
            * np.array([patch.obstacle is Obstacle.THING, True, patch.obstacle is Obstacle.CASTLE])
            for patch in trace.atlas.windows
        }
        self._masks = trace.seen_in(trace.atlas.filled(masks, 3), cv2.INTER_NEAREST)
        self._bare = cv2.cvtColor(255 - self._masks[..., 1], cv2.COLOR_GRAY2RGB)
        self._standing = {patch.number for patch in masks if patch.look is Look.WALL}

    def _colours(self, dressing: Dressing, table_top: Pixels) -> Floats:
        trace, rng = self.trace, dressing.rng
        pictures = {}
        for patch, (_, _, width, height) in trace.atlas.windows.items():
            picture = dressing.picture(patch, trace.table.solid_castles, self._standing)
            pictures[patch] = resized(np.ascontiguousarray(picture), width, height)
        table = _table_top(rng, table_top, trace.camera, log_uniform(rng, 4, 18))
        things = trace.seen_in(trace.atlas.filled(pictures, 3))
        both = cv2.add(things, cv2.multiply(table, self._bare, scale=1 / 255))
        return np.asarray(cv2.LUT(both, _LINEAR))

    def take(self, dressing: Dressing, table_top: Pixels, harshness: float) -> Photograph:
        """`harshness` is 1 for the whole range of training, and 0 for a faithful camera."""
        trace, rng, size = self.trace, dressing.rng, self.trace.camera.size
        colours = self._colours(dressing, table_top)
        # The light's contrast varies, since phones lift the shadows by different amounts.
        light: Floats = np.asarray(cv2.pow(trace.light, 1 - 0.5 * rng.random() * harshness))
        light *= _uneven(rng, size, harshness)[..., None]
        tint = np.exp(
            rng.normal(-0.1, 0.6 * harshness) * np.array([1, 0.3, -1]) * (rng.random() < 0.4)
        )
        varnish, polish = np.exp(rng.normal(0, 0.7) * harshness), pick(rng, (0.1, 0.4, 1))
        gloss = cv2.LUT(self._bare, np.linspace(varnish, polish, 256, dtype=np.float32))
        shine = cv2.transform(trace.shine * gloss, np.diag(tint))
        radiance = cv2.add(colours * light, shine)
        # A phone sets its exposure by the whole picture, so a dark table burns the tiles out.
        mean = float(np.minimum(radiance[::8, ::8], 1.5).mean())
        exposure = (0.3 / (mean + 0.02)) ** rng.uniform(0, 0.7) * np.exp(
            rng.normal(-0.1, 0.35) * harshness
        )
        exposure *= np.exp(-rng.uniform(0, 2) * harshness * (rng.random() < 0.15))
        roots = cv2.transform(
            cv2.sqrt(radiance * float(exposure)), _colour_response(rng, harshness)
        )
        curve = _tone_curve(rng, harshness)
        pixels = cv2.LUT(cv2.convertScaleAbs(cv2.max(roots, 0), alpha=255 / _HEADROOM), curve)

        def contrast(veil: Floats | float) -> Floats:
            inks = (np.sqrt((light[::2, ::2, 1] * ink + veil) * exposure) for ink in (0.04, 0.5))
            dark, pale = (curve[(one * 255 / _HEADROOM).clip(0, 255).astype(int)] for one in inks)
            return pale.astype(np.float32) - dark

        obstacles = self._masks[::2, ::2].copy()
        is_blinded = contrast(shine[::2, ::2].mean(axis=2)) < _BLINDED_SHARE * contrast(0)
        obstacles[..., Obstacle.GLARE] = 255 * is_blinded
        return Photograph(
            _through_the_lens(rng, np.asarray(pixels), self._scale, harshness), obstacles
        )
