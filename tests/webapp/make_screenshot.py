"""Remakes the docs' pictures from a drawn sample: python -m tests.webapp.make_screenshot"""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import expect, sync_playwright

from tests.browsers import BROWSER_FLAGS
from tests.webapp.browser.steps import choose, open_kingdom, open_tools, settle, square, tap
from tests.webapp.conftest import PHONE
from tests.webapp.running_server import RunningServer

ROOT = Path(__file__).resolve().parents[2]
SAMPLE = "whole-table.jpg"
NAMES = {"Yellow": "Ana", "Blue": "Ben", "Green": "Chloé"}
GAP = 36


def screens(page):
    """Each with the name of the picture that it belongs to."""

    def shot(name):
        settle(page)
        return name, Image.open(io.BytesIO(page.screenshot())).convert("RGB")

    page.goto("/")
    choose(page, ROOT / "samples" / SAMPLE)
    page.locator("#add-names").click()
    for colour, name in NAMES.items():
        page.get_by_role("textbox", name=colour).fill(name)
    tap(page, "Save")
    expect(page.locator("dialog.sheet, [data-awaits]")).to_have_count(0)
    yield shot("screenshot")
    page.emulate_media(color_scheme="dark")
    open_kingdom(page, page.locator(".lines bdi").first.inner_text())
    page.locator("[data-lights]").first.click()
    page.evaluate("scrollTo(0, 0)")
    yield shot("screenshot")
    page.emulate_media(color_scheme="light")
    tap(page, "Let me count")
    yield shot("screenshot")
    tap(page, "Close")
    open_tools(page)
    page.locator(".board").evaluate("(board) => board.scrollIntoView()")
    yield shot("mending")
    square(page, 4, 4).click()
    yield shot("mending")
    page.goto(page.url.partition("?")[0] + "?sheet=names")
    yield shot("mending")


def side_by_side(shots):
    width, height = shots[0].size
    sheet = Image.new("RGBA", (len(shots) * (width + GAP) - GAP, height))
    rounded = Image.new("L", (width, height))
    ImageDraw.Draw(rounded).rounded_rectangle((0, 0, width - 1, height - 1), GAP, fill=255)
    for index, shot in enumerate(shots):
        ImageDraw.Draw(shot).rounded_rectangle(
            (0, 0, width - 1, height - 1), GAP, outline="#8d836d", width=2
        )
        sheet.paste(shot, (index * (width + GAP), 0), rounded)
    return sheet


def main():
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright:
        server = RunningServer(data)
        try:
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=BROWSER_FLAGS
            )
            small = PHONE | {"viewport": {"width": 390, "height": 664}}
            page = browser.new_page(
                **small, base_url=server.url, device_scale_factor=1.25, reduced_motion="reduce"
            )
            expect.set_options(timeout=60_000)
            shots = list(screens(page))
        finally:
            server.kill()
    for name in dict(shots):
        own = [shot for its, shot in shots if its == name]
        side_by_side(own).save(ROOT / "docs" / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
