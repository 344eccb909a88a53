"""Which squares look like one that has been named, before there is a box to read them."""

from collections.abc import Mapping
from random import Random
from typing import TypeVar

import numpy as np

from scorer.teaching import features, thresholds
from scorer.teaching.learning import filters_from
from scorer.vision.reading import Floats

Name = TypeVar("Name")


def resemblances(squares: Floats) -> Floats:
    """For each pair of squares, from -1 to 1: how alike their textures are, in any turn."""
    filters = features.turned(filters_from(squares, Random(0), thresholds.QUICK_FILTERS))
    textures = features.textures(squares, filters).reshape(len(squares), 2, 4, -1)
    textures = textures.mean(axis=2).reshape(len(squares), -1)
    textures = features.unit((textures - textures.mean(axis=0)) / (textures.std(axis=0) + 1e-3))
    return np.asarray(textures @ textures.T)


def lookalike(alike: Floats, names: Mapping[int, Name]) -> Name | None:
    """The name that a square clearly shares, given its row of `resemblances`."""
    if not names:
        return None
    nearest = max(names, key=lambda index: alike[index])
    rival = max((alike[n] for n, name in names.items() if name != names[nearest]), default=-1)
    least = max(thresholds.FILLED_RESEMBLANCE, rival + thresholds.FILLED_LEAD)
    return names[nearest] if alike[nearest] > least else None
