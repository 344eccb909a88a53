"""Every screen fits, has large targets, satisfies axe-core and works by keyboard."""

import numpy as np
import pytest
from playwright.sync_api import expect

from scorer.vision.reading import LeftOut
from tests.webapp.browser.steps import (
    expect_total,
    settle,
    square,
    start_by_hand,
    switch,
    tap,
    tap_square,
)
from tests.webapp.readings import seen

pytestmark = pytest.mark.slow

DESKTOP = {"viewport": {"width": 1280, "height": 800}, "is_mobile": False, "has_touch": False}
DUEL = "/".join(["W0 F1 L0 G2 S1 M3 ."] * 3 + ["W0 F0 L1 C S0 M0 W1"] + ["W0 F1 L0 G2 S1 M2 ."] * 3)


@pytest.fixture
def screens(new_game):
    """The address of each screen, in a store that the server shares."""
    far = LeftOut(np.array([(0.1, 0), (0.4, 0), (0.4, 0.2), (0.1, 0.2)]), needs_review=True)
    game = new_game(seen(DUEL, doubts={(0, 1): ["F0"]}), seen("C" + " W0" * 11, "yellow"), far)
    game.rename("W" * 30)
    game.switch("giants")
    game.post("by-hand")
    unread = game.photograph().location
    first, wide, by_hand = (f"/g/{game.id}?player={game.player(n).id}" for n in range(3))
    game.mend("0,0", ".", "C", seat=2)
    result = f"/g/{game.id}"
    counting = f"{result}?sheet=count&whose={game.player(0).id}"
    game.rematch()
    game.photograph(seen("C W0 W0", None), seen("C F0 F0", None))
    waiting = f"/g/{game.id}?player={game.player(2).id}"
    sheets = ("add", "invite", "delete", "player", "remove", "extra", "view", "retake", "typed")
    sheets += ("date", "total", "head-start", "help")
    return [
        *("/", first, wide, by_hand, f"{first}&square=0,1", f"{by_hand}&square=0,1", unread),
        *(f"{first}&sheet={sheet}" for sheet in sheets),
        *(result, f"{result}?sheet=names", counting),
        *(f"/g/{game.id}", waiting, "/history", f"/history?delete={game.id}", "/g/unknown"),
    ]


@pytest.mark.parametrize(
    "settings",
    [{"locale": "fr-FR"}, {"locale": "it-IT", "color_scheme": "dark"}, DESKTOP],
    ids=["phone", "dark phone", "desktop"],
)
def test_every_screen(phone, server, screens, check_screen, settings):
    page = phone(**settings)
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    for address in screens:
        page.goto(address)
        page.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = true))")
        check_screen(page)
    assert [url for url in fetched if not url.startswith(server.url)] == []


def test_a_duel_fits_the_phone_without_scrolling_its_grid(phone):
    page = phone()
    start_by_hand(page, DUEL)
    assert page.locator(".board").evaluate("(board) => board.scrollWidth - board.clientWidth") == 0


def test_the_page_follows_the_dark_setting(phone):
    def brightness(scheme):
        colour = phone(color_scheme=scheme).evaluate("getComputedStyle(document.body).background")
        return int(colour.removeprefix("rgb(").partition(",")[0])

    assert brightness("dark") < 50 < 200 < brightness("light")


def tab_to(page, target):
    for _ in range(80):
        if target.evaluate("(element) => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reached {target}")


def press(page, target):
    tab_to(page, target)
    page.keyboard.press("Enter")
    settle(page)


def test_a_kingdom_is_mended_by_keyboard_and_the_focus_keeps_its_place(phone):
    page = phone(**DESKTOP)
    start_by_hand(page, "C F1 W0")
    press(page, square(page, 1, 3))
    page.keyboard.press("Escape")
    expect(square(page, 1, 3)).to_be_focused()
    page.keyboard.press("Enter")
    press(page, page.get_by_role("button", name="Forest", exact=True))
    expect_total(page, 2)
    expect(square(page, 1, 3)).to_be_focused()

    expect(page.locator("#tools")).to_have_attribute("open", "")  # Since "Edit as text".
    press(page, page.locator("#resize > summary"))
    press(page, page.get_by_role("button", name="Right: add"))
    page.keyboard.press("Enter")
    expect(page.locator(".place")).to_have_count(5)
    press(page, page.locator("#rules > summary"))
    harmony = page.get_by_role("switch", name="Harmony")
    press(page, harmony)
    expect(harmony).to_be_checked()
    expect(harmony).to_be_focused()


def test_corners_move_by_keyboard_and_by_dragging(phone, screens):
    page = phone(**DESKTOP)
    page.goto(next(address for address in screens if "/corners/" in address))
    tab_to(page, page.get_by_role("button", name="Corner 1"))
    page.keyboard.press("Shift+ArrowRight")
    page.keyboard.press("ArrowUp")
    page.get_by_role("button", name="Corner 3").drag_to(page.locator(".marking"))
    xs, ys = (
        page.locator(f"[name={axis}]").evaluate_all("(all) => all.map((one) => +one.value)")
        for axis in "xy"
    )
    assert xs == pytest.approx([25, 80, 50, 20], abs=0.4)
    assert ys == pytest.approx([19.5, 20, 50, 80], abs=0.4)
    magnifier = page.get_by_role("img", name="Magnifier")
    magnifier.drag_to(magnifier, target_position={"x": 24, "y": 64})
    pixels = (float(page.locator("[name=x]").nth(2).input_value()) - xs[2]) / 100
    assert pixels * page.locator(".marking").bounding_box()["width"] == pytest.approx(10, abs=0.5)


def test_giants_and_quests_are_tapped_in(phone):
    page = phone()
    start_by_hand(page, "C W1 M2 M1")
    switch(page, "Age of Giants").click()
    expect(page.get_by_text("not read from photos")).to_be_visible()
    page.get_by_label("Quest 1").select_option(label="Megalomania")
    expect_total(page, 1 + 6 + 10)
    tap_square(page, 1, 2)
    tap(page, "Wheat, 2 crowns")
    expect_total(page, 2 + 6 + 10)
    tap_square(page, 1, 4)
    tap(page, "Mine, 1 crown, Giant")
    expect_total(page, 2 + 4)
