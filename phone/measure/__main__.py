"""Builds the site, takes it offline in Chromium, and compares it with the command line.

python -m phone.measure TRUTH.jsonl... [--slowdown 4]
"""

import argparse
import tempfile
import time
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, median

from playwright.sync_api import sync_playwright

from phone.measure import player
from phone.measure.chromium import LaunchedPhone, launched
from phone.measure.static_host import StaticHost
from phone.site.builder import build_site
from scorer import ScorerError, score_photo
from scorer.measure.truth import Truth, load_truth

_LAUNCHES = 3
_TAPS = ("Wheat, 1 crown", "Lake, 1 crown") * 4


def _on_command_line(photo: Path) -> tuple[float, list[int]]:
    """Score the photo on the computer. Return the milliseconds once warm, and the totals."""
    times, totals = [], []
    for _ in range(3):
        start = time.perf_counter()
        try:
            totals = sorted(kingdom.total for kingdom in score_photo(photo).kingdoms)
        except ScorerError:
            totals = []
        times.append(1000 * (time.perf_counter() - start))
    return median(times), totals


def _report(measure: str, value: str) -> None:
    print(f"{measure:38}{value}", flush=True)


def _measure_photos(phone: LaunchedPhone, truths: Sequence[Truth], count: int) -> None:
    shown, memory = [], []
    photos = list(islice(cycle(truths), count))
    _report("The first photo", f"{player.score(phone.page, photos[-1].path).milliseconds:.0f} ms")
    for truth in photos:
        shown.append(player.score(phone.page, truth.path))
        memory.append(phone.megabytes())
    times, totals = zip(*(_on_command_line(truth.path) for truth in photos), strict=True)
    for name, average in (("mean", mean), ("median", median)):
        site, computer = average(one.milliseconds for one in shown), average(times)
        ratio = f"{site / computer:.1f} times the command line's {computer:.0f} ms"
        _report(f"A warm photo, {name}", f"{site:.0f} ms, {ratio}")
    tried = list(zip(truths, shown, totals, strict=False))
    others = [truth.name for truth, one, expected in tried if one.totals != expected]
    silent = [
        truth.name
        for truth, one, _ in tried
        if not one.is_flagged and one.totals != sorted(true.total for true in truth.kingdoms)
    ]
    _report(
        "The command line's totals", f"{len(tried) - len(others)} of {len(tried)} {others or ''}"
    )
    _report("Silent errors", f"{len(silent)} {silent or ''}")
    fifths = [memory[part * count // 5 : (part + 1) * count // 5] for part in range(5)]
    course = ", ".join(f"{median(part):.0f}" for part in fifths)
    _report(f"Memory over {count} photos", f"at most {max(memory):.0f} MB; by fifths {course}")
    _report("The browser's cache of pictures", f"{phone.megabytes('RssShmem'):.0f} MB more")


def main() -> None:
    parser = argparse.ArgumentParser("python -m phone.measure", description=__doc__.split("\n")[0])
    parser.add_argument("truth", nargs="+", type=Path, help="the photos, as for evaluate")
    parser.add_argument("--photos", type=int, default=50, help="how many to score; 5 or more")
    parser.add_argument("--slowdown", type=int, default=1, help="slow the browser this many times")
    given = parser.parse_args()
    if given.photos < 5:
        parser.error("--photos must be 5 or more")
    truths = [truth for path in given.truth for truth in load_truth(path)]
    with tempfile.TemporaryDirectory() as work, sync_playwright() as playwright:
        site, profile = Path(work, "site"), Path(work, "profile")
        build_site(site)
        host = StaticHost(site)
        with launched(playwright, profile) as phone:
            player.launch(phone.page, host.url)
        host.stop()
        _report("The whole download", f"{sum(length for _, length in host.sent) / 1e6:.1f} MB")

        launches = []
        for _ in range(_LAUNCHES):
            with launched(playwright, profile, given.slowdown) as phone:
                launches.append(player.launch(phone.page, host.url))
        front, ready = (median(times) for times in zip(*launches, strict=True))
        _report("An offline launch, to the front page", f"{front:.0f} ms")
        _report("An offline launch, ready to score", f"{ready:.0f} ms")

        with launched(playwright, profile, given.slowdown) as phone:
            player.launch(phone.page, host.url)
            _measure_photos(phone, truths, given.photos)
            player.score(phone.page, Path(__file__).parents[2] / "samples/kingdom.jpg")
            taps = [player.change_a_square(phone.page, choice) for choice in _TAPS]
            _report("A tap, to the new total", f"{median(taps):.0f} ms; at most {max(taps):.0f} ms")


if __name__ == "__main__":
    main()
