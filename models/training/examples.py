"""Traces the training scenes, and stores each photograph with the truth about its squares."""

import io
import pickle
from dataclasses import dataclass
from functools import cached_property
from multiprocessing import get_context
from pathlib import Path
from typing import Self

import cv2
import numpy as np
from PIL import Image

from models.chance import pick
from models.pictures.assets import load_assets
from models.pictures.surfaces import dining_table, surface
from models.render.tabletop import THICKNESS, Look
from models.training.scenes import training_box, training_scene
from scorer.vision.frames import frames_of
from scorer.vision.reading import Floats, Pixels

PHOTOS_A_TRACE = 8
TRUTH = np.dtype(
    [("kind", "i1"), ("half", "i1"), ("colour", "i1"), ("is_exact", "?"), ("group", "i1")]
)
"""The fields of a `Label`, and the square's group."""


@dataclass(frozen=True)
class Example:
    jpeg: bytes
    masks: bytes
    """A PNG with a channel for each `Obstacle`, at half the size."""
    frames: Floats
    """Of every square, in or out of the picture. Its domino's other half lies across from it."""
    truth: np.ndarray
    gaps: Floats
    """The frames of the empty places around the kingdoms."""
    homography: Floats
    """From the table to the picture."""
    is_playable: bool
    is_photograph: bool
    """Whether the kingdom is a real one's photograph, whose gaps show another table."""
    has_moved_crowns: bool

    @cached_property
    def pixels(self) -> Pixels:
        return _decoded(self.jpeg)

    @cached_property
    def obstacles(self) -> Pixels:
        return _decoded(self.masks)

    def showing(self, pixels: Pixels) -> Self:
        """With another picture in place of its JPEG's."""
        self.__dict__["pixels"] = pixels
        return self


def _decoded(file: bytes) -> Pixels:
    return np.asarray(cv2.imdecode(np.frombuffer(file, np.uint8), cv2.IMREAD_COLOR_RGB))


def encoded(pixels: Pixels, form: str, **settings: int) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, form, **settings)
    return file.getvalue()


def _trace_scene(data: Path, folder: Path, number: int) -> None:
    paths = [folder / f"{number:05}-{photo}.pickle" for photo in range(PHOTOS_A_TRACE)]
    if paths[-1].exists():
        return
    # Only this stage needs Mitsuba.
    from models.render.photography import Photographer
    from models.render.rooms import random_room
    from models.render.tracing import trace

    cv2.setNumThreads(1)
    held_out = folder.name == "held-out"
    rng, assets = np.random.default_rng([0, number, held_out]), load_assets(data, held_out=held_out)
    scene = training_scene(rng)
    table, camera, room = scene.table, scene.camera, random_room(rng, assets.rooms, scene.glaring)
    photographer = Photographer(
        trace(table, camera, room, scene.square_pixels), scene.square_pixels
    )
    centres = table.centres()
    free = [gap for gap in table.gaps if np.hypot(*(centres - gap[:, :2].mean(0)).T).min() > 0.7]
    frames, gaps = (
        frames_of(camera.see(np.reshape(corners, (-1, 4, 3)))).astype(np.float32)
        for corners in ([one.corners for one in table.squares], free)
    )
    homography = camera.matrix @ np.array([[1, 0, 0], [0, 1, 0], [0, 0, THICKNESS], [0, 0, 1]])
    for path in paths:
        box, top = (
            training_box(rng, assets),
            pick(rng, (surface, surface, dining_table))(rng, assets),
        )
        harshness = 0.3 if box.recrowned else pick(rng, (0.2, 0.4, 0.7, 1))
        photo = photographer.take(box, top, harshness)
        truth = [(*box.labels[one.patch, one.half], one.group) for one in table.squares]
        example = Example(
            encoded(photo.pixels, "JPEG", quality=int(rng.uniform(85 - 55 * harshness, 96))),
            encoded(photo.obstacles, "PNG", compress_level=1),
            frames,
            np.array(truth, TRUTH),
            gaps,
            homography,
            scene.is_playable,
            any(one.patch.look is Look.KINGDOM for one in table.squares),
            box.recrowned > 0,
        )
        path.with_suffix(".part").write_bytes(pickle.dumps(example))
        path.with_suffix(".part").replace(path)


def trace_examples(data: Path, work: Path, scenes: int, jobs: int) -> None:
    """Finished scenes are kept, so an interrupted run goes on. One in 25 more is held out."""
    counts = {work / "held-out": max(1, scenes // 25), work / "train": scenes}
    for folder in counts:
        folder.mkdir(parents=True, exist_ok=True)
    wanted = [(data, folder, n) for folder, count in counts.items() for n in range(count)]
    with get_context("spawn").Pool(jobs, maxtasksperchild=50) as pool:
        pool.starmap(_trace_scene, wanted, chunksize=10)


def example_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.pickle"))


def load_example(path: Path) -> Example:
    return pickle.loads(path.read_bytes())
