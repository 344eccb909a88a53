"""Renders the training set into shards: small scenes for the detector, and crops for the others."""

from collections.abc import Callable
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from models.render.assets import KIND_OF_TOKEN, Assets, drawn_edition, resized
from models.render.gap_scenes import gap_scene
from models.render.pieces import UNKNOWN_COLOUR
from models.render.scene import (
    SCENE_SIDE,
    TrainingScene,
    castle_portrait,
    castle_scene,
    finishing_scene,
    training_scene,
)
from scorer.vision.frames import sizes_of
from scorer.vision.read.crops import CROP_SIDE, SQUARE_SIDE, Cropper
from scorer.vision.reading import CASTLE_KIND, EMPTY_KIND, FOREIGN_KIND, Floats, Obstacle

DETECTOR_SIDE = 256
SHARD_SCENES, _SHARD_PORTRAITS, _SHARD_FINISHING, _SHARD_GAPS = 500, 1200, 350, 1000
_SCENES_A_CASTLE_SCENE = 7
_MOST_CROPS = 44
_INSIDE = slice((CROP_SIDE - SQUARE_SIDE) // 2, (CROP_SIDE + SQUARE_SIDE) // 2)

AssetSource = Callable[..., Assets]
"""Loads the assets in a worker, given `held_out`."""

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
    masks = Cropper(scene.obstacles).crops(frames)
    hidden = masks[:, _INSIDE, _INSIDE].mean(axis=(1, 2)) / 255
    kept = np.ones(len(frames), bool)
    if scene.recrowned:
        # Where crowns may be hidden the building is the best guess, so it must not mislead there.
        kept = (hidden.sum(axis=1) < 0.02) | (kinds >= CASTLE_KIND)
        kept[: len(chosen)] &= outside[chosen] < -0.45
    elif scene.has_large_covers:
        # The middle of a sheet of paper looks like any white table.
        kept = masks[..., Obstacle.THING].mean(axis=(1, 2)) < 0.93 * 255
    labels = np.column_stack([kinds, hidden]).astype(np.float32)
    return {"crops": Cropper(scene.pixels).crops(frames[kept]), "labels": labels[kept]}


def _to_be_detected(scene: TrainingScene) -> np.ndarray:
    """Every square, except those under a hand or the like, of which nothing shows."""
    squares = scene.kinds != EMPTY_KIND
    if scene.has_large_covers and len(squares):
        masks = Cropper(scene.obstacles).crops(scene.frames)[:, _INSIDE, _INSIDE, Obstacle.THING]
        squares &= masks.mean(axis=(1, 2)) < 0.8 * 255
    return np.asarray(squares)


def _castle_crops(rng: Generator, scene: TrainingScene) -> dict[str, np.ndarray]:
    usable = (scene.kinds == CASTLE_KIND) & (scene.colours != UNKNOWN_COLOUR)
    usable &= (_outside(scene) < -0.2) & (sizes_of(scene.frames) > 22) & (not scene.stretched)
    crops = Cropper(scene.pixels).castle_crops(_jittered(rng, scene.frames[usable]), reach=1.25)
    return {"castles": crops, "colours": scene.colours[usable]}


def _render_shard(assets_of: AssetSource, folder: Path, seed: int, number: int) -> None:
    if (folder / "squares.npy").exists():
        return
    cv2.setNumThreads(1)
    held_out = folder.parent.name == "held-out"
    rng = np.random.default_rng([seed, number, held_out])
    assets = assets_of(held_out=held_out)
    if not assets.drawn.is_artwork:
        assets = replace(assets, drawn=drawn_edition(rng))
    scenes = [
        (training_scene if index % _SCENES_A_CASTLE_SCENE else castle_scene)(rng, assets)
        for index in range(SHARD_SCENES)
    ]
    cut = [_square_crops(rng, scene) | _castle_crops(rng, scene) for scene in scenes]
    for name in cut[0]:
        np.save(folder / name, np.concatenate([part[name] for part in cut]))
    np.save(folder / "scenes", [resized(s.pixels, DETECTOR_SIDE, DETECTOR_SIDE) for s in scenes])
    rows = []
    for index, scene in enumerate(scenes):
        frames = scene.frames.reshape(-1, 6) * DETECTOR_SIDE / SCENE_SIDE
        facts = np.column_stack([np.full(len(frames), index), scene.kinds, scene.exact, frames])
        rows.append(facts[_to_be_detected(scene)])
    np.save(folder / "squares", np.concatenate(rows).astype(np.float32))


def _render_portraits(assets_of: AssetSource, folder: Path, seed: int, number: int) -> None:
    """The scenes' own castles are crowded and harshly lit, and alone teach colours too slowly."""
    if (folder / "portraits.npy").exists() or not assets_of(held_out=False).flattened:
        return
    cv2.setNumThreads(1)
    held_out = folder.parent.name == "held-out"
    rng, crops, colours = np.random.default_rng([seed, number, held_out, 1]), [], []
    for _ in range(_SHARD_PORTRAITS):
        pixels, frame, colour = castle_portrait(rng, assets_of(held_out=held_out))
        if colour != UNKNOWN_COLOUR:
            crops.append(Cropper(pixels).castle_crops(_jittered(rng, frame[None]))[0])
            colours.append(colour)
    np.save(folder / "portrait-colours", colours)
    np.save(folder / "portraits", crops)


def _render_finishing(assets_of: AssetSource, folder: Path, seed: int, number: int) -> None:
    """Crops for the later part of the classifier's training."""
    if (folder / "finishing.npy").exists():
        return
    cv2.setNumThreads(1)
    held_out = folder.parent.name == "held-out"
    rng, assets = np.random.default_rng([seed, number, held_out, 2]), assets_of(held_out=held_out)
    cut = [_square_crops(rng, finishing_scene(rng, assets)) for _ in range(_SHARD_FINISHING)]
    np.save(folder / "finishing-labels", np.concatenate([part["labels"] for part in cut]))
    np.save(folder / "finishing", np.concatenate([part["crops"] for part in cut]))


def _render_gaps(assets_of: AssetSource, folder: Path, seed: int, number: int) -> None:
    if (folder / "overviews.npy").exists():
        return
    cv2.setNumThreads(1)
    held_out = folder.parent.name == "held-out"
    rng, assets = np.random.default_rng([seed, number, held_out, 3]), assets_of(held_out=held_out)
    overviews, shares = zip(*(gap_scene(rng, assets) for _ in range(_SHARD_GAPS)), strict=True)
    np.save(folder / "hidden-shares", shares)
    np.save(folder / "overviews", overviews)


_RENDERERS = {
    "detector": (_render_shard,),
    "classifier": (_render_shard, _render_finishing),
    "castle": (_render_shard, _render_portraits),
    "gaps": (_render_gaps,),
}


def render_shards(
    network: str, assets_of: AssetSource, work: Path, seed: int, shards: int, jobs: int
) -> None:
    """Render what a network trains on. Finished shards are kept, so an interrupted run goes on."""
    folders = [work / "held-out" / "000", *(work / "train" / f"{n:03}" for n in range(shards))]
    arguments = [(assets_of, folder, seed, int(folder.name)) for folder in folders]
    for folder in folders:
        folder.mkdir(parents=True, exist_ok=True)
    with get_context("spawn").Pool(jobs) as pool:
        for render in _RENDERERS[network]:
            pool.starmap(render, arguments, chunksize=1)


def load_shards(folder: Path, name: str) -> list[np.ndarray]:
    """Mapped rather than read, so that the system can page them out."""
    paths = sorted(folder.glob(f"*/{name}.npy"))
    return [np.asarray(np.load(path, mmap_mode="r")) for path in paths]
