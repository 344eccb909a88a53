"""What a player does on the site, timed by the page's own clock."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Page

_PAUSE_SECONDS = 0.7
"""A player looks before the next tap, and the worker tidies meanwhile."""

# From the next such event until the frame that shows its answer has been drawn.
_START_CLOCK = """(type) => {
  const main = document.querySelector("main");
  window.timed = new Promise((done) => addEventListener(type, () => {
    const start = performance.now();
    new MutationObserver((_, observer) => {
      if (main.hasAttribute("aria-busy")) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    }).observe(main, { attributeFilter: ["aria-busy"] });
  }, { capture: true, once: true }));
}"""
_MOMENT = """(name) => new Promise((done) => {
  const observer = new PerformanceObserver((list) => list.getEntriesByName(name).forEach(
    (entry) => done(entry.startTime)));
  for (const type of ["paint", "mark"]) observer.observe({ type, buffered: true });
})"""


@dataclass(frozen=True)
class ShownScores:
    milliseconds: float
    busy: float
    """The processor's milliseconds."""
    totals: list[int]
    """The kingdoms' totals, lowest first. Of a range, it is the lower end."""
    is_flagged: bool


def launch(page: Page, url: str) -> tuple[float, float]:
    """The milliseconds to the front page, and until Python and the networks have started."""
    page.goto(url)
    names = ("first-contentful-paint", "ready to score")
    front, ready = (float(page.evaluate(_MOMENT, name)) for name in names)
    return front, ready


def score(page: Page, photo: Path, busy: Callable[[], float] = float) -> ShownScores:
    page.locator("a.brand").click()
    chooser = page.locator("main.front:not([aria-busy]) input[type=file]:not([capture])")
    chooser.wait_for(state="attached")
    time.sleep(_PAUSE_SECONDS)
    page.evaluate(_START_CLOCK, "change")
    before = busy()
    chooser.set_input_files(photo)
    milliseconds = page.evaluate("timed")
    spent = busy() - before
    points = page.locator("#ranking .points").all_inner_texts()
    totals = sorted(int(text.split()[0]) for text in points)
    doubts = page.locator(
        "#ranking :is(.to-check, [data-range]), #ranking .warning, main .unread"
    ).count()
    return ShownScores(milliseconds, spent, totals, bool(doubts) or not totals)


def change_a_square(page: Page, choice: str) -> float:
    """The milliseconds from the tap on `choice` to the new total."""
    if page.locator(".lines li").count() > 1:
        page.locator(".lines a").first.click()
    # By keyboard, a square opens whether or not "Mend" is open.
    page.get_by_role("link", name="Row 1, column 1:").first.press("Enter")
    button = page.locator("dialog.sheet").get_by_role("button", name=choice, exact=True).first
    button.wait_for()
    time.sleep(_PAUSE_SECONDS)
    page.evaluate(_START_CLOCK, "click")
    button.click()
    milliseconds = float(page.evaluate("timed"))
    time.sleep(_PAUSE_SECONDS)
    return milliseconds


def begin_scan(page: Page) -> None:
    """Open the viewfinder, and wait until it has found a kingdom."""
    page.evaluate("""() => {
      window.frameTimes = [];
      const note = ({ detail }) => frameTimes.push(performance.now() - detail.start);
      addEventListener("scanned", note);
    }""")
    page.locator("a.brand").click()
    page.locator("main.front:not([aria-busy]) [data-scan]").click()
    page.locator(".viewfinder li").first.wait_for()
    page.evaluate("frameTimes.length = 0")


def end_scan(page: Page) -> list[float]:
    """Close the viewfinder. Returns the milliseconds that each frame took."""
    times = list(page.evaluate("frameTimes"))
    page.locator(".viewfinder [data-leave]").click()
    page.locator(".viewfinder [data-throw-away]").click()
    return times
