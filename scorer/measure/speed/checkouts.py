"""This release's speed beside that of another checkout, with the same Python and libraries."""

import compileall
import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from statistics import median

from scorer.measure.speed.processes import SCORE, BenchmarkError, run_python

_WARM = """
import sys, time, scorer
scorer.score_photo(sys.argv[1])
start = time.perf_counter()
for photo in sys.argv[1:]:
    scorer.score_photo(photo)
print((time.perf_counter() - start) / len(sys.argv[1:]))
"""


def check_checkout(folder: Path) -> None:
    for part in ("scorer", "models/weights"):
        if not (folder / part).is_dir():
            raise BenchmarkError(f"{folder} is not a checkout of this project: it has no {part}.")


@contextmanager
def staged(other: Path) -> Iterator[tuple[Path, Path]]:
    """This release and the other, each laid out and compiled as an installed package is.

    A checkout that is run where it lies would load the weights of the installed release.
    """
    sources = (
        (Path(str(files("scorer"))), Path(str(files("scorer.weights")))),
        (other / "scorer", other / "models" / "weights"),
    )
    with tempfile.TemporaryDirectory() as temporary:
        folders = Path(temporary) / "this", Path(temporary) / "other"
        for folder, (package, weights) in zip(folders, sources, strict=True):
            for source, target in ((package, "scorer"), (weights, "scorer/weights")):
                ignored = shutil.ignore_patterns("__pycache__", "weights")
                shutil.copytree(source, folder / target, ignore=ignored)
            compileall.compile_dir(folder, quiet=1)
        yield folders


def warm_seconds(photos: Sequence[Path], packages: Path | None = None) -> float:
    """The mean time to score a photo, in a process that has already scored one."""
    return float(run_python("-c", _WARM, *map(Path.resolve, photos), packages=packages).output)


def cold_seconds(photo: Path, packages: Path) -> float:
    return run_python(*SCORE, photo.resolve(), packages=packages).seconds


def in_turns(
    one: Callable[[], float], other: Callable[[], float], runs: int
) -> tuple[float, float]:
    """Each measure's median. They take turns to go first, so a drift in load favours neither."""
    figures: tuple[list[float], list[float]] = [], []
    for run in range(runs):
        for side in (run % 2, 1 - run % 2):
            figures[side].append((one, other)[side]())
    return median(figures[0]), median(figures[1])
