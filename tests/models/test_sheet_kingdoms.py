import numpy as np
import pytest

from models.sheet_kingdoms import write_kingdoms
from scorer.measure.copies.cutouts import flattened, kingdom_of
from scorer.measure.copies.sprites import PIXELS_A_SQUARE
from scorer.measure.truth import load_truth
from scorer.rules.dominoes import BASE_BOX
from scorer.vision.reading import KINDS


def test_each_square_lies_where_the_truth_says(tmp_path):
    halves = [[KINDS.index(half) * 14 for half in domino] for domino in BASE_BOX] + [[255] * 2] * 2
    greys = np.array(halves, np.uint8).reshape(5, 10, 2).transpose(1, 0, 2).reshape(10, 10)
    sheet = np.kron(greys[..., None], np.ones((40, 40, 3), np.uint8))
    write_kingdoms(sheet, tmp_path, 1, 0, unknown=False)
    (truth,) = load_truth(tmp_path / "truth.jsonl")
    middles = flattened(truth).pixels[
        PIXELS_A_SQUARE::PIXELS_A_SQUARE, PIXELS_A_SQUARE::PIXELS_A_SQUARE
    ]
    for place, square in kingdom_of(truth).squares():
        grey = 255 if square.is_castle else KINDS.index(square) * 14
        assert middles[place][0] == pytest.approx(grey, abs=4)
