"""Questions and further photos, on real photos that once went wrong."""

import pytest
from PIL import Image, ImageOps
from playwright.sync_api import expect

from tests.webapp.browser.steps import choose, expect_total, settle, square, tap, type_kingdom
from tests.webapp.kingdomino.test_arrivals import ANNS
from tests.webapp.readings import seen

pytestmark = pytest.mark.slow


@pytest.fixture
def photos(shared_data):
    return shared_data / "photos"


def start_with(phone, photo):
    page = phone()
    choose(page, photo)
    page.wait_for_url("**/g/*")
    return page


def add_view(page, photo):
    tap(page, "Add a photo from another side")
    choose(page, photo)
    expect(page.locator(".notice")).to_contain_text("Another view was added")


def test_a_view_asked_for_one_player_is_theirs_though_a_domino_differs(phone, photos):
    page = start_with(phone, photos / "hard/discard.jpg")
    add_view(page, photos / "table/single-b.png")
    expect(page.locator(".lines li")).to_have_count(1)


def test_a_mirrored_copy_is_asked_about_and_counted_once(phone, photos, tmp_path):
    with Image.open(photos / "table/single-b.png") as image:
        ImageOps.mirror(image).save(tmp_path / "mirrored.png")
    page = start_with(phone, photos / "table/single-b.png")
    tap(page, "Add a kingdom")
    choose(page, tmp_path / "mirrored.png")
    expect(page.locator(".question .figure")).to_have_count(2)
    tap(page, "Yes, count it once")
    expect(page.locator(".lines li")).to_have_count(1)
    expect_total(page, 33)


def test_text_edits_keep_doubts_and_the_photo_and_a_report_is_saved(at, new_game):
    game = new_game(seen(ANNS, doubts={(2, 2): ["G1"]}))
    page = at(game.id)
    cuts = page.locator("#figures use[transform]")
    last_cut = cuts.last.get_attribute("transform")
    type_kingdom(page, ". . . . ./" + ANNS.replace("M2", "M3"))
    expect(square(page, 4, 3)).to_have_class("place doubtful")
    assert cuts.last.get_attribute("transform") == last_cut
    page.locator(".question").get_by_role("button", name="Grassland, 1 crown").click()
    expect(page.locator(".question")).to_have_count(0)

    # The box has one such square, so this kingdom cannot be built.
    type_kingdom(page, "C M3 M3")
    tap(page, "Score it as it lies")
    settle(page)
    expect(page.locator("#review, .to-check")).to_have_count(0)

    tap(page, "Report a misreading")
    with page.expect_download() as download:
        tap(page, "These are right. Save the file")
    assert download.value.suggested_filename.endswith(".zip")
