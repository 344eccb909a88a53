"""Builds the site, takes it offline in Chromium, and compares it with the command line.

python -m phone.measure TRUTH.jsonl... [--slowdown 4] [--baseline SITE]

It needs Linux, Chromium and the `dev` extra, and times up to the frame that shows each answer.
`--slowdown` pauses the whole browser, since Chromium's throttle spares workers.
"""

import argparse
import tempfile
import time
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, median

import numpy as np
from PIL import Image, ImageOps
from playwright.sync_api import Playwright, sync_playwright

from phone.measure import player
from phone.measure.camera import camera_flags
from phone.measure.chromium import LaunchedPhone, launched
from phone.measure.static_host import StaticHost
from phone.site.builder import build_site
from scorer import ScorerError, score_photo
from scorer.measure.truth import Truth, load_truth
from scorer.vision.backends import networks

_SAMPLE = Path(__file__).parents[2] / "samples/kingdom.jpg"
_TAPS = ("Wheat, 1 crown", "Lake, 1 crown") * 2
_SCAN_PARTS = 4


def _on_command_line(photo: Path) -> tuple[float, list[int]]:
    """Score the photo on one thread. Return the processor's milliseconds, and the totals."""
    times, totals = [], []
    for _ in range(2):
        start = time.process_time()
        try:
            kingdoms = score_photo(photo).kingdoms
            totals = sorted(min(one.total_range or [one.total]) for one in kingdoms)
        except ScorerError:
            totals = []
        times.append(1000 * (time.process_time() - start))
    return times[-1], totals


def _report(measure: str, value: str) -> None:
    print(f"{measure:38}{value}", flush=True)


def _times(clock: float, busy: float) -> str:
    return f"{clock:.0f} ms by the clock, {busy:.0f} ms of processor time"


def _measure_photos(phone: LaunchedPhone, photos: Sequence[Truth]) -> list[player.ShownScores]:
    player.score(phone.page, photos[-1].path)
    shown, memory = [], []
    for truth in photos:
        shown.append(player.score(phone.page, truth.path, phone.busy_milliseconds))
        memory.append(phone.megabytes())
    clock, busy = mean(one.milliseconds for one in shown), mean(one.busy for one in shown)
    _report("A warm photo, mean", _times(clock, busy))
    course = ", ".join(f"{np.median(part):.0f}" for part in np.array_split(memory, 5))
    _report(
        f"Memory over {len(photos)} photos", f"at most {max(memory):.0f} MB; by fifths {course}"
    )
    return shown


def _check_totals(photos: Sequence[Truth], shown: Sequence[player.ShownScores]) -> None:
    times, totals = zip(*(_on_command_line(truth.path) for truth in photos), strict=True)
    _report("The command line, mean", f"{mean(times):.0f} ms of processor time")
    tried = list(zip(photos, shown, totals, strict=True))
    others = [truth.name for truth, one, expected in tried if one.totals != expected]
    silent = [
        truth.name
        for truth, one, _ in tried
        if not one.is_flagged and one.totals != sorted(true.total for true in truth.kingdoms)
    ]
    _report("The command line's totals", f"{len(tried) - len(others)} of {len(tried)} {others}")
    _report("Silent errors", f"{len(silent)} {silent}")


def _measure_scan(phone: LaunchedPhone, frame: Path, seconds: float) -> None:
    player.begin_scan(phone.page)
    before, memory = phone.busy_milliseconds(with_page=False), []
    for _ in range(_SCAN_PARTS):
        time.sleep(seconds / _SCAN_PARTS)
        memory.append(f"{phone.megabytes():.0f}")
    busy, times = phone.busy_milliseconds(with_page=False) - before, player.end_scan(phone.page)
    _report(f"A frame of one kingdom, mean of {len(times)}", _times(mean(times), busy / len(times)))
    _report("The slowest quarter of them", f"{mean(sorted(times)[len(times) * 3 // 4 :]):.0f} ms")
    _report("The command line on that frame", f"{_on_command_line(frame)[0]:.0f} ms")
    _report(f"Memory over a scan of {seconds:.0f} s", f"{', '.join(memory)} MB")


def _install(playwright: Playwright, site: Path, profile: Path, given: argparse.Namespace) -> str:
    """Install the site, stop its host, and time its launches. Returns its address."""
    host = StaticHost(site)
    with launched(playwright, profile) as phone:
        player.launch(phone.page, host.url)
        player.score(phone.page, _SAMPLE)
    host.stop()
    _report("The whole download", f"{sum(length for _, length in host.sent) / 1e6:.2f} MB")
    launches = []
    for _ in range(given.launches):
        with launched(playwright, profile, given.slowdown) as phone:
            before = phone.busy_milliseconds()
            front, ready = player.launch(phone.page, host.url)
            launches.append((front, ready, phone.busy_milliseconds() - before))
    front, ready, busy = (median(times) for times in zip(*launches, strict=True))
    _report("An offline launch, to the front page", f"{front:.0f} ms")
    _report("An offline launch, ready to score", _times(ready, busy))
    return host.url


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m phone.measure", description=__doc__.split("\n")[0])
    parser.add_argument("truth", nargs="+", type=Path, help="the photos, as for evaluate")
    parser.add_argument("--photos", type=int, default=50, help="how many to score; 5 or more")
    parser.add_argument("--launches", type=int, default=3, help="how many to time")
    parser.add_argument("--scan-seconds", type=float, default=120)
    parser.add_argument("--slowdown", type=int, default=1, help="slow the browser this many times")
    parser.add_argument("--baseline", type=Path, help="another built site, to time first")
    given = parser.parse_args()
    if given.photos < 5 or given.launches < 1:
        parser.error("--photos must be 5 or more, and --launches 1 or more")
    return given


def main() -> None:
    given = _arguments()
    networks.use_threads(1)
    truths = [truth for path in given.truth for truth in load_truth(path)]
    spread = truths[:: max(1, len(truths) // given.photos)]
    photos = list(islice(cycle(spread), given.photos))
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        work = Path(folder)
        if given.baseline:
            print("The baseline")
            url = _install(playwright, given.baseline, work / "baseline", given)
            with launched(playwright, work / "baseline", given.slowdown) as phone:
                player.launch(phone.page, url)
                _measure_photos(phone, photos)
            print("This tree")
        build_site(work / "site")
        url = _install(playwright, work / "site", work / "profile", given)
        frame = ImageOps.pad(Image.open(_SAMPLE), (1920, 1080), color="tan")
        frame.save(work / "frame.jpg", quality=90)
        camera = camera_flags([np.asarray(frame)], 1, work)
        with launched(playwright, work / "profile", given.slowdown, camera) as phone:
            player.launch(phone.page, url)
            _check_totals(photos, _measure_photos(phone, photos))
            _measure_scan(phone, work / "frame.jpg", given.scan_seconds)
            player.score(phone.page, _SAMPLE)
            taps = [player.change_a_square(phone.page, choice) for choice in _TAPS]
            _report("A tap, to the new total", f"{median(taps):.0f} ms; at most {max(taps):.0f} ms")


if __name__ == "__main__":
    main()
