import json

import numpy as np

from scorer.vision.reading import Reading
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
