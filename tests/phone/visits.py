"""A phone that visits the site."""

from playwright.sync_api import expect

from tests.webapp.browser.steps import choose, tap

PATIENCE_MS = 120_000
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


class Handset:
    def __init__(self, browser, host):
        expect.set_options(timeout=PATIENCE_MS)
        self.browser, self.host, self.faults = browser, host, []
        self.context = None

    def unbox(self, locale="en-GB"):
        self.context = self.browser.new_context(**PHONE, locale=locale, reduced_motion="reduce")
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.on("weberror", lambda error: self.faults.append(str(error.error)))
        self.context.on("console", self._note_breach)
        self.context.on("request", self._note_stranger)
        return self.context

    def in_the_worker(self, script):
        """Run this in the page's worker before its own code, to stand in for a browser's fault."""
        self.host.extra["fault.js"] = script.encode()
        self.host.extra["faulty.js"] = b'import "./fault.js"; import "./phone/worker.js";'
        (self.context or self.unbox()).add_init_script(f"""Worker = new Proxy(Worker, {{
          construct: (Real, [, options]) => new Real("{self.host.url}faulty.js", options) }})""")

    def open(self, url=None, wait_until="load"):
        page = (self.context or self.unbox()).new_page()
        page.goto(url or self.host.url, wait_until=wait_until)
        return page

    def install(self):
        """Open the site, and from then on have no network."""
        page = self.open()
        expect(status(page)).to_have_attribute("data-state", "offline")
        self.host.stop()
        return page

    def close(self):
        if self.context:
            self.context.close()

    def _note_breach(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _note_stranger(self, request):
        if not request.url.startswith((self.host.url, "blob:", "data:")):
            self.faults.append(request.url)


def status(page):
    return page.locator("#phone-status")


def start_game(page, photo):
    tap(page, "Kingdomino")
    expect(page.locator("main.front")).to_be_visible()
    choose(page, photo)


def past_games(page):
    """The rows of the list."""
    tap(page, "Past games")
    expect(page.get_by_role("heading", name="Past games")).to_be_visible()
    return page.locator("#past-games > li")
