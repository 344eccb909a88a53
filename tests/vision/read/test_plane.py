"""One kingdom shows where the others can be, and how large."""

import numpy as np
import pytest

import scorer
from scorer.vision.backends import pictures
from scorer.vision.decode.photo import Photo, open_photo
from scorer.vision.frames import UNIT_CORNERS, frames_of, project
from scorer.vision.pipeline import read_table
from scorer.vision.read.lattice import fit_lattice
from scorer.vision.read.plane import look_along, plane_under
from scorer.vision.review.settle import settle

PLACES = np.argwhere(np.ones((5, 5))).astype(float)
FROM_A_SEAT = np.array([[200, -75, 1500], [0, 10, 1700], [0, -0.05, 1]])


def plane_seen_by(camera):
    frames = frames_of(project(camera, (PLACES[:, None, ::-1] - 2) + UNIT_CORNERS))
    return plane_under(fit_lattice(dict.fromkeys(np.ndindex(5, 5), 0), frames))


def test_the_plane_tells_the_size_of_a_far_square():
    """To a tenth of its width. A square's frame has no perspective, so the fit is not exact."""
    far = np.array([3.0, -20]) + UNIT_CORNERS
    assert project(plane_seen_by(FROM_A_SEAT), far) == pytest.approx(
        project(FROM_A_SEAT, far), abs=10
    )


def test_a_photo_from_above_needs_no_further_look():
    plane = plane_seen_by(np.array([[200, 0, 1500], [0, 200, 1100], [0, 0, 1.0]]))
    photo = Photo((3000, 2250), lambda factor: pytest.fail("decoded"))
    assert look_along(photo, plane, 30, 120) is None


@pytest.mark.slow
@pytest.mark.parametrize("turns", range(4))
def test_the_far_player_is_found_and_turned_as_the_photo_shows(samples, turns):
    kingdom = open_photo(samples / "kingdom.jpg").pixels(4096)
    (expected,) = scorer.score_photo(samples / "kingdom.jpg").kingdoms
    corners = (expected.corners * kingdom.shape[1::-1]).reshape(-1, 2)
    above = (PLACES[:, None, ::-1] + UNIT_CORNERS + 1).reshape(-1, 2) * 150
    flat = pictures.warp_perspective(kingdom, pictures.fit_homography(above, corners), (900, 900))
    table = np.vstack([flat, np.tile(flat[:1], (14 * 150, 1, 1)), flat])
    to_squares = np.array([[1, 0, -450], [0, 1, 450 - len(table)], [0, 0, 150]])
    seen = pictures.warp_perspective(table, np.linalg.inv(FROM_A_SEAT @ to_squares), (3000, 2250))
    found = settle(read_table(Photo.from_pixels(np.rot90(seen, -turns))).kingdoms)
    wanted = expected.kingdom
    for _ in range(turns):
        wanted = wanted.turned()
    assert [one.kingdom for one in found] == [wanted, wanted]
