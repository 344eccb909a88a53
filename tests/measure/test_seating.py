import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from scorer.measure.seating import seat_kingdoms, view_from_seat
from scorer.vision.frames import UNIT_CORNERS, frames_of, project

GAMES = st.sampled_from([[7, 7], [5, 5], [5, 5, 5], [5, 5, 5, 5]])


@given(st.integers(0, 10**6), GAMES, st.booleans())
def test_a_table_has_real_proportions_and_is_all_in_the_photo(seed, spans, opposite):
    rng = np.random.default_rng(seed)
    centres = seat_kingdoms(rng, spans)
    apart = np.linalg.norm(centres[:, None] - centres, axis=2)[np.triu_indices(len(spans), 1)]
    assert spans[0] * 2**0.5 < apart.min() <= apart.max() <= 80 / 4
    corners = (centres[:, None] + UNIT_CORNERS * spans[0]).reshape(-1, 2)
    view = view_from_seat(rng, corners, opposite=opposite)
    assert 35 <= view.position[2] * 4 <= 70
    assert ((corners[:, 1] > view.position[1]) == opposite).all()
    assert max(view.size) == 3000
    seen = project(view.homography, corners)
    assert ((seen > 0) & (seen < view.size)).all()
    is_mirrored = np.linalg.det(frames_of(seen.reshape(-1, 4, 2))[:, :, :2]) < 0
    assert not is_mirrored.any()
