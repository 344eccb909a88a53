"""Rebuilds models/weights from a data folder: python -m models.build DATA

An interrupted run goes on from the shards and checkpoints in the work folder.
"""

import argparse
import os
import zlib
from functools import partial
from pathlib import Path

from models.pictures.assets import load_assets
from models.training.dataset import AssetSource, render_shards
from models.training.fit_trust import fit_trust
from models.training.owners_photos import with_owners_photos
from scorer.common.errors import ScorerError

WEIGHTS = Path(__file__).parent / "weights"
START = "363b480"
"""The commit whose weights training goes on from. They know the first edition alone."""
SHARDS = 20
STEPS = {"detector": 3000, "classifier": 20_000, "castle": 5000, "gaps": 5000}
FROM_NOTHING = 5
"""How many times as many shards and steps a run without starting weights takes."""
TRUST_SCENES = 800
"""Enough for about 70 wrong totals, which fix a curve of two parameters."""


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("data", type=Path, help="the folder described in models/README.md")
    add("--work", type=Path, default=Path("build/training"), help="for shards and checkpoints")
    add("--seed", type=int, default=0)
    add("--jobs", type=int, default=os.cpu_count(), help="how many processes render and read")
    add("--photos", type=Path, metavar="DIR", help="also train on these corrected photos")
    add("--only", action="append", choices=STEPS, help="train this network, and keep the others")
    either = parser.add_mutually_exclusive_group().add_argument
    either("--start", default=START, metavar="COMMIT", help="go on from this commit's weights")
    either("--from-nothing", action="store_true", help="start from random weights")
    either("--trust-only", action="store_true", help="keep the present networks")
    return parser


def _train_networks(options: argparse.Namespace) -> None:
    from models.training.train import train  # Only this stage needs PyTorch.

    start, length = (None, FROM_NOTHING) if options.from_nothing else (options.start, 1)
    assets_of: AssetSource = partial(load_assets, options.data)
    # A run must not take up the shards or checkpoints of one with other options.
    run = f"seed-{options.seed}-from-{start or 'nothing'}"
    if options.photos:
        assets_of = partial(with_owners_photos, options.data, options.photos)
        squares = [one for kind in assets_of(held_out=False).owners.values() for one in kind]
        print(f"{options.photos} adds {len(squares)} squares", flush=True)
        run += f"-photos-{zlib.crc32(b''.join(one.tobytes() for one in squares)):08x}"
    work = options.work / run
    for name in options.only or STEPS:
        render_shards(name, assets_of, work, options.seed, SHARDS * length, options.jobs)
        train(name, work, WEIGHTS, STEPS[name] * length, options.seed, start)


def main() -> None:
    parser = _parser()
    options = parser.parse_args()
    if not (options.data / "dominoes").is_dir():
        parser.error(f"{options.data} is not the data folder: it has no dominoes folder")
    if options.jobs < 1:
        parser.error("--jobs is 1 or more")
    try:
        if not options.trust_only:
            _train_networks(options)
    except ScorerError as error:
        parser.error(str(error))
    fit_trust(options.data, WEIGHTS, TRUST_SCENES, options.seed, options.jobs)


if __name__ == "__main__":
    main()
