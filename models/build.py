"""Rebuilds models/weights from a data folder: python -m models.build DATA

An interrupted run goes on from the traced scenes and the checkpoints in the work folder.
"""

import argparse
import os
from multiprocessing import get_context
from pathlib import Path

from models.training.examples import trace_examples

WEIGHTS = Path(__file__).parent / "weights"
SCENES = 4000
STEPS = {
    "classifier": 60_000,
    "castle": 32_000,
    "detector": 3_000,
    "survey": 33_000,
    "partner": 16_000,
}
_IN_TURN = ("classifier", "castle"), ("detector", "survey", "partner")
"""What each of two processes trains. The survey learns from what the new detector finds."""


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("data", type=Path, help="the folder described in models/README.md")
    add("--work", type=Path, default=Path("build/training"), help="for scenes and checkpoints")
    add("--jobs", type=int, default=os.cpu_count(), help="how many processes trace and train")
    add("--only", action="append", choices=STEPS, help="train this network, and keep the others")
    return parser


def _train(names: list[str], data: Path, work: Path) -> None:
    from models.training.train import train  # Only this stage needs PyTorch.

    for name in names:
        train(name, data, work, WEIGHTS, STEPS[name])


def main() -> None:
    parser = _parser()
    options = parser.parse_args()
    if not (options.data / "dominoes").is_dir():
        parser.error(f"{options.data} is not the data folder: it has no dominoes folder")
    if options.jobs < 1:
        parser.error("--jobs is 1 or more")
    trace_examples(options.data, options.work, SCENES, options.jobs)
    turns = [[name for name in turn if name in (options.only or STEPS)] for turn in _IN_TURN]
    with get_context("spawn").Pool(min(options.jobs, len(turns))) as pool:
        pool.starmap(_train, [(names, options.data, options.work) for names in turns])


if __name__ == "__main__":
    main()
