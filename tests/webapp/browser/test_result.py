"""The screen that people hold up to the table, on a small phone."""

import base64

import pytest
from playwright.sync_api import expect

from tests.webapp.browser.steps import expect_total, open_kingdom, settle, square, tap
from tests.webapp.browser.test_taps import KINGDOM
from tests.webapp.readings import seen

pytestmark = pytest.mark.slow

SMALL = {"viewport": {"width": 390, "height": 664}}
NAMES = ["Ann", "Benedetta", "Chloé", "Dev"]
HAND_OVER = """([how, text]) => {
  const files = new DataTransfer();
  const bytes = Uint8Array.from(atob(text), (one) => one.charCodeAt(0));
  files.items.add(new File([bytes], "table.jpg", { type: "image/jpeg" }));
  dispatchEvent(how === "paste"
    ? new ClipboardEvent(how, { clipboardData: files })
    : new DragEvent(how, { dataTransfer: files }));
}"""


def four_kingdoms(*colours):
    grids = "C M3 W0", "C F1 F0", "C L1 W0", "C G2 G0"
    corners = [
        [(x, y), (x + 0.3, y), (x + 0.3, y + 0.2), (x, y + 0.2)]
        for x in (0.1, 0.6)
        for y in (0.15, 0.6)
    ]
    return [
        seen(grid, colour, corners=own)
        for grid, colour, own in zip(grids, colours, corners, strict=True)
    ]


def test_the_photo_the_winner_and_four_totals_fit_and_five_taps_name_four_regulars(
    at, new_game, check_screen
):
    first = new_game(*four_kingdoms("blue", "pink", "green", "yellow"))
    for seat, name in enumerate(NAMES):
        first.rename(name, seat)
    page = at(first.id, **SMALL, locale="fr-FR")
    page.goto(f"/g/{new_game(*four_kingdoms(*[None] * 4)).id}")
    for part in page.locator(".verdict h1, #scene, .lines .points").all():
        expect(part).to_be_in_viewport(ratio=1)
    assert page.locator(".lines .points").all_inner_texts() == ["4", "3", "2", "1"]
    assert page.evaluate("document.documentElement.scrollHeight") <= 1400

    page.locator("#add-names").click()
    for row, name in enumerate(NAMES):
        page.locator(".naming").nth(row).get_by_role("button", name=name).click()
        if not row:
            check_screen(page)
    expect(page.locator("dialog.sheet")).to_have_count(0)
    expect(page.locator(".lines bdi")).to_have_text(["Dev", "Ann", "Benedetta", "Chloé"])
    page.locator("a.brand").click()
    expect(page.locator("#last-game h1")).to_contain_text("Dev")
    check_screen(page)


def test_a_territory_and_its_row_light_each_other(at, new_game):
    page = at(new_game(seen(KINGDOM), seen("C L1 W0", "pink")).id, **SMALL)
    open_kingdom(page, "Blue")
    lit_sum, lit_row = page.locator(".sum.lit"), page.locator("[data-lights][aria-pressed=true]")
    square(page, 1, 1).click()
    expect(lit_sum).to_have_text("3 × 1 = 3")
    expect(lit_row).to_contain_text("Wheat 3 × 1")
    page.locator("[data-lights]", has_text="Mine").click()
    expect(lit_sum).to_have_text("2 × 2 = 4")
    expect(lit_row).to_have_count(1)
    expect(page.locator("dialog.sheet")).to_have_count(0)

    photo = page.locator(".squares > .figure")
    expect(photo).to_be_visible()
    page.get_by_role("radio", name="Drawing").check()
    expect(photo).to_be_hidden()
    page.go_back()
    expect(page.locator("#scene")).to_be_visible()


def test_a_kingdom_is_counted_through_with_one_wrong_answer(at, new_game, check_screen):
    game = new_game(seen("M2 M0 M1 C / W0 W0 F1 F0"), seen("C L1 W0", "pink"))
    game.act("confirm")
    game.post("counting", state="on")
    page = at(game.id, **SMALL)
    expect(page.locator(".lines .points")).to_have_text(["?", "?"])
    tap(page, "Let me count")

    def answer(question, number):
        choices = page.get_by_role("group", name=f"How many {question}?")
        choices.get_by_role("button", name=str(number), exact=True).click()

    for question, number in zip(["squares", "crowns", "points"] * 2, [2, 1, 2, 3, 3], strict=False):
        answer(question, number)
    answer("points", 6)
    expect(page.get_by_text("3 + 3 + 3")).to_be_visible()
    expect(page.locator(".said")).to_have_text(["3", "6", "9"])
    check_screen(page)
    answer("points", 9)
    expect(page.locator(".all-counted")).to_contain_text("= 11")
    tap(page, "Done")
    expect(page.locator(".lines .points")).to_have_text(["11", "?"])
    tap(page, "Show the score")
    expect(page.get_by_role("heading", name="Blue wins")).to_be_visible()


def test_a_pasted_picture_begins_a_game_and_a_dropped_one_joins_it(phone, samples):
    def hand_over(how, name):
        page.evaluate(HAND_OVER, [how, base64.b64encode((samples / name).read_bytes()).decode()])

    page = phone()
    hand_over("paste", "kingdom.jpg")
    expect_total(page, 21)
    settle(page)
    hand_over("drop", "whole-table.jpg")
    expect(page.locator(".lines li")).to_have_count(4)
