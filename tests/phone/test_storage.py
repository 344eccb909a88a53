"""Games on the phone: two tabs, a full phone, and no memory."""

import pytest
from playwright.sync_api import expect

from tests.phone.visits import past_games, start_game, status
from tests.webapp.browser.steps import expect_total, mend, settle, start_by_hand, tap

pytestmark = pytest.mark.slow

START_GAMES = """async ([url, count]) => {
  const { request } = await import(document.querySelector("meta[name=transport]").content);
  const asked = Array.from({ length: count }, () => request({ method: "POST", url }));
  const opened = (await Promise.all(asked)).map(({ headers }) =>
    request({ url: new URL(headers.get("Location"), url).href }));
  return (await Promise.all(opened)).map((answer) => answer.status);
}"""

# Random writes, cuts, packing and reopening, against a plain array.
TRY_STORED_FILE = """async (module) => {
  const { StoredFile } = await import(module);
  let seed = 1;
  const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
  const files = [new StoredFile("trial"), new StoredFile("trial")];
  const model = new Uint8Array(8_000_000);
  let [size, wrong] = [0, 0];
  for (let step = 0; step < 80; step += 1) {
    if (step % 20 === 0) files[0] = new StoredFile("trial");
    const file = files[random(2)];
    await file.exclusively(() => {
      const read = new Uint8Array(size + 10);
      const isSame = file.read(read, 0) === size;
      wrong += !isSame || read.subarray(0, size).some((byte, at) => byte !== model[at]);
      if (random(6) === 0) return (file.size = size = size - random((size >> 2) + 1));
      const at = random(2) ? size : random(size + 1);
      const bytes = new Uint8Array(random(2) ? 300_000 : 5000).map(() => random(256));
      file.write(bytes, at);
      model.set(bytes, at);
      size = Math.max(size, at + bytes.length);
    });
    if (random(2)) await file.pack();
  }
  await files[0].exclusively(() => {});
  await files[0].pack();
  const opening = indexedDB.open("trial");
  await new Promise((done) => (opening.onsuccess = done));
  const counting = opening.result.transaction("pages").objectStore("pages").count();
  await new Promise((done) => (counting.onsuccess = done));
  return { wrong, shareInMemory: (counting.result * 4096) / size };
}"""

# It is set aside once the worker has been idle for a moment.
AWAIT_RESERVE = """async () => {
  const result = (asked) => new Promise((done) => (asked.onsuccess = () => done(asked.result)));
  const { name } = (await indexedDB.databases()).find((one) => one.name.includes("games"));
  const games = await result(indexedDB.open(name));
  while (!(await result(games.transaction("file").objectStore("file").count("reserve")))) {
    await new Promise((done) => setTimeout(done, 100));
  }
}"""


def python_worker(page):
    tap(page, "Past games")  # Once this is answered, the worker has started and is idle.
    settle(page)
    return page.workers[-1]


def test_the_stored_file_behaves_as_a_file_and_stays_mostly_on_disk(handset, host):
    trial = python_worker(handset.install()).evaluate(
        TRY_STORED_FILE, f"{host.url}phone/storage.js"
    )
    assert trial["wrong"] == 0
    assert trial["shareInMemory"] < 0.3


def test_two_tabs_that_write_at_once_lose_nothing(handset):
    tabs = [handset.install(), handset.open()]
    url = tabs[0].locator("form:has-text('by hand')").evaluate("(form) => form.action")
    for tab in tabs:
        python_worker(tab)
    for tab in tabs:
        tab.evaluate(f"(given) => {{ window.started = ({START_GAMES})(given); }}", [url, 8])
    assert [tab.evaluate("started") for tab in tabs] == [[200] * 8] * 2
    tabs[0].reload()
    expect(past_games(tabs[0])).to_have_count(16)


def test_a_full_phone_says_so_keeps_the_photo_and_can_delete(handset, host, samples):
    page = handset.install()
    for _ in range(2):
        start_game(page, samples / "whole-table.jpg")
        expect(page.get_by_role("heading", level=1)).to_have_text("Yellow wins")
    python_worker(page).evaluate(AWAIT_RESERVE)
    tools = page.context.new_cdp_session(page)
    origin = page.evaluate("location.origin")
    used = tools.send("Storage.getUsageAndQuota", {"origin": origin})["usage"]
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": used})
    page.wait_for_timeout(31_000)  # IndexedDB trusts the room that it last saw for half a minute.
    start_game(page, samples / "kingdom.jpg")
    expect(page.locator("#unsent")).to_contain_text("this phone is out of storage")

    games = past_games(page)
    expect(games).to_have_count(2)
    games.last.get_by_role("link", name="Delete").click()
    page.locator("dialog.sheet").get_by_role("button", name="Delete").click()
    expect(games).to_have_count(1)
    page.locator("#unsent [data-send]").click()
    expect_total(page, 21)


def test_running_out_of_memory_is_said_and_loses_nothing(handset, samples):
    page = handset.install()
    start_by_hand(page, "W1 W0 C")
    python_worker(page).evaluate("""() => {
      OffscreenCanvasRenderingContext2D.prototype.getImageData = () => new ArrayBuffer(2 ** 53);
    }""")
    start_game(page, samples / "kingdom.jpg")
    expect(status(page)).to_contain_text("This phone ran out of memory.")
    page.locator("#unsent [data-send]").click()
    expect_total(page, 21)
    expect(past_games(page)).to_have_count(2)


def test_a_lost_link_to_the_storage_is_mended_unseen(handset):
    page = handset.install()
    start_by_hand(page, "W1 W0 C")
    python_worker(page).evaluate("""() => {
      IDBDatabase.prototype.transaction = () => { throw new DOMException("Lost", "UnknownError"); };
    }""")
    page.locator("#past-games a").first.click()
    mend(page, 1, 2, "Wheat, 1 crown")
    expect_total(page, 4)
    expect(page.locator("#notices .notice")).to_have_count(0)
