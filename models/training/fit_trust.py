"""Fits the trust model on whole-pipeline runs over scenes that the networks never saw."""

import json
from collections import Counter
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, log_loss
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from models.render.assets import Assets, load_assets
from models.render.chance import log_uniform, pick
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
from scorer.vision.read.pipeline import read_table
from scorer.vision.reading import KINDS, Floats, Pixels
from scorer.vision.review import trust
from scorer.vision.review.causes import plain_causes
from scorer.vision.solve.candidates import find_candidates
from scorer.vision.solve.sharing import share_one_box

THRESHOLD = 0.03
"""A review costs a glance and a wrong score costs the game: ask above a 3% risk."""
_SCENES_A_JOB = 100


class Run(NamedTuple):
    features: dict[str, float]
    wrong: bool
    kingdom: str


def _one_kingdom(rng: Generator, assets: Assets) -> tuple[Pixels, list[Kingdom]]:
    table, deck = new_table(rng, assets), shuffled_deck(rng)
    tilt = rng.uniform(0, 72) if rng.random() < 0.6 else rng.uniform(0, 20)
    if rng.random() < 0.08:
        photo = pick(rng, assets.flattened)
        corners = table.add_flattened(photo, ORIGIN, 0)
        kingdom = Kingdom(tuple(tuple(KINDS[kind] for kind in row) for row in photo.kinds))
    else:
        table.real_squares = pick(rng, (0, 0, 1))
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
    """One run for each kingdom that only the trust model stands behind."""
    try:
        readings = read_table(Photo.from_pixels(pixels)).kingdoms
    except ScorerError:
        return []
    runs = []
    each = share_one_box([find_candidates(reading) for reading in readings], BASE_BOX)
    for reading, candidates in zip(readings, each, strict=True):
        if not plain_causes(reading, candidates):
            read = Counter(candidates.best.squares.values())
            truth = max(truths, key=lambda k: (Counter(dict(k.squares()).values()) & read).total())
            wrong = candidates.best.total != territory_points(truth)
            name = " ".join(sorted(" ".join(truth.lines()).split()))
            runs.append(Run(trust.features(reading, candidates), wrong, name))
    return runs


def _collect(data: Path, seed: int, job: int) -> list[Run]:
    networks.use_threads(1)
    assets, rng = load_assets(data, held_out=True), np.random.default_rng([seed, job, 3])
    return [run for _ in range(_SCENES_A_JOB) for run in _runs_of(*_scene(rng, assets))]


def collect_runs(data: Path, scenes: int, seed: int) -> list[Run]:
    jobs = [(data, seed, job) for job in range(-(-scenes // _SCENES_A_JOB))]
    with get_context("spawn").Pool() as pool:
        return [run for runs in pool.starmap(_collect, jobs, chunksize=1) for run in runs]


def _model() -> Pipeline:
    return make_pipeline(StandardScaler(), LogisticRegression(C=0.3, max_iter=1000))


def _figures(risks: Floats, wrong: np.ndarray, flagged: int) -> dict[str, float]:
    return {
        "log_loss": round(log_loss(wrong, risks), 4),
        "average_precision": round(average_precision_score(wrong, risks), 3),
        "silent_errors": int(wrong[np.argsort(-risks, kind="stable")[flagged:]].sum()),
    }


def fit(runs: list[Run]) -> dict[str, object]:
    """The model as JSON, with how it and the margin alone do when as many runs are flagged."""
    names = list(runs[0].features)
    table = np.array([[run.features[name] for name in names] for run in runs])
    wrong, kingdoms = np.array([run.wrong for run in runs]), [run.kingdom for run in runs]

    def risks(columns: Floats) -> Floats:
        return cross_val_predict(
            _model(), columns, wrong, groups=kingdoms, cv=GroupKFold(5), method="predict_proba"
        )[:, 1]

    full, margin_alone = risks(table), risks(table[:, [names.index("margin")]])
    flagged = int((full > THRESHOLD).sum())
    bands = np.digitize(full, (0.01, THRESHOLD, 0.1, 0.3))
    scaler, regression = _model().fit(table, wrong)
    weights = regression.coef_[0] / scaler.scale_
    return {
        "weights": dict(zip(names, weights.round(5).tolist(), strict=True)),
        "intercept": round(float(regression.intercept_[0] - weights @ scaler.mean_), 5),
        "threshold": THRESHOLD,
        "cross_validation": {
            "kingdoms": len(runs),
            "wrong": int(wrong.sum()),
            "flagged": flagged,
            "model": _figures(full, wrong, flagged),
            "margin_alone": _figures(margin_alone, wrong, flagged),
            "calibration": [
                {
                    "kingdoms": int((bands == band).sum()),
                    "predicted": round(float(full[bands == band].mean()), 4),
                    "observed": round(float(wrong[bands == band].mean()), 4),
                }
                for band in np.unique(bands)
            ],
        },
    }


def fit_trust(data: Path, weights: Path, scenes: int, seed: int) -> None:
    text = json.dumps(fit(collect_runs(data, scenes, seed)), indent=2)
    (weights / "trust.json").write_text(text + "\n", "utf-8")
    print(text)
