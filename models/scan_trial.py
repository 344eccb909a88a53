"""Scans traced sweeps over seated tables, and sets the results beside the truth.

python -m models.scan_trial DATA [--sweeps 100] [--seed 0] [--frame-ms 300]
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from itertools import count
from pathlib import Path

import numpy as np

from models.pictures.assets import load_assets
from models.render.sweeps import SECONDS, Sweep
from scorer.game.found import Found
from scorer.game.scoring import score_inputs
from scorer.game.settling import was_misread
from scorer.game.twins import align
from scorer.rules.kingdom import Kingdom
from scorer.rules.options import Options
from scorer.rules.territories import territory_points
from scorer.scan.session import Scan
from scorer.vision.backends import networks
from scorer.vision.decode.photo import Photo

_SKIPPED_FRAME_MS = 70
"""What a frame costs the browser when it is found blurred, and so not read."""


def judge_game(photos: Sequence[Found], truth: Sequence[Kingdom]) -> dict[str, bool]:
    """How the game from these photos compares with the true kingdoms."""
    results = [one.result for one in score_inputs(photos, Options()).ranking] if photos else []
    nearest = [max(truth, key=lambda true: align(true, one.kingdom)[0]) for one in results]
    pairs = list(zip(results, nearest, strict=True))
    is_everyone = Counter(nearest) == Counter(truth)
    return {
        "every kingdom exact": is_everyone
        and not any(was_misread(one.kingdom, true) for one, true in pairs),
        "every kingdom sure": is_everyone and not any(one.needs_review for one in results),
        "a kingdom missed": len(set(nearest)) < len(truth),
        "a kingdom counted twice": len(set(nearest)) < len(nearest),
        "a silent error": any(
            not one.needs_review and one.total != territory_points(true) for one, true in pairs
        ),
    }


def scanned(sweep: Sweep, frame_ms: float) -> list[Found]:
    """The frames that a scan keeps, when reading one takes this long."""
    scan, seconds = Scan(Options()), 0.0
    for number in count():
        state = scan.look(number, Photo.from_pixels(sweep.frame(seconds)))
        seconds += (frame_ms if state.was_read else _SKIPPED_FRAME_MS) / 1000
        if seconds >= SECONDS:
            break
    return list(scan.best_frames().values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--sweeps", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--frame-ms", type=float, default=300, help="the browser's time a frame")
    given = parser.parse_args()
    networks.use_threads(1)
    assets, counts = load_assets(given.data, held_out=True), Counter[str]()
    for number in range(given.sweeps):
        rng = np.random.default_rng([given.seed, 4, number])
        sweep = Sweep(rng, assets, 2 + number // 2 % 3, ("first", "2025")[number % 2])
        photos = scanned(sweep, given.frame_ms)
        verdicts = judge_game(photos, sweep.kingdoms)
        counts.update({name: int(holds) for name, holds in verdicts.items()})
        held = ", ".join(filter(verdicts.get, verdicts)) or "flagged"
        print(f"{number:3} {len(photos)} frames kept: {held}", flush=True)
    for name, total in counts.items():
        print(f"{name:40}{total} of {given.sweeps}")


if __name__ == "__main__":
    main()
