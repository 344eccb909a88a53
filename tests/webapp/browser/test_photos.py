"""A photo is kept until the game has it."""

import pytest
from playwright.sync_api import expect

from tests.webapp.browser.steps import choose, settle, tap
from tests.webapp.readings import seen

pytestmark = pytest.mark.slow

KEPT = "The photo is kept"
COUNT_KEPT = """async () => {
  const { keptPhotos } = await import("/static/page/outbox.js");
  return (await keptPhotos()).length;
}"""


@pytest.fixture
def photo(samples):
    return samples / "kingdom.jpg"


def expect_one_game(page, store):
    expect(page.locator("#total")).to_be_visible()
    (game,) = store.all_games()
    assert len(game.state.seats) == 1
    assert page.evaluate(COUNT_KEPT) == 0


def test_a_photo_makes_one_game_whatever_befalls_the_reply(phone, network, store, photo, trouble):
    page = phone(through=network)
    with trouble():
        choose(page, photo)
    expect_one_game(page, store)


def test_a_photo_outlasts_a_cut_and_a_reload_over_plain_http(phone, network, store, photo):
    page = phone(through=network)
    assert page.evaluate("isSecureContext") is False
    network.lose_request(times=1000)
    choose(page, photo)
    expect(page.get_by_text(KEPT)).to_be_visible()
    page.wait_for_function(COUNT_KEPT)
    page.reload()
    expect(page.get_by_text(KEPT)).to_be_visible()
    network.mend()
    expect_one_game(page, store)


def test_a_stalled_photo_is_sent_again_on_request(phone, network, store, photo):
    page = phone(through=network)
    network.stall("POST")
    choose(page, photo)
    page.get_by_role("button", name="Send again").click()
    expect(page.locator("#total")).to_be_visible()
    network.mend()
    expect_one_game(page, store)


def test_a_cancelled_photo_waits_to_be_sent(phone, network, store, photo, check_screen):
    page = phone(through=network)
    network.lose_reply(times=1000)
    choose(page, photo)
    expect(page.get_by_text(KEPT)).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Photo not sent")).to_be_visible()
    check_screen(page)
    page.wait_for_function(COUNT_KEPT.replace(".length", "[0].isHeld"))
    network.mend()
    page.reload()
    tap(page, "Send again")
    expect_one_game(page, store)


def test_a_photo_for_a_deleted_game_can_be_saved_or_thrown_away(at, new_game, photo, network):
    game = new_game(seen("C F1 F0"))
    page = at(game.id)
    tap(page, "Add a kingdom")
    settle(page)
    network.stall("POST")
    page.locator("dialog.sheet").get_by_label("Choose photos").set_input_files(photo)
    game.client.post(f"/g/{game.id}/delete")
    network.mend()
    expect(page.locator(".unsent")).to_contain_text("There is no game at this link.")
    with page.expect_download() as saving:
        tap(page, "Save the photo")
    assert saving.value.path().read_bytes() == photo.read_bytes()
    tap(page, "Throw the photo away")
    expect(page.locator(".unsent")).to_have_count(0)
    assert page.evaluate(COUNT_KEPT) == 0


def test_a_retake_that_met_another_phones_change_can_be_sent_after_all(at, new_game, photo):
    game = new_game(seen("C F1 F0"))
    page = at(game.id)
    tap(page, "Retake the photo")
    settle(page)
    game.mend("0,2", "F0", "F1")
    page.locator("dialog.sheet").get_by_label("Choose a photo").set_input_files(photo)
    expect(page.locator(".unsent")).to_contain_text("Someone else changed this")
    assert game.grid() == "C F1 F1"
    tap(page, "Send again")
    expect(page.locator(".board-row")).to_have_count(5)


def test_one_bad_file_is_named_and_the_rest_go_in(phone, network, store, photo, tmp_path):
    bad = tmp_path / "menu.jpg"
    bad.write_text("Soup of the day")
    page = phone(through=network)
    network.lose_reply()
    choose(page, [bad, photo])
    expect(page.locator(".notice")).to_contain_text("menu.jpg")
    expect_one_game(page, store)


def test_refused_photos_are_kept_unless_they_are_no_pictures(phone, photo, tmp_path):
    bad = tmp_path / "menu.jpg"
    bad.write_text("Soup of the day")
    page = phone()
    choose(page, bad)
    expect(page.locator(".notice")).to_contain_text("not a picture")
    assert page.evaluate(COUNT_KEPT) == 0
    choose(page, [bad] * 21)
    expect(page.locator(".unsent")).to_contain_text("20 photos at most")
    expect(page.locator(".unsent [data-send]")).to_be_hidden()
    expect(page.locator(".unsent a")).to_be_hidden()
    tap(page, "Past games")
    expect(page.get_by_role("link", name="Open the page that it is for")).to_be_visible()
    assert page.evaluate(COUNT_KEPT) == 1


def test_an_eras_photo_counts_once(phone, network, store, samples):
    page = phone(through=network)
    tap(page, "Four-era solitaire")
    settle(page)
    network.lose_reply()
    choose(page, samples / "solitaire/era1.jpg")
    expect(page.locator("#era-title")).to_contain_text("Era 1")
    assert [len(game.state["eras"]) for game in store.all_games()] == [1]


def test_a_browser_without_storage_still_sends_photos(phone, store, photo):
    page = phone()
    page.evaluate("() => { indexedDB.open = () => { throw new Error('Storage is off.'); }; }")
    choose(page, photo)
    expect_one_game(page, store)
