import pytest
from playwright.sync_api import expect

from tests.webapp.browser.steps import expect_total, tap, type_kingdom

pytestmark = pytest.mark.slow


def test_a_tribe_is_tapped_in_from_the_front_page(phone, check_screen):
    page = phone(viewport={"width": 390, "height": 664})
    tap(page, "Kingdomino Origins")
    page.get_by_role("checkbox", name="Black").check()
    page.get_by_role("radio", name="Tribe").check()
    check_screen(page)
    tap(page, "Enter the kingdoms")
    tap(page, "Hut")
    expect(page.locator("#sheet-title")).to_contain_text("column 2")
    tap(page, "Close")
    type_kingdom(page, "C G0 V1 / J0 J0 . / J1 D0 .")
    tap(page, "Add them")
    check_screen(page)
    tap(page, "Row 2, column 1: Jungle, Resource")
    tap(page, "Row 3, column 2: Desert")
    tap(page, "Gatherer")
    check_screen(page)
    tap(page, "No more cavemen")
    expect(page.get_by_role("checkbox", name="Row 2, column 2")).to_be_checked()
    tap(page, "Done")
    expect(page.locator("dialog.sheet")).to_have_count(0)
    expect_total(page, 6 + 4)
