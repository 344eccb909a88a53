import re

import pytest
from playwright.sync_api import expect

from scorer.solitaire.notation import write_eras
from tests.eras import sample_game
from tests.webapp.browser.steps import choose, settle, square, tap

pytestmark = pytest.mark.slow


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
    tap(page, "Four-era solitaire")
    page.get_by_text("Type or paste a game").click()
    page.get_by_label("The table at the end of each era").fill(write_eras(sample_game()))
    tap(page, "Score it")
    expect(page.locator(".verdict")).to_contain_text("On track")
    expect(page.locator("#best")).to_have_text("A new personal best!")
    check_screen(page)

    square(page, 7, 4).press("Enter")
    expect(page.locator("dialog.sheet")).to_contain_text("Grassland, 2 crowns")
    check_screen(page)
    page.get_by_role("button", name="Layer 3").press("Enter")
    expect(page.locator("#sum")).to_have_text("139")
    expect(page.locator(".verdict")).to_contain_text("Keep trying")
    expect(page.locator(".problem")).to_contain_text("has changed since the era before")

    settle(page)
    tap(page, "Past games")
    expect(page.locator(".past-games")).to_contain_text("Four eras 139")
