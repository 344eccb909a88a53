"""The ending, the people, and what two phones do to each other meanwhile."""

import pytest
from playwright.sync_api import expect

from tests.webapp.browser.steps import settle, tap
from tests.webapp.kingdomino.test_dynasty import play_dynasty
from tests.webapp.readings import seen

pytestmark = pytest.mark.slow


def test_the_count_up_plays_once_on_each_phone_and_can_be_skipped(at, new_game):
    game = new_game(seen("C M2 W0"))
    game.photograph(seen("C F1 F0 F0", "pink"))
    skipper, watcher = (at(game.id, reduced_motion="no-preference") for _ in range(2))
    still = at(game.id)
    for page in (skipper, watcher):  # A slow machine must not let the count pass unseen.
        page.evaluate(
            "() => { window.frames_ = []; requestAnimationFrame = (draw) => frames_.push(draw) }"
        )
    tap(skipper, "That's everyone")
    skipper.get_by_role("button", name="Skip").click()
    expect(skipper.locator("dialog.count-up")).to_have_count(0)

    counting = watcher.locator("dialog.count-up")
    expect(counting.get_by_text("Forest")).to_be_visible()
    last_frame = """() => {
      frames_.pop()(performance.now() + 3000);
      return document.querySelector("dialog.count-up").innerText;
    }"""
    assert watcher.evaluate(last_frame).split()[:6] == ["Pink", "wins", "Blue", "2", "Pink", "3"]
    expect(counting).to_have_count(0)
    watcher.reload()
    for page in (skipper, watcher, still):
        expect(page.get_by_role("heading", name="Pink wins")).to_be_visible()
        assert page.locator("dialog.count-up").count() == 0


@pytest.mark.parametrize("sheet", ["", "?sheet=add"], ids=["page", "sheet"])
def test_a_photo_being_chosen_survives_another_phones_photo(at, new_game, samples, sheet):
    game = new_game(seen("C M2 W0"), seen("C F1 W0", "pink"))
    game.rematch()
    page = at(game.id + sheet)
    with page.expect_file_chooser() as chooser:
        page.get_by_label("Choose photos").last.click()
    game.photograph(seen("C F1 F0", "pink"), **game.target(1))
    expect(page.locator("#ranking .points")).to_have_count(1)
    chooser.value.set_files(samples / "kingdom.jpg")
    expect(page.locator("#ranking .points")).to_have_count(2)


def test_a_dynastys_sums_follow_a_change_to_an_earlier_game(at, new_game):
    game, ids = play_dynasty(new_game, (1, 0), (0, 3), (2, 1))
    page = at(game.id)
    expect(page.get_by_role("heading", name="Pink wins the Dynasty")).to_be_visible()
    game.id = ids[0]
    game.mend("0,1", "M1", "M3")
    expect(page.get_by_role("heading", name="Blue wins the Dynasty")).to_be_visible()


def test_a_regular_table_needs_no_typing_and_a_substitute_takes_no_win(at, new_game, check_screen):
    first = new_game(seen("C M2 W0"), seen("C F1 W0", "pink"))
    page = at(first.id)
    page.get_by_role("link", name="Who played?").click()
    page.get_by_role("textbox", name="Blue").fill("Ann")
    page.keyboard.press("Enter")
    page.keyboard.type("Bo")
    check_screen(page)
    tap(page, "Save")
    settle(page)
    page.goto(f"/g/{new_game(seen('C M3 W0'), seen('C F1 W0', 'pink')).id}")
    check_screen(page)
    tap(page, "Yes, that’s us")
    expect(page.get_by_text("Personal best, up from 2")).to_be_visible()

    tap(page, "Rematch")
    page.get_by_role("link", name="Ann No kingdom yet").click()
    tap(page, "Rename Ann")
    page.get_by_label("Name").fill("Cy")
    tap(page, "Save")
    expect(page.get_by_role("heading", name="Who is Cy?")).to_be_visible()
    check_screen(page)
    page.get_by_role("button", name="Someone else").click()
    expect(page.get_by_role("heading", name="Add a kingdom for Cy")).to_be_visible()
    tap(page, "Past games")
    tap(page, "Ann")
    expect(page.locator("#figures dd")).to_have_text(["2", "2", "3", "2.5"])
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        check_screen(page)


def test_the_invitations_link_is_copied_over_plain_http(phone):
    page = phone()
    tap(page, "Invite the other players")
    tap(page, "Copy")
    expect(page.get_by_text("The link was copied.")).to_be_visible()
