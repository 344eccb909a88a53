"""Says what lies at each place, by combining the classifier with the detector."""

from typing import NamedTuple

import numpy as np

from scorer.vision.backends import networks
from scorer.vision.read import thresholds
from scorer.vision.read.detect import GROUP_OF_KIND
from scorer.vision.read.looks import Look
from scorer.vision.reading import EMPTY_KIND, FACES, FOREIGN_KIND, Floats, Obstacle, Pixels

_BATCH = 64
_SAME_TERRAIN = np.array([[one.terrain is other.terrain for one in FACES] for other in FACES])
_TABLE_LOGITS = np.where(np.arange(FOREIGN_KIND + 1 + len(Obstacle)) == EMPTY_KIND, 12.0, -12.0)


class Classified(NamedTuple):
    chances: Floats
    obstacles: Floats
    heats: Floats
    crops: Pixels


def _logits(crops: Pixels) -> Floats:
    batches = range(0, len(crops), _BATCH)
    return np.concatenate([networks.run("classifier", crops[at : at + _BATCH]) for at in batches])


def _blank(crops: Pixels, chances: Floats) -> np.ndarray:
    """Which crops show no artwork, so that only their colour could suggest a face."""
    is_face = chances.argmax(axis=1) < len(FACES)
    if not is_face.any():
        return np.asarray(is_face)
    spread = crops[:, 14:-14:2, 14:-14:2].std(axis=(1, 2)).max(axis=1)
    least = min(
        thresholds.BLANK_GREY_LEVELS, thresholds.BLANK_DETAIL_SHARE * np.median(spread[is_face])
    )
    return np.asarray(spread < least)


def _with_surer_crowns(chances: Floats, hidden: Floats) -> Floats:
    """Sharpen the choice between a terrain's crown counts, and keep each terrain's chance.

    Training moves crowns far more often than any box does, so the classifier hedges on them.
    """
    faces = chances[:, : len(FACES)]
    powers = np.interp(hidden, (0, 1), thresholds.CROWN_POWERS)
    raised = faces ** powers[:, None] + 1e-30
    sharpened = faces @ _SAME_TERRAIN * raised / (raised @ _SAME_TERRAIN)
    return np.hstack([sharpened, chances[:, len(FACES) :]])


def classify(
    look: Look, frames: Floats, expected: Floats, no_room: np.ndarray | bool = False
) -> Classified:
    """Classify the places at `frames`. `expected` is where their neighbours say they should be.

    A place with `no_room` in the kingdom is taken for table unless the detector sees something.
    """
    crops, centres, detections = look.crops(frames), frames[:, :, 2], look.detections
    heats, in_view = detections.heat_at(centres), look.was_searched(frames)
    is_table = no_room & in_view & (heats < thresholds.BARE_TABLE_HEAT)
    outputs = np.tile(_TABLE_LOGITS, (len(crops), 1))
    if not is_table.all():
        outputs[~is_table] = _logits(crops[~is_table])

    groups = np.log(detections.groups_at(centres) + 0.01)
    hints = thresholds.GROUP_WEIGHT * (groups - groups.max(axis=1, keepdims=True))[:, GROUP_OF_KIND]
    hints[:, EMPTY_KIND] = thresholds.HEAT_WEIGHT * np.log((1.01 - heats) / (heats + 0.002))
    hints[~in_view] = 0

    def combined() -> tuple[Floats, Floats]:
        """Each place's chances, and its obstacles."""
        logits = thresholds.CLASSIFIER_WEIGHT * outputs[:, : FOREIGN_KIND + 1] + hints
        hiding = 0.5 + 0.5 * np.tanh(outputs[:, FOREIGN_KIND + 1 :] / 2)
        return _with_surer_crowns(networks.softmax(logits), hiding.max(axis=1)), hiding

    chances, obstacles = combined()
    # The least sure crops are looked at again in their other three turns, two of them as expected.
    sureness = np.where(in_view, chances.max(axis=1), 1)
    again = np.argsort(sureness)[
        : min(thresholds.MOST_SECOND_LOOKS, int((sureness < thresholds.SURE_CHANCE).sum()))
    ]
    if len(again):
        moved = look.crops(expected[again])
        looks = (
            np.rot90(crop, turn, (1, 2))
            for turn, crop in enumerate((moved, moved, crops[again]), 1)
        )
        outputs[again] += (
            _logits(np.concatenate(list(looks))).reshape(3, len(again), -1).sum(axis=0)
        )
        outputs[again] /= 4
        chances, obstacles = combined()
    blank = _blank(crops, chances)
    obstacles[blank & (chances.argmax(axis=1) < len(FACES)), Obstacle.THING] = 1
    chances[blank, : len(FACES)] = chances[blank, : len(FACES)].mean(axis=1, keepdims=True)
    return Classified(chances, obstacles, heats * in_view, crops)


def castle_colour_chances(look: Look, frame: Floats) -> tuple[float, ...]:
    """The chance of each castle colour, averaged over four turns of the crop.

    A castle that has none of the colours, or is of an unknown box, could be anybody's.
    """
    (crop,) = look.cropper.castle_crops(look.in_picture(frame[None]))
    logits = networks.run("castle", np.array([np.rot90(crop, turn) for turn in range(4)]))
    *colours, none = networks.softmax(logits.mean(axis=0)).tolist()
    return tuple(chance + none / len(colours) for chance in colours)
