import numpy as np
import pytest

from models.training.fit_trust import Run, fit
from scorer.vision.review import trust


def test_the_stored_curve_gives_the_true_risk(monkeypatch):
    rng = np.random.default_rng(0)
    margins = rng.uniform(0, 6, 4000)
    wrong = rng.random(4000) < 1 / (1 + np.exp(margins - 1))
    stored = fit(list(map(Run, margins, wrong)))
    monkeypatch.setattr(trust, "_calibration", lambda: stored)
    assert [trust.risk(1), trust.risk(4)] == pytest.approx([0.5, 0.047], abs=0.03)
    for band in stored["calibration"]:
        assert band["observed"] == pytest.approx(band["predicted"], abs=0.03)
