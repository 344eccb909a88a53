import pytest
from playwright.sync_api import expect

from tests.webapp.best.test_views import PERFECT, SCATTERED
from tests.webapp.browser.steps import open_kingdom
from tests.webapp.readings import seen

pytestmark = pytest.mark.slow


def test_a_tap_slides_the_dominoes_to_their_better_places(new_game, at, check_screen):
    game = new_game(seen(SCATTERED), seen(PERFECT, "pink"))
    game.end()
    page = at(game.id)
    expect(page.locator(".lines li", has_text="Blue")).to_contain_text("could have made")
    expect(page.locator(".lines li", has_text="Pink")).to_contain_text("Perfect!")
    page.emulate_media(reduced_motion="no-preference")
    open_kingdom(page, "Blue")
    page.get_by_text("These dominoes could have made").click()
    piece = page.locator("#best [data-from]").first
    page.wait_for_function("piece => piece.getAnimations().length", arg=piece.element_handle())
    expect(page.get_by_role("heading", name="Move 2 pieces")).to_be_visible()
    check_screen(page)
