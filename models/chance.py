"""Small random draws that the renderer makes everywhere."""

import colorsys
import math
from collections.abc import Sequence
from typing import TypeVar, overload

import numpy as np
from numpy.random import Generator

Colour = tuple[float, float, float]
T = TypeVar("T")


@overload
def pick(rng: Generator, options: np.ndarray) -> np.ndarray: ...
@overload
def pick(rng: Generator, options: Sequence[T]) -> T: ...
def pick(rng: Generator, options: np.ndarray | Sequence[T]) -> np.ndarray | T:
    return options[int(rng.random() * len(options))]


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def hsv(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(hue % 1, saturation, value)
    return 255 * red, 255 * green, 255 * blue


def any_colour(rng: Generator) -> Colour:
    return hsv(rng.random(), rng.random(), rng.random() ** 0.8)


def shaded(colour: Sequence[float], factor: float) -> Colour:
    return colour[0] * factor, colour[1] * factor, colour[2] * factor
