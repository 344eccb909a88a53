"""The first download, updates, and browsers that cannot run the site."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.phone.visits import past_games, status
from tests.webapp.browser.steps import choose, expect_total, mend, start_by_hand, tap

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  const worker = (await registration.update()).installing;
  while (worker?.state === "installing") await new Promise((done) => (worker.onstatechange = done));
  return Boolean(registration.waiting);
}"""


def packs_sent(host):
    return [name.split("/")[1].split("-")[0] for name, _ in host.sent if name.endswith(".pack")]


def test_an_interrupted_download_goes_on_and_the_photo_waits_for_it(handset, host, samples):
    host.spoil = lambda name, content: content[:1000] if "onnxruntime" in name else content
    page = handset.open()
    choose(page, samples / "kingdom.jpg")
    expect(status(page)).to_contain_text("Download interrupted.")
    expect(page.locator("#progress")).to_contain_text("once the network is back")
    expect(page.get_by_role("button", name="Send again")).to_have_count(0)
    assert 0.4 < status(page).locator("progress").evaluate("(bar) => bar.value") < 0.9
    page.reload()
    host.spoil = lambda name, content: content
    expect_total(page, 21)
    assert packs_sent(host).count("python") == 1


@pytest.fixture
def next_release(site, tmp_path):
    """Built from a copy of the project whose front page says something else."""
    for folder in ("scorer", "webapp", "phone", "models/weights", "samples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for runtime in ROOT.glob("build/site-runtime-*"):
        shutil.copytree(runtime, tmp_path / "build" / runtime.name)
    front = tmp_path / "webapp/kingdomino/templates/kingdomino/last_game.html"
    front.write_text(front.read_text("utf-8").replace("<h1>", "<h1>New! "), "utf-8")
    subprocess.run([sys.executable, "-m", "phone.site", "out"], cwd=tmp_path, check=True)
    return tmp_path / "out"


def test_an_update_comes_whole_at_a_launch_and_keeps_the_games(
    handset, host, next_release, samples
):
    page = handset.open()
    start_by_hand(page, "W1 W0 C")
    expect_total(page, 2)
    host.sent.clear()
    host.spoil = lambda name, content: content[::-1] if name.endswith(".pack") else content
    host.folder = next_release
    assert not page.evaluate(UPDATE)
    host.spoil = lambda name, content: content
    assert page.evaluate(UPDATE)
    assert set(packs_sent(host)) == {"app"}
    host.stop()

    # While one tab is in a game, another gets the same release.
    other = handset.open()
    expect(past_games(other)).to_have_count(1)
    tap(other, "Kingdomino")
    expect(other.get_by_role("heading", level=1)).to_have_text("Blue 2")
    other.close()
    mend(page, 1, 2, "Wheat, 1 crown")
    expect_total(page, 4)

    # The update waits when the camera opens at once, since a reload would lose its photo.
    page.goto(host.url)
    with page.expect_file_chooser() as camera:
        page.evaluate("document.querySelector('input[capture]').click()")
    page.evaluate("() => new Promise((done) => setTimeout(done, 2500))")
    camera.value.set_files(samples / "kingdom.jpg")
    expect_total(page, 21)

    page.reload()
    expect_total(page, 21)
    tap(page, "Kingdomino")
    expect(page.get_by_role("heading", level=1)).to_contain_text("New!")
    expect(past_games(page)).to_have_count(2)
    assert sum("/app-" in name for name in page.evaluate("caches.keys()")) == 1


@pytest.mark.parametrize(
    ("lack", "message"),
    [
        ("WebAssembly.validate = () => false", "This browser is too old"),
        ("CSS.supports = (rule) => !rule.includes(':has')", "This browser is too old"),
        ("delete Navigator.prototype.serviceWorker", "does not let the scorer keep its files"),
    ],
)
def test_an_unfit_browser_is_told_so_and_keeps_the_photo(handset, samples, lack, message):
    handset.unbox().add_init_script(lack)
    page = handset.open()
    expect(status(page)).to_contain_text(message)
    choose(page, samples / "kingdom.jpg")
    expect(page.locator("#unsent")).to_contain_text(message)


def test_chromium_would_put_it_on_the_home_screen(handset):
    page = handset.open()
    tools = page.context.new_cdp_session(page)
    assert tools.send("Page.getAppManifest")["errors"] == []
    faults = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}


CUTS = {
    "after the page": lambda name, content: content if name == "index.html" else b"",
    "in the page": lambda name, content: content[:-3000] if name == "index.html" else content,
    "in a style": lambda name, content: content[:10] if name.endswith("base.css") else content,
    "in a module": lambda name, content: content[:10] if name.endswith("queue.js") else content,
    "in the first script": lambda name, content: b"" if name.endswith("first.js") else content,
}


@pytest.mark.parametrize("cut", CUTS)
def test_a_first_visit_that_is_cut_says_so_and_recovers(handset, host, cut):
    host.spoil = lambda name, content: b"" if "pack" in name else CUTS[cut](name, content)
    handset.unbox(locale="fr" if cut == "after the page" else "en")
    page = handset.open(wait_until="commit")  # A page that is cut short never ends loading.
    words = "ne s’est pas chargée" if cut == "after the page" else "did not load completely"
    expect(page.get_by_role("alert")).to_contain_text(words)
    expect(page.get_by_role("alert")).to_be_in_viewport()
    expect(page.locator("main")).to_be_hidden()
    # Only a working page begins the download.
    host.spoil = lambda name, content: b"" if "pack" in name else content
    expect(status(page)).to_have_attribute("data-state", "interrupted")
    expect(page.locator("main")).to_be_visible()


def test_a_games_address_on_another_phone_says_where_games_stay(handset, host):
    page = handset.open(f"{host.url}g/unknown")
    expect(page.locator("#refusal")).to_contain_text("Games stay on the phone that scored them.")
    assert page.url == f"{host.url}g/unknown"


def test_the_download_is_on_a_small_screen_and_covers_or_moves_no_button(handset, host):
    host.spoil = lambda name, content: content[:10] if name.endswith(".pack") else content
    page = handset.open()
    page.set_viewport_size({"width": 360, "height": 560})
    places = []
    for words in ("Download interrupted.", "Works offline"):
        expect(status(page)).to_contain_text(words)
        expect(status(page)).to_be_in_viewport(ratio=1)
        line, first = status(page).bounding_box(), page.locator("main > *").first.bounding_box()
        assert line["y"] + line["height"] <= first["y"]
        places.append(page.get_by_label("Take a photo").bounding_box())
        host.spoil = lambda name, content: content
    assert places[0] == places[1]
