"""Says what each place shows: its face, what hides it, and which half of which domino it is."""

from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from scorer.vision.backends import networks
from scorer.vision.decode.photo import Photo
from scorer.vision.frames import QUARTER_TURNS
from scorer.vision.read import thresholds
from scorer.vision.read.crops import castle_crops
from scorer.vision.reading import FOREIGN_KIND, HALVES, Floats, Obstacle, Pixels

_ENDS = [0, *accumulate((FOREIGN_KIND + 1, len(Obstacle), len(QUARTER_TURNS), len(HALVES)))]
KIND_OUTPUTS, OBSTACLE_OUTPUTS, SIDE_OUTPUTS, HALF_OUTPUTS = map(
    slice, *zip(*pairwise(_ENDS), strict=True)
)
OUTPUTS = _ENDS[-1]


class Classified(NamedTuple):
    """Each field has one row a place. See `Reading` for what they hold."""

    kinds: Floats
    obstacles: Floats
    sides: Floats
    halves: Floats


def _outputs(crops: Pixels) -> Floats:
    batches = np.array_split(crops, -(-len(crops) // thresholds.MOST_CROPS_AT_ONCE))
    return np.concatenate([networks.run("classifier", batch) for batch in batches])


def _other_looks(crops: Pixels) -> list[Floats]:
    """The outputs for the crops in their other three turns, with the sides turned back."""
    turned = np.concatenate([np.rot90(crops, turns, (1, 2)) for turns in (1, 2, 3)])
    looks = np.split(_outputs(turned), 3)
    for turns, look in enumerate(looks, start=1):
        look[:, SIDE_OUTPUTS] = np.roll(look[:, SIDE_OUTPUTS], turns, axis=1)
    return looks


def classify(crops: Pixels) -> Classified:
    """The least sure crops are looked at again in their other three turns."""
    outputs = _outputs(crops)
    sureness = networks.softmax(outputs[:, KIND_OUTPUTS]).max(axis=1)
    least = np.argsort(sureness)[: thresholds.MOST_SECOND_LOOKS]
    if len(again := least[sureness[least] < thresholds.SECOND_LOOK_CHANCE]):
        outputs[again] = np.mean([outputs[again], *_other_looks(crops[again])], axis=0)
    return Classified(
        networks.softmax(outputs[:, KIND_OUTPUTS].astype(float)),
        networks.sigmoid(outputs[:, OBSTACLE_OUTPUTS]),
        networks.softmax(outputs[:, SIDE_OUTPUTS]),
        networks.softmax(outputs[:, HALF_OUTPUTS]),
    )


def castle_colour_chances(photo: Photo, frame: Floats) -> tuple[float, ...]:
    """The chance of each castle colour, from the crop and its mirror image.

    A castle that has none of the colours, or is of an unknown box, could be anybody's.
    """
    (crop,) = castle_crops(photo, frame[None])
    logits = networks.run("castle", np.array([crop, crop[:, ::-1]]))
    *colours, none = networks.softmax(logits.mean(axis=0)).tolist()
    return tuple(chance + none / len(colours) for chance in colours)
