"""What lamps, lenses, hands and compression do to a clean rendering."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from models.render.camera import raised, rotation
from models.render.canvas import Canvas
from models.render.chance import hsv, log_uniform, pick
from models.render.surfaces import smooth_noise
from scorer.vision.reading import Floats, Obstacle, Pixels

_COARSE = 128
_BLINDING = 0.68
"""Under a reflection this opaque, a square counts as hidden by glare."""


def _patch(rng: Generator, reach: float, softness: float) -> Floats:
    """A blob, band or wedge on the coarse grid, from 0 to 1."""
    mask = np.zeros((_COARSE, _COARSE), np.float32)
    centre = rng.uniform(0.1, 0.9, 2) * _COARSE
    if rng.random() < 0.5:
        axes = int(reach * rng.uniform(0.5, 1)) + 1, int(reach * rng.uniform(0.7, 3)) + 1
        cv2.ellipse(mask, centre.astype(int).tolist(), axes, rng.uniform(0, 180), 0, 360, (1,), -1)
    else:
        cv2.fillPoly(mask, [(centre + rng.normal(0, 2 * reach, (5, 2))).astype(np.int32)], (1,))
    return np.asarray(cv2.GaussianBlur(mask, (0, 0), max(softness, 0.3)))


def _light(rng: Generator, size: tuple[int, int], harshness: float) -> Floats:
    warmth, tint = rng.normal(0.05, 0.22 * harshness), rng.normal(0, 0.05)
    cast = np.exp([0.6 * warmth, tint, -1.2 * warmth])
    exposure = rng.normal(0, 0.2) - (rng.uniform(0, 1.1) * harshness if rng.random() < 0.25 else 0)
    uneven = smooth_noise(rng, (3, 3), (_COARSE, _COARSE)) * rng.uniform(0, 0.3) * harshness
    light = np.exp(uneven + exposure)[..., None] * cast
    for _ in range(2):
        if rng.random() < 0.25 * harshness:
            shade = 1 - rng.uniform(0.25, 0.75) * np.exp(rng.normal(0, 0.07) * np.array([1, 0, -1]))
            shadow = _patch(rng, rng.uniform(12, 50), log_uniform(rng, 0.3, 5))
            light *= 1 + shadow[..., None] * (shade - 1)
    return np.asarray(cv2.resize(light.astype(np.float32), size))


def _add_glare(rng: Generator, picture: Floats, canvas: Canvas, scale: float) -> Floats:
    """The reflection of a lamp, a window or a coloured screen in the glossy tiles."""
    gloss, (width, height) = canvas.gloss, canvas.camera.size
    reach = min(60, _COARSE * scale / width * log_uniform(rng, 0.5, 3))
    spot = _patch(rng, reach, reach * rng.uniform(0.08, 0.5)) * rng.uniform(0.25, 0.85)
    daylight = rng.random() < 0.4
    hue = rng.normal(0.61, 0.05) if daylight else rng.random()
    tint = np.array(hsv(hue, rng.random() ** (1 if daylight else 2) * 0.75, rng.uniform(0.6, 1)))
    cells = int(rng.integers(6, 24))
    sheen = np.stack([smooth_noise(rng, (cells, cells), (_COARSE, _COARSE)) for _ in range(3)], -1)
    sheen = tint + sheen * rng.uniform(0, 28) + sheen[::-1, :, :1] * rng.uniform(0, 25)
    colour = cv2.resize(sheen.clip(0).astype(np.float32), (width, height))
    share = cv2.resize(spot, (width, height)) * (gloss * np.float32(1 / 255))
    if rng.random() < 0.5:
        cells = int(min(width, width / scale * rng.uniform(6, 20)))
        share *= 1 + 0.12 * smooth_noise(rng, (cells, cells), (width, height))
    share = share.clip(0, 0.92)
    canvas.obstacles[Obstacle.GLARE][share > _BLINDING] = 255
    return np.asarray(cv2.blendLinear(colour, picture, share, 1 - share))


def _add_hot_spot(
    rng: Generator, picture: Floats, canvas: Canvas, at: Floats, scale: float
) -> None:
    """A bare bulb's image, in place: a burnt-out core with a halo."""
    x, y = canvas.camera.see(raised(at, 0)).astype(int)
    radii, (width, height) = (
        scale * rng.uniform(0.2, 0.7) * rng.uniform(0.7, 1.3, 2),
        canvas.camera.size,
    )
    reach = int(3 * radii.max())
    rows = np.arange(max(y - reach, 0), min(y + reach, height))
    cols = np.arange(max(x - reach, 0), min(x + reach, width))
    if len(rows) and len(cols):
        apart = np.stack(np.meshgrid(cols - x, rows - y), axis=-1) @ rotation(rng.uniform(0, 7))
        fading = ((apart / radii) ** 2).sum(axis=2) ** rng.uniform(0.8, 2)
        share = (rng.uniform(0.8, 2) * np.exp(-fading)).clip(0, min(1, rng.uniform(0.85, 1.3)))
        white = np.array(hsv(pick(rng, (0.12, 0.6)), rng.uniform(0, 0.15), rng.uniform(0.9, 1.1)))
        window = np.s_[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
        picture[window] += share[..., None] * (white - picture[window])
        canvas.obstacles[Obstacle.GLARE][window][share > _BLINDING] = 255


def _colour_response(rng: Generator) -> Floats:
    """A phone's saturation and a small drift of hue."""
    grey = np.tile([0.3, 0.55, 0.15], (3, 1))
    drift = rng.normal(0, 0.035, (3, 3))
    drift -= drift.mean(axis=1, keepdims=True)
    return np.asarray(grey + (np.eye(3) - grey) * rng.uniform(0.55, 1.25) + drift)


def _blurred(rng: Generator, pixels: Pixels, scale: float, harshness: float) -> Pixels:
    choice = rng.random()
    if choice < 0.22 * harshness:
        length = min(scale * rng.uniform(0.04, 0.26), 24)
        steps = np.linspace(-0.5, 0.5, 40)
        path = np.column_stack([steps, (steps**2 - 0.08) * rng.normal(0, 0.5)]) * length
        radius = int(np.abs(path).max() * 1.2) + 2
        kernel = np.zeros((2 * radius + 1,) * 2, np.float32)
        x, y = np.rint(path @ rotation(rng.uniform(0, 7)) + radius).astype(int).T
        np.add.at(kernel, (y, x), 1 / len(steps))
        return np.asarray(cv2.filter2D(pixels, -1, kernel))
    if choice < 0.5:
        sigma = scale * log_uniform(rng, 0.008, 0.02 + 0.035 * harshness)
        return np.asarray(cv2.GaussianBlur(pixels, (0, 0), sigma))
    if choice < 0.7:
        soft, gain = cv2.GaussianBlur(pixels, (0, 0), 1.2), rng.uniform(0.2, 1)
        return np.asarray(cv2.addWeighted(pixels, 1 + gain, soft, -gain, 0))
    return pixels


def develop(
    rng: Generator, canvas: Canvas, scale: float, harshness: float, hot_spots: Sequence[Floats] = ()
) -> Pixels:
    """The photograph of a canvas. `harshness` 1 is the training range, and 0 a kind light."""
    size = canvas.camera.size
    picture: Floats = cv2.transform(canvas.pixels, _colour_response(rng)) * _light(
        rng, size, harshness
    )
    if rng.random() < 0.5 * harshness:
        picture = _add_glare(rng, picture, canvas, scale)
    for at in hot_spots:
        _add_hot_spot(rng, picture, canvas, at, scale)
    veil = rng.uniform(0, 45) * rng.random() ** 2
    curve = veil + (255 - veil) * np.linspace(0, 1, 256) ** log_uniform(rng, 0.72, 1.35)
    pixels: Pixels = np.asarray(cv2.LUT(cv2.convertScaleAbs(picture), curve.astype(np.uint8)))
    pixels = _blurred(rng, pixels, scale, harshness)
    if rng.random() < 0.5:
        reach = int(log_uniform(rng, 2, 4 + 12 * harshness))
        noise = np.frombuffer(rng.bytes(pixels.size), np.uint8).reshape(pixels.shape)
        pixels = np.asarray(cv2.addWeighted(pixels, 1, noise, reach / 128, -reach))
    if rng.random() < 0.7:
        quality = int(rng.uniform(70 - 48 * harshness, 95))
        bgr = cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR)
        encoded = cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
        pixels = np.ascontiguousarray(
            np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR))[..., ::-1]
        )
    return pixels
