"""Copies of whole photos: disturbed, joined with others, or cut off by the frame."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import cv2
import numpy as np
from numpy.random import Generator

from scorer.measure.copies import light, viewpoints
from scorer.measure.copies.plan import CopyPlan, PhotoCopy
from scorer.measure.copies.scenes import Scene, grid_to_photo, load_scene, resized, transformed
from scorer.measure.truth import Truth, of_one_table
from scorer.vision.reading import Pixels

Disturbance = Callable[[Scene, Generator], Pixels]

STRESS: dict[str, Disturbance] = {
    "turn": viewpoints.turned,
    "tilt": viewpoints.tilted,
    "small": viewpoints.far_away,
    "warm": light.warm,
    "cold": light.cold,
    "dim": light.dim,
    "uneven": light.uneven,
    "shadow": light.shadow,
    "glare": light.glare,
    "shake": light.shake,
    "messenger": light.messenger,
}
LIMITS: dict[str, Disturbance] = {
    **{
        f"tilt-{angle}": partial(viewpoints.tilted, degrees=angle) for angle in (30, 40, 50, 60, 70)
    },
    **{
        f"square-{side}px": partial(viewpoints.far_away, square=side)
        for side in (40, 30, 25, 20, 15)
    },
}
JOINED = ("one-table", "side-by-side")
# How far the frame lies inside the bounding box, in squares.
CUT_OFF = {"most-of-a-row": (0.65, 0.9), "whole-row": (1.0, 1.2)}


def disturbed_copies(truth: Truth, plan: CopyPlan) -> Iterator[PhotoCopy]:
    scene = load_scene(truth)
    for name, kind, rng in plan.draws(truth):
        pixels = quarter_turned((STRESS | LIMITS)[kind](scene, rng), int(rng.integers(4)))
        yield PhotoCopy(name, kind, light.to_jpeg(pixels), truth.kingdoms)


def joined_copies(truth: Truth, plan: CopyPlan, among: Sequence[Truth]) -> Iterator[PhotoCopy]:
    """This photo with one to three others, as the kingdoms of one table."""
    others = [other for other in among if other.kingdoms and other != truth]
    if not truth.kingdoms or not others:
        return
    for name, kind, rng in plan.draws(truth):
        chosen = rng.permutation(len(others))[: rng.integers(1, 4)]
        members = [truth, *(others[index] for index in chosen)]
        join = _on_one_table if kind == "one-table" else _side_by_side
        pixels = join([load_scene(member) for member in members], rng)
        kingdoms = of_one_table([kingdom for member in members for kingdom in member.kingdoms])
        yield PhotoCopy(name, kind, light.to_jpeg(pixels), kingdoms)


def can_be_cut(truth: Truth) -> bool:
    return len(truth.kingdoms) == 1 and bool(truth.kingdoms[0].corners)


def cut_off_copies(truth: Truth, plan: CopyPlan) -> Iterator[PhotoCopy]:
    """Copies whose frame cuts off an outer row, so that no score may be trusted."""
    (true,) = truth.kingdoms
    assert true.kingdom is not None
    scene = load_scene(truth)
    extent = np.array([true.kingdom.width, true.kingdom.height])
    box = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * extent
    # Cutting along a kingdom that is one square deep would leave nothing of it.
    edges = [edge for edge in range(4) if extent[(edge + 1) % 2] > 1]
    for name, kind, rng in plan.draws(truth) if edges else ():
        edge = int(rng.choice(edges))
        inwards = np.array([(0, 1), (-1, 0), (0, -1), (1, 0)][edge])
        line = box[[edge, (edge + 1) % 4]] + inwards * rng.uniform(*CUT_OFF[kind])
        start, end = transformed(line, grid_to_photo(true)) * scene.scale
        # Turn the cut to lie along the top of the frame.
        view = viewpoints.turn(-np.degrees(np.arctan2(*(end - start)[::-1]))) @ viewpoints.shift(
            -start
        )
        points = transformed(scene.outline, view)
        left = points[:, 0].min() - scene.square
        view = viewpoints.shift(np.array([-left, 0])) @ view
        width, height = (points.max(axis=0) - (left, 0) + scene.square).astype(int).tolist()
        pixels = viewpoints.lay_over(
            viewpoints.table_under(scene, view, (width, height)), scene, view
        )
        pixels = quarter_turned(pixels, int(rng.integers(4)))
        yield PhotoCopy(name, kind, light.to_jpeg(pixels), ())


def quarter_turned(pixels: Pixels, count: int) -> Pixels:
    """Turn a picture clockwise. OpenCV numbers its three turns from 0."""
    return np.asarray(cv2.rotate(pixels, count - 1), np.uint8) if count else pixels


def _on_one_table(scenes: Sequence[Scene], rng: Generator) -> Pixels:
    """Each kingdom cut out, turned and laid on the first one's table, a square or two apart."""
    square = rng.uniform(55, 100)
    turns = [
        viewpoints.zoom(square * rng.uniform(0.92, 1.08) / scene.square)
        @ viewpoints.turn(rng.uniform(0, 360))
        for scene in scenes
    ]
    outlines = [transformed(scene.outline, view) for scene, view in zip(scenes, turns, strict=True)]
    gap = square * rng.uniform(1, 2)
    cell = np.max([np.ptp(outline, axis=0) for outline in outlines], axis=0) + gap
    width, height = (cell * (2, 1 + (len(scenes) > 2)) + gap).astype(int).tolist()
    canvas = viewpoints.table_under(scenes[0], turns[0], (width, height))
    for index, (scene, view, outline) in enumerate(zip(scenes, turns, outlines, strict=True)):
        slack = cell - gap - np.ptp(outline, axis=0)
        corner = gap + cell * (index % 2, index // 2) + slack * rng.random(2)
        placed = viewpoints.shift(corner - outline.min(axis=0)) @ view
        canvas = viewpoints.lay_over(canvas, scene, placed, whole=False)
    return canvas


def _side_by_side(scenes: Sequence[Scene], rng: Generator) -> Pixels:
    """The whole photos in a grid, each with its own table, scale and loose dominoes."""
    width, height = 1400, 1050
    canvas = np.full((height * (1 + (len(scenes) > 2)), 2 * width, 3), 110, np.uint8)
    for index, scene in enumerate(scenes):
        quarter_turns = (scene.size[1] > scene.size[0]) + 2 * int(rng.integers(2))
        scene = replace(scene, pixels=quarter_turned(scene.pixels, quarter_turns))
        # A border keeps apart two kingdoms that reach their photos' edges.
        factor = 0.9 * min(width / scene.size[0], height / scene.size[1])
        across, down = round(scene.size[0] * factor), round(scene.size[1] * factor)
        left = index % 2 * width + (width - across) // 2
        top = index // 2 * height + (height - down) // 2
        canvas[top : top + down, left : left + across] = resized(scene.pixels, (across, down))
    return canvas
