"""The rows of `kingdomino benchmark`."""

import json
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import fmean

from PIL import Image

from scorer.measure.copies.plan import PhotoCopy
from scorer.measure.copies.suites import named_suite
from scorer.measure.copies.tables import TooFewKingdomsError
from scorer.measure.speed.checkouts import cold_seconds, in_turns, staged, warm_seconds
from scorer.measure.speed.processes import SCORE, BenchmarkError, run_python
from scorer.measure.summary import summarise
from scorer.measure.trials import measure_photo
from scorer.measure.truth import Truth
from scorer.vision.decode.photo import open_photo

_IMREAD = ("-c", "import cv2, sys; cv2.imread(sys.argv[1])")
_COLD_RUNS, _WARM_RUNS, _TABLES = 7, 3, 10
_LARGE_PHOTOS = {"16 megapixels": (4608, 3456), "200 megapixels": (16320, 12240)}


@dataclass(frozen=True)
class BenchmarkRow:
    measure: str
    value: float
    unit: str
    baseline: str
    baseline_value: float

    @property
    def ratio(self) -> float:
        return self.value / self.baseline_value


def speed_rows(truths: Sequence[Truth]) -> Iterator[BenchmarkRow]:
    figures = summarise([trial for truth in truths for trial in measure_photo(truth)])
    if not figures["time_ratio"]:
        raise BenchmarkError("OpenCV can decode none of these photos, so there is no baseline.")
    warm, imread = figures["mean_seconds"] * 1000, figures["mean_imread_seconds"] * 1000
    yield BenchmarkRow("Warm time a photo", warm, "ms", "cv2.imread", imread)
    cold, opencv = in_turns(
        lambda: run_python(*SCORE, truths[0].path).seconds,
        lambda: run_python("-c", "import cv2").seconds,
        _COLD_RUNS,
    )
    yield BenchmarkRow("Cold start, one photo", cold * 1000, "ms", "import cv2", opencv * 1000)


def memory_rows(truths: Sequence[Truth]) -> Iterator[BenchmarkRow]:
    with tempfile.TemporaryDirectory() as folder:
        for name, size in _LARGE_PHOTOS.items():
            large = _enlarged(truths[0].path, size, Path(folder))
            peak, baseline = (run_python(*command, large).megabytes for command in (SCORE, _IMREAD))
            yield BenchmarkRow(f"Peak memory, {name}", peak, "MB", "cv2.imread", baseline)


def batch_rows(truths: Sequence[Truth], batch: int) -> Iterator[BenchmarkRow]:
    with tempfile.TemporaryDirectory() as folder:
        few, many = (
            run_python(*SCORE, "--jobs", "1", _folder_of(Path(folder) / str(count), truths, count))
            for count in (batch // 10, batch)
        )
    photos, tenth = f"{batch} photos", f"{batch // 10} photos"
    yield BenchmarkRow(f"Time, {photos}", many.seconds, "s", tenth, few.seconds)
    yield BenchmarkRow(f"Peak memory, {photos}", many.megabytes, "MB", tenth, few.megabytes)


def table_rows(truths: Sequence[Truth]) -> Iterator[BenchmarkRow]:
    """Seated tables of four against photos of one kingdom."""
    tables = _tables_of_four(truths)
    singles = [truth.path for truth in truths if len(truth.kingdoms) == 1]
    with tempfile.TemporaryDirectory() as folder:
        photos = [Path(folder) / f"{index}.jpg" for index in range(len(tables))]
        for photo, table in zip(photos, tables, strict=True):
            photo.write_bytes(table.jpeg)
        four, one = in_turns(
            partial(warm_seconds, photos), partial(warm_seconds, singles), _WARM_RUNS
        )
        yield BenchmarkRow("Warm time, table of four", four * 1000, "ms", "one kingdom", one * 1000)
        runs = [run_python(*SCORE, photo) for photo in photos]
    peak, alone = max(run.megabytes for run in runs), run_python(*SCORE, singles[0]).megabytes
    yield BenchmarkRow("Peak memory, table of four", peak, "MB", "one kingdom", alone)
    found = fmean(len(json.loads(run.output)["kingdoms"]) for run in runs)
    yield BenchmarkRow("Kingdoms found, table of four", found, "", "those on it", 4)


def checkout_rows(truths: Sequence[Truth], other: Path) -> Iterator[BenchmarkRow]:
    photos = [truth.path for truth in truths]
    measures = (
        ("Warm time a photo", partial(warm_seconds, photos), _WARM_RUNS),
        ("Cold start, one photo", partial(cold_seconds, photos[0]), _COLD_RUNS),
    )
    with staged(other) as (this, that):
        for name, seconds, runs in measures:
            own, theirs = in_turns(partial(seconds, this), partial(seconds, that), runs)
            yield BenchmarkRow(name, own * 1000, "ms", str(other), theirs * 1000)


def _tables_of_four(truths: Sequence[Truth]) -> list[PhotoCopy]:
    suite = named_suite("seated", truths)
    plans = suite.plans_in_all(truths, ["seated-4"], _TABLES, seed=0)
    if not plans:
        raise TooFewKingdomsError(4)
    return [table for plan in plans for table in suite.make(*plan)]


def _enlarged(photo: Path, size: tuple[int, int], folder: Path) -> Path:
    """The photo as a baseline JPEG with as many pixels as `size`, in its own shape."""
    image = Image.fromarray(open_photo(photo).pixels(4096))
    factor = (size[0] * size[1] / (image.width * image.height)) ** 0.5
    large = image.resize((round(image.width * factor), round(image.height * factor)))
    path = folder / f"{size[0]}.jpg"
    large.save(path, quality=90)
    return path


def _folder_of(folder: Path, truths: Sequence[Truth], count: int) -> Path:
    folder.mkdir()
    for index, truth in enumerate(islice(cycle(truths), count)):
        (folder / f"{index}{truth.path.suffix}").symlink_to(truth.path.resolve())
    return folder
