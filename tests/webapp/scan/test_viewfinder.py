"""The viewfinder in a browser, with cameras that fail as phones' do."""

import re

import pytest
from playwright.sync_api import expect

from tests.webapp.browser.steps import tap
from tests.webapp.scan.camera import camera, fit_cameras

pytestmark = pytest.mark.slow

# The viewfinder's patience then runs out ten times as fast.
HURRY = "{ const now = performance.now.bind(performance); performance.now = () => now() * 10; }"


@pytest.fixture
def scanning(phone, server):
    """Call with cameras, for a phone whose viewfinder is open. Only loopback offers a camera."""

    def open_viewfinder(*cameras):
        size = {"width": 390, "height": 664}
        page = phone(base_url=f"http://127.0.0.1:{server.port}", viewport=size)
        fit_cameras(page.context, *cameras)
        page.reload()
        tap(page, "Scan the table")
        return page, page.get_by_role("dialog", name="Scan the table")

    return open_viewfinder


def button(viewfinder, name):
    return viewfinder.get_by_role("button", name=re.compile(name))


def test_a_useless_camera_leads_to_a_photo_or_to_a_lens_that_is_remembered(scanning):
    page, viewfinder = scanning(
        camera(None, "Back 0"),
        camera("whole-table.jpg", "Front Camera"),
        camera("kingdom.jpg", "Back 1", is_blurred=True),
        camera("kingdom.jpg", "Back 2"),
    )
    line, lens = viewfinder.get_by_role("status"), button(viewfinder, "Another lens")
    expect(button(viewfinder, "Take a photo")).to_be_in_viewport(ratio=1)
    page.evaluate(HURRY)
    expect(line).to_have_text("The camera shows no picture. You can take a photo instead.")
    lens.click()
    page.wait_for_function("""() => document.querySelector(".viewfinder [role=status]")
      .textContent === "No luck? Try another lens, or take a photo." """)
    lens.click()
    expect(viewfinder.locator("li.sure")).to_have_text(["21 ✓"])

    page.reload()
    tap(page, "Scan the table")
    expect(lens).to_contain_text("3/3")
    page.evaluate(f"{HURRY}; cameras[3].shows = null")
    expect(line).to_contain_text("The camera shows no picture.")

    # The remembered lens has gone, so the browser's own choice is back.
    page.reload()
    page.evaluate("cameras.pop()")
    tap(page, "Scan the table")
    expect(lens).to_contain_text("1/2")
    with page.expect_file_chooser():
        button(viewfinder, "Take a photo").click()
    assert page.evaluate("tracks.map((track) => track.readyState)") == ["ended"]


def test_nothing_scanned_is_lost_unasked_and_a_false_kingdom_can_go(
    scanning, samples, check_screen
):
    page, viewfinder = scanning(camera("kingdom.jpg"))
    sure, question = viewfinder.locator("li.sure"), viewfinder.get_by_role("heading")
    expect(sure).to_have_text(["21 ✓"])
    expect(button(viewfinder, "Another lens")).to_be_hidden()
    assert page.evaluate("isAwake()")
    button(viewfinder, "21 points. Remove").click()
    expect(button(viewfinder, "That's everyone")).to_be_disabled()
    button(viewfinder, "21 points. Put back").click()
    page.keyboard.press("Escape")
    expect(question).to_have_text("Keep what was scanned?")
    check_screen(page)
    button(viewfinder, "Throw it away").click()
    expect(viewfinder).to_have_count(0)
    page.wait_for_function("() => !isAwake()")

    page.evaluate("cameras[0].shows = 'whole-table.jpg'")
    tap(page, "Scan the table")
    expect(sure).to_have_count(3)
    button(viewfinder, "26 points. Remove").click()
    button(viewfinder, "Close").click()
    button(viewfinder, "Go on scanning").click()
    with page.expect_file_chooser() as chooser:
        button(viewfinder, "Take a photo").click()
    chooser.value.set_files(samples / "kingdom.jpg")
    expect(page.locator("#ranking .points")).to_have_text(["22", "21", "20"])


def test_a_viewfinder_that_the_browser_closes_keeps_what_was_scanned(scanning):
    page, viewfinder = scanning(camera("whole-table.jpg"))
    expect(viewfinder.locator("li.sure")).to_have_count(3)
    viewfinder.evaluate("(dialog) => dialog.close()")
    expect(page.locator("#ranking .points")).to_have_text(["26", "22", "20"])
