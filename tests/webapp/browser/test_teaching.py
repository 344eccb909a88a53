import pytest
from playwright.sync_api import expect

from tests.teaching.recolouring import recoloured_game
from tests.webapp.browser.entering import enter_game
from tests.webapp.browser.steps import tap

pytestmark = pytest.mark.slow


def test_an_unknown_box_is_entered_in_70_taps_and_learned(
    phone, network, shared_data, tmp_path, check_screen
):
    page = phone(through=network, viewport={"width": 390, "height": 664})
    taps = enter_game(page, recoloured_game(shared_data / "photos", "01", tmp_path))
    assert taps <= 70
    expect(page.locator(".lines .points")).to_have_text(["52", "43", "42", "36"])
    network.delay = 0.5
    tap(page, "Learn this box")
    expect(page.locator("#progress")).to_contain_text("Learning the box…")
    expect(page.locator("#box")).to_contain_text("My box of Kingdomino")
    expect(page.locator("#progress")).to_be_hidden()
    check_screen(page)
