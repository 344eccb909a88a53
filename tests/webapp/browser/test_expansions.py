"""The Court and The Lost Treasures, from a photo to the total, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.webapp.browser.steps import choose, expect_total, mend, settle, square, tap, touch

pytestmark = pytest.mark.slow


def switched_on(page, samples, expansion):
    choose(page, samples / "kingdom.jpg")
    expect_total(page, 21)
    page.get_by_role("switch", name=expansion).click()
    expect(page.get_by_role("switch", name=expansion)).to_be_checked()


def test_the_court_from_a_photo_to_its_total(phone, samples, check_screen):
    page = phone()
    switched_on(page, samples, "The Court")
    mend(page, 2, 3, "Building")
    expect_total(page, 27)
    square(page, 1, 2).click()
    expect(page.get_by_role("button", name="Fisherman")).to_be_visible()
    check_screen(page)
    tap(page, "Fisherman")
    expect_total(page, 30)

    tap(page, "Set the tokens")
    tokens = page.get_by_role("checkbox")
    expect(tokens).to_have_count(2)
    check_screen(page)
    for token in tokens.all():
        token.check()
    tap(page, "Done")
    expect_total(page, 36)
    expect(page.locator("#breakdown")).to_contain_text("3 + 3 × 2 fish tokens around")
    check_screen(page)
    tap(page, "Undo")
    expect_total(page, 30)


def test_a_gem_from_a_photo_to_its_total_with_quick_taps_and_late_replies(
    phone, network, samples, check_screen
):
    page = phone(through=network)
    switched_on(page, samples, "The Lost Treasures")
    tap(page, "Lay the gems")
    page.get_by_role("link", name="Corner below and right of: Row 3, column 3").click()
    turner = page.get_by_role("button", name="Turn the gem")
    expect(turner).to_be_visible()
    check_screen(page)
    tap(page, "Blue")
    # Three crowns for the five grasslands, and a skull on a wheat that scored nothing.
    expect_total(page, 36)

    network.delay = 0.3
    for _ in range(3):
        touch(page, turner)
    settle(page)
    # Three crowns for the single lake, and the skull on the swamp.
    expect_total(page, 23)
    tap(page, "Done")
    expect(page.locator("#breakdown")).to_contain_text("Swamp scores nothing: a skull")
    check_screen(page)
