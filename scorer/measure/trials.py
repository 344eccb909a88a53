"""Scoring, timing and judging one labelled photo, or the copies made from it."""

import re
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import cv2
import numpy as np

from scorer.api import score_game, score_photo
from scorer.common.errors import ScorerError
from scorer.game.results import ScoreResult
from scorer.measure.copies.plan import CopyPlan, PhotoCopy
from scorer.measure.judge import Judgement, judge
from scorer.measure.truth import TrueKingdom, Truth, truth_line
from scorer.present.annotate import annotated_jpeg
from scorer.vision.decode.photo import open_photo

if TYPE_CHECKING:
    from scorer.teaching.box import TaughtBox

CopyMaker = Callable[[Truth, CopyPlan], Iterable[PhotoCopy]]

_warm = threading.Event()


@dataclass(frozen=True)
class Trial:
    name: str
    kind: str
    judgement: Judgement
    seconds: float
    baseline_seconds: float | None
    """What OpenCV takes just to decode the same file; `None` if it cannot."""


def measure_photo(
    truth: Truth, failures: Path | None = None, box: "TaughtBox | None" = None
) -> list[Trial]:
    if truth.other_views:
        return [_measure_game(truth, failures, box)]
    return [_measure(truth.name, truth.kind, truth.path, truth.kingdoms, failures, box)]


def measure_copies(
    task: tuple[Truth, CopyPlan],
    make: CopyMaker,
    failures: Path | None = None,
    box: "TaughtBox | None" = None,
) -> list[Trial]:
    return [
        _measure(one.name, one.kind, one.jpeg, one.kingdoms, failures, box) for one in make(*task)
    ]


def write_copies(task: tuple[Truth, CopyPlan], make: CopyMaker, folder: Path) -> list[str]:
    """Save the copies instead of measuring them. Returns their lines for a truth file."""
    lines = []
    for copy in make(*task):
        file = f"{_file_stem(copy.name)}.jpg"
        (folder / file).write_bytes(copy.jpeg)
        lines.append(truth_line([file], copy.kind, copy.kingdoms))
    return lines


def _measure_game(truth: Truth, failures: Path | None, box: "TaughtBox | None") -> Trial:
    """Several photos of one table. No time is taken, since it would not be a photo's."""
    photos = [truth.path, *truth.other_views]
    # As bytes, since a path would bring in any correction that lies beside it.
    judgement = judge(truth.kingdoms, score_game([photo.read_bytes() for photo in photos], box=box))
    if failures and not judgement.exact:
        for number, photo in enumerate(photos, start=1):
            _save(failures, f"{truth.name}.view-{number}", photo, _score(photo, box))
    return Trial(truth.name, truth.kind, judgement, 0, None)


def _measure(
    name: str,
    kind: str,
    picture: Path | bytes,
    truths: Sequence[TrueKingdom],
    failures: Path | None,
    box: "TaughtBox | None",
) -> Trial:
    if isinstance(picture, Path):
        # A photo that is missing must not pass for one that was rightly refused.
        picture.stat()
    if not _warm.is_set():  # A process's first photo also loads the networks.
        _score(picture, box)
        _warm.set()
    start = time.perf_counter()
    scored = _score(picture, box)
    seconds = time.perf_counter() - start
    judgement = judge(truths, scored)
    if failures and not judgement.exact:
        _save(failures, name, picture, scored)
    return Trial(name, kind, judgement, seconds, _decoding_seconds(picture))


def _score(picture: Path | bytes, box: "TaughtBox | None") -> ScoreResult:
    try:
        return score_photo(picture, box=box)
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
    stem = _file_stem(name)
    if isinstance(picture, bytes):
        (folder / f"{stem}.jpg").write_bytes(picture)
    if scored.kingdoms:
        drawn = annotated_jpeg(open_photo(picture), scored.kingdoms, scored.left_out)
        (folder / f"{stem}.scored.jpg").write_bytes(drawn)


def _file_stem(name: str) -> str:
    return re.sub(r"[^\w.-]+", "_", name).lstrip(".")
