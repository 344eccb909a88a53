"""Scoring, timing and judging one labelled photo, or the copies made from it."""

import re
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from scorer.api import score_photo
from scorer.drawing.annotate import annotated_jpeg
from scorer.errors import ScorerError
from scorer.measure.copies import PhotoCopy
from scorer.measure.judge import Judgement, judge
from scorer.measure.truth import TrueKingdom, Truth
from scorer.results import ScoreResult
from scorer.vision.decode.photo import open_photo

_warm = threading.Event()


@dataclass(frozen=True)
class Trial:
    name: str
    kind: str
    judgement: Judgement
    seconds: float
    baseline_seconds: float | None
    """What OpenCV takes just to decode the same file; `None` if it cannot."""


def measure_photo(truth: Truth, failures: Path | None = None) -> list[Trial]:
    return [_measure(truth.name, truth.kind, truth.path, truth.kingdoms, failures)]


def measure_copies(
    truth: Truth, make: Callable[[Truth], Iterable[PhotoCopy]], failures: Path | None = None
) -> list[Trial]:
    return [
        _measure(copy.name, copy.kind, copy.jpeg, copy.kingdoms, failures) for copy in make(truth)
    ]


def _measure(
    name: str,
    kind: str,
    picture: Path | bytes,
    truths: Sequence[TrueKingdom],
    failures: Path | None,
) -> Trial:
    if isinstance(picture, Path):
        # A photo that is missing must not pass for one that was rightly refused.
        picture.stat()
    if not _warm.is_set():  # A process's first photo also loads the networks.
        _score(picture)
        _warm.set()
    start = time.perf_counter()
    scored = _score(picture)
    seconds = time.perf_counter() - start
    judgement = judge(truths, scored)
    if failures and not judgement.exact:
        _save(failures, name, picture, scored)
    return Trial(name, kind, judgement, seconds, _decoding_seconds(picture))


def _score(picture: Path | bytes) -> ScoreResult:
    try:
        return score_photo(picture)
    except ScorerError as error:
        return ScoreResult("", error=error)


def _decoding_seconds(picture: Path | bytes) -> float | None:
    start = time.perf_counter()
    if isinstance(picture, Path):
        pixels = cv2.imread(str(picture))
    else:
        pixels = cv2.imdecode(np.frombuffer(picture, np.uint8), cv2.IMREAD_COLOR)
    return None if pixels is None else time.perf_counter() - start


def _save(folder: Path, name: str, picture: Path | bytes, scored: ScoreResult) -> None:
    stem = re.sub(r"[^\w.-]+", "_", name).lstrip(".")
    if isinstance(picture, bytes):
        (folder / f"{stem}.jpg").write_bytes(picture)
    if scored.kingdoms:
        drawn = annotated_jpeg(open_photo(picture), scored.kingdoms)
        (folder / f"{stem}.scored.jpg").write_bytes(drawn)
