import json

import numpy as np

from scorer.vision.reading import FOREIGN_KIND, KINDS, TOWN_KIND, Reading
from scorer.vision.review.causes import Cause
from scorer.vision.review.settle import settle
from tests.vision.readings import reading


def test_a_stored_reading_settles_as_the_fresh_one_did():
    fresh = reading("C G1~G2 W0", "F1 W0|F0 .", squash=0.6)
    stored = Reading.from_dict(json.loads(json.dumps(fresh.to_dict())))
    (before,), (after,) = settle([fresh]), settle([stored])
    assert (after.kingdom, after.doubts, after.causes) == (
        before.kingdom,
        before.doubts,
        before.causes,
    )
    assert stored.evidence == fresh.evidence
    np.testing.assert_allclose(stored.corners, fresh.corners, atol=1e-5)


def test_a_stored_cause_that_is_not_known_still_asks_and_is_kept():
    stored = Reading.from_dict(reading("C F1 W0").to_dict() | {"causes": ["eclipse"]})
    assert settle([stored])[0].causes == (Cause.UNSURE,)
    assert stored.to_dict()["causes"] == ["eclipse"]


def test_a_reading_stored_without_towns_keeps_the_meaning_of_each_chance():
    faces = "F0 F1 G0 G1 G2 L0 L1 M0 M1 M2 M3 S0 S1 S2 W0 W1"
    order = [*faces.split(), "C", "None", "foreign"]
    stored = reading("C F1 W0").to_dict() | {"costs": (9000 - 9000 * np.eye(19))[None].tolist()}
    (chances,) = Reading.from_dict(stored).probabilities
    names = [*map(str, KINDS), "foreign"]
    assert [names[kind] for kind in chances.argmax(axis=1)] == order
    assert chances[:, TOWN_KIND].max() < 1e-9


def test_a_town_is_stored_after_the_kinds_that_older_readings_have():
    stored = reading("C T0 W0").to_dict()
    assert np.argmin(stored["costs"][1], axis=1).tolist() == [17, 16, FOREIGN_KIND, 14, 17]
    assert Reading.from_dict(stored).probabilities[1, 2].argmax() == TOWN_KIND
