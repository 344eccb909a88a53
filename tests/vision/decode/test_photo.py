import random
import struct
import subprocess
import sys
import zlib

import numpy as np
import pillow_heif
import pytest
from PIL import Image

from scorer.common.errors import ScorerError
from scorer.vision.decode import limits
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


UNMARKED = ["jpeg", "orientation-6", "cmyk", "progressive", "progressive-cmyk", "restart-markers"]
TRAILERS = {
    "none": b"",
    "half a marker": b"\xff",
    "zeros": bytes(60_000),
    "text": b"\0\0\x01\x0a\x0e\0\0\0Image_UTC_Data1700000000000SEFHSEFT",
    "video": b"\0\0\0\x18ftypmp42" + random.Random(1).randbytes(60_000),
    "picture": saved(Image.new("RGB", (16, 16))),
}


@pytest.mark.parametrize("form", UNMARKED)
@pytest.mark.parametrize("trailer", TRAILERS)
def test_a_whole_jpeg_needs_no_end_marker(picture, form, trailer):
    data = FORMS[form](picture)
    unmarked = open_photo(data[:-2] + TRAILERS[trailer])
    assert np.array_equal(unmarked.pixels(1000), open_photo(data).pixels(1000))


@pytest.mark.parametrize("form", UNMARKED)
@pytest.mark.parametrize("trailer", ["none", "zeros", "text", "video"])
def test_a_cut_jpeg_is_unreadable_wherever_it_stops(picture, form, trailer):
    data = FORMS[form](picture)
    # A trailer can pass for the last few bytes, or for a progressive file's last refinement.
    last = len(data) - (20 if trailer == "none" else 700)
    if "progressive" in form and trailer == "video":
        last = data.rindex(b"\xff\xda")
    markers = [at for at in range(1000, last) if data[at] == 0xFF and data[at + 1]]
    for cut in [*range(1000, last, len(data) // 12), *markers, last]:
        assert error_code(data[:cut] + TRAILERS[trailer]) == "unreadable", cut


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


def test_a_200_megapixel_jpeg_is_decoded_small():
    data = saved(Image.new("L", (16320, 12240), 90))
    pillows_limit = Image.MAX_IMAGE_PIXELS
    photo = open_photo(data)
    assert photo.size == (16320, 12240)
    assert photo.pixels(900).shape == (765, 1020, 3)
    assert photo.pixels(4096).shape == (3060, 4080, 3)
    assert pillows_limit == Image.MAX_IMAGE_PIXELS


@pytest.mark.parametrize("form", ["PNG", "TIFF", "WEBP", "BMP", "AVIF", "HEIF"])
def test_a_huge_picture_in_another_format_is_reduced(picture, form, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ARRAY_PIXELS", 20_000)
    monkeypatch.setattr(limits, "HUGE_PHOTO_PIXELS", 20_000)
    data = saved(picture, form, **{"speed": 10} if form == "AVIF" else {})
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 1000)
    pixels = open_photo(data).pixels(320)
    assert np.abs(pixels.astype(int) - picture.reduce(2)).mean() < 2


@pytest.mark.parametrize("settings", [{}, {"lossless": True}, {"exif": b"Exif\0\0II*\0"}])
def test_each_kind_of_webp_is_measured_from_its_header(picture, settings, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PIXELS", 1000)
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 1000)
    with pytest.raises(ScorerError, match="this is 320 x 200"):
        open_photo(saved(picture, "WEBP", **settings))


UNDER_A_CAP = """
import resource, sys
from pathlib import Path
import cv2, PIL.Image
from scorer import ScorerError
from scorer.vision.decode.photo import open_photo

PIL.Image.init()
open_photo(sys.argv[1]).pixels(100)
in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + 40_000_000,) * 2)
for path in sys.argv[2:]:
    try:
        print(open_photo(path).pixels(100).shape[1])
    except ScorerError as error:
        print(error.code)
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap.")
def test_a_photo_that_does_not_fit_in_memory_is_too_large_and_not_damaged(picture, tmp_path):
    large = Image.new("RGB", (5000, 4000), "green")
    files = {
        "small.jpg": (saved(picture), None),
        "progressive.jpg": (saved(large, progressive=True), "too_large"),
        "large.webp": (saved(large, "WEBP", method=0), "too_large"),
        "large.png": (saved(large, "PNG", compress_level=1), "too_large"),
        "plain.jpg": (saved(large), "157"),
        "cut.jpg": (saved(picture)[:3000], "unreadable"),
    }
    for name, (data, _) in files.items():
        (tmp_path / name).write_bytes(data)
    command = [sys.executable, "-c", UNDER_A_CAP, *(tmp_path / name for name in files)]
    answers = subprocess.check_output(command, text=True).split()
    assert answers == [answer for _, answer in files.values() if answer]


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


def test_the_heic_decoder_is_past_its_critical_flaw():
    assert tuple(map(int, pillow_heif.libheif_version().split("."))) > (1, 23, 1)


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
