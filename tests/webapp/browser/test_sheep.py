import pytest
from playwright.sync_api import expect

from tests.webapp.browser.steps import add_enclosure, settle, tap

pytestmark = pytest.mark.slow


def open_card(page, name):
    settle(page)
    page.get_by_role("link", name=f"Card ({name}):").click()


def pick(page, group, option):
    choice = page.get_by_role("group", name=group, exact=True).get_by_role("link", name=option)
    choice.click()
    expect(choice).to_have_attribute("aria-current", "true")


def test_cards_are_laid_by_tapping(phone, check_screen):
    page = phone()
    tap(page, "La Guerre des Moutons")
    expect(page.get_by_text("not read from photos")).to_be_visible()
    check_screen(page)
    tap(page, "Lay out the cards")
    open_card(page, "1 0")
    expect(page.locator("#side-W")).to_contain_text("Village, to match its neighbour")
    pick(page, "East", "Blue")
    pick(page, "South", "Forest")
    pick(page, "Blue (East)", "2 sheep")
    check_screen(page)
    tap(page, "Lay the card")
    expect(page.locator("#enclosures")).to_contain_text("Open at card (1 0)")

    open_card(page, "2 0")
    pick(page, "Blue (West)", "3 sheep")
    tap(page, "Lay the card")
    expect(page.locator("#shepherds .points")).to_have_text("5")

    settle(page)
    page.get_by_role("link", name="Card (1 1):").press("Enter")
    pick(page, "Forest (North)", "Wolf")
    tap(page, "Lay the card")
    expect(page.locator("#enclosures")).to_contain_text("Lost to the wolf at (1 1)")
    expect(page.locator("#shepherds .points")).to_have_text("0")


def test_a_pasted_field_is_drawn_with_its_winner(phone, samples, check_screen):
    page = phone(color_scheme="dark")
    tap(page, "La Guerre des Moutons")
    page.get_by_text("Type or paste a game").click()
    page.get_by_label("One card a line").fill((samples / "sheep/field.txt").read_text())
    tap(page, "Score it")
    expect(page.get_by_role("heading", name="Blue wins")).to_be_visible()
    expect(page.locator("#field .rim")).to_have_count(14)
    check_screen(page)

    tap(page, "Shepherds and bonuses")
    page.get_by_label("Yellow: Bonus").fill("6")
    check_screen(page)
    tap(page, "Save")
    expect(page.get_by_role("heading", name="Yellow wins")).to_be_visible()


def test_a_quick_tally(phone, check_screen):
    page = phone()
    tap(page, "La Guerre des Moutons")
    tap(page, "Quick tally")
    for count, (colour, sheep, wolf) in enumerate([("Blue", 4, 0), ("Pink", 9, 1), ("Pink", 3, 0)]):
        settle(page)
        page.get_by_role("radio", name=colour).check()
        page.get_by_label("Sheep in it").fill(str(sheep))
        page.get_by_label("It borders a forest with a wolf").set_checked(bool(wolf))
        tap(page, "Add the enclosure")
        expect(page.locator("#enclosures li")).to_have_count(count + 1)
    expect(page.locator("#ranking")).to_contain_text("On points, 4 to 3.")
    check_screen(page)


def test_the_chosen_colour_outlasts_other_taps(at, start):
    page = at(start("/sheep/tally"))
    add_enclosure(page, "Black", 4)
    tap(page, "Remove: Black, 4 sheep")
    expect(page.locator("#enclosures")).to_have_count(0)
    expect(page.get_by_role("radio", name="Black")).to_be_checked()
