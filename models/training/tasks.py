"""For each network: how a batch is drawn from the shards, and its loss."""

from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from models.chance import pick
from models.render.gap_scenes import with_a_filled_gap
from models.render.pieces import NO_COLOUR
from models.training.augmentation import (
    in_other_light,
    printed_instead,
    varied,
    with_coloured_glare,
    with_note,
    with_reflection,
)
from models.training.dataset import DETECTOR_SIDE, load_shards
from models.training.networks import CastleClassifier, Classifier, Detector, GapFinder
from scorer.vision.frames import encode_shape, sizes_of
from scorer.vision.read.detect import GROUP_OF_KIND, STRIDE
from scorer.vision.read.gaps import PLACE_PIXELS
from scorer.vision.reading import EMPTY_KIND, FOREIGN_KIND, Floats, Obstacle, Pixels

Batch = tuple[Tensor, ...]

_NOTICEABLE, _PLAIN = 0.02, 0.08
"""An obstacle's target rises from 0 to 1 between these shares of the square."""

_COLOURLESS_WEIGHT = 0.25
"""Castles without a known colour are far commoner in training than on tables."""

_CELLS = DETECTOR_SIDE // STRIDE
_CELL_CENTRES = (np.indices((_CELLS, _CELLS))[::-1].reshape(2, -1) + 0.5).astype(
    np.float32
) * STRIDE


def _flipped_frames(frames: Floats, flips: np.ndarray) -> Floats:
    frames = frames.copy()
    for axis in np.flatnonzero(flips[:2]):
        frames[:, axis] = np.array([0, 0, DETECTOR_SIDE]) - frames[:, axis]
    frames = frames[:, ::-1] if flips[2] else frames
    return frames[:, :, [1, 0, 2]] if flips.sum() % 2 else frames


def _targets(squares: Floats, flips: np.ndarray) -> Floats:
    """For each cell: heat, offset (2), shape (5), terrain group, and a weight for all but heat."""
    targets = np.zeros((10, _CELLS * _CELLS), np.float32)
    if len(squares):
        frames = _flipped_frames(squares[:, 3:].reshape(-1, 2, 3), flips)
        apart = _CELL_CENTRES - frames[:, :, 2:]
        distances = np.abs(np.linalg.inv(frames[:, :, :2]) @ apart).max(axis=1)
        owner, distance = distances.argmin(axis=0), distances.min(axis=0)
        heat = np.clip((0.5 - distance) / 0.25, 0, 1)
        heat[distances.argmin(axis=1)[distances.min(axis=1) < 0.45]] = 1
        sizes = sizes_of(frames)[owner]
        targets[0] = heat
        targets[1:3] = (frames[owner, :, 2].T - _CELL_CENTRES) / sizes
        targets[3:8] = encode_shape(frames)[owner].T
        targets[8] = GROUP_OF_KIND[squares[owner, 1].astype(int)]
        # A large square has more cells, and should not count for that much more.
        targets[9] = heat * np.where(squares[owner, 2], 1, 0.4) * 30 / np.maximum(sizes, 20)
    return targets.reshape(10, _CELLS, _CELLS)


class DetectorTask:
    network = Detector
    batch_size = 12

    def __init__(self, folder: Path) -> None:
        self.scenes, self.squares = load_shards(folder, "scenes"), load_shards(folder, "squares")

    def batch(self, rng: Generator) -> Batch:
        pictures, targets = [], []
        for shard in rng.integers(len(self.scenes), size=self.batch_size):
            index, flips = int(rng.integers(len(self.scenes[shard]))), rng.integers(0, 2, 3)
            squares = np.asarray(self.squares[shard])
            pictures.append(varied(rng, self.scenes[shard][index], flips))
            targets.append(_targets(squares[squares[:, 0] == index], flips))
        return torch.from_numpy(np.stack(pictures)), torch.from_numpy(np.stack(targets))

    @staticmethod
    def losses(outputs: Tensor, targets: Tensor) -> dict[str, Tensor]:
        weight = targets[:, 9] / (targets[:, 9].sum() + 20)
        error = functional.smooth_l1_loss(
            outputs[:, 1:8], targets[:, 1:8], reduction="none", beta=0.03
        )
        terrain = functional.cross_entropy(outputs[:, 8:], targets[:, 8].long(), reduction="none")
        return {
            "heat": 8 * functional.binary_cross_entropy_with_logits(outputs[:, 0], targets[:, 0]),
            "centre": 3 * (error[:, 0:2].sum(1) * weight).sum(),
            "size": 2 * (error[:, 2] * weight).sum(),
            "turn": 0.7 * (error[:, 3:5].sum(1) * weight).sum(),
            "squash": 3 * (error[:, 5:7].sum(1) * weight).sum(),
            "terrain": 0.4 * (terrain * weight).sum(),
        }


def _varied_crops(
    rng: Generator, crops: list[np.ndarray], labels: list[np.ndarray], count: int
) -> tuple[Pixels, np.ndarray]:
    drawn, answers = [], []
    for shard in rng.integers(len(crops), size=count // 4):
        chosen = rng.integers(len(crops[shard]), size=4)
        four = crops[shard][chosen]
        # Four crops in a strip share one call to OpenCV.
        strip = varied(rng, four.reshape(-1, *four.shape[2:]), np.array([rng.integers(2), 0, 0]))
        drawn.append(np.rot90(strip.reshape(four.shape), int(rng.integers(4)), (1, 2)))
        answers.append(labels[shard][chosen])
    return np.ascontiguousarray(np.concatenate(drawn)), np.concatenate(answers)


class ClassifierTask:
    """A hidden square keeps its true label, so the classifier learns to be unsure of it."""

    network = Classifier
    batch_size = 128

    def __init__(self, folder: Path) -> None:
        self.crops, self.labels = load_shards(folder, "crops"), load_shards(folder, "labels")

    def batch(self, rng: Generator) -> Batch:
        crops, labels = _varied_crops(rng, self.crops, self.labels, self.batch_size)
        on_tiles = labels[:, 0] != EMPTY_KIND
        reflecting = rng.random(len(crops)) < np.where(on_tiles, 0.08, 0.03)
        for index in np.flatnonzero(reflecting).tolist():
            crops[index] = with_reflection(rng, crops[index])
        # Things that pass for plain squares.
        for index, draw in enumerate(rng.random(len(crops))):
            if draw < 0.02:
                crops[index], labels[index, 1 + Obstacle.THING] = with_note(rng, crops[index]), 1
            elif draw < 0.032:
                crops[index] = with_coloured_glare(rng, crops[index])
                labels[index, 1 + Obstacle.GLARE] = 1
            elif draw < 0.065:
                crops[index] = printed_instead(rng, crops[index])
                labels[index] = EMPTY_KIND, 0, 0, 0
        return torch.from_numpy(crops), torch.from_numpy(labels)

    @staticmethod
    def losses(outputs: Tensor, labels: Tensor) -> dict[str, Tensor]:
        kinds, obstacles = outputs[:, : FOREIGN_KIND + 1], outputs[:, FOREIGN_KIND + 1 :]
        hidden = ((labels[:, 1:] - _NOTICEABLE) / (_PLAIN - _NOTICEABLE)).clip(0, 1)
        return {
            "kind": functional.cross_entropy(kinds, labels[:, 0].long()),
            "obstacles": functional.binary_cross_entropy_with_logits(obstacles, hidden),
        }


class FinishingTask(ClassifierTask):
    """Two crops in three come from finished games in ordinary light."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.crops += 2 * load_shards(folder, "finishing")
        self.labels += 2 * load_shards(folder, "finishing-labels")


class GapTask:
    network = GapFinder
    batch_size = 48

    def __init__(self, folder: Path) -> None:
        self.overviews = load_shards(folder, "overviews")
        self.shares = load_shards(folder, "hidden-shares")

    def batch(self, rng: Generator) -> Batch:
        pictures, shares = [], []
        for shard in rng.integers(len(self.overviews), size=self.batch_size):
            index, turns = rng.integers(len(self.overviews[shard])), int(rng.integers(4))
            overview, hidden = self.overviews[shard][index].copy(), self.shares[shard][index]
            if rng.random() < 0.45:
                overview, hidden = with_a_filled_gap(rng, overview, hidden)
            mirror = pick(rng, (1, -1))
            overview[..., :3] = in_other_light(rng, overview[..., :3])
            pictures.append(np.rot90(overview[::mirror], turns))
            shares.append(np.rot90(hidden[::mirror], turns))
        overviews = torch.from_numpy(np.stack(pictures))
        kingdoms = overviews[:, ::PLACE_PIXELS, ::PLACE_PIXELS, 3] / 255
        return overviews, torch.stack([torch.from_numpy(np.stack(shares)), kingdoms], dim=1)

    @staticmethod
    def losses(outputs: Tensor, targets: Tensor) -> dict[str, Tensor]:
        """Places beside the kingdom count most, and a half-hidden place not at all."""
        shares, kingdoms = targets[:, :1], targets[:, 1:]
        beside, near = (functional.max_pool2d(kingdoms, 2 * n + 1, 1, n) for n in (1, 2))
        weights = (
            (0.05 + 0.35 * near + 0.6 * beside) * (shares >= 0) * ((shares - 0.5).abs() > 0.15)
        )
        hidden = (shares > 0.5).float()
        return {
            "hidden": 10 * functional.binary_cross_entropy_with_logits(outputs, hidden, weights)
        }


class CastleTask:
    network = CastleClassifier
    batch_size = 64

    def __init__(self, folder: Path) -> None:
        self.crops = load_shards(folder, "castles") + 2 * load_shards(folder, "portraits")
        self.colours = load_shards(folder, "colours") + 2 * load_shards(folder, "portrait-colours")

    def batch(self, rng: Generator) -> Batch:
        crops, colours = _varied_crops(rng, self.crops, self.colours, self.batch_size)
        return torch.from_numpy(crops), torch.from_numpy(colours)

    @staticmethod
    def losses(outputs: Tensor, colours: Tensor) -> dict[str, Tensor]:
        weights = torch.tensor([1] * NO_COLOUR + [_COLOURLESS_WEIGHT])
        return {"colour": functional.cross_entropy(outputs, colours, weights)}
