"""One phone learns a box and reads with it, with the host stopped."""

import pytest
from playwright.sync_api import expect

from scorer.teaching.files import open_box
from tests.phone.test_playing import downloaded
from tests.phone.visits import start_game
from tests.teaching.recolouring import recoloured_game
from tests.webapp.browser.entering import enter_game
from tests.webapp.browser.steps import expect_total, tap

pytestmark = pytest.mark.slow


def test_a_box_is_learned_saved_and_read_with_offline(handset, shared_data, tmp_path):
    page, game = handset.install(), recoloured_game(shared_data / "photos", "01", tmp_path)
    enter_game(page, game)
    tap(page, "Learn this box")
    page.get_by_role("link", name="My box of Kingdomino").click()
    saved = downloaded(page, "Save it for a friend The file holds no names or photos.")
    assert len(open_box(saved).patterns) == 100
    start_game(page, game[3][0])
    expect_total(page, 42)
    expect(page.locator("#unknown-artwork")).to_have_count(0)
