"""What the viewfinder says on a phone alone, with a sample as the camera's picture."""

import threading

import pytest
from playwright.sync_api import expect

from tests.webapp.browser.steps import tap
from tests.webapp.scan.camera import camera, fit_cameras

pytestmark = pytest.mark.slow

# From the first frame's answer on, this notes all that the line says, however briefly.
LISTEN = """() => {
  Object.assign(window, { said: new Set(), answers: 0 });
  const line = document.querySelector(".viewfinder [role=status]");
  new MutationObserver((changes) => {
    for (const { addedNodes } of changes) if (answers) said.add(addedNodes[0].data);
  }).observe(line, { childList: true });
  addEventListener("scanned", () => (answers += 1));
}"""
SCORE_TYPED = """async (bytes) => {
  const { request } = await import(document.querySelector("meta[name=transport]").content);
  const body = new FormData();
  body.append("text", new File([new Uint8Array(bytes)], "Ana.txt"));
  const url = new URL("api/score", document.querySelector("a.brand").href).href;
  return JSON.parse(await (await request({ method: "POST", url, body })).body.text());
}"""


def test_only_a_real_download_covers_the_guidance(handset, host):
    may_arrive = threading.Event()
    host.spoil = lambda name, content: content if "pack" not in name or may_arrive.wait() else b""
    fit_cameras(handset.unbox(), camera("kingdom.jpg"))
    page = handset.open()
    tap(page, "Scan the table")
    line = page.locator(".viewfinder").get_by_role("status")
    expect(line).to_have_text("Scanning starts once the scorer has downloaded.")
    page.evaluate(LISTEN)
    may_arrive.set()
    page.wait_for_function("() => answers >= 4")
    assert page.evaluate("[...said]") == ["Got it. Any more kingdoms?"]

    # The site carries only a part of the library that decodes typed files.
    typed = list("# Chloé\nC W1 W0".encode("utf-16"))
    assert page.evaluate(SCORE_TYPED, typed)["kingdoms"][0]["total"] == 2
