"""Rebuilds models/weights from a data folder: python -m models.build DATA

An interrupted run goes on from the shards and checkpoints in the work folder.
"""

import argparse
from multiprocessing import get_context
from pathlib import Path

from models.training.dataset import render_shards
from models.training.fit_trust import fit_trust

WEIGHTS = Path(__file__).parent / "weights"
TRUST_SCENES = 800
"""Enough for about 70 wrong totals, which fix a curve of two parameters."""
# The tasks in a row run one after the other, and the rows side by side.
SCHEDULES = ({"detector": 20_000, "castle": 12_000}, {"classifier": 42_000, "look-alikes": 3_500})


def _train_in_turn(schedule: dict[str, int], work: Path, seed: int) -> None:
    from models.training.train import train  # Only this stage needs PyTorch.

    for name, steps in schedule.items():
        train(name, work, WEIGHTS, steps, seed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder described in models/README.md")
    parser.add_argument("--work", type=Path, default=Path("build/training"))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--trust-only", action="store_true", help="keep the present networks")
    options = parser.parse_args()
    if not (options.data / "dominoes").is_dir():
        parser.error(f"{options.data} is not the data folder: it has no dominoes folder")
    if not options.trust_only:
        work = options.work / f"seed-{options.seed}"
        render_shards(options.data, work, options.seed)
        with get_context("spawn").Pool(len(SCHEDULES)) as pool:
            pool.starmap(_train_in_turn, [(schedule, work, options.seed) for schedule in SCHEDULES])
    fit_trust(options.data, WEIGHTS, TRUST_SCENES, options.seed)


if __name__ == "__main__":
    main()
