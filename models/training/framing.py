"""Cuts an example as people frame and crop their photos."""

import numpy as np
from numpy.random import Generator

from models.chance import pick
from models.training.examples import Example
from scorer.vision.decode.photo import Photo
from scorer.vision.frames import corners_of, project
from scorer.vision.read.crops import flattened
from scorer.vision.reading import Floats


def _framing(rng: Generator, example: Example) -> tuple[Floats, tuple[int, int]]:
    """A homography to the example from a whole, cut or tightly cropped copy, and its size."""
    size = np.array(example.pixels.shape[1::-1])
    own, choice = example.frames[example.truth["group"] == 0], rng.random()
    if len(own) and (example.is_photograph or choice < 0.07):
        corners = project(np.linalg.inv(example.homography), corners_of(own)).reshape(-1, 2)
        margins = rng.uniform(-0.1, 0.1 if example.is_photograph else pick(rng, (0.1, 0.5)), (2, 2))
        low, high = corners.min(axis=0) - margins[0], corners.max(axis=0) + margins[1]
        placing = np.array([[1 / 40, 0, low[0]], [0, 1 / 40, low[1]], [0, 0, 1]])
        return example.homography @ placing, tuple(((high - low) * 40).astype(int).tolist())
    cuts = rng.uniform(0, 0.62, (2, 2)) * (rng.random((2, 2)) < pick(rng, (0, 0, 0.35, 0.5)))
    cuts = cuts / np.maximum(cuts.sum(axis=0) / 0.7, 1) * size
    shift = np.array([[1, 0, cuts[0, 0]], [0, 1, cuts[0, 1]], [0, 0, 1]])
    return shift, tuple((size - cuts.sum(axis=0)).astype(int).tolist())


def reframed(rng: Generator, example: Example) -> tuple[Photo, Floats]:
    """Such a copy, and the homography from it to the example."""
    to_example, size = _framing(rng, example)
    pixels = flattened(Photo.from_pixels(example.pixels), to_example, size, size[1])
    return Photo.from_pixels(pixels), to_example
