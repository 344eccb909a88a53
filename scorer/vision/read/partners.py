"""Tells a hidden square by a close look at the halves around it, one of which is its partner."""

import numpy as np

from scorer.rules.kingdom import sides
from scorer.vision.backends import networks
from scorer.vision.decode.photo import Photo
from scorer.vision.read import thresholds
from scorer.vision.read.classify import Classified
from scorer.vision.read.crops import close_crops
from scorer.vision.reading import BASE_FACES, CASTLE_KIND, HALVES, SURE_CHANCE, Floats

ELSEWHERE = len(HALVES)
"""The output after the halves': that the other half does not lie on the crop's right."""


def _unsure_tiles(kinds: Floats, is_own: np.ndarray) -> np.ndarray:
    """The indexes of the least sure. Only one place is the castle, however many look like it."""
    sureness = kinds[:, :CASTLE_KIND].max(axis=1)
    is_unsure = is_own & (sureness < SURE_CHANCE)
    is_unsure[kinds[:, CASTLE_KIND].argmax()] = False
    least = np.argsort(sureness)
    return least[is_unsure[least]][: thresholds.MOST_HIDDEN_PLACES]


def with_partners(
    photo: Photo, frames: Floats, places: np.ndarray, is_own: np.ndarray, seen: Classified
) -> Classified:
    """With better `sides` and `halves` beside the unsure tiles. Each array has one row a place."""
    is_face = seen.kinds[:, : len(BASE_FACES)].max(axis=1) > SURE_CHANCE
    faces = {(row, col): one for one, (row, col) in enumerate(places.tolist()) if is_face[one]}
    looks = [
        (faces[neighbour], (side + 2) % 4)
        for row, col in places[_unsure_tiles(seen.kinds, is_own)].tolist()
        for side, neighbour in enumerate(sides((row, col)))
        if neighbour in faces
    ]
    if not looks:
        return seen
    crops = close_crops(photo, frames[[one for one, _ in looks]])
    facing = np.array([np.rot90(c, side - 1) for c, (_, side) in zip(crops, looks, strict=True)])
    logits = networks.run("partner", np.concatenate([facing, facing[:, ::-1]]))
    answers = networks.softmax(np.mean(np.split(logits, 2), axis=0, dtype=float))
    towards, halves = seen.sides.copy(), seen.halves.copy()
    for (one, side), answer in zip(looks, answers, strict=True):
        halves[one] = answer[:ELSEWHERE] + answer[ELSEWHERE] * halves[one]
        towards[one, side] = 0
        towards[one] *= answer[ELSEWHERE] / (towards[one].sum() + 1e-12)
        towards[one, side] = 1 - answer[ELSEWHERE]
    return seen._replace(sides=towards, halves=halves)
