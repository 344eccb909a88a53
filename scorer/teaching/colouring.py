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


def colour_nats(seen: Swatches, taught: Swatches, alike: Floats, terrains: np.ndarray) -> Floats:
    """For each place and each of `terrains`. It is 0 where that terrain's colour is not known.

    `alike` is each place's likeness to each taught square.
    """
    is_known = alike.max(axis=1) > thresholds.KIN_LIKENESS
    # The recognised halves show how this photo's light differs from the lessons'.
    shifts = (seen.colours - taught.colours[alike.argmax(axis=1)])[is_known]
    shifts = shifts[np.isfinite(shifts).all(axis=1)]
    light = median(shifts, axis=0) if len(shifts) else np.nan
    colours = np.vstack([np.where(is_known[:, None], seen.colours, np.nan), taught.colours + light])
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
