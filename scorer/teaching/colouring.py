"""What a place's colour says of its terrain, and of whether it holds a tile at all.

A plain half has no pattern to be recognised by, but it has the colour of its terrain's other
squares, in this photo or in the lessons. The bare table seldom has.
"""

from typing import NamedTuple

import numpy as np

from scorer.teaching import thresholds
from scorer.vision.frames import median
from scorer.vision.reading import Floats


class Swatches(NamedTuple):
    """Each field has one row a square. A colour that is not known is not a number."""

    colours: Floats
    terrains: np.ndarray


def _in_this_light(colours: Floats, then: Floats, now: Floats) -> Floats:
    """The lessons' colours, changed as those of the recognised halves have from `then` to `now`.

    Shine and cameras change a strong colour more than a grey, so one shift does not do.
    """
    if not len(then):
        return colours * np.nan
    weights = np.ones((len(then), 1))
    for _ in range(thresholds.LIGHT_FITS):
        middle, shift = (np.average(one, 0, weights[:, 0]) for one in (then, now - then))
        offsets, rests = then - middle, now - then - shift
        spread = offsets.T @ (weights * offsets) + thresholds.LIGHT_RIDGE * np.eye(3)
        slopes = np.linalg.solve(spread, offsets.T @ (weights * rests))
        # What was recognised wrongly fits badly, and counts for less in the next fit.
        misfits = np.linalg.norm(rests - offsets @ slopes, axis=1, keepdims=True)
        weights = 1 / (1 + (misfits / thresholds.KIN_COLOUR_DISTANCES[0]) ** 4)
    return np.asarray(colours + shift + (colours - middle) @ slopes)


def colour_nats(seen: Swatches, taught: Swatches, alike: Floats, terrains: np.ndarray) -> Floats:
    """For each place and each of `terrains`. It is 0 where that terrain's colour is not known.

    `alike` is each place's likeness to each taught square.
    """
    is_known = alike.max(axis=1) > thresholds.KIN_LIKENESS
    pairs = np.stack([taught.colours[alike.argmax(axis=1)], seen.colours])[:, is_known]
    expected = _in_this_light(taught.colours, *pairs[:, np.isfinite(pairs).all(axis=(0, 2))])
    colours = np.vstack([np.where(is_known[:, None], seen.colours, np.nan), expected])
    apart = np.linalg.norm(seen.colours[:, None] - colours, axis=2)
    is_kin = np.append(seen.terrains, taught.terrains)[:, None] == terrains
    # Each castle has a colour of its own.
    is_kin &= terrains != ""
    is_kin &= np.isfinite(colours).all(axis=1, keepdims=True)
    # The nearest would let bare wood that passes for a plain half vouch for itself.
    usual = [
        median(apart[:, kin], axis=1) if kin.any() else apart[:, 0] * np.nan for kin in is_kin.T
    ]
    nats = np.interp(
        np.transpose(usual), thresholds.KIN_COLOUR_DISTANCES, thresholds.KIN_COLOUR_NATS
    )
    return np.nan_to_num(nats)
