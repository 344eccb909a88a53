"""From a photo to its score, on a phone."""

import pytest
from PIL import Image, ImageOps
from playwright.sync_api import expect

from scorer import score_photo
from tests.photo_forms import oriented
from tests.webapp.browser.steps import choose, expect_total, mend, settle, square, tap, tap_square

pytestmark = pytest.mark.slow


def test_a_real_photo_is_scored_mended_and_still_there_after_a_restart(phone, server, table_photos):
    page = phone()
    assert page.evaluate("isSecureContext") is False
    page.get_by_label("Take a photo").set_input_files(table_photos / "counter-08.jpg")
    expect_total(page, 24)
    expect(page.locator(".territories")).to_contain_text("7 × 2 = 14")

    tap_square(page, 1, 1)
    expect(page.get_by_role("img", name="This square in the photo")).to_be_visible()
    tap(page, "Forest, 1 crown")
    expect_total(page, 31)
    expect(page.locator(".territories")).to_contain_text("7 × 3 = 21")
    tap(page, "Undo")
    expect_total(page, 24)
    page.get_by_role("radio", name="Photo").check()
    square(page, 1, 1).click()
    tap(page, "Mine")
    expect_total(page, 22)

    server.kill()
    server.start()
    page.reload()
    expect_total(page, 22)
    tap(page, "Past games")
    expect(page.locator(".past-games")).to_contain_text("22")


def test_a_large_turned_photo_is_shrunk_before_sending_and_shows_progress(
    phone, table_photos, tmp_path
):
    turned = tmp_path / "turned.jpg"
    with Image.open(table_photos / "single-a.jpg") as original:
        assert max(original.size) > 4000
        turned.write_bytes(oriented(original, 6))
    page = phone()
    held = []
    page.route("**/photos", lambda route: held.append(route))
    page.evaluate("""() => {
      const send = XMLHttpRequest.prototype.send;
      XMLHttpRequest.prototype.send = function (body) { send.call(this, window.sent = body); };
    }""")
    with page.expect_request("**/photos"):
        choose(page, turned)
    expect(page.get_by_role("progressbar")).to_be_visible()
    size = page.evaluate(
        "createImageBitmap(sent.get('photo')).then(({ width, height }) => [width, height])"
    )
    assert size[0] == 3000 > size[1]
    held[0].continue_()
    expect_total(page, 27)


@pytest.mark.parametrize(("orientation", "tail"), [(1, b""), (1, b"\xff\xd9"), (3, b"\xff\xd9")])
def test_a_large_photo_that_was_cut_short_is_not_passed_off_as_whole(
    phone, tmp_path, orientation, tail
):
    noise = ImageOps.colorize(Image.effect_noise((4800, 3600), 40), "maroon", "yellow")
    whole = oriented(noise, orientation)
    cut = tmp_path / "cut.jpg"
    cut.write_bytes(whole[: len(whole) * 2 // 3] + tail)
    page = phone()
    choose(page, cut)
    expect(page.locator(".notice")).to_contain_text("cut short")
    expect(page.get_by_role("progressbar")).to_be_hidden()


def test_a_photo_is_sent_again_when_the_server_was_busy(phone, bare_table):
    page = phone()
    busy = {"status": 503, "headers": {"Retry-After": "0"}}
    page.route("**/photos", lambda route: route.fulfill(**busy), times=2)
    choose(page, bare_table)
    expect(page.get_by_role("heading", name="No kingdom found")).to_be_visible()


def test_a_whole_table_becomes_a_ranking(phone, samples):
    page = phone()
    choose(page, samples / "whole-table.jpg")
    kingdoms = score_photo(samples / "whole-table.jpg").kingdoms
    totals = sorted((kingdom.total for kingdom in kingdoms), reverse=True)
    assert len(totals) == 3
    expect(page.locator(".lines .points")).to_have_text(list(map(str, totals)))


def test_uploading_and_mending_work_without_scripts(phone, table_photos):
    page = phone(java_script_enabled=False)
    choose(page, table_photos / "counter-08.jpg")
    page.get_by_role("button", name="Send").click()
    expect_total(page, 24)
    square(page, 1, 1).click()
    page.get_by_role("button", name="Forest, 1 crown").first.click()
    expect_total(page, 31)


def test_a_photo_with_no_kingdom_leads_to_entry_by_hand(phone, bare_table):
    page = phone()
    choose(page, bare_table)
    expect(page.get_by_role("heading", name="No kingdom found")).to_be_visible()
    expect(page.get_by_text("Get the whole kingdom in")).to_be_visible()
    tap(page, "Enter it by hand")
    square(page, 1, 1).click()
    for column, choice in enumerate(["Castle", "Mine, 2 crowns", "Mine"], 1):
        expect(page.get_by_role("heading", name=f"Row 1, column {column}")).to_be_visible()
        tap(page, choice)
    tap(page, "Close")
    expect_total(page, 4)


@pytest.mark.parametrize(
    ("name", "corners"),
    [
        ("counter-08.jpg", [(776, 287), (1645, 1143), (1610, 286), (760, 1148)]),
        # These lie under the starting marks.
        ("mat-05.jpg", [(473, 232), (1818, 224), (1965, 1368), (406, 1367)]),
    ],
)
def test_four_taps_mark_a_kingdoms_corners(phone, table_photos, name, corners):
    page = phone()
    choose(page, table_photos / name)
    expect_total(page, 24)
    mend(page, 1, 1, "Mine, 3 crowns")
    settle(page)
    mended = int(page.locator("#total").inner_text().split()[0])
    tap(page, "Mark its four corners")
    page.wait_for_url("**/corners/*")
    settle(page)
    photo = page.get_by_role("img", name="The photo")
    photo.evaluate("(image) => image.decode()")
    photo.scroll_into_view_if_needed()
    box = photo.bounding_box()
    with Image.open(table_photos / name) as original:
        shares = [(x / original.width, y / original.height) for x, y in corners]
    for x, y in shares:
        page.touchscreen.tap(box["x"] + x * box["width"], box["y"] + y * box["height"])
        left, top, width, height = map(
            float, page.locator(".magnifier svg").get_attribute("viewBox").split()
        )
        assert (left + width / 2, top + height / 2) == pytest.approx((100 * x, 100 * y), abs=0.5)
    tap(page, "Read between the corners")
    expect_total(page, mended)
    assert mended != 24
