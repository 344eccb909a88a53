"""The app in-process (`client`), and as a real server in a real browser (`server`, `phone`).

Browser tests drive only Chromium, at a phone's size. They call the server `table.test`, because
loopback would count as secure. Screens are checked for sideways scroll, targets under 44 pixels,
and with axe-core. `phone(through=network)` goes through a proxy that delays, loses or stalls
replies.
"""

import sys

import pytest
from flask import Flask

from phone.host.app import LazyRule
from scorer.common.messages import Message
from tests.webapp import compiled_templates
from tests.webapp.browser.proxy import Network
from tests.webapp.playing import FakeCamera, KingdominoGame
from tests.webapp.running_server import RunningServer
from webapp.app import create_app
from webapp.language.messages import translated

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="session")
def templates_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("templates")


@pytest.fixture(autouse=True)
def shared_templates(templates_folder, monkeypatch):
    monkeypatch.setattr(Flask, "jinja_options", compiled_templates.options_for(templates_folder))


@pytest.fixture(autouse=True)
def lazy_routes(monkeypatch):
    """Compiling every route is half the cost of making an app."""
    monkeypatch.setattr(Flask, "url_rule_class", LazyRule)


def only_translatable(message):
    """Fails any test whose page would show a French reader the scorer's English."""
    assert_translatable(message)
    return translated(message)


def assert_translatable(message):
    assert isinstance(message, Message), f"{message!r} is plain text, and not a Message."
    for value in message.values.values():
        if isinstance(value, Message) or (
            isinstance(value, str) and value.endswith(".") and " " in value
        ):
            assert_translatable(value)


@pytest.fixture
def app(tmp_path):
    app = create_app(tmp_path / "data")
    app.testing = True
    app.jinja_env.globals["translated"] = only_translatable
    yield app
    app.extensions["store"].close()


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def store(app):
    return app.extensions["store"]


@pytest.fixture
def new_game(app, client, monkeypatch):
    """Call with readings for a Kingdomino game whose first photo showed them."""
    camera = FakeCamera(monkeypatch)

    def begin(*kingdoms, browser=client, may_go_on=False):
        camera.may_go_on = may_go_on
        return KingdominoGame(browser, camera, *kingdoms)

    return begin


@pytest.fixture
def server(tmp_path, templates_folder):
    serve = [sys.executable, "-P", compiled_templates.__file__, templates_folder, "serve"]
    server = RunningServer(tmp_path / "data", serve=serve)
    yield server
    server.kill()


@pytest.fixture
def network(server):
    """Bad Wi-Fi, for `phone(through=network)`."""
    network = Network(server.port)
    yield network
    network.close()


@pytest.fixture
def phone(browser, server):
    """Call for a new phone, with cookies of its own, at the front page.

    It reaches the server `through` a `network`, if given one. Other keywords go to Playwright's
    `new_context`. A script error or a breach of the content security policy fails the test.
    """
    from playwright.sync_api import expect

    expect.set_options(timeout=60_000)
    contexts, faults = [], []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_phone(through=server, **settings):
        defaults = {**PHONE, "base_url": through.url, "locale": "en-GB", "reduced_motion": "reduce"}
        contexts.append(browser.new_context(**defaults | settings))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", note_breach)
        page.goto("/")
        return page

    yield open_phone
    for context in contexts:
        context.close()
    assert faults == []
