"""Renders the training set into shards: small scenes for the detector, crops for the classifier."""

from collections.abc import Sequence
from multiprocessing import Pool
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from models.render.assets import KIND_OF_TOKEN, load_assets, resized
from models.render.pieces import NO_COLOUR
from models.render.scene import SCENE_SIDE, TrainingScene, castle_scene, training_scene
from scorer.vision.frames import sizes_of
from scorer.vision.read.crops import Cropper
from scorer.vision.reading import CASTLE_KIND, EMPTY_KIND, FOREIGN_KIND, Floats

DETECTOR_SIDE = 256
SHARD_SCENES = 500
_PARTS = {
    "held-out": (range(1), training_scene),
    "train": (range(48), training_scene),
    "castles": (range(48, 54), castle_scene),
}
"""Each part's shard numbers, which seed them, and its scenes."""
_MOST_CROPS = 44

# Plain squares are plentiful and easy, so fewer of them are kept.
_KEPT_SHARE = np.ones(FOREIGN_KIND + 1)
for _token, _share in {"W0": 0.4, "F0": 0.6, "L0": 0.6, "G0": 0.7, ".": 0.5}.items():
    _KEPT_SHARE[KIND_OF_TOKEN[_token]] = _share


def _jittered(rng: Generator, frames: Floats) -> Floats:
    """As far off as the detector and the lattice may be."""
    roughness = rng.choice([1, 2.2], (len(frames), 1, 1), p=[0.75, 0.25])
    error = (rng.normal(0, 1, frames.shape) * roughness * (0.03, 0.03, 0.05)).clip(-0.3, 0.3)
    return np.asarray(frames + frames[:, :, :2] @ error)


def _crops(rng: Generator, scene: TrainingScene) -> dict[str, np.ndarray]:
    centres, sizes = scene.frames[:, :, 2], sizes_of(scene.frames)
    outside = (np.abs(centres - SCENE_SIDE / 2).max(axis=1) - SCENE_SIDE / 2) / sizes
    share = _KEPT_SHARE[scene.kinds]
    for castle in centres[scene.kinds == CASTLE_KIND]:
        share = np.where(np.hypot(*(centres - castle).T) < 1.3 * sizes, 1, share)
    share = share * np.where(outside > 0, 0.4, 1) * (outside < 0.35) * (sizes > 19)
    chosen = rng.permutation(np.flatnonzero(rng.random(len(share)) < share))[:_MOST_CROPS]
    stray = np.tile(np.eye(2, 3) * rng.uniform(24, 90), (4, 1, 1))
    stray[:, :, 2] = rng.uniform(0, SCENE_SIDE, (4, 2))
    squares = scene.kinds != EMPTY_KIND
    apart = np.linalg.norm(stray[:, None, :, 2] - centres[squares], axis=2)
    stray = stray[(apart > 0.5 * sizes[squares] + 0.5 * stray[0, 0, 0]).all(axis=1)][:2]
    frames = np.concatenate([_jittered(rng, scene.frames[chosen]), stray])
    labels = np.column_stack([scene.kinds, scene.colours])[chosen]
    labels = np.vstack([labels, np.tile([EMPTY_KIND, NO_COLOUR], (len(stray), 1))])
    return {"crops": Cropper(scene.pixels).crops(frames), "labels": labels}


def _render_shard(data: Path, folder: Path, seed: int, number: int) -> None:
    if (folder / "squares.npy").exists():
        return
    cv2.setNumThreads(1)
    held_out, scene_of = folder.parent.name == "held-out", _PARTS[folder.parent.name][1]
    rng = np.random.default_rng([seed, number, held_out])
    assets = load_assets(data, held_out=held_out)
    scenes = [scene_of(rng, assets) for _ in range(SHARD_SCENES)]
    cut = [_crops(rng, scene) for scene in scenes]
    folder.mkdir(parents=True, exist_ok=True)
    for name in ("crops", "labels"):
        np.save(folder / name, np.concatenate([part[name] for part in cut]))
    np.save(folder / "scenes", [resized(s.pixels, DETECTOR_SIDE, DETECTOR_SIDE) for s in scenes])
    rows = []
    for index, scene in enumerate(scenes):
        frames = scene.frames.reshape(-1, 6) * DETECTOR_SIDE / SCENE_SIDE
        facts = np.column_stack([np.full(len(frames), index), scene.kinds, scene.exact, frames])
        rows.append(facts[scene.kinds != EMPTY_KIND])
    np.save(folder / "squares", np.concatenate(rows).astype(np.float32))


def render_shards(data: Path, work: Path, seed: int) -> None:
    """Shards that are already there are kept, so an interrupted run goes on."""
    jobs = [(data, work / part / f"{n:03}", seed, n) for part in _PARTS for n in _PARTS[part][0]]
    with Pool() as pool:
        pool.starmap(_render_shard, jobs, chunksize=1)


def load_shards(folders: Sequence[Path], name: str) -> list[np.ndarray]:
    finished = [path for folder in folders for path in sorted(folder.glob("*/squares.npy"))]
    loaded = {path: np.load(path.with_stem(name)) for path in set(finished)}
    return [loaded[path] for path in finished]
