"""Teach a box from each of some recoloured games, and read the other photos with it.

python -m tests.teaching.trial PHOTOS_FOLDER [CHANNELS [GAME...]]

CHANNELS is the new order of red, green and blue, such as 120. A GAME is its first photo's number.
"""

import sys
import tempfile
import time
from pathlib import Path

from click.testing import CliRunner

from scorer.cli.app import app
from scorer.measure.folders import load_labelled
from scorer.measure.summary import summarise
from scorer.measure.trials import measure_photo
from scorer.rules.legality import same_kingdom
from scorer.teaching.files import open_box
from scorer.vision.backends.networks import use_threads
from tests.teaching.recolouring import recoloured, truth_lines


def measure(name, truths, box):
    start = time.process_time()
    report = summarise([trial for one in truths for trial in measure_photo(one, box=box)])
    print(
        f"{name}: {report['exact_kingdoms']} of {report['kingdoms']} exact, "
        f"{report['flagged']} flagged, {report['silent_errors']} silent, "
        f"{(time.process_time() - start) / len(truths) * 1000:.0f} ms of CPU a photo",
        *(f"\n  {one['photo']}: {'; '.join(one['faults'])}" for one in report["failures"] if box),
        flush=True,
    )


def main(photos, channels="120", *games):
    use_threads(1)
    photos, order = Path(photos), tuple(map(int, channels))
    cropped = truth_lines(photos / "cropped.jsonl")
    close = [line for line in truth_lines(photos / "traced.jsonl") if line["kind"] == "close"]
    with tempfile.TemporaryDirectory() as work:
        later = load_labelled(recoloured(cropped, photos, Path(work, "cropped"), order))
        traced = load_labelled(recoloured(close, photos, Path(work, "traced"), order))
        measure("Cropped, own colours, no box", load_labelled(photos / "cropped.jsonl")[::3], None)
        measure("Cropped, no box", later[::3], None)
        measure("Traced, no box", traced, None)
        for game in games or ("01", "17", "42"):
            first = [line["photo"] for line in cropped].index(f"cropped/{game}.jpg")
            folder = recoloured(cropped[first : first + 4], photos, Path(work, game), order)
            file, start = folder / "taught.box", time.process_time()
            said = CliRunner().invoke(app, ["teach", str(folder), "--output", str(file)]).output
            print(f"\n{said}{time.process_time() - start:.1f} s, {file.stat().st_size:,} bytes")
            taught = [one.kingdoms[0].kingdom for one in later[first : first + 4]]
            others = [
                one
                for one in later
                if not any(same_kingdom(one.kingdoms[0].kingdom, own) for own in taught)
            ]
            measure(f"Other games, box {game}", others, open_box(file))
            measure(f"Traced, box {game}", traced, open_box(file))


if __name__ == "__main__":
    main(*sys.argv[1:])
