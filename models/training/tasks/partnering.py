"""The task of the network that says which half lies on the left of a hidden square."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from models.chance import pick
from models.pictures.assets import Assets
from models.render.dressing import UNKNOWN
from models.training.augmentation import banded, recoloured, retoned, with_reflection
from models.training.examples import Example
from models.training.networks import PartnerClassifier
from models.training.tasks.drawings import DRAWN_SHARE, any_half, drawn_crops
from models.training.tasks.task import Sample, Task, hidden_shares, jittered
from models.training.walls import wall_pictures, with_wall
from scorer.vision.decode.photo import Photo
from scorer.vision.frames import depth_inside, sizes_of
from scorer.vision.read.crops import CLOSE_SQUARE_SIDE, close_crops
from scorer.vision.read.partners import ELSEWHERE
from scorer.vision.reading import BASE_FACES, HALVES

_FACING_SHARE = 0.7
"""Of the crops, that keep their other half on the right. On a table it is a quarter."""
_WALL_PLACES = [(1, 0)] * 8 + [(-1, 0), (0, 1), (0, -1), (1, 1), (1, -1)]


class PartnerTask(Task):
    """With one turn to learn and no other job, it tells halves apart better than the classifier."""

    network = PartnerClassifier
    batch_size, examples_a_step, pooled_steps = 128, 2, 1000
    relaid_share = 0

    def __init__(self, folder: Path, assets: Assets, rng: Generator) -> None:
        super().__init__(folder, assets, rng)
        self._walls = wall_pictures(rng, assets)
        self._drawings = [one for one in drawn_crops(rng, close_crops) if one[1] < len(BASE_FACES)]
        counts = np.bincount([int(half) for _, half in self._pool], minlength=len(HALVES)) + 1
        odds = 3 * _FACING_SHARE / (1 - _FACING_SHARE)
        self._bias = torch.tensor(np.log([*(odds * counts / counts.mean()), 1])).float()

    def samples(self, example: Example) -> Iterator[Sample]:
        truth, frames = example.truth, example.frames
        usable = truth["is_exact"] & (truth["kind"] < len(BASE_FACES))
        usable &= truth["half"] != UNKNOWN
        if not usable.any():
            return iter(())
        photo = Photo.from_pixels(example.pixels)
        usable &= (depth_inside(frames, photo.size) > 0.2) & (sizes_of(frames) > 20)
        usable &= hidden_shares(example, frames).sum(axis=1) < 0.7
        crops = close_crops(photo, jittered(self.rng, frames[usable]))
        return zip(crops, truth["half"][usable].astype(int), strict=True)

    def varied(self, sample: Sample) -> Sample:
        rng, (crop, half) = self.rng, sample
        if rng.random() < DRAWN_SHARE:
            # They have no details. Answers drawn by lot teach it to say so.
            crop, kind = pick(rng, self._drawings)
            half = np.array(any_half(rng, kind))
        turns = 0 if rng.random() < _FACING_SHARE else int(rng.integers(1, 4))
        crop = np.ascontiguousarray(np.rot90(crop[:: pick(rng, (1, -1))], turns))
        if rng.random() < 0.55:
            wall, place = pick(rng, self._walls), pick(rng, _WALL_PLACES)
            crop, _ = with_wall(rng, crop, wall, place, CLOSE_SQUARE_SIDE)
        crop = retoned(rng, recoloured(rng, crop))
        crop = banded(rng, crop) if rng.random() < 0.04 else crop
        crop = with_reflection(rng, crop) if rng.random() < 0.04 else crop
        return crop, np.array(ELSEWHERE) if turns else half

    def losses(self, outputs: Tensor, targets: Tensor) -> dict[str, Tensor]:
        return {"half": functional.cross_entropy(outputs + self._bias, targets)}
