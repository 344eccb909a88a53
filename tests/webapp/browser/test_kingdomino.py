"""Undo, seats and the winner, with replies late, dropped and stalled."""

import pytest
from playwright.sync_api import expect

from tests.webapp.browser.steps import (
    choose,
    expect_total,
    open_kingdom,
    settle,
    square,
    tap,
    touch,
)
from tests.webapp.readings import seen

pytestmark = pytest.mark.slow


def button(page, name):
    sheet = page.locator("dialog.sheet")
    return (sheet if sheet.count() else page).get_by_role("button", name=name, exact=True).first


def heading(page, text):
    return page.get_by_role("heading", name=text)


def test_entry_by_hand_steps_back_with_the_photo_in_view_and_names_no_winner_halfway(
    at, new_game, trouble
):
    game = new_game(seen("C F1 F0"))
    game.post("by-hand", instead_of=game.photograph().location.rpartition("/")[2])
    page = at(game.id)
    open_kingdom(page, "Green")
    square(page, 1, 1).click()
    expect(page.locator("dialog.sheet").get_by_role("img", name="The photo")).to_be_in_viewport()
    with trouble():
        for name in ["Castle", "Lake", "Step back", "Mine, 3 crowns", "Wheat"]:
            touch(page, button(page, name))
    settle(page)
    assert game.grid(1).startswith("C M3 W0 . . / .")
    tap(page, "Close")
    tap(page, "Back to the result")
    expect(page.locator(".verdict")).to_contain_text("Green leads so far")
    open_kingdom(page, "Green")
    tap(page, "The rest is empty")
    tap(page, "Back to the result")
    tap(page, "That's everyone")
    expect(heading(page, "Green wins")).to_be_visible()


def test_doubts_go_on_by_themselves_and_a_hasty_second_tap_answers_nothing(at, new_game, trouble):
    doubts = {(0, 1): ["F0"], (0, 2): ["F0"]}
    game = new_game(seen("C F1 F1", doubts=doubts), seen("C L1 W0", "pink", {(0, 1): ["L0"]}))
    page = at(game.id)
    open_kingdom(page, "Blue")
    tap(page, "Check")
    expect(heading(page, "Blue Row 1, column 2")).to_be_visible()
    with trouble():
        touch(page, button(page, "Forest"))
        touch(page, button(page, "Forest"))
    expect(heading(page, "Blue Row 1, column 3")).to_be_visible()
    settle(page)
    assert game.grid() == "C F0 F1"
    tap(page, "Forest, 1 crown")
    expect(heading(page, "Pink Row 1, column 2")).to_be_visible()
    tap(page, "Lake, 1 crown")
    expect(heading(page, "Blue wins")).to_be_visible()


def test_a_removed_player_comes_back_with_one_undo(at, new_game, trouble):
    game = new_game(seen("C F1 F0"), seen("C L1 W0", "pink"))
    game.mend("0,2", "F0", "F1")
    page = at(game.id)
    open_kingdom(page, "Blue")
    tap(page, "Remove this kingdom")
    tap(page, "Remove")
    expect_total(page, 1)
    with trouble():
        button(page, "Undo").click()
    expect(heading(page, "Blue wins")).to_be_visible()
    settle(page)
    assert game.ranking() == [("Blue", 4), ("Pink", 1)]


def test_a_seat_in_doubt_is_asked_about_and_one_tap_names_the_winner(at, new_game, trouble):
    game = new_game(seen("C F1 W0"), seen("C L1 W0", "green"))
    game.rematch()
    game.photograph(seen("C M3 W0", None), seen("C G1 W0", None))
    page = at(game.id)
    expect(page.locator(".verdict")).to_contain_text("Blue leads so far")
    with trouble():
        button(page, "Green").click()
    expect(heading(page, "Green wins")).to_be_visible()
    expect(heading(page, "Whose kingdom is this?")).to_have_count(0)


def test_a_photo_from_a_players_own_panel_is_theirs(at, new_game, trouble, samples):
    game = new_game(*(seen("C F1 W0", colour) for colour in ("blue", "green", "pink", "yellow")))
    game.rename("Ann", 2)
    game.rematch()
    page = at(game.id)
    page.locator(".lines").get_by_role("link", name="Ann").click()
    expect(heading(page, "Add a kingdom for Ann")).to_be_visible()
    settle(page)
    with trouble():
        choose(page, samples / "kingdom.jpg")
    expect(page.locator(".verdict, .lines .points").first).to_be_visible()
    assert [name for name, _points in game.ranking()] == ["Ann"]
    assert game.player(2).board.seen.colour != "pink"


def test_extra_points_change_the_winner_and_a_tap_on_the_table_shows_a_kingdom(at, new_game):
    left, right = ([(x, 0.3), (x + 0.3, 0.3), (x + 0.3, 0.6), (x, 0.6)] for x in (0.1, 0.6))
    page = at(new_game(seen("C M3 W0", corners=left), seen("C F1 F0", "pink", corners=right)).id)
    page.locator(".overview .tap", has_text="Pink").locator("text").click()
    expect_total(page, 2)
    tap(page, "Extra points")
    page.get_by_label("Points, plus or minus").fill("2")
    page.keyboard.press("Enter")
    expect_total(page, 4)
    page.go_back()
    expect(heading(page, "Pink wins")).to_be_visible()
    expect(page.locator(".overview")).to_contain_text("Pink 4")
