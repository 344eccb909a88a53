"""Time a tournament with its report, against one a tenth of its size. Needs Linux or macOS.

python -m tests.cli.report_benchmark PHOTOS_FOLDER [COUNT]
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

ROUNDS, SEATS = 5, 4


def measure(photos, count):
    """Seconds on the clock and of CPU, peak megabytes, and the report's kilobytes a photo."""
    with tempfile.TemporaryDirectory() as scratch:
        cup, report = Path(scratch, "cup"), Path(scratch, "report.html")
        for index, photo in zip(range(count), cycle(photos)):
            round_, seat = divmod(index, count // ROUNDS)
            table = cup / f"Round {round_ + 1}" / f"Table {seat // SEATS + 1}"
            table.mkdir(parents=True, exist_ok=True)
            shutil.copy(photo, table / f"Player {seat + 1}{photo.suffix}")
        command = [sys.executable, "-m", "scorer", "tournament", cup, "--report", report]
        start = time.perf_counter()
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        child = subprocess.Popen([*command, "--jobs", "1"], **quiet)
        _, status, usage = os.wait4(child.pid, 0)
        if os.waitstatus_to_exitcode(status):
            sys.exit("Some photos were not scored.")
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
        size = report.stat().st_size / count / 1000
        return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak, size


def main(folder, count="400"):
    photos = sorted(path for path in Path(folder).iterdir() if path.suffix in (".jpg", ".png"))
    small, large = (measure(photos, size) for size in (int(count) // 10, int(count)))
    print(f"{'':16}{int(count) // 10:8}{count:>8}   Ratio")
    names = "Seconds", "CPU seconds", "Peak MB", "kB a photo"
    for name, one, other in zip(names, small, large, strict=True):
        print(f"{name:16}{one:8.1f}{other:8.1f}{other / one:8.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
