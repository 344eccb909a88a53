"""Count the taps that enter an unknown box, and time learning it, served and on a phone alone.

python -m tests.webapp.teaching_benchmark PHOTOS_FOLDER [GAME...]

A GAME is its first cropped photo's number. Its red and green are swapped.
"""

import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from phone.measure import player
from phone.measure.chromium import launched
from phone.measure.static_host import StaticHost
from phone.site.builder import build_site
from tests.teaching.recolouring import recoloured_game
from tests.webapp.browser.entering import enter_game
from tests.webapp.browser.steps import tap
from tests.webapp.running_server import RunningServer


def measure(name, phone, game):
    taps = enter_game(phone.page, game)
    start, busy = time.monotonic(), phone.busy_milliseconds()
    tap(phone.page, "Learn this box")
    phone.page.locator("#box").wait_for()
    seconds, busy = time.monotonic() - start, (phone.busy_milliseconds() - busy) / 1000
    print(f"{name}: {taps} taps, learned in {seconds:.1f} s ({busy:.1f} s of the browser's CPU)")


def main(photos, *numbers):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        work = Path(folder)
        build_site(work / "site")
        server, host = RunningServer(work / "data"), StaticHost(work / "site")
        try:
            for number in numbers or ("01", "17", "42"):
                game = recoloured_game(Path(photos), number, work / number)
                with launched(playwright, work / f"served-{number}") as phone:
                    phone.page.goto(f"http://127.0.0.1:{server.port}/")
                    measure(f"Game {number}, served", phone, game)
                with launched(playwright, work / f"alone-{number}") as phone:
                    player.launch(phone.page, host.url)
                    measure(f"Game {number}, on a phone alone", phone, game)
        finally:
            server.kill()
            host.stop()


if __name__ == "__main__":
    main(*sys.argv[1:])
