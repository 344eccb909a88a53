"""One Chromium for the whole suite, since a process can hold only one Playwright."""

import os
import shutil

import pytest

from tests.webapp.running_server import MAPPED_NAME

# Loopback itself stays reachable, because a service worker needs its secure origin.
BROWSER_FLAGS = [
    f"--host-resolver-rules=MAP {MAPPED_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
]

_SMALL_TARGETS = """() => {
  const scope = document.querySelector("dialog:modal") ?? document;
  return [...scope.querySelectorAll("a[href], button, summary, select, textarea, input")]
    .filter((target) => target.checkVisibility())
    .filter((target) => {
      const box = (target.closest("label") ?? target).getBoundingClientRect();
      return Math.min(box.width, box.height) < 43.9;
    })
    .map((target) => target.outerHTML.slice(0, 120));
}"""


@pytest.fixture(scope="session")
def browser(unavailable):
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not program:
        unavailable("Chromium is not on PATH; install it, or set CHROMIUM to its program.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=BROWSER_FLAGS)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def check_screen():
    """Call with a page: no sideways scroll, no target under 44 px, nothing serious from axe."""
    from axe_playwright_python.sync_playwright import Axe

    axe = Axe()

    def check(page):
        page.locator("main:not([aria-busy])").wait_for(state="attached")
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
        assert page.evaluate(_SMALL_TARGETS) == []
        violations = axe.run(page).response["violations"]
        serious = [v for v in violations if v["impact"] in ("serious", "critical")]
        assert not serious, [(v["id"], [node["html"] for node in v["nodes"]]) for v in serious]

    return check
