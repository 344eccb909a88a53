"""Bad light, unsteady hands and messengers. A careful person can still read every result."""

import cv2
import numpy as np
from numpy.random import Generator

from scorer.measure.copies.scenes import Scene, resized
from scorer.vision.reading import Floats, Pixels

# Smooth fields of light are worked out this many times smaller than the picture.
_COARSE = 4


def warm(scene: Scene, rng: Generator) -> Pixels:
    strength = rng.uniform(0.6, 1)
    return _tinted(scene.pixels, 1 + strength * np.array([0.14, -0.08, -0.42]))


def cold(scene: Scene, rng: Generator) -> Pixels:
    strength = rng.uniform(0.6, 1)
    return _tinted(scene.pixels, 1 + strength * np.array([-0.3, -0.06, 0.22]))


def dim(scene: Scene, rng: Generator) -> Pixels:
    dark = _tinted(scene.pixels, np.full(3, rng.uniform(0.28, 0.5)))
    noise = rng.standard_normal(dark.shape, np.float32) * np.float32(rng.uniform(2.5, 6))
    return np.asarray(cv2.add(dark, noise, dtype=cv2.CV_8U), np.uint8)


def uneven(scene: Scene, rng: Generator) -> Pixels:
    """A lamp to one side: the light falls off across the kingdom."""
    along, _ = _coordinates(scene, scene.centre, rng)
    reach = np.ptp(scene.outline, axis=0).max() / scene.square / 2
    gain = np.interp(along, (-reach, reach), (rng.uniform(0.3, 0.5), rng.uniform(1.1, 1.35)))
    return _lit(scene.pixels, gain[..., None] * np.ones(3))


def shadow(scene: Scene, rng: Generator) -> Pixels:
    """The sharp shadow of an arm or a phone, bluish as daylight leaves it."""
    across, _ = _coordinates(scene, _point_in_kingdom(scene, rng), rng)
    width = rng.uniform(1.2, 5)
    depth = np.clip(np.minimum(across, width - across) / rng.uniform(0.02, 0.1), 0, 1)
    shade = rng.uniform(0.38, 0.58) * np.array([0.94, 1, 1.12])
    return _lit(scene.pixels, 1 + depth[..., None] * (shade - 1))


def glare(scene: Scene, rng: Generator) -> Pixels:
    """The reflection of a lamp or a window, which veils a few squares."""
    along, across = _coordinates(scene, _point_in_kingdom(scene, rng), rng)
    spread = (along / rng.uniform(0.9, 2)) ** 2 + (across / rng.uniform(0.6, 1.1)) ** 2
    tint = np.array([(1, 1, 1), (1, 0.93, 0.78), (0.82, 0.91, 1)][rng.integers(3)])
    veil = rng.uniform(0.5, 0.75) * np.exp(-spread)[..., None] * tint
    return 255 - _lit(255 - scene.pixels, 1 - veil)


def shake(scene: Scene, rng: Generator) -> Pixels:
    length = max(scene.square * rng.uniform(0.04, 0.1), 2)
    angle = rng.uniform(0, np.pi)
    steps = np.linspace(-length / 2, length / 2, 200)[:, None] * (np.sin(angle), np.cos(angle))
    reach = int(length / 2) + 1
    kernel = np.zeros((2 * reach + 1, 2 * reach + 1), np.float32)
    np.add.at(kernel, tuple((steps.round().astype(int) + reach).T), 1 / len(steps))
    return np.asarray(cv2.filter2D(scene.pixels, -1, kernel), np.uint8)


def messenger(scene: Scene, rng: Generator) -> Pixels:
    """Shrink and compress the photo as a messaging app does, but not below 35 pixels a square."""
    factor = min(max(rng.uniform(800, 1280) / max(scene.size), 35 / scene.square), 1)
    small = resized(scene.pixels, (round(scene.size[0] * factor), round(scene.size[1] * factor)))
    data = np.frombuffer(to_jpeg(small, int(rng.integers(30, 61))), np.uint8)
    return np.ascontiguousarray(np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR))[..., ::-1])


def to_jpeg(pixels: Pixels, quality: int = 90) -> bytes:
    blue_first = cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", blue_first, (cv2.IMWRITE_JPEG_QUALITY, quality))[1].tobytes()


def _tinted(pixels: Pixels, gains: Floats) -> Pixels:
    return np.asarray(cv2.transform(pixels, np.diag(gains)), np.uint8)


def _lit(pixels: Pixels, coarse_gains: Floats) -> Pixels:
    gains = cv2.resize(coarse_gains.astype(np.float32), pixels.shape[1::-1])
    return np.asarray(cv2.multiply(pixels, gains, dtype=cv2.CV_8U), np.uint8)


def _point_in_kingdom(scene: Scene, rng: Generator) -> Floats:
    """A point within the kingdom's outline."""
    return rng.choice(scene.outline, 3).mean(axis=0)


def _coordinates(scene: Scene, origin: Floats, rng: Generator) -> tuple[Floats, Floats]:
    """Each coarse pixel's place, in squares from `origin`, along two axes turned at random."""
    y, x = np.ogrid[: scene.size[1] : _COARSE, : scene.size[0] : _COARSE]
    right, down = (x - origin[0]) / scene.square, (y - origin[1]) / scene.square
    angle = rng.uniform(0, 2 * np.pi)
    cos, sin = np.cos(angle), np.sin(angle)
    return right * cos + down * sin, down * cos - right * sin
