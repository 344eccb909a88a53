"""The browser's back end for pictures gives what OpenCV gives."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from phone.host.pictures import BrowserPictures
from scorer.vision.backends import opencv
from scorer.vision.frames import project

LOOPS = Path(__file__).parents[2] / "phone/static/pixels.js"
RUN_A_LOOP = """
import { readFileSync } from "node:fs";
const { source, name, arrays } = JSON.parse(readFileSync(0, "utf8"));
const loops = await import(`data:text/javascript,${encodeURIComponent(source)}`);
const typed = arrays.map(([kind, data, shape]) => ({ data: globalThis[kind].from(data), shape }));
loops[name](...typed);
console.log(JSON.stringify([...typed.at(-1).data]));
"""
SLANT = np.array([[0.9, 0.3, -6], [-0.2, 1.1, 4], [0.002, 0.004, 1]])


class LoopsOnNode:
    def __getattr__(self, name):
        def run(*arrays):
            kinds = {"uint8": "Uint8Array", "float64": "Float64Array"}
            sent = [(kinds[one.dtype.name], one.ravel().tolist(), one.shape) for one in arrays]
            job = json.dumps({"source": LOOPS.read_text(), "name": name, "arrays": sent})
            command = ["node", "--input-type=module", "--eval", RUN_A_LOOP]
            arrays[-1].flat = json.loads(subprocess.check_output(command, input=job, text=True))

        return run


@pytest.fixture
def in_browser(unavailable):
    if not shutil.which("node"):
        unavailable("Node.js is not on PATH.")
    return BrowserPictures(LoopsOnNode())


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("resize", [(31, 20)]),
        ("resize", [(90, 77)]),
        ("affine_crops", [np.array([SLANT[:2], 1.7 * SLANT[:2]]), 48]),
        ("warp_perspective", [SLANT, (70, 50)]),
        ("grey", []),
    ],
)
def test_pixels_agree(in_browser, name, arguments):
    pixels = np.random.default_rng(1).integers(0, 256, (41, 62, 3), np.uint8)[:40]
    ours, theirs = (getattr(one, name)(pixels, *arguments) for one in (in_browser, opencv))
    assert ours.shape == theirs.shape
    # OpenCV before 5 rounds each place to a 32nd of a pixel.
    assert np.abs(ours.astype(int) - theirs).max() <= 8
    assert np.abs(ours.astype(int) - theirs).mean() < 1


@pytest.mark.parametrize("count", [4, 5, 100])
def test_homographies_agree(count):
    chance = np.random.default_rng(count)
    source = chance.uniform(-3, 3, (count, 2))
    target = project(SLANT, 20 * source) * 10 + chance.normal(0, 2, source.shape)
    ours, theirs = (one.fit_homography(source, target) for one in (BrowserPictures(None), opencv))
    assert project(ours, source) == pytest.approx(project(theirs, source), abs=0.02)


def test_points_on_a_line_fix_no_homography():
    line = np.array([(n, 2.0 * n) for n in range(6)])
    assert BrowserPictures(None).fit_homography(line, line + 1) is None
