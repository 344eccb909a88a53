"""What the tasks share: batches from a pool of samples, which is renewed as training goes."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn

from models.chance import pick
from models.pictures.assets import Assets
from models.training.examples import Example, example_files, load_example
from models.training.relaying import relaid
from scorer.vision.reading import Floats

Sample = tuple[np.ndarray, np.ndarray]
"""A network's input, and its targets."""


class Task(ABC):
    network: type[nn.Module]
    batch_size: int
    examples_a_step: int
    """Cutting samples takes time too, so each is drawn a few times before it leaves the pool."""
    pooled_steps = 60
    relaid_share = 0.35
    goes_on_from_weights = False

    def __init__(self, folder: Path, assets: Assets, rng: Generator) -> None:
        self.rng, self.assets, self._files = rng, assets, example_files(folder)
        self._pool: list[Sample] = []
        for _ in range(self.pooled_steps):
            self._pool += self._new_samples()

    @abstractmethod
    def samples(self, example: Example) -> Iterable[Sample]: ...

    @abstractmethod
    def losses(self, outputs: Tensor, targets: Tensor) -> dict[str, Tensor]: ...

    def varied(self, sample: Sample) -> Sample:
        """Changed in some way each time that it is drawn."""
        return sample

    def _new_samples(self) -> list[Sample]:
        return [one for _ in range(self.examples_a_step) for one in self.samples(self._example())]

    def _example(self) -> Example:
        example = load_example(pick(self.rng, self._files))
        is_relaid = example.is_playable and self.rng.random() < self.relaid_share
        return relaid(self.rng, example) if is_relaid else example

    def batch(self) -> tuple[Tensor, Tensor]:
        """All of one size, where the samples have several."""
        for sample in self._new_samples():
            self._pool[self.rng.integers(len(self._pool))] = sample
        by_size, size = defaultdict(list), None
        for index in self.rng.integers(len(self._pool), size=20 * self.batch_size):
            sample = self._pool[index]
            by_size[sample[0].shape].append(sample)
            size = size or sample[0].shape
            if len(by_size[size]) == self.batch_size:
                break
        inputs, targets = zip(*map(self.varied, by_size[size]), strict=True)
        return torch.from_numpy(np.stack(inputs)), torch.from_numpy(np.stack(targets))


def jittered(rng: Generator, frames: Floats) -> Floats:
    """As far off as the detector and the lattice may be."""
    roughness = rng.choice([0.7, 2], (len(frames), 1, 1), p=[0.75, 0.25])
    error = (rng.normal(0, 1, frames.shape) * roughness * (0.03, 0.03, 0.05)).clip(-0.3, 0.3)
    return np.asarray(frames + frames[:, :, :2] @ error)


def hidden_shares(example: Example, frames: Floats) -> Floats:
    """For each frame, the share of its square that each `Obstacle` hides."""
    steps = (np.arange(8) - 3.5) / 8
    points = np.stack([*np.meshgrid(steps, steps), np.ones((8, 8))]).reshape(3, -1)
    masks = example.obstacles
    x, y = np.moveaxis((frames @ points / 2).astype(int), 1, 0)
    shares = masks[y.clip(0, masks.shape[0] - 1), x.clip(0, masks.shape[1] - 1)]
    return np.asarray(shares.mean(axis=1) / 255)
