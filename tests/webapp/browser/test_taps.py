"""Every tap counts once, in order, on what was under the finger."""

import pytest
from playwright.sync_api import expect

from tests.webapp.browser.steps import (
    add_enclosure,
    double_tap,
    expect_total,
    middle_of,
    open_tools,
    settle,
    square,
    switch,
    tap,
    tap_square,
    touch,
    unfold,
)
from tests.webapp.readings import seen

pytestmark = pytest.mark.slow

KINGDOM = "W0 W0 F0 F1 L0/W1 G0 G0 L0 L1/S0 S0 C M2 M0/F0 F0 W0 W0 L0/G0 G1 S1 F1 F0"


def choice(page, notation):
    return page.locator(f'dialog.sheet button[value="{notation}"]').last


def tallied(store, game_id):
    return [(one["colour"], one["sheep"]) for one in store.get(game_id).state["tally"]]


def test_a_kingdom_is_entered_by_hand_without_waiting(at, new_game, trouble):
    game = new_game(seen("C W0 W1"))
    page = at(game.id)
    page.goto(game.post("by-hand").location.partition("&")[0])
    square(page, 1, 1).click()
    expect(choice(page, "C")).to_be_visible()
    with trouble():
        for notation in KINGDOM.replace("/", " ").split():
            touch(page, choice(page, notation))
    page.set_default_timeout(180_000)
    settle(page)
    assert game.grid(1) == KINGDOM.replace("/", " / ")
    expect(page.locator(".notice")).to_have_count(0)


@pytest.mark.parametrize("place", [(1, 1), (3, 3), (5, 2)])
def test_a_double_tap_on_a_square_only_opens_it(at, new_game, network, place):
    game = new_game(seen(KINGDOM))
    page = at(game.id)
    sheet = page.locator("dialog.sheet")
    open_tools(page)
    double_tap(page, square(page, *place), meanwhile=sheet.wait_for)
    expect(sheet).to_be_visible()
    assert [request for request in network.requests if request[0] == "POST"] == []


def test_a_second_choice_that_comes_after_the_sheets_end_is_told(at, new_game, network):
    game = new_game(seen("C F1 F0"))
    page = at(game.id)
    tap_square(page, 1, 3)
    network.stall("POST")
    choice(page, "L0").click()
    choice(page, "M0").click()
    network.mend()
    expect(page.locator(".notice")).to_contain_text("your last tap was not counted")
    assert game.grid() == "C F1 L0"


def test_ones_own_earlier_change_is_no_conflict(at, new_game, trouble):
    game = new_game(seen("C F1 F0"))
    page = at(game.id)
    unfold(page, "Rows and columns")
    page.locator("#resize summary").click()
    with trouble():
        for _ in range(3):
            touch(page, page.locator('[value="add-right"]'))
        touch(page, page.locator("#undo button"))
    settle(page)
    expect(page.locator(".place")).to_have_count(5)
    expect(page.locator(".notice")).to_have_count(0)


def test_adding_a_row_leaves_its_button_under_the_finger(at, new_game):
    page = at(new_game(seen(KINGDOM)).id)
    unfold(page, "Rows and columns")
    page.locator("#resize summary").click()
    button = page.locator('[value="add-bottom"]')
    button.evaluate("(button) => button.scrollIntoView({ block: 'center' })")
    place = middle_of(button)
    for rows in (6, 7):
        page.touchscreen.tap(*place)
        expect(page.locator(".board-row")).to_have_count(rows)
        assert middle_of(button) == pytest.approx(place, abs=1.5)


def test_a_refused_choice_is_not_left_shown(at, new_game, network):
    game = new_game(seen("C F1 F0"))
    game.switch("giants")
    page = at(game.id)
    unfold(page, "Quest 1")
    network.stall()  # The first reply would take that quest off the second list.
    with page.expect_request(lambda request: request.method == "POST"):
        page.get_by_label("Quest 1").select_option("megalomania")
    page.get_by_label("Quest 2").select_option("megalomania")
    network.mend()
    expect(page.locator(".notice")).to_contain_text("already in play")
    expect(page.get_by_label("Quest 1")).to_have_value("megalomania")
    expect(page.get_by_label("Quest 2")).to_have_value("")


def test_a_card_is_laid_with_all_that_was_tapped(at, start, store, trouble):
    game_id = start("/sheep/field")
    page = at(game_id)
    page.get_by_role("link", name="Card (1 0):").click()
    page.locator("#S-forest").click()
    settle(page)
    places = [middle_of(page.locator(control)) for control in ("#E-blue", "#lay-card")]
    with trouble():
        for control in ("#S-holds-wolf", "#N-pink", "#lay-card"):
            touch(page, page.locator(control))
            assert [middle_of(page.locator(one)) for one in ("#E-blue", "#lay-card")] == places
    settle(page)
    assert "pink:N village:EW forest:S:wolf" in store.get(game_id).state["cards"]


def test_a_reply_does_not_reset_what_was_chosen_since(at, start, store, trouble):
    game_id = start("/sheep/tally")
    page = at(game_id)
    with trouble():
        add_enclosure(page, "Blue", 7)
        expect(page.get_by_label("Sheep in it")).to_have_value("")
        page.get_by_role("radio", name="Pink").check()
        page.get_by_label("Sheep in it").fill("9")
    settle(page)
    page.get_by_role("button", name="Add the enclosure").click()
    settle(page)
    assert tallied(store, game_id) == [("blue", 7), ("pink", 9)]


def test_a_double_tap_on_a_bin_removes_one_entry_and_undo_brings_it_back(at, start, store, client):
    game_id = start("/sheep/tally")
    for sheep in range(1, 10):
        client.post(f"/sheep/{game_id}/tally", data={"colour": "blue", "sheep": sheep})
    page = at(game_id)
    bin_ = page.get_by_role("button", name="Remove: Blue, 9 sheep")
    double_tap(page, bin_, meanwhile=lambda: bin_.wait_for(state="detached"))
    assert len(tallied(store, game_id)) == 8
    tap(page, "Undo")
    expect(bin_).to_be_visible()


def test_a_double_tap_starts_one_game(phone, network, store):
    page = phone(through=network)
    tap(page, "La Guerre des Moutons")
    network.stall("POST")
    page.get_by_role("button", name="Quick tally").dblclick()
    network.mend()
    settle(page)
    assert len(store.all_games()) == 1
    expect(page.locator(".notice")).to_have_count(0)


def test_a_page_keeps_updating_around_a_choice_and_after_a_stall(at, start, network):
    game_id = start("/sheep/tally")
    ann, bo = at(game_id), at(game_id)
    bo.get_by_role("radio", name="Yellow").check()
    bo.get_by_label("Sheep in it").fill("5")
    network.stall("GET", "/revision", times=2)
    add_enclosure(ann, "Blue", 7)
    expect(bo.locator("#enclosures")).to_contain_text("Blue, 7 sheep")
    expect(bo.get_by_role("radio", name="Yellow")).to_be_checked()
    expect(bo.get_by_label("Sheep in it")).to_have_value("5")


def test_taps_outlast_a_cut_and_a_reload(at, start, store, network):
    game_id = start("/sheep/tally")
    page = at(game_id)
    network.lose_reply(times=1000)
    add_enclosure(page, "Blue", 7)
    add_enclosure(page, "Pink", 9)
    expect(page.get_by_text("Your taps are kept")).to_be_visible()
    page.reload()
    network.mend()
    expect(page.locator("#enclosures li")).to_have_count(2)
    assert tallied(store, game_id) == [("blue", 7), ("pink", 9)]
    expect(page.get_by_text("Your taps are kept")).to_be_hidden()


def test_a_stalled_tap_is_sent_again_by_itself_and_counts_once(at, start, store, network):
    game_id = start("/sheep/tally")
    page = at(game_id)
    network.stall("POST")
    add_enclosure(page, "Blue", 7)
    expect(page.locator("#enclosures li")).to_have_count(1)
    network.mend()
    add_enclosure(page, "Pink", 9)
    settle(page)
    assert tallied(store, game_id) == [("blue", 7), ("pink", 9)]


def test_cancelled_taps_are_told_and_what_was_typed_comes_back(at, start, store, network):
    game_id = start("/sheep/tally")
    page = at(game_id)
    network.cut()
    add_enclosure(page, "Blue", 7)
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator(".notice")).to_contain_text("may not have been saved")
    expect(page.get_by_label("Sheep in it")).to_have_value("7")
    assert tallied(store, game_id) == []


def test_a_change_that_was_never_seen_is_still_a_conflict(at, new_game, network):
    game = new_game(seen("C F1 F0"))
    page = at(game.id)
    unfold(page, "Rows and columns")
    page.locator("#resize summary").click()
    harmony = switch(page, "Harmony")
    network.stall("POST")
    harmony.click()
    page.locator('[value="remove-right"]').click()
    game.mend("0,2", "F0", "F1")
    network.mend()
    expect(page.locator(".notice")).to_contain_text("Someone else changed this")
    expect_total(page, 4)
