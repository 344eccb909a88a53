"""Calibrates the margin as a risk of a wrong total, on scenes that the networks never saw."""

import json
from collections import Counter
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from sklearn.linear_model import LogisticRegression

from models.pictures.assets import Assets, in_2025_artwork, load_assets
from models.chance import log_uniform, pick
from models.render.layout import shuffled_deck
from models.render.photography import ORIGIN, camera_over, new_table, photograph
from models.render.scene import random_layout
from models.seat_tables import seat_view
from scorer.common.errors import ScorerError
from scorer.rules.dominoes import BASE_BOX
from scorer.rules.kingdom import CASTLE_COLOURS, Kingdom
from scorer.rules.territories import territory_points
from scorer.vision.backends import networks
from scorer.vision.decode.photo import Photo
from scorer.vision.pipeline import read_table
from scorer.vision.reading import KINDS, Pixels
from scorer.vision.review import thresholds, trust
from scorer.vision.review.cases import KingdomCase
from scorer.vision.review.causes import plain_causes
from scorer.vision.solve.candidates import find_candidates
from scorer.vision.solve.sharing import share_one_box

_SCENES_A_JOB = 50


class Run(NamedTuple):
    margin: float
    wrong: bool


def _one_kingdom(rng: Generator, assets: Assets) -> tuple[Pixels, list[Kingdom]]:
    table, deck = new_table(rng, assets), shuffled_deck(rng)
    tilt = rng.uniform(0, 72) if rng.random() < 0.6 else rng.uniform(0, 20)
    if rng.random() < 0.08 and assets.flattened:
        photo = pick(rng, assets.flattened)
        corners = table.add_flattened(photo, ORIGIN, 0)
        kingdom = Kingdom(tuple(tuple(KINDS[kind] for kind in row) for row in photo.kinds))
    else:
        table.real_squares = pick(rng, (0, 0, 1)) if assets.squares else 0
        layout = random_layout(rng, deck)
        kingdom = layout.kingdom()
        corners = table.add_kingdom(
            layout,
            ORIGIN,
            0,
            pick(rng, CASTLE_COLOURS),
            standing=rng.random() < 0.7,
            slips=pick(rng, (0, 0, 1, 2)),
            kings=pick(rng, (0, 0, 0, 1, 2)),
        )
    if rng.random() < 0.25:
        table.add_obstacles(pick(rng, (1, 1, 2)), glare=rng.random() < 0.25)
    table.add_clutter(pick(rng, (0, 4, 12)), ORIGIN, 7, deck)
    width = int(log_uniform(rng, 420, 900) * max(1, tilt / 55))
    camera = camera_over(rng, corners, tilt, (width, width * 3 // 4), rng.uniform(0.1, 0.5))
    return photograph(table, camera, pick(rng, (0.6, 1, 1.2))), [kingdom]


def _scene(rng: Generator, assets: Assets) -> tuple[Pixels, list[Kingdom]]:
    if rng.random() > 0.04:
        return _one_kingdom(rng, assets)
    pixels, kingdoms = seat_view(rng, assets, int(rng.integers(2, 5)), rng.uniform(20, 60), 35)
    return pixels, list(kingdoms.values())


def _runs_of(pixels: Pixels, truths: list[Kingdom]) -> list[Run]:
    """One run for each kingdom that no plain cause asks about."""
    try:
        readings = read_table(Photo.from_pixels(pixels)).kingdoms
    except ScorerError:
        return []
    runs = []
    each = share_one_box([find_candidates(reading) for reading in readings], BASE_BOX)
    for reading, candidates in zip(readings, each, strict=True):
        if not plain_causes(KingdomCase(reading, candidates)):
            read = Counter(candidates.best.squares.values())
            truth = max(truths, key=lambda k: (Counter(dict(k.squares()).values()) & read).total())
            wrong = candidates.best.total != territory_points(truth)
            runs.append(Run(trust.margin(candidates), wrong))
    return runs


def _collect(data: Path, seed: int, job: int) -> list[Run]:
    networks.use_threads(1)
    assets, rng = load_assets(data, held_out=True), np.random.default_rng([seed, job, 3])
    assets = in_2025_artwork(assets) if job % 3 == 2 else assets
    return [run for _ in range(_SCENES_A_JOB) for run in _runs_of(*_scene(rng, assets))]


def collect_runs(data: Path, scenes: int, seed: int, processes: int | None = None) -> list[Run]:
    jobs = [(data, seed, job) for job in range(-(-scenes // _SCENES_A_JOB))]
    with get_context("spawn").Pool(processes) as pool:
        return [run for runs in pool.starmap(_collect, jobs, chunksize=1) for run in runs]


def fit(runs: list[Run]) -> dict[str, object]:
    """The logistic curve as JSON, with how well it matches these runs in each band of risk."""
    margins, wrong = np.array([[run.margin] for run in runs]), np.array([run.wrong for run in runs])
    curve = LogisticRegression().fit(margins, wrong)
    risks = curve.predict_proba(margins)[:, 1]
    bands = np.digitize(risks, (thresholds.MOST_RISK, 0.1, 0.3))
    return {
        "slope": round(float(curve.coef_[0, 0]), 4),
        "intercept": round(float(curve.intercept_[0]), 4),
        "calibration": [
            {
                "kingdoms": int((bands == band).sum()),
                "predicted": round(float(risks[bands == band].mean()), 4),
                "observed": round(float(wrong[bands == band].mean()), 4),
            }
            for band in np.unique(bands)
        ],
    }


def fit_trust(data: Path, weights: Path, scenes: int, seed: int, processes: int) -> None:
    text = json.dumps(fit(collect_runs(data, scenes, seed, processes)), indent=2)
    (weights / "trust.json").write_text(text + "\n", "utf-8")
    print(text)
