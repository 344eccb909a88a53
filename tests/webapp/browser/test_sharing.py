import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.webapp.browser.steps import choose, tap

pytestmark = pytest.mark.slow


@pytest.fixture
def page(phone, samples):
    page = phone()
    choose(page, samples / "whole-table.jpg")
    expect(page.locator("#share")).to_be_visible()
    return page


def test_without_a_share_sheet_the_picture_is_downloaded(page):
    expect(page.locator("#result-picture")).to_be_hidden()
    with page.expect_download() as download:
        tap(page, "Share the result")
    assert download.value.suggested_filename == "kingdomino.png"
    with Image.open(download.value.path()) as picture:
        colours = {colour for _, colour in picture.convert("RGB").getcolors(1 << 24)}
    assert {(0xF2, 0xCF, 0x5B), (0x2B, 0x6E, 0x47), (0xFF, 0xD8, 0x4A)} < colours


def test_the_share_sheet_gets_the_picture_and_no_address(page):
    page.evaluate("""() => {
      navigator.canShare = () => true;
      navigator.share = async (data) => {
        document.documentElement.dataset.shared = `${Object.keys(data)} ${data.files[0].type}`;
      };
    }""")
    tap(page, "Share the result")
    expect(page.locator("html")).to_have_attribute("data-shared", "files image/png")


def test_a_game_prints_as_its_picture_on_one_sheet(page):
    page.emulate_media(media="print")
    expect(page.locator("#result-picture")).to_be_visible()
    expect(page.locator("a:visible, button:visible, input:visible")).to_have_count(0)
    for paper in ({"format": "A4"}, {"format": "Letter", "landscape": True}):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(**paper))) == 1
