"""Several phones at one game."""

import pytest
from playwright.sync_api import expect

from tests.webapp.browser.steps import (
    choose,
    expect_total,
    mend,
    start_by_hand,
    switch,
    tap,
    tap_square,
)

pytestmark = pytest.mark.slow


def join(phone, host):
    tap(host, "Invite the other players")
    guest = phone()
    guest.goto(host.get_by_role("textbox", name="This game’s link").input_value())
    tap(host, "Close")
    return guest


def test_a_tie_between_two_phones_is_broken_on_both(phone, table_photos):
    ann = phone()
    start_by_hand(ann, "C L1 L1/L1 L0 L0/L0 L0 L0")
    ann.locator(".lines a").click()
    ann.get_by_label("Name", exact=True).fill("Ann")
    ann.keyboard.press("Enter")
    expect(ann.locator(".lines")).to_contain_text("Ann")
    bo = join(phone, ann)
    tap(bo, "Add a kingdom")
    choose(bo, table_photos / "counter-08.jpg")
    tap(bo, "That's everyone")
    tap(bo, "We have finished")
    tap(ann, "Back to the result")
    for page in (bo, ann):
        expect(
            page.get_by_text("Tied on 24; Ann has the largest territory, 8 to 7.")
        ).to_be_visible()

    tap(bo, "Add a kingdom")
    choose(bo, table_photos / "counter-08.jpg")
    expect(bo.locator(".notice")).to_contain_text("already has this kingdom")
    expect(bo.locator(".lines li")).to_have_count(2)


def test_the_slower_of_two_phones_on_one_square_is_told_and_can_try_again(phone):
    ann = phone()
    start_by_hand(ann, "C F1 F0")
    bo = join(phone, ann)
    tap_square(bo, 1, 3)
    expect(bo.get_by_role("dialog", name="Row 1, column 3")).to_be_visible()
    mend(ann, 1, 3, "Forest, 1 crown")
    tap(bo, "Wheat")
    expect(bo.locator(".notice")).to_contain_text("your change was not made")
    expect_total(bo, 4)
    tap(bo, "Wheat")
    expect_total(ann, 1)


def test_open_pages_follow_a_rematch_a_restart_and_a_deletion(phone, server):
    ann = phone()
    start_by_hand(ann, "F0 F0 F0/F0 C F1/F0 F0 F0")
    bo = join(phone, ann)
    middle_kingdom = switch(ann, "Middle Kingdom")
    server.kill()
    middle_kingdom.click()
    expect(ann.locator("#no-answer")).to_be_visible()
    server.start()
    expect_total(bo, 18)

    tap(ann, "Rematch")
    tap(bo, "Go to the rematch")
    for page in (ann, bo):
        expect(page.get_by_text("Game 2 of 3")).to_be_visible()
    assert ann.url == bo.url

    tap(ann, "Delete this game")
    expect(ann.get_by_role("dialog", name="Delete this game")).to_be_visible()
    tap(ann, "Delete for good")
    expect(bo.get_by_role("heading", name="There is no game at this link.")).to_be_visible()
