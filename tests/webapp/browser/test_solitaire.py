import re

import pytest
from playwright.sync_api import expect

from scorer.solitaire.notation import write_eras
from tests.eras import sample_game
from tests.webapp.browser.steps import choose, middle_of, settle, square, tap, touch

pytestmark = pytest.mark.slow

EXAMPLE = "era 1\nC W1 F0\n. W0 F1\nera 2\nC W1@2 L0@2\n. W0 F1"

pytestmark = pytest.mark.slow


def paste(page, text):
    tap(page, "Four-era solitaire")
    page.get_by_text("Type or paste a game").click()
    page.get_by_label("The table at the end of each era").fill(text)
    tap(page, "Score it")


def posts(network):
    return [path.rpartition("/")[2] for method, path in network.requests if method == "POST"]


def answer(page, truth):
    """Answer the question on show, and return its row and column."""
    question = page.locator("#question")
    row, column = map(int, re.search(r"Row (\d+), column (\d+)", question.inner_text()).groups())
    true = truth.at((row - 1, column - 1))
    if question.get_by_text("Which layer is this square on?").count():
        tap(page, f"Layer {true.layer}")
    else:
        question.locator(f'button[value="{true or "."}"]').click()
    settle(page)
    return row, column


def test_a_photo_an_era_and_a_tap_for_each_question(phone, samples, check_screen):
    first, second, *_ = sample_game()
    page = phone()
    tap(page, "Four-era solitaire")
    expect(page.get_by_role("heading", name="Four-era solitaire")).to_be_visible()
    check_screen(page)
    answered = []
    # The camera turned a quarter before the second photo, in which the castle is covered.
    for era, truth in enumerate([first, second.turned()], start=1):
        choose(page, samples / f"solitaire/era{era}.jpg")
        expect(page.locator("#era-title")).to_contain_text(f"Era {era}")
        check_screen(page)
        while page.locator("#question").count():
            answered.append((era, answer(page, truth)))
            assert len(set(answered)) == len(answered) < 9

    # One lake is covered by its own kind, and nothing in these two photos can settle that.
    assert answered
    expect(page.locator("#sum")).to_have_text("71")
    page.reload()
    expect(page.locator("#era-title")).to_have_text("Era 2 · 44 points")
    expect(page.get_by_role("link", name=re.compile("layer 2, counts"))).to_have_count(8)


def test_a_pasted_game_has_its_verdict_and_a_layer_is_set_by_keyboard(phone, check_screen):
    page = phone(color_scheme="dark")
    paste(page, write_eras(sample_game()))
    expect(page.locator(".verdict")).to_contain_text("On track")
    expect(page.locator("#best")).to_have_text("A new personal best!")
    check_screen(page)

    square(page, 7, 4).press("Enter")
    expect(page.locator("dialog.sheet")).to_contain_text("Grassland, 2 crowns")
    check_screen(page)
    page.get_by_role("button", name="Layer 3").press("Enter")
    expect(page.locator("#sum")).to_have_text("139")
    expect(page.locator(".verdict")).to_contain_text("No verdict while a rule is broken")
    expect(page.locator(".problem")).to_contain_text("has changed since the era before")

    settle(page)
    tap(page, "Past games")
    expect(page.locator(".past-games")).to_contain_text("Four eras 139")
    expect(page.locator(".past-games")).to_contain_text("Provisional")


def test_photos_and_answers_count_once_on_bad_wifi(phone, network, samples, tmp_path, check_screen):
    (bad := tmp_path / "era0.jpg").write_bytes(b"not a photo")
    page = phone(through=network)
    tap(page, "Four-era solitaire")
    expect(page.get_by_role("heading", name="Four-era solitaire")).to_be_visible()
    network.lose_reply(path="/photos")
    choose(page, [samples / "solitaire/era1.jpg", bad, samples / "solitaire/era2.jpg"])
    expect(page.locator("#notices")).to_contain_text("era0.jpg: This file is empty")
    page.locator(".eras a").nth(1).click()
    expect(page.locator("#review")).to_contain_text("an era may be missing")
    assert posts(network) == ["photos"] * 2
    check_screen(page)
    tap(page, "It is right")
    expect(page.locator("#review")).to_have_count(0)

    settle(page)
    network.delay = 0.5
    asked = page.locator("#question").inner_text()
    expect(page.get_by_role("button", name="Layer 3")).to_have_count(0)
    spot = middle_of(page.locator("#question button").first)
    for _ in range(2):
        page.touchscreen.tap(*spot)
    settle(page)
    assert posts(network).count("square") == 1
    network.lose_reply(path="/undo")
    tap(page, "Undo")
    settle(page)
    assert page.locator("#question").inner_text() == asked
    expect(page.locator("#review")).to_have_count(0)  # The resent Undo went back one step only.

    revision = page.locator("main").get_attribute("data-revision")
    tap(page, "Edit as text")
    tap(page, "Save")
    expect(page.locator("dialog.sheet")).to_have_count(0)
    assert page.locator("main").get_attribute("data-revision") == revision
    tap(page, "Past games")
    expect(page.locator(".past-games li")).to_have_count(1)


def test_a_tap_opens_its_own_square_though_the_grid_grew_meanwhile(phone, network):
    page = phone(through=network)
    paste(page, "era 1\nC W1 F0")
    tap(page, "Add a square at the edge")
    square(page, 0, 2).click()
    network.stall(path="/square")
    tap(page, "Wheat")
    page.get_by_role("link", name="Close").click()
    touch(page, square(page, 1, 3))
    network.mend()
    expect(page.locator("#sum")).to_have_text("2")
    expect(page.locator("#sheet-title")).to_have_text("Era 1 · Row 2, column 3")
    expect(page.locator("#palette [aria-current]")).to_have_accessible_name("Forest")


def test_undo_asks_before_it_takes_back_another_phones_change(phone, network, check_screen):
    first, second = phone(through=network), phone(through=network)
    network.delay = 0.2
    paste(first, EXAMPLE)
    expect(first.locator("#sum")).to_have_text("6")
    second.goto(first.url)
    tap(first, "Remove era 2")
    expect(first.locator("#sheet-title")).to_have_text("Remove era 2")
    for _ in ("the row", "its sheet"):
        tap(second, "Remove era 2")
    expect(first.locator("#sum")).to_have_text("4")
    expect(first.locator("dialog.sheet")).to_have_count(0)

    tap(first, "Undo")
    expect(first.locator("#sheet-title")).to_have_text("Undo another phone’s change?")
    check_screen(first)
    tap(first, "Undo their change")
    for page in (first, second):
        expect(page.locator("#sum")).to_have_text("6")
