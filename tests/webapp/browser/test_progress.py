import pytest
from playwright.sync_api import expect

from tests.webapp.browser.steps import tap
from tests.webapp.browser.test_result import SMALL
from tests.webapp.kingdomino.test_progress import at_stage
from tests.webapp.readings import seen

pytestmark = pytest.mark.slow


def test_an_open_page_follows_a_game_from_its_middle_to_its_end(at, new_game, check_screen):
    game = new_game(*at_stage(0), may_go_on=True)
    page = at(game.id, **SMALL)
    expect(page.locator(".verdict")).to_contain_text("5 rounds left")
    expect(page.get_by_role("button", name="We have finished")).to_be_in_viewport(ratio=1)
    check_screen(page)
    game.photograph(*at_stage(2))
    expect(page.get_by_role("heading", name="Blue wins")).to_be_visible()
    expect(page.locator("#lead p")).to_have_text("Pink → Blue")
    check_screen(page)


def test_a_domino_from_far_down_the_list_is_drawn_in_view(at, new_game, check_screen):
    game = new_game(seen("C M2 W0"), seen("C L0 L0", "pink"), may_go_on=True)
    page = at(game.id, **SMALL)
    tap(page, "What is left?")
    page.locator(".dominoes a", has_text="Mine, 3 crowns").click()
    expect(page.locator("#gain")).to_have_text("It adds at most 8 points now.")
    expect(page.locator("#advised .ring")).to_be_in_viewport()
    check_screen(page)
    tap(page, "Pink")
    expect(page.locator("#gain")).to_have_text("It adds at most 3 points now.")
    page.go_back()
    expect(page.locator("dialog.sheet")).to_have_count(0)
