"""The detector's task: windows of a photo at any scale, as they are or flattened."""

from collections.abc import Iterator

import cv2
import numpy as np
from torch import Tensor
from torch.nn import functional

from models.chance import log_uniform, pick
from models.render.camera import rotation
from models.training.augmentation import recoloured
from models.training.examples import Example
from models.training.framing import reframed
from models.training.networks import Detector
from models.training.tasks.task import Sample, Task, hidden_shares
from scorer.vision.frames import (
    UNIT_CORNERS,
    corners_of,
    depth_inside,
    encode_shape,
    frames_of,
    project,
    sizes_of,
)
from scorer.vision.read.crops import flattened
from scorer.vision.read.detect import GROUP_OF_KIND, STRIDE
from scorer.vision.reading import EMPTY_KIND, Floats, Obstacle

_SIDE = 192
_CELLS = _SIDE // STRIDE
_CELL_CENTRES = (np.indices((_CELLS, _CELLS))[::-1].reshape(2, -1) + 0.5) * STRIDE
_LARGEST_SQUARE = 100
"""In pixels. Nothing is to be found in a larger one."""


def _targets(frames: Floats, truth: np.ndarray) -> Floats:
    """For each cell: heat, offset (2), shape (5), terrain group, and a weight for all but heat."""
    targets = np.zeros((10, _CELLS * _CELLS), np.float32)
    if len(frames):
        apart = _CELL_CENTRES - frames[:, :, 2:]
        distances = np.abs(np.linalg.inv(frames[:, :, :2]) @ apart).max(axis=1)
        owner, distance = distances.argmin(axis=0), distances.min(axis=0)
        heat = np.clip((0.5 - distance) / 0.25, 0, 1)
        heat[distances.argmin(axis=1)[distances.min(axis=1) < 0.45]] = 1
        sizes = sizes_of(frames)[owner]
        targets[0] = heat
        targets[1:3] = (frames[owner, :, 2].T - _CELL_CENTRES) / sizes
        targets[3:8] = encode_shape(frames)[owner].T
        targets[8] = GROUP_OF_KIND[truth["kind"][owner]]
        # A large square has more cells, and should not count for that much more.
        targets[9] = heat * np.where(truth["is_exact"][owner], 1, 0.4) * 30 / np.maximum(sizes, 20)
    return targets.reshape(10, _CELLS, _CELLS)


class DetectorTask(Task):
    network = Detector
    batch_size, examples_a_step = 16, 4
    goes_on_from_weights = True
    """Trained from nothing in the time that a build has, it misses more squares."""

    def _window(self, example: Example) -> Floats:
        """A homography from a window to the example."""
        rng, size = self.rng, np.array(example.pixels.shape[1::-1])
        own = float(sizes_of(frames_of(project(example.homography, UNIT_CORNERS))))
        wanted = log_uniform(rng, 14, pick(rng, (30, 30, 45, 90)))
        wanted = log_uniform(rng, 130, 260) if rng.random() < 0.03 else wanted
        room = np.maximum(size - _SIDE * own / wanted, size / 4) / 2
        middle, mirror = size / 2 + rng.uniform(-room, room), np.diag(rng.choice([1, -1], 2))
        placing = np.eye(3)
        if rng.random() < 0.35:
            # Flattened by a plane that is a little off, as the search of the far table is.
            axes = rotation(rng.uniform(0, 7)) @ (np.eye(2) + rng.normal(0, 0.07, (2, 2)))
            middle = project(np.linalg.inv(example.homography), middle)
            to_example, axes = example.homography, axes @ mirror / min(wanted, 40)
        else:
            turn = rotation(pick(rng, (0, np.pi / 2)) + rng.normal(0, 0.03))
            to_example, axes = np.eye(3), turn @ mirror * own / wanted
        placing[:2] = np.column_stack([axes, middle - axes.sum(axis=1) * _SIDE / 2])
        return np.asarray(to_example @ placing)

    def samples(self, example: Example) -> Iterator[Sample]:
        shows = hidden_shares(example, example.frames)[:, Obstacle.THING] < 0.7
        shows &= example.truth["kind"] != EMPTY_KIND
        cut, to_example = reframed(self.rng, example)
        into_cut = np.linalg.inv(to_example)
        shows &= (
            depth_inside(frames_of(project(into_cut, corners_of(example.frames))), cut.size) > -0.1
        )
        for _ in range(2):
            window = self._window(example)
            frames = frames_of(project(np.linalg.inv(window), corners_of(example.frames[shows])))
            if np.linalg.det(window) < 0:
                frames = frames[:, :, [1, 0, 2]]
            kept = (depth_inside(frames, (_SIDE, _SIDE)) > -0.5) & (
                sizes_of(frames) < _LARGEST_SQUARE
            )
            picture = flattened(cut, into_cut @ window, (_SIDE, _SIDE), _SIDE)
            if self.rng.random() < 0.5:
                # A photo has no black beyond its edge, unless it was flattened.
                is_outside = (cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY) == 0)[..., None]
                picture = np.where(is_outside, example.pixels[0, 0], picture)
            yield picture, _targets(frames[kept], example.truth[shows][kept])

    def varied(self, sample: Sample) -> Sample:
        return recoloured(self.rng, sample[0]), sample[1]

    def losses(self, outputs: Tensor, targets: Tensor) -> dict[str, Tensor]:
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
