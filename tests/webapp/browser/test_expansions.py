"""The Court and The Lost Treasures, from a photo to the total, on a phone."""

import numpy as np
import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from scorer import score_photo
from tests.webapp.browser.steps import (
    choose,
    expect_total,
    mend,
    settle,
    start_by_hand,
    switch,
    tap,
    tap_square,
    touch,
)

pytestmark = pytest.mark.slow


@pytest.fixture
def photo_with_a_tile(samples, tmp_path):
    """The sample, with a stand-in for a tile on the lake in row 2, column 3."""
    with Image.open(samples / "kingdom.jpg") as photo:
        corners = score_photo(samples / "kingdom.jpg").kingdoms[0].corners[1, 2] * photo.size
        middle = np.mean(corners, axis=0)
        for share, colour in ((0.72, "ivory"), (0.4, "firebrick")):
            outline = (middle + share * (corners - middle)).ravel().tolist()
            ImageDraw.Draw(photo).polygon(outline, fill=colour, outline="black", width=2)
        photo.save(tmp_path / "court.png")
    return tmp_path / "court.png"


def switched_on(page, photo, expansion):
    choose(page, photo)
    expect_total(page, 21)
    switch(page, expansion).click()
    expect(page.get_by_role("switch", name=expansion)).to_be_checked()


def test_the_court_from_a_photo_to_its_total(phone, photo_with_a_tile, check_screen):
    page = phone()
    switched_on(page, photo_with_a_tile, "The Court")
    expect(page.get_by_role("link", name="What lies here?")).to_have_count(1)
    tap(page, "What lies here? Row 2, column 3")
    tap(page, "Building")
    expect_total(page, 27)
    tap_square(page, 1, 2)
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
    switched_on(page, samples / "kingdom.jpg", "The Lost Treasures")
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


def test_five_gems_win_at_once_until_one_of_them_cannot_lie_there(phone):
    page = phone()
    start_by_hand(page, "W0 F0 W0 F0 / L0 G0 L0 G0 / W0 F0 W0 C")
    switch(page, "The Lost Treasures").click()
    tap(page, "Lay the gems")
    corners = [(1, 1), (1, 2), (1, 3), (2, 1), (2, 2)]
    for (row, column), gem in zip(
        corners, ["Yellow", "Green", "Red", "Pink", "Joker"], strict=True
    ):
        tap(page, f"Corner below and right of: Row {row}, column {column}")
        tap(page, gem)
    tap(page, "Done")
    ranking = page.locator("#ranking")
    expect(ranking.get_by_role("heading", name="Blue wins")).to_be_visible()
    expect(ranking).to_contain_text("Five different gems win at once.")
    mend(page, 1, 4, "Wheat")
    expect(ranking).not_to_contain_text("Five different gems win at once.")
