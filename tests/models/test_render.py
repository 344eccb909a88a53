import cv2
import numpy as np
import pytest

from models.render.assets import first_sheet_alone, load_assets
from models.render.crowns import crowns_of
from models.render.scene import training_scene
from scorer.vision.reading import BASE_FACES, CASTLE_KIND, FOREIGN_KIND, TOWN_KIND

pytestmark = pytest.mark.slow


def count_crowns(picture, crowns):
    """The crowns that stand out against the ground, at any of the sizes that are printed."""
    likeness = np.zeros(picture.shape[:2], np.float32)
    for zoom in (0.85, 0.9, 0.95, 1, 1.05, 1.1, 1.15):
        crown, mask = (cv2.resize(a, None, fx=zoom, fy=zoom) for a in (crowns.picture, crowns.mask))
        found = np.nan_to_num(cv2.matchTemplate(picture, crown, cv2.TM_CCOEFF_NORMED, mask=mask))
        window = likeness[: found.shape[0], : found.shape[1]]
        np.maximum(window, found * (found < 1.01), out=window)
    return cv2.connectedComponents(cv2.dilate((likeness > 0.75).astype(np.uint8), None))[0] - 1


@pytest.mark.parametrize("sheet", ["first", "2025"])
def test_a_recrowned_square_shows_the_crowns_of_its_label_alone(shared_data, sheet):
    crowns, rng = crowns_of(load_assets(shared_data).sheets[sheet]), np.random.default_rng(0)
    bare = [square for squares in crowns.uncrowned.values() for square in squares]
    assert [count_crowns(square, crowns) for square in bare] == [0] * 30
    counted = [count_crowns(crowns.square(rng, face), crowns) for face in BASE_FACES]
    assert counted == [face.crowns for face in BASE_FACES]


def test_training_scenes_show_every_kind(shared_data):
    rng, assets = np.random.default_rng(0), load_assets(shared_data)
    kinds = {kind for _ in range(40) for kind in training_scene(rng, assets).kinds.tolist()}
    assert kinds >= {*range(len(BASE_FACES)), TOWN_KIND, CASTLE_KIND, FOREIGN_KIND}


def test_the_control_has_nothing_of_the_game_but_the_first_sheet(shared_data):
    whole = load_assets(shared_data)
    alone = first_sheet_alone(whole)
    assert {alone.drawn, *alone.scans, *alone.sheets.values()} == {whole.sheets["first"]}
    assert not (alone.squares or alone.flattened or alone.start_tiles or alone.queendomino.squares)
