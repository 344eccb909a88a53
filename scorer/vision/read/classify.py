"""Says what each place shows: its face, what hides it, and which half of which domino it is."""

from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from scorer.vision.backends import networks
from scorer.vision.decode.photo import Photo
from scorer.vision.frames import QUARTER_TURNS
from scorer.vision.read import thresholds
from scorer.vision.read.crops import castle_crops
from scorer.vision.reading import FOREIGN_KIND, HALVES, SURE_CHANCE, Floats, Obstacle, Pixels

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


def _outputs(crops: Pixels, turns: int = 0) -> Floats:
    """The network's outputs for the crops turned so, with the sides turned back."""
    turned = np.rot90(crops, turns, (1, 2))
    batches = np.array_split(turned, -(-len(crops) // thresholds.MOST_CROPS_AT_ONCE))
    outputs = np.concatenate([networks.run("classifier", batch) for batch in batches])
    outputs[:, SIDE_OUTPUTS] = np.roll(outputs[:, SIDE_OUTPUTS], turns, axis=1)
    return outputs


def _worth_another_look(sureness: Floats, places: np.ndarray | None) -> np.ndarray:
    """The least sure crops, and those beside a hidden one, since their halves may tell it."""
    least = np.argsort(sureness)[: thresholds.MOST_SECOND_LOOKS]
    again = least[sureness[least] < thresholds.SECOND_LOOK_CHANCE]
    if places is None or sureness[least[0]] > SURE_CHANCE:
        return again
    return np.union1d(again, np.flatnonzero(np.abs(places - places[least[0]]).sum(axis=1) == 1))


def classify(crops: Pixels, places: np.ndarray | None = None) -> Classified:
    """Some are looked at again in their other three turns. `places` are their rows and columns."""
    outputs = _outputs(crops)
    sureness = networks.softmax(outputs[:, KIND_OUTPUTS]).max(axis=1)
    if len(again := _worth_another_look(sureness, places)):
        looks = [outputs[again], *(_outputs(crops[again], turns) for turns in (1, 2, 3))]
        outputs[again] = np.mean(looks, axis=0)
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
