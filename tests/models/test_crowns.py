import cv2
import numpy as np
import pytest

from models.pictures.assets import SIDE, load_assets
from models.pictures.crowns import Crowns, crowns_of
from scorer.vision.reading import BASE_FACES

pytestmark = pytest.mark.slow


def shows_a_crown(square, crowns):
    likeness = cv2.matchTemplate(
        square[:50], crowns.picture, cv2.TM_CCOEFF_NORMED, mask=crowns.mask
    )
    return bool(np.nan_to_num(likeness, posinf=0).max() > 0.7)


@pytest.mark.parametrize("name", ["first", "2025"])
def test_every_crown_of_a_sheet_is_painted_out(shared_data, name):
    sheet = load_assets(shared_data).sheets[name]
    crowns, mine = crowns_of(sheet), sheet.dominoes[47][:, SIDE:]
    bare = [square for squares in crowns.uncrowned.values() for square in squares]
    assert shows_a_crown(mine, crowns)
    assert [shows_a_crown(square, crowns) for square in bare] == [False] * 30


def test_a_recrowned_square_has_as_many_crowns_as_its_label():
    black = {face.terrain: [np.zeros((SIDE, SIDE, 3), np.uint8)] for face in BASE_FACES}
    disc = cv2.circle(np.zeros((27, 36), np.uint8), (18, 13), 11, 255, -1)
    crowns = Crowns(np.full((27, 36, 3), 255, np.uint8), disc, black, black)
    rng = np.random.default_rng(0)
    for face in BASE_FACES * 10:
        assert cv2.connectedComponents(crowns.square(rng, face)[..., 0])[0] - 1 == face.crowns
