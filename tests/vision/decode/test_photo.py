import random
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from scorer.errors import ScorerError
from scorer.vision.decode import photo as photo_module
from scorer.vision.decode.photo import Photo, open_photo
from tests.photo_forms import FORMS, jpeg_claiming, saved


@pytest.fixture(scope="module")
def picture():
    """Smooth patches of colour, unlike themselves in every turn and mirror."""
    patches = np.random.default_rng(1).integers(50, 210, (4, 6, 3), np.uint8)
    return Image.fromarray(patches).resize((320, 200), Image.Resampling.BICUBIC)


def error_code(source):
    with pytest.raises(ScorerError) as caught:
        open_photo(source).pixels(100)
    return caught.value.code


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_upright_pixels(picture, form):
    photo = open_photo(FORMS[form](picture))
    pixels = photo.pixels(1000)
    assert photo.size == picture.size
    assert pixels.flags.c_contiguous
    tolerance = 5 if form in ("gif", "png-palette") else 2.5
    assert np.abs(pixels.astype(int) - np.asarray(picture)).mean() < tolerance


@pytest.mark.parametrize("form", FORMS)
def test_a_truncated_file_is_unreadable(picture, form):
    data = FORMS[form](picture)
    assert error_code(data[: len(data) // 3]) == "unreadable"


@pytest.mark.parametrize("form", ["jpeg", "orientation-6", "cmyk", "progressive", "display-p3"])
@pytest.mark.parametrize("share", [0.4, 0.55, 0.7])
def test_a_cut_jpeg_is_unreadable_even_with_an_end_marker(picture, form, share):
    data = FORMS[form](picture)
    assert error_code(data[: int(len(data) * share)] + b"\xff\xd9") == "unreadable"


@pytest.mark.parametrize("form", ["jpeg", "progressive", "motion-photo", "restart-markers"])
def test_a_grey_table_is_not_taken_for_a_cut(picture, form):
    table = Image.new("RGB", (400, 400), (128, 128, 128))
    table.paste(picture)
    assert open_photo(FORMS[form](table)).pixels(400)[-1, -1].tolist() == [128, 128, 128]


def test_transparent_areas_become_white(picture):
    assert open_photo(FORMS["png-transparent"](picture)).pixels(320)[0, 0].tolist() == [255] * 3
    clear_palette = saved(Image.new("P", (8, 8)), "PNG", transparency=0)
    assert open_photo(clear_palette).pixels(8).min() == 255


@pytest.mark.parametrize("form", ["PNG", "TIFF"])
def test_16_bit_grey_is_rescaled(form):
    grey = Image.fromarray(np.full((8, 8), 100 * 257, np.uint16))
    assert open_photo(saved(grey, form)).pixels(8)[0, 0].tolist() == [100, 100, 100]


@pytest.mark.parametrize("form", ["JPEG", "PNG"])
@pytest.mark.parametrize("asked", [10, 33, 100, 160, 161, 321, 5000])
def test_pixels_are_at_least_as_large_as_asked_and_under_twice(picture, form, asked):
    pixels = open_photo(saved(picture.resize((321, 203)), form)).pixels(asked)
    assert min(asked, 321) <= pixels.shape[1] <= 2 * asked + 1


def test_asking_for_less_decodes_nothing_more():
    factors = []
    photo = Photo((80, 40), lambda f: factors.append(f) or np.zeros((40, 80, 3), np.uint8))
    assert [photo.pixels(side).shape[1] for side in (40, 40, 10)] == [40, 40, 10]
    assert factors == [2]


@pytest.mark.parametrize("form", ["jpeg", "orientation-6", "progressive", "display-p3", "cmyk"])
def test_a_large_jpeg_keeps_its_detail_when_decoded_leanly(picture, form, monkeypatch):
    striped = np.array(picture.resize((321, 203)))
    striped[::2] -= 20
    data = FORMS[form](Image.fromarray(striped))
    plain = open_photo(data).pixels(321)
    monkeypatch.setattr(photo_module, "_LEAN_PIXELS", 1000)
    assert np.abs(open_photo(data).pixels(321).astype(int) - plain).mean() < 2


def test_a_200_megapixel_jpeg_is_decoded_small():
    data = saved(Image.new("L", (16320, 12240), 90))
    pillows_limit = Image.MAX_IMAGE_PIXELS
    photo = open_photo(data)
    assert photo.size == (16320, 12240)
    assert photo.pixels(900).shape == (765, 1020, 3)
    assert photo.pixels(4096).shape == (3060, 4080, 3)
    assert pillows_limit == Image.MAX_IMAGE_PIXELS


@pytest.mark.parametrize("form", ["PNG", "TIFF"])
def test_a_huge_picture_in_another_format_is_reduced(picture, form, monkeypatch):
    monkeypatch.setattr(photo_module, "_MAX_ARRAY_PIXELS", 20_000)
    monkeypatch.setattr(photo_module, "_HUGE_PIXELS", 20_000)
    data = saved(picture, form)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 1000)
    pixels = open_photo(data).pixels(320)
    assert np.array_equal(pixels, picture.reduce(2))


def test_too_many_pixels_are_refused_from_the_header():
    header = b"IHDR" + struct.pack(">IIBBBBB", 20000, 20000, 8, 2, 0, 0, 0)
    png = b"\x89PNG\r\n\x1a\n\0\0\0\x0d" + header + struct.pack(">I", zlib.crc32(header))
    assert error_code(png + b"\0\0\0\0IDAT") == "too_large"
    assert error_code(jpeg_claiming(20000, 12501)) == "too_large"


def test_too_many_bytes_are_refused(tmp_path):
    with (tmp_path / "big.jpg").open("wb") as file:
        file.truncate(100_000_001)
    assert error_code(tmp_path / "big.jpg") == "too_large"


def test_the_name_does_not_matter(picture, tmp_path):
    path = tmp_path / "été à deux.JPG"
    path.write_bytes(FORMS["heic"](picture))
    assert open_photo(path).size == open_photo(str(path)).size == picture.size


def test_what_is_not_a_picture_is_unreadable(tmp_path):
    (tmp_path / "empty.jpg").touch()
    sources = [b"", b"<html>", b"\xff\xd8\xff", tmp_path, tmp_path / "empty.jpg", tmp_path / "no"]
    assert {error_code(source) for source in sources} == {"unreadable"}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("form", ["jpeg", "progressive", "png", "webp", "heic", "avif", "tiff"])
def test_corrupted_bytes_give_pixels_or_a_scorer_error(picture, form):
    chance = random.Random(form)
    clean = FORMS[form](picture.resize((64, 64)))
    for _ in range(30):
        data = bytearray(clean)
        data[chance.randrange(min(len(data), 700))] = chance.randrange(256)
        try:
            assert open_photo(bytes(data)).pixels(64).shape[2] == 3
        except ScorerError as error:
            assert error.code in ("unreadable", "too_large")
