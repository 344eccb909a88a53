"""Shows how far one sheet of artwork carries to real photos: python -m models.control DATA

The 2025 edition is learned from its sheet, and there is no photo of it to measure on. So this
trains a throwaway classifier from nothing on the first edition's sheet alone, by the same recipe,
and measures it on the real photos of that edition. The detector is the shipped one.
"""

import argparse
from functools import partial
from pathlib import Path

import numpy as np

from models.pictures.assets import Assets, first_sheet_alone, load_assets
from models.training.dataset import render_shards
from models.training.train import TASKS, train
from scorer.cli.app import app as kingdomino
from scorer.vision.backends import networks
from scorer.vision.reading import Floats, Pixels

SHARDS, STEPS = 4, 3000


def _assets(data: Path, *, held_out: bool) -> Assets:
    return first_sheet_alone(load_assets(data, held_out=held_out))


def use_weights(folders: dict[str, Path]) -> None:
    """Make this process read with each named network from its folder."""
    import onnxruntime  # After `networks`, which turns its telemetry off.

    sessions = {
        name: onnxruntime.InferenceSession(folder / f"{name}.onnx")
        for name, folder in folders.items()
    }

    def run(name: str, pictures: Pixels) -> Floats:
        return np.asarray(sessions[name].run(None, {"pictures": pictures})[0])

    networks.use(run)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder described in models/README.md")
    parser.add_argument("--work", type=Path, default=Path("build/control"))
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    work, shipped = options.work / f"seed-{options.seed}", Path(__file__).parent / "weights"
    (work / "weights").mkdir(parents=True, exist_ok=True)
    render_shards("classifier", partial(_assets, options.data), work, options.seed, SHARDS, jobs=1)
    train("classifier", work, work / "weights", STEPS, options.seed, start=None)
    use_weights(dict.fromkeys(TASKS, shipped) | {"classifier": work / "weights"})
    kingdomino(["evaluate", str(options.data / "photos" / "table.jsonl"), "--jobs", "1"])


if __name__ == "__main__":
    main()
