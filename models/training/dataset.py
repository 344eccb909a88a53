"""Renders the training set into shards: small scenes for the detector, and crops for the others."""

from dataclasses import replace
from multiprocessing import Pool
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from models.render.assets import KIND_OF_TOKEN, drawn_edition, load_assets, resized
from models.render.pieces import UNKNOWN_COLOUR
from models.render.scene import (
    SCENE_SIDE,
    TrainingScene,
    castle_portrait,
    castle_scene,
    training_scene,
)
from scorer.vision.frames import sizes_of
from scorer.vision.read.crops import CROP_SIDE, SQUARE_SIDE, Cropper
from scorer.vision.reading import CASTLE_KIND, EMPTY_KIND, FACES, FOREIGN_KIND, Floats

DETECTOR_SIDE = 256
SHARD_SCENES, _SHARD_PORTRAITS, _SHARD_DRAWN = 500, 500, 24
_SHARDS = {"held-out": 1, "train": 56}
_SCENES_A_CASTLE_SCENE = 7
_MOST_CROPS = 44
_INSIDE = slice((CROP_SIDE - SQUARE_SIDE) // 2, (CROP_SIDE + SQUARE_SIDE) // 2)

# Plain squares are plentiful and easy, so fewer of them are kept.
_KEPT_SHARE = np.ones(FOREIGN_KIND + 1)
for _token, _share in {"W0": 0.4, "F0": 0.6, "L0": 0.6, "G0": 0.7, ".": 0.5}.items():
    _KEPT_SHARE[KIND_OF_TOKEN[_token]] = _share


def _jittered(rng: Generator, frames: Floats) -> Floats:
    """As far off as the detector and the lattice may be."""
    roughness = rng.choice([1, 2.2], (len(frames), 1, 1), p=[0.75, 0.25])
    error = (rng.normal(0, 1, frames.shape) * roughness * (0.03, 0.03, 0.05)).clip(-0.3, 0.3)
    return np.asarray(frames + frames[:, :, :2] @ error)


def _outside(scene: TrainingScene) -> Floats:
    """How far each square's centre lies past the picture's edge, in squares."""
    beyond = np.abs(scene.frames[:, :, 2] - SCENE_SIDE / 2).max(axis=1) - SCENE_SIDE / 2
    return np.asarray(beyond / sizes_of(scene.frames))


def _square_crops(rng: Generator, scene: TrainingScene) -> dict[str, np.ndarray]:
    """Labels are the kind, and then the share of the square that each obstacle hides."""
    centres, sizes, outside = scene.frames[:, :, 2], sizes_of(scene.frames), _outside(scene)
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
    kinds = np.concatenate([scene.kinds[chosen], np.full(len(stray), EMPTY_KIND)])
    hidden = Cropper(scene.obstacles).crops(frames)[:, _INSIDE, _INSIDE].mean(axis=(1, 2)) / 255
    labels = np.column_stack([kinds, hidden]).astype(np.float32)
    return {"crops": Cropper(scene.pixels).crops(frames), "labels": labels}


def _castle_crops(rng: Generator, scene: TrainingScene) -> dict[str, np.ndarray]:
    usable = (scene.kinds == CASTLE_KIND) & (scene.colours != UNKNOWN_COLOUR)
    usable &= (_outside(scene) < -0.2) & (sizes_of(scene.frames) > 22) & (not scene.stretched)
    crops = Cropper(scene.pixels).castle_crops(_jittered(rng, scene.frames[usable]), reach=1.25)
    return {"castles": crops, "colours": scene.colours[usable]}


def _render_shard(data: Path, folder: Path, seed: int, number: int) -> None:
    if (folder / "squares.npy").exists():
        return
    cv2.setNumThreads(1)
    held_out = folder.parent.name == "held-out"
    rng = np.random.default_rng([seed, number, held_out])
    assets = load_assets(data, held_out=held_out)
    scenes = [
        (training_scene if index % _SCENES_A_CASTLE_SCENE else castle_scene)(rng, assets)
        for index in range(SHARD_SCENES)
    ]
    cut = [_square_crops(rng, scene) | _castle_crops(rng, scene) for scene in scenes]
    folder.mkdir(parents=True, exist_ok=True)
    for name in cut[0]:
        np.save(folder / name, np.concatenate([part[name] for part in cut]))
    np.save(folder / "scenes", [resized(s.pixels, DETECTOR_SIDE, DETECTOR_SIDE) for s in scenes])
    rows = []
    for index, scene in enumerate(scenes):
        frames = scene.frames.reshape(-1, 6) * DETECTOR_SIDE / SCENE_SIDE
        facts = np.column_stack([np.full(len(frames), index), scene.kinds, scene.exact, frames])
        rows.append(facts[scene.kinds != EMPTY_KIND])
    np.save(folder / "squares", np.concatenate(rows).astype(np.float32))


def _render_portraits(data: Path, folder: Path, seed: int, number: int) -> None:
    """The scenes' own castles are crowded and harshly lit, and alone teach colours too slowly."""
    if (folder / "portraits.npy").exists():
        return
    cv2.setNumThreads(1)
    held_out = folder.parent.name == "held-out"
    rng, crops, colours = np.random.default_rng([seed, number, held_out, 1]), [], []
    for _ in range(_SHARD_PORTRAITS):
        pixels, frame, colour = castle_portrait(rng, load_assets(data, held_out=held_out))
        if colour != UNKNOWN_COLOUR:
            crops.append(Cropper(pixels).castle_crops(_jittered(rng, frame[None]))[0])
            colours.append(colour)
    np.save(folder / "portrait-colours", colours)
    np.save(folder / "portraits", crops)


def _render_drawn(data: Path, folder: Path, seed: int, number: int) -> None:
    """In the project's own artwork a building does not tell its crowns: they must be counted."""
    if (folder / "drawn.npy").exists():
        return
    cv2.setNumThreads(1)
    held_out = folder.parent.name == "held-out"
    rng = np.random.default_rng([seed, number, held_out, 2])
    drawn = drawn_edition(rng)
    assets = replace(load_assets(data, held_out=held_out), drawn=drawn, scans=[drawn])
    cut = [_square_crops(rng, castle_scene(rng, assets)) for _ in range(_SHARD_DRAWN)]
    crops, labels = (np.concatenate([part[name] for part in cut]) for name in ("crops", "labels"))
    crowned = np.isin(labels[:, 0], [kind for kind, face in enumerate(FACES) if face.crowns])
    kept = crowned | (rng.random(len(labels)) < 0.3)
    np.save(folder / "drawn-labels", labels[kept])
    np.save(folder / "drawn", crops[kept])


def render_shards(data: Path, work: Path, seed: int) -> None:
    """Shards that are already there are kept, so an interrupted run goes on."""
    jobs = [
        (data, work / part / f"{n:03}", seed, n) for part in _SHARDS for n in range(_SHARDS[part])
    ]
    with Pool() as pool:
        for render in (_render_shard, _render_portraits, _render_drawn):
            pool.starmap(render, jobs, chunksize=1)


def load_shards(folder: Path, name: str) -> list[np.ndarray]:
    """Mapped rather than read, so that the system can page them out."""
    finished = sorted(folder.glob("*/squares.npy"))
    return [np.asarray(np.load(path.with_stem(name), mmap_mode="r")) for path in finished]
