"""The tasks of the two networks that see one place: the classifier, and the castle's colour."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from models.chance import pick
from models.pictures.assets import Assets
from models.render.dressing import NO_COLOUR, UNKNOWN
from models.training.augmentation import (
    among_others,
    banded,
    recoloured,
    retoned,
    sparkling,
    with_reflection,
)
from models.training.examples import Example
from models.training.framing import reframed
from models.training.networks import CastleClassifier, Classifier
from models.training.pieces import piece_pictures, with_piece
from models.training.tasks.drawings import DRAWN_SHARE, any_half, drawn_crops
from models.training.tasks.task import Sample, Task, hidden_shares, jittered
from models.training.walls import wall_pictures, with_wall
from scorer.rules.kingdom import sides
from scorer.vision.decode.photo import Photo
from scorer.vision.frames import corners_of, depth_inside, frames_of, project, sizes_of
from scorer.vision.read.classify import HALF_OUTPUTS, KIND_OUTPUTS, OBSTACLE_OUTPUTS, SIDE_OUTPUTS
from scorer.vision.read.crops import castle_crops, square_crops
from scorer.vision.reading import (
    CASTLE_KIND,
    EMPTY_KIND,
    FACE_SHARES,
    FACES,
    FOREIGN_KIND,
    HALVES,
    Obstacle,
)

_KIND, _SIDE, _HALF, _HIDDEN = range(4)
"""A crop's targets. From `_HIDDEN` on, they are the shares that its obstacles hide."""
_NOTICEABLE, _PLAIN = 0.02, 0.08
"""An obstacle's target rises from 0 to 1 between these shares of the square."""
_CROPS_AN_EXAMPLE = 22
_WALLED_SHARE, _PIECE_SHARE = 0.36, 0.08
_COLOURLESS_WEIGHT = 0.4
"""Castles without a known colour are far commoner in training than on tables."""


def _turned(rng: Generator, crop: np.ndarray, side: int = UNKNOWN) -> tuple[np.ndarray, int]:
    """In any turn and mirror, with the side that `side` then is. Sides count as `sides` does."""
    turns, is_mirrored = int(rng.integers(4)), rng.random() < 0.5
    crop = np.rot90(crop[:, ::-1] if is_mirrored else crop, -turns)
    return crop, side if side == UNKNOWN else ((-side if is_mirrored else side) + turns) % 4


class ClassifierTask(Task):
    """A hidden square keeps its true label, so the classifier learns to be unsure of it."""

    network = Classifier
    batch_size, examples_a_step, pooled_steps = 128, 4, 300

    def __init__(self, folder: Path, assets: Assets, rng: Generator) -> None:
        super().__init__(folder, assets, rng)
        self._walls, self._pieces = wall_pictures(rng, assets), piece_pictures(rng, assets)
        # Training shows some faces and halves more often than a reading should expect them.
        kinds, _, halves = np.array([targets[:3] for _, targets in self._pool], int).T
        faces = np.bincount(kinds, minlength=FOREIGN_KIND + 1)[: len(FACES)] + 1
        self._kind_bias = torch.zeros(FOREIGN_KIND + 1)
        self._kind_bias[: len(FACES)] = torch.tensor(np.log(faces / faces.sum() / FACE_SHARES))
        counts = np.bincount(halves[halves != UNKNOWN], minlength=len(HALVES)) + 1
        self._half_bias = torch.tensor(np.log(counts / counts.mean())).float()
        # Their seams and details tell nothing, and answers drawn by lot teach it to say so.
        unhidden = [0] * len(Obstacle)
        self._drawings = [
            (crop, np.array([kind, rng.integers(4), any_half(rng, kind), *unhidden], np.float32))
            for crop, kind in drawn_crops(rng, square_crops)
        ]

    def samples(self, example: Example) -> Iterator[Sample]:
        rng, truth = self.rng, example.truth
        frames = np.concatenate([example.frames, example.gaps])
        has_side = truth["is_exact"] & (truth["kind"] != CASTLE_KIND)
        labels = np.tile((EMPTY_KIND, UNKNOWN, UNKNOWN), (len(frames), 1))
        labels[: len(truth)].T[:] = truth["kind"], np.where(has_side, 1, UNKNOWN), truth["half"]
        hidden, (photo, to_example) = hidden_shares(example, frames), reframed(rng, example)
        frames = frames_of(project(np.linalg.inv(to_example), corners_of(frames)))
        inside = depth_inside(frames, photo.size)
        # Plain sights are plentiful and easy, so fewer of them are kept.
        is_other = np.isin(labels[:, _KIND], (EMPTY_KIND, FOREIGN_KIND))
        weights = np.where(is_other, 0.45, 1) * np.where(hidden.max(axis=1) > _PLAIN, 2.5, 1)
        # A photographed kingdom's gaps are the only real ones that training has.
        weights[: len(truth)][example.is_photograph & (truth["kind"] == EMPTY_KIND)] = 2.5
        weights *= (inside > -0.33) * (sizes_of(frames) > 16)
        if example.has_moved_crowns:
            # Where crowns may be hidden the building is the best guess, so it must not mislead.
            weights *= (hidden.sum(axis=1) < _NOTICEABLE) & (inside > 0.5) & (sizes_of(frames) > 28)
        chosen = np.flatnonzero(
            rng.random(len(frames)) * max(weights.sum(), 30) < weights * _CROPS_AN_EXAMPLE
        )
        crops = square_crops(photo, jittered(rng, frames[chosen]))
        return zip(crops, np.hstack([labels, hidden])[chosen].astype(np.float32), strict=True)

    def varied(self, sample: Sample) -> Sample:
        rng = self.rng
        is_drawn = rng.random() < DRAWN_SHARE
        crop, targets = pick(rng, self._drawings) if is_drawn else sample
        targets = targets.copy()
        # No drawing comes with a traced thing on it, so more of them get a painted one.
        if targets[_KIND] < CASTLE_KIND and rng.random() < _PIECE_SHARE * (3 if is_drawn else 1):
            crop, hidden = with_piece(rng, crop, pick(rng, self._pieces))
            targets[_HIDDEN + Obstacle.THING] += hidden
        if rng.random() < _WALLED_SHARE:
            is_over = targets[_KIND] != CASTLE_KIND and rng.random() < 0.07
            place = (0, 0) if is_over else pick(rng, [*sides((0, 0))] * 2 + [(1, 1)])
            crop, hidden = with_wall(rng, crop, pick(rng, self._walls), place)
            targets[_HIDDEN:] *= 1 - hidden
            targets[_HIDDEN + Obstacle.CASTLE] += hidden
        crop = recoloured(rng, crop)
        # A drawing's faint details are the first that a small palette loses.
        crop = banded(rng, crop) if rng.random() < (0.35 if is_drawn else 0.06) else crop
        crop = sparkling(rng, crop) if rng.random() < 0.05 else crop
        crop, targets[_SIDE] = _turned(rng, crop, int(targets[_SIDE]))
        if rng.random() < 0.07:
            crop = with_reflection(rng, np.ascontiguousarray(crop))
        return crop, targets

    def losses(self, outputs: Tensor, targets: Tensor) -> dict[str, Tensor]:
        kinds, sides, halves = targets[:, :3].long().T
        hidden = ((targets[:, _HIDDEN:] - _NOTICEABLE) / (_PLAIN - _NOTICEABLE)).clip(0, 1)
        half_logits = outputs[:, HALF_OUTPUTS] + self._half_bias
        return {
            "kind": 2 * functional.cross_entropy(outputs[:, KIND_OUTPUTS] + self._kind_bias, kinds),
            "obstacles": 2
            * functional.binary_cross_entropy_with_logits(outputs[:, OBSTACLE_OUTPUTS], hidden),
            "side": functional.cross_entropy(outputs[:, SIDE_OUTPUTS], sides, ignore_index=UNKNOWN)
            / 2,
            "half": functional.cross_entropy(half_logits, halves, ignore_index=UNKNOWN),
        }


class CastleTask(Task):
    network = CastleClassifier
    batch_size, examples_a_step, pooled_steps = 48, 12, 400
    relaid_share = 0

    def samples(self, example: Example) -> Iterator[Sample]:
        truth = example.truth
        usable = (truth["kind"] == CASTLE_KIND) & (truth["colour"] != UNKNOWN)
        # There are more colourless ones than are needed.
        usable &= (truth["colour"] != NO_COLOUR) | (self.rng.random(len(truth)) < 0.5)
        if not usable.any():
            return iter(())
        photo, frames = Photo.from_pixels(example.pixels), example.frames
        if example.is_photograph or self.rng.random() < 0.3:
            photo, to_example = reframed(self.rng, example)
            frames = frames_of(project(np.linalg.inv(to_example), corners_of(frames)))
        usable &= (depth_inside(frames, photo.size) > 0.2) & (sizes_of(frames) > 18)
        usable &= hidden_shares(example, example.frames)[:, Obstacle.THING] < 0.6
        crops = castle_crops(photo, jittered(self.rng, frames[usable]))
        return zip(crops, truth["colour"][usable].astype(int), strict=True)

    def varied(self, sample: Sample) -> Sample:
        """Most photos are upright, which helps to tell a roof from the tiles behind it."""
        rng, crop = self.rng, sample[0]
        crop = among_others(rng, crop, pick(rng, self._pool)[0]) if rng.random() < 0.5 else crop
        crop = retoned(rng, recoloured(rng, crop))
        mirrored = crop[:, :: int(rng.choice([1, -1]))]
        return _turned(rng, crop)[0] if rng.random() < 0.3 else mirrored, sample[1]

    def losses(self, outputs: Tensor, targets: Tensor) -> dict[str, Tensor]:
        weights = torch.tensor([1] * NO_COLOUR + [_COLOURLESS_WEIGHT])
        return {"colour": functional.cross_entropy(outputs, targets, weights)}
