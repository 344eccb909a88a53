"""A traced sweep, played as Chromium's camera."""

import os
import shutil
from collections import Counter

import numpy as np
import pytest
from playwright.sync_api import expect

from phone.measure.camera import camera_flags
from scorer.rules.territories import territory_points
from tests.browsers import BROWSER_FLAGS
from tests.phone.visits import Handset
from tests.webapp.browser.steps import tap

pytestmark = pytest.mark.slow

NOTE_TRACKS = """
const open = MediaDevices.prototype.getUserMedia;
window.tracks = [];
MediaDevices.prototype.getUserMedia = async function (wanted) {
  if (window.refuses) throw new DOMException("No.", "NotAllowedError");
  const stream = await open.call(this, wanted);
  tracks.push(...stream.getTracks());
  return stream;
};
"""
SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
  return tracks.map((track) => track.readyState);
}"""
# In one task, since the next frame's answer may give a tick or take one away.
END_WITH_TICKED = """(button) => {
  const ticked = [...button.closest("dialog").querySelectorAll("li.sure")];
  button.click();
  return ticked.map((item) => parseInt(item.textContent));
}"""


@pytest.fixture
def sweep(assets):
    """`SWEEP_SEED` in the environment tries another table."""
    from models.render.sweeps import Sweep

    return Sweep(np.random.default_rng(int(os.environ.get("SWEEP_SEED", "0"))), assets, 3, "first")


@pytest.fixture
def handset(browser, host, sweep, tmp_path):
    from models.render.sweeps import SECONDS

    frames = [sweep.frame(seconds) for seconds in (0.3, 1.2, 2.7, 3.3, 4.8, 5.7)]
    filming = browser.browser_type.launch(
        executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"),
        args=[*BROWSER_FLAGS, *camera_flags(frames, SECONDS, tmp_path)],
    )
    handset = Handset(filming, host)
    handset.unbox().add_init_script(f"if (isSecureContext) {{{NOTE_TRACKS}}}")
    yield handset
    filming.close()
    assert handset.faults == []


def test_a_sweep_is_scanned_offline_through_to_the_result(handset, sweep, check_screen):
    totals = Counter(map(territory_points, sweep.kingdoms))
    page = handset.install()
    viewfinder = page.get_by_role("dialog", name="Scan the table")

    page.evaluate("window.refuses = true")
    tap(page, "Scan the table")
    expect(viewfinder).to_contain_text("The camera could not be opened.")
    with page.expect_file_chooser():
        viewfinder.get_by_role("button", name="Take a photo").click()

    page.evaluate("window.refuses = false")
    tap(page, "Scan the table")
    expect(viewfinder.locator("li")).to_have_count(3)
    expect(viewfinder.locator("li.sure").first).to_be_visible()
    assert page.evaluate(SET_HIDDEN, True) == ["ended"]
    check_screen(page)
    page.evaluate(SET_HIDDEN, False)
    page.wait_for_function("() => tracks.length === 2")
    ticked = viewfinder.get_by_role("button", name="That's everyone").evaluate(END_WITH_TICKED)
    assert ticked and Counter(ticked) <= totals

    expect(page.locator("#ranking .points")).to_have_count(3)
    # A kingdom without a tick may have a range or no total, by which frames were read in time.
    shown = page.locator("#ranking .points").all_text_contents()
    assert Counter(map(str, ticked)) <= Counter(shown)
    assert page.evaluate("tracks.map((track) => track.readyState)") == ["ended"] * 2
