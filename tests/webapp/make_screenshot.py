"""Remakes docs/screenshot.png from a drawn sample: python -m tests.webapp.make_screenshot"""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from tests.browsers import BROWSER_FLAGS
from tests.webapp.browser.steps import choose, settle, square, tap
from tests.webapp.conftest import PHONE
from tests.webapp.running_server import RunningServer

ROOT = Path(__file__).resolve().parents[2]
SAMPLE = "whole-table.jpg"
NAMES = {"Yellow": "Ana", "Blue": "Ben", "Green": "Chloé"}
GAP = 36


def screens(page):
    page.goto("/")
    yield page.screenshot()
    choose(page, ROOT / "samples" / SAMPLE)
    page.wait_for_url("**/g/*")
    settle(page)
    tap(page, "Add names, and keep records")
    for colour, name in NAMES.items():
        page.locator("dialog.sheet").get_by_label(colour).fill(name)
    tap(page, "Save")
    settle(page)
    page.evaluate("scrollTo(0, 0)")
    yield page.screenshot()
    page.emulate_media(color_scheme="dark")
    page.locator(".board").evaluate("(board) => board.scrollIntoView()")
    yield page.screenshot()
    page.emulate_media(color_scheme="light")
    square(page, 4, 4).click()
    settle(page)
    yield page.screenshot()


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
            page = browser.new_page(
                **PHONE, base_url=server.url, device_scale_factor=1.25, reduced_motion="reduce"
            )
            shots = [Image.open(io.BytesIO(png)).convert("RGB") for png in screens(page)]
        finally:
            server.kill()
    side_by_side(shots).save(ROOT / "docs" / "screenshot.png", optimize=True)


if __name__ == "__main__":
    main()
