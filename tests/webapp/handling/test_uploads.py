"""Every form of photo and every limit, through the API and through the page."""

import io
import json

import pytest
from PIL import Image

from scorer import score_photo
from scorer.notation.grids import parse_kingdom
from scorer.rules.legality import same_kingdom
from scorer.vision.decode.photo import MAX_BYTES
from tests.photo_forms import FORMS, jpeg_claiming, saved
from tests.webapp.playing import SOME_PHOTO, text_of
from webapp.handling.uploads import MAX_PAGE_REQUEST_BYTES, MAX_REQUEST_BYTES

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def picture(samples):
    """As a messenger sends it."""
    with Image.open(samples / "kingdom.jpg") as sample:
        sample.thumbnail((800, 800))
        return sample.convert("RGB")


@pytest.fixture(scope="module")
def truth(samples):
    lines = map(json.loads, (samples / "pictures.jsonl").read_text().splitlines())
    (kingdom,) = next(line for line in lines if line["photo"] == "kingdom.jpg")["kingdoms"]
    return kingdom


@pytest.fixture(scope="module")
def clean_grid(picture, truth):
    """The truth, turned as the clean JPEG shows it."""
    (read,) = score_photo(saved(picture)).kingdoms
    assert same_kingdom(read.kingdom, parse_kingdom("\n".join(truth["grid"])))
    return read.grid


def send(client, path, photo, name="image.jpg"):
    return client.post(path, data={"photo": (io.BytesIO(photo), name)})


def read_by_both(client, store, photo):
    """The grid from the API, and the grid that the page stored."""
    answer = send(client, "/api/score", photo)
    assert answer.status_code == 200
    assert send(client, "/kingdomino/photos", photo).status_code == 303
    (kingdom,), (player,) = answer.json["kingdoms"], store.all_games()[0].state.seats
    return kingdom["grid"], player.board.seen.grid


@pytest.mark.parametrize("form", FORMS)
def test_each_form_reads_as_the_clean_jpeg(client, store, picture, clean_grid, form):
    assert read_by_both(client, store, FORMS[form](picture)) == (clean_grid, clean_grid)


def test_a_200_megapixel_photo_reads_as_the_clean_jpeg(client, store, picture, clean_grid):
    factor = (200e6 / (picture.width * picture.height)) ** 0.5
    huge = picture.resize([round(side * factor) for side in picture.size], Image.Resampling.NEAREST)
    assert read_by_both(client, store, saved(huge, quality=60)) == (clean_grid, clean_grid)


def test_a_photo_of_exactly_the_largest_size_is_read(client, store, picture, clean_grid):
    padded = saved(picture).ljust(MAX_BYTES, b"\0")
    assert read_by_both(client, store, padded) == (clean_grid, clean_grid)


@pytest.mark.parametrize("name", ["été à 2.JPG", "../../x.jpg", "<b>.png", "no-suffix", "a.txt"])
def test_the_api_answers_as_the_command_line_does_and_stores_nothing(
    client, store, picture, truth, name
):
    photo = saved(picture)
    answer = send(client, "/api/score", photo, name)
    assert answer.json == score_photo(photo).to_dict() | {"source": name}
    assert answer.json["kingdoms"][0]["total"] == truth["score"]
    assert "Set-Cookie" not in answer.headers
    assert store.all_games() == []


def test_two_photos_of_one_name_are_both_read(client, store, samples):
    names = ("kingdom.jpg", "from-a-seat.jpg")
    photos = [(io.BytesIO((samples / name).read_bytes()), "image.jpg") for name in names]
    client.post("/kingdomino/photos", data={"photo": photos})
    assert len(store.all_games()[0].state.seats) == 2


def cut_short(form, tail=b""):
    whole = FORMS[form](Image.effect_noise((320, 240), 40).convert("RGB"))
    return whole[: len(whole) // 2] + tail


REFUSED = {
    "empty": (lambda: b"", 422, "unreadable"),
    "not a picture": (lambda: b"C W0 F1", 422, "unreadable"),
    "cut jpeg": (lambda: cut_short("jpeg"), 422, "unreadable"),
    "cut jpeg with an end marker": (lambda: cut_short("jpeg", b"\xff\xd9"), 422, "unreadable"),
    "cut png": (lambda: cut_short("png"), 422, "unreadable"),
    "cut heic": (lambda: cut_short("heic"), 422, "unreadable"),
    "too many pixels": (lambda: jpeg_claiming(20_000, 12_501), 413, "too_large"),
    "one byte too many": (lambda: SOME_PHOTO.ljust(MAX_BYTES + 1, b"\0"), 413, "too_large"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_bad_file_is_refused_by_both_with_its_cause(client, store, case):
    make, status, code = REFUSED[case]
    photo = make()
    answer, page = (send(client, path, photo) for path in ("/api/score", "/kingdomino/photos"))
    assert (answer.status_code, page.status_code) == (status, status)
    assert (answer.json["error"]["code"], answer.json["kingdoms"]) == (code, [])
    assert {413: "100 MB and 250 megapixels", 422: "not a picture"}[status] in text_of(page)
    assert store.all_games() == []


def test_an_oversized_request_is_refused_from_its_header(client):
    claim = {
        "content_type": "multipart/form-data; boundary=x",
        "environ_overrides": {"CONTENT_LENGTH": str(MAX_PAGE_REQUEST_BYTES + 1)},
    }
    answer, page = (client.post(path, **claim) for path in ("/api/score", "/kingdomino/photos"))
    assert (answer.status_code, answer.json["error"]["code"]) == (413, "too_large")
    assert page.status_code == 413 and "100 MB" in text_of(page)


def test_waitress_leaves_the_refusal_of_a_large_photo_to_the_app(server):
    status, _, body = server.request("/api/score", photo=io.BytesIO(bytes(MAX_REQUEST_BYTES)))
    assert (status, json.loads(body)["error"]["code"]) == (413, "too_large")


def test_the_api_names_a_missing_field_and_a_missing_kingdom(client):
    missing, bare = client.post("/api/score"), send(client, "/api/score", SOME_PHOTO)
    assert (missing.status_code, bare.status_code) == (422, 422)
    assert "field photo" in missing.json["error"]["message"]
    assert bare.json["error"]["code"] == "no_kingdom"


@pytest.mark.slow
def test_a_photo_that_is_too_large_is_named_and_the_others_go_in(client, store, samples):
    good = (samples / "kingdom.jpg").read_bytes()
    photos = [(io.BytesIO(bytes(120_000_000)), "huge.tif")]
    photos += [(io.BytesIO(good), f"{number}.jpg") for number in range(5)]
    page = client.post("/kingdomino/photos", data={"photo": photos}, follow_redirects=True)
    assert "huge.tif: That is too large" in text_of(page)
    assert [len(game.state.seats) for game in store.all_games()] == [1]
