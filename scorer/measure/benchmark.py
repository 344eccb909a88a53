"""Speed and memory, each beside a baseline from the same run."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from PIL import Image

from scorer.measure.summary import summarise
from scorer.measure.trials import measure_photo
from scorer.measure.truth import Truth
from scorer.vision.decode.photo import open_photo

_SCORE = (sys.executable, "-m", "scorer", "score", "--format", "json")
_IMPORT_OPENCV = (sys.executable, "-c", "import cv2")
_IMREAD = (sys.executable, "-c", "import cv2, sys; cv2.imread(sys.argv[1])")
_COLD_RUNS = 7
_LARGE_PHOTOS = {"16 megapixels": (4608, 3456), "200 megapixels": (16320, 12240)}

# A child's peak memory starts from its parent's, so a small process stands in between.
_WATCHER = """
import json, resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
seconds = time.perf_counter() - start
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
peak *= 1 if sys.platform == "darwin" else 1024
print(json.dumps([seconds, peak / 1e6, done.returncode, done.stderr[-500:]]))
"""


class BenchmarkError(RuntimeError):
    pass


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


def run_benchmark(truths: Sequence[Truth], batch: int) -> Iterator[BenchmarkRow]:
    """Each row as it is measured. The first photo stands for the cold start and the memory."""
    figures = summarise([trial for truth in truths for trial in measure_photo(truth)])
    if not figures["time_ratio"]:
        raise BenchmarkError("OpenCV can decode none of these photos, so there is no baseline.")
    warm, imread = figures["mean_seconds"] * 1000, figures["mean_imread_seconds"] * 1000
    yield BenchmarkRow("Warm time a photo", warm, "ms", "cv2.imread", imread)

    photo = truths[0].path
    runs = [
        (_time_and_memory(*_SCORE, photo)[0], _time_and_memory(*_IMPORT_OPENCV)[0])
        for _ in range(_COLD_RUNS)
    ]
    cold, opencv = (median(times) * 1000 for times in zip(*runs, strict=True))
    yield BenchmarkRow("Cold start, one photo", cold, "ms", "import cv2", opencv)

    with tempfile.TemporaryDirectory() as folder:
        for name, size in _LARGE_PHOTOS.items():
            large = _enlarged(photo, size, Path(folder))
            peak, baseline = (
                _time_and_memory(*_SCORE, large)[1],
                _time_and_memory(*_IMREAD, large)[1],
            )
            yield BenchmarkRow(f"Peak memory, {name}", peak, "MB", "cv2.imread", baseline)
        few, many = (
            _time_and_memory(
                *_SCORE, "--jobs", "1", _folder_of(Path(folder) / str(count), truths, count)
            )
            for count in (batch // 10, batch)
        )
    yield BenchmarkRow(f"Time, {batch} photos", many[0], "s", f"{batch // 10} photos", few[0])
    yield BenchmarkRow(
        f"Peak memory, {batch} photos", many[1], "MB", f"{batch // 10} photos", few[1]
    )


def _time_and_memory(*command: str | Path) -> tuple[float, float]:
    """A command's seconds and peak megabytes."""
    watcher = [sys.executable, "-c", _WATCHER, *map(str, command)]
    seconds, peak, status, messages = json.loads(subprocess.check_output(watcher))
    if status:
        raise BenchmarkError(f"Every photo must be scored, but a run ended with: {messages}")
    return seconds, peak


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
