"""Queendomino, from a real photo to the total, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.webapp.browser.steps import choose, expect_total, settle

pytestmark = pytest.mark.slow

# What each screen says, and the button that answers it.
TAPS = [
    ("Towns were found", "Score it as Queendomino"),
    ("Town 1 of 6", "Sawmill"),
    ("Town 2 of 6", "Nothing built here"),
    ("Town 3 of 6", "Church"),
    ("Town 4 of 6", "Travelling castle"),
    ("Town 5 of 6", "Training camp"),
    ("Town 6 of 6", "Statue"),
    ("Coins", "11"),
    ("Knights", "4"),
    ("Towers", "3"),
    ("Who has the queen?", "Player 1"),
]


def test_a_kingdom_with_five_buildings_takes_eleven_taps(phone, shared_data, check_screen):
    page = phone()
    choose(page, shared_data / "photos" / "other-games" / "queendomino-1.jpg")
    for heading, answer in TAPS:
        expect(page.locator("#sheet-title, #which-game", has_text=heading)).to_be_visible()
        settle(page)
        if answer in ("Sawmill", "11"):
            check_screen(page)
        scope = page.locator("dialog.sheet, #which-game").last
        scope.get_by_role("button", name=answer, exact=answer.isdigit()).click()
    expect(page.locator("dialog.sheet")).to_have_count(0)
    # Territories 19, the queen 5, coins 3, sawmill 4, church 6, towers 3, knights 4, statue 5.
    expect_total(page, 49)
    expect(page.locator("#pieces-to-add")).to_have_count(0)
    check_screen(page)
