"""Sheets, Back, and moving between pages in place."""

import re

import pytest
from playwright.sync_api import expect

from tests.webapp.browser.steps import add_enclosure, settle, square, tap
from tests.webapp.readings import seen

pytestmark = pytest.mark.slow

SHEET = "dialog.sheet"


def test_back_closes_a_sheet_and_then_leaves_the_game(phone):
    page = phone()
    page.evaluate("window.isSameDocument = true")
    tap(page, "La Guerre des Moutons")
    tap(page, "Quick tally")
    tap(page, "Shepherds and bonuses")
    expect(page.locator(SHEET)).to_be_visible()
    page.go_back()
    expect(page.locator(SHEET)).to_have_count(0)
    expect(page).to_have_url(re.compile(r"/g/[\w-]+$"))

    for closing in ("Close", "Save"):  # Neither leaves a step of Back that does nothing.
        tap(page, "Shepherds and bonuses")
        tap(page, closing)
    settle(page)
    page.go_back()
    expect(page.get_by_role("button", name="Quick tally")).to_be_visible()
    page.go_forward()
    expect(page.get_by_role("button", name="Add the enclosure")).to_be_visible()
    assert page.evaluate("window.isSameDocument")


def test_back_closes_a_sheet_that_a_link_or_a_reload_opened(at, start):
    game_id = start("/sheep/tally")
    page = at(game_id)
    page.goto(f"/g/{game_id}?sheet=shepherds")
    page.reload()
    expect(page.locator(f"{SHEET}:modal")).to_be_visible()
    page.go_back()
    expect(page.locator(SHEET)).to_have_count(0)
    expect(page.get_by_role("button", name="Add the enclosure")).to_be_visible()


def test_taps_in_a_sheet_count_after_it_is_closed(at, start, store, trouble):
    game_id = start("/sheep/field")
    page = at(game_id)
    page.get_by_role("link", name="Card (1 0):").click()
    settle(page)
    with trouble():
        for control in ("#E-blue", "#S-forest", "#lay-card", "[data-close]"):
            page.locator(control).dispatch_event("click")
        expect(page.locator(SHEET)).to_have_count(0)
    settle(page)
    expect(page.locator(SHEET)).to_have_count(0)
    assert "blue:E forest:S" in store.get(game_id).state["cards"]


def test_a_sheet_closes_when_its_card_is_laid_by_another_phone(at, start, client):
    game_id = start("/sheep/field")
    page = at(game_id)
    page.get_by_role("link", name="Card (1 0):").click()
    page.locator("#E-blue").click()
    settle(page)
    laid = {"col": 1, "row": 0, "card": "village:NESW", "was": ""}
    client.post(f"/sheep/{game_id}/card", data=laid)
    expect(page.locator(SHEET)).to_have_count(0)
    expect(page.locator(".notice")).to_contain_text("on another phone")


def test_the_slower_of_two_phones_removing_a_player_removes_nobody_else(at, new_game, network):
    game = new_game(seen("C F1 F0"), seen("C L1 L0", "pink"))
    page = at(game.id)
    page.goto(f"/g/{game.id}?player={game.player(1).id}&sheet=remove")
    network.stall("POST")
    page.locator(f"{SHEET} .danger").dblclick()
    game.act("remove", 1)
    network.mend()
    settle(page)
    expect(page.locator(SHEET)).to_have_count(0)
    assert [player.colour for player in game.state.seats] == ["blue"]


def test_the_delete_sheet_names_its_game_and_closes_when_it_is_gone(at, start, client):
    game_id = start("/sheep/tally")
    page = at(game_id)
    add_enclosure(page, "Blue", 7)
    tap(page, "Delete this game")
    expect(page.locator(SHEET)).to_contain_text("Blue 7")
    client.post(f"/g/{game_id}/delete")
    expect(page.get_by_role("heading", name="There is no game at this link.")).to_be_visible()
    expect(page.locator(SHEET)).to_have_count(0)


def test_typed_text_survives_a_refusal(at, start):
    page = at(start("/sheep/field"))
    tap(page, "Edit as text")
    page.get_by_label("One card a line").fill("0 0 vilage:NESW")
    tap(page, "Score it")
    expect(page.locator(".notice")).to_contain_text("is not a region")
    expect(page.get_by_label("One card a line")).to_have_value("0 0 vilage:NESW")


def test_nobody_wins_a_tally_before_anything_counts(at, start, trouble):
    page = at(start("/sheep/tally"))
    page.get_by_label("It borders a forest with a wolf").check()
    with trouble():
        add_enclosure(page, "Blue", 7)
        page.get_by_label("It borders a forest with a wolf").check()
        add_enclosure(page, "Pink", 9)
    expect(page.get_by_role("heading", name="No winner yet")).to_be_visible()


def test_a_name_of_thirty_letters_pushes_nothing_off_a_small_screen(at, new_game):
    game = new_game(seen("C F1 F0"), seen("C L1 L0", "pink"))
    game.rename("W" * 30)
    game.rename("M" * 30, 1)
    page = at(game.id, viewport={"width": 320, "height": 640})
    first = f"/g/{game.id}?player={game.player().id}"
    sheets = ("player", "remove", "retake", "typed", "delete", "undo")
    addresses = [first, f"{first}&square=0,1", *(f"{first}&sheet={sheet}" for sheet in sheets)]
    game.rematch()
    for address in (*addresses, f"/g/{game.id}", "/history", f"/history?delete={game.id}"):
        page.goto(address)
        outside = page.locator(":is(main, .sheet) :is(.button, bdi, h1, h2, p)").evaluate_all(
            """(all) => all.filter((one) => one.getBoundingClientRect().right > 320)
                           .map((one) => one.outerHTML)"""
        )
        assert (outside, page.evaluate("document.documentElement.scrollWidth")) == ([], 320), (
            address
        )


def test_a_page_whose_styles_were_lost_on_the_way_waits_for_them(phone, network):
    page = phone(through=network)
    network.lose_request("GET", "game.css")
    network.lose_request("GET", "photo-taps.js")
    tap(page, "Enter a kingdom by hand")
    expect(square(page, 1, 1)).to_be_attached()
    assert page.locator(".token").first.evaluate("(token) => token.offsetWidth") <= 48
    assert sum("photo-taps.js" in path for _method, path in network.requests) >= 2
