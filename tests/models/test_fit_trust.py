import numpy as np
import pytest

from models.training.fit_trust import Run, fit
from scorer.vision.review.trust import TrustModel


def test_the_stored_model_gives_the_true_risk_and_beats_the_margin():
    rng = np.random.default_rng(0)
    margin, blur = rng.uniform(0, 6, 4000), rng.normal(10, 2, 4000)
    wrong = rng.random(4000) < 1 / (1 + np.exp(margin - (blur - 10)))
    rows = zip(margin, blur, wrong, strict=True)
    stored = fit([Run({"margin": m, "blur": b}, w, str(n)) for n, (m, b, w) in enumerate(rows)])
    model = TrustModel(stored["weights"], stored["intercept"], stored["threshold"])
    assert model.risk({"margin": 2, "blur": 12}) == pytest.approx(0.5, abs=0.05)
    figures = stored["cross_validation"]
    assert figures["model"]["silent_errors"] < figures["margin_alone"]["silent_errors"]
