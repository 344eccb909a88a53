"""The big screen, the sheet of QR codes and the saved report, on a small screen."""

import pytest

from tests.webapp.browser.steps import tap
from tests.webapp.scan.camera import WAKE_LOCKS
from tests.webapp.tournament.organising import Tournament

pytestmark = pytest.mark.slow

SMALL = {"width": 390, "height": 664}
LINES = """(heading) => Math.round(
  heading.getBoundingClientRect().height / parseFloat(getComputedStyle(heading).lineHeight))"""


@pytest.fixture
def cup(client):
    """The server shares the client's store."""
    cup = Tournament(client, ["Ana", "Ben", "Chloé", "Maximiliana Hohenzollern"], rank_by="places")
    cup.draw()
    cup.give_totals(1, 1, 41, 37, 46, 59)
    return cup


def test_the_sheet_and_the_report_fit_in_every_language(phone, cup):
    for language, title in {"en": "Round 1", "fr": "Ronde 1", "it": "Turno 1"}.items():
        page = phone(locale=language, viewport=SMALL)
        page.goto(f"/tournament/{cup.id}/rounds/{cup.state.rounds[0].id}/sheet")
        assert page.get_by_role("heading", name=title).evaluate(LINES) == 1
        assert page.evaluate("document.documentElement.scrollWidth") == SMALL["width"]

        headers = {"Accept-Language": language}
        report = cup.client.get(f"/tournament/{cup.id}/report.html", headers=headers).text
        page.goto("about:blank")
        page.set_content(report)
        assert title in page.inner_text("body") and "--" not in page.inner_text("body")
        total = page.locator("#standings").get_by_role("cell", name="59", exact=True).last
        box = total.bounding_box()
        assert box["x"] + box["width"] <= SMALL["width"]


def test_the_big_screen_keeps_the_display_awake_until_it_is_left(phone, server, cup):
    page = phone(base_url=f"http://127.0.0.1:{server.port}")
    page.add_init_script(WAKE_LOCKS)
    page.goto(cup.screen)
    page.wait_for_function("() => isAwake()")
    # The browser drops the lock while another tab is in front.
    page.evaluate("locks[0].release(); document.dispatchEvent(new Event('visibilitychange'))")
    page.wait_for_function("() => isAwake()")
    tap(page, "Kingdomino")
    page.wait_for_function("() => !isAwake()")

    # Plain HTTP has no wake lock.
    page = phone()
    page.goto(cup.screen)
    page.wait_for_function("() => document.querySelector('video')?.readyState >= 2")
    assert not page.locator("video").evaluate("(video) => video.paused")
    tap(page, "Kingdomino")
    page.locator("video").wait_for(state="detached")
