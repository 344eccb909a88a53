"""The faults of real phones' browsers, simulated in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.phone.visits import past_games, status
from tests.webapp.browser.steps import choose, expect_total, tap

pytestmark = pytest.mark.slow

# In a worker an iPad calls itself a Mac. It dies on wasm-gc, and refuses 4 GB of shared memory.
IPAD_WORKER = """
const value = "Mozilla/5.0 (Macintosh) AppleWebKit/605.1.15 (KHTML, like Gecko) Safari/605.1.15";
Object.defineProperty(navigator, "userAgent", { value });
const usesGc = (bytes) => bytes.byteLength < 5000 &&
  /\\xfb[\\x14\\x1b]/.test(String.fromCharCode(...new Uint8Array(bytes.buffer ?? bytes)));
const orCrash = (bytes) => (usesGc(bytes) && postMessage({ fault: "broken" }), bytes);
const { compile, Module, Memory } = WebAssembly;
WebAssembly.compile = (bytes) => compile(orCrash(bytes));
WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(orCrash(bytes)) });
WebAssembly.Memory = new Proxy(Memory, { construct(_, [limits]) {
  if (limits.shared && limits.maximum > 8192) throw new RangeError("Out of memory");
  return new Memory(limits);
} });
"""
# The share sheet refuses the first time, as when the tap was more than five seconds ago.
HOME_SCREEN_APP = """
navigator.standalone = true;
navigator.canShare = () => true;
navigator.share = async ({ files }) => {
  window.tries = (window.tries ?? 0) + 1;
  if (tries === 1) throw new DOMException("No tap.", "NotAllowedError");
  window.shared = files[0].name;
};
"""
# Any chosen file can be read only in the task in which it was chosen.
FLEETING_FILES = """
const gone = new WeakSet();
addEventListener("change", ({ target }) => {
  const files = [...(target.files ?? [])];
  setTimeout(() => files.forEach((file) => gone.add(file)));
}, true);
const { append } = FormData.prototype;
FormData.prototype.append = function (name, value, ...rest) {
  append.call(this, name, gone.has(value) ? new File(["gone"], value.name) : value, ...rest);
};
"""
NEVER_INSTANTIATES = """
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (file, imports) =>
  (await file).url.includes("pyodide") || imports.env ? Promise.reject(new Error("No."))
    : instantiate(file, imports);
const repeat = setInterval;
self.setInterval = (work) => repeat(work, 1);
"""
WRONG_NUMBERS = """
const { slice } = Float32Array.prototype;
Float32Array.prototype.slice = function (...range) { return slice.apply(this, range).reverse(); };
"""


def test_an_ipads_home_screen_app_scores_and_saves_a_backup(handset, samples):
    handset.in_the_worker(IPAD_WORKER)
    handset.context.add_init_script(HOME_SCREEN_APP)
    page = handset.open()
    choose(page, samples / "kingdom.jpg")
    expect_total(page, 21)
    past_games(page)
    tap(page, "Back up")
    page.get_by_role("button", name="Save the file").click()
    assert page.evaluate("window.shared").endswith(".backup")


def test_android_may_end_the_page_and_withdraw_a_picked_file(handset, samples):
    handset.unbox().add_init_script(FLEETING_FILES)
    ended = handset.open()
    with ended.expect_file_chooser():
        ended.get_by_label("Take a photo").click()
    ended.close()
    page = handset.open()
    expect(page.locator("#notices")).to_contain_text("closed this page while the camera was open")
    choose(page, samples / "kingdom.jpg")
    expect_total(page, 21)


@pytest.mark.parametrize(
    ("fault", "message"),
    [(NEVER_INSTANTIATES, "could not run"), (WRONG_NUMBERS, "counts a sample kingdom wrongly")],
    ids=["python-never-starts", "wrong-numbers"],
)
def test_a_browser_that_cannot_count_says_so_and_keeps_the_photo(handset, samples, fault, message):
    handset.in_the_worker(fault)
    page = handset.open()
    choose(page, samples / "kingdom.jpg")
    expect(status(page)).to_contain_text(message)
    expect(page.locator("#unsent")).to_contain_text(message)
