import pytest
from PIL import Image

import scorer
from scorer.measure.judge import judge
from scorer.measure.truth import load_truth
from tests.photo_forms import FORMS, saved


@pytest.fixture(scope="module")
def picture(samples):
    with Image.open(samples / "kingdom.jpg") as image:
        return image.convert("RGB")


@pytest.fixture(scope="module")
def clean(samples):
    return outcome(samples / "kingdom.jpg")


def outcome(photo):
    return [(k.grid, k.total, k.needs_review) for k in scorer.score_photo(photo).kingdoms]


def test_a_path_a_string_and_bytes_give_the_true_kingdom(samples):
    (truth,) = (t for t in load_truth(samples / "pictures.jsonl") if t.name == "kingdom.jpg")
    for photo in (truth.path, str(truth.path), truth.path.read_bytes()):
        assert judge(truth.kingdoms, scorer.score_photo(photo)).exact


@pytest.mark.slow
@pytest.mark.parametrize("form", FORMS)
def test_every_photo_form_scores_as_the_clean_jpeg(picture, clean, form):
    assert outcome(FORMS[form](picture)) == clean


def test_a_messengers_copy_scores_as_the_clean_jpeg(picture, clean):
    small = picture.copy()
    small.thumbnail((800, 800))
    assert outcome(saved(small, quality=70)) == clean


@pytest.mark.parametrize("size", [(1, 1), (3, 2), (20000, 1), (2, 9000), (640, 480)])
def test_a_blank_picture_of_any_shape_has_no_kingdom(size):
    with pytest.raises(scorer.ScorerError) as caught:
        scorer.score_photo(saved(Image.new("RGB", size, "tan")))
    assert caught.value.code == "no_kingdom"


def test_a_jpeg_cut_below_its_kingdom_gets_no_score(picture):
    with pytest.raises(scorer.ScorerError) as caught:
        scorer.score_photo(saved(picture)[:-3000] + b"\xff\xd9")
    assert caught.value.code == "unreadable"


def test_text_may_be_a_files_bytes():
    assert scorer.score_text("C W1 W0".encode("utf-16")).kingdoms[0].total == 2
