"""Answers the page's requests with the server's own Flask app, without a network."""

import gc
import random
from collections.abc import Callable
from functools import cache, partial
from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import numpy as np
from flask import Flask, got_request_exception
from flask_babel import Domain, get_babel
from jinja2 import ChoiceLoader, FileSystemBytecodeCache, FileSystemLoader
from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.routing import Rule
from werkzeug.test import Client

from phone.host.pictures import BrowserPictures, NotDecodedYet
from scorer.vision.backends import networks, pictures
from scorer.vision.decode import limits, photo
from scorer.vision.reading import Floats, Pixels
from webapp.app import create_app
from webapp.storage.store import DATABASE_NAME as DATABASE_NAME

PHONE = Path(__file__).parents[1]
COMPILED = PHONE / "compiled"
# There is one browser, so every game in the database is its own.
_BROWSER_COOKIE = "kingdomino_browser", "the-phone-that-we-are-"

PHOTO_LIMITS = {
    "bytes": limits.MAX_BYTES,
    "copyAtLeast": limits.COPY_AT_LEAST,
    "copyLongSide": limits.COPY_LONG_SIDE,
}


class LazyRule(Rule):
    """Compiles the code that builds its address when that is first needed, not at every launch."""

    def _compile_builder(self, append_unknown: bool = True) -> Callable[..., tuple[str, str]]:
        builder = cache(partial(super()._compile_builder, append_unknown))
        return lambda rule, /, *values, **named: builder()(rule, *values, **named)


def phone_app(folder: str) -> Flask:
    Flask.url_rule_class = LazyRule
    app = create_app(Path(folder), alone=True)
    assert app.jinja_env.loader is not None
    app.jinja_env.loader = ChoiceLoader(
        [app.jinja_env.loader, FileSystemLoader(PHONE / "templates")]
    )
    # The build compiles the templates and the translations, which would take a phone seconds.
    app.jinja_env.bytecode_cache = FileSystemBytecodeCache(str(COMPILED))
    get_babel(app).instance.domain_instance = Domain(str(COMPILED))
    return app


def _fields(form: Any) -> MultiDict[str, str | FileStorage]:
    return MultiDict(
        (name, value if isinstance(value, str) else FileStorage(BytesIO(value.to_bytes()), file))
        for name, value, file in form
    )


class Host:
    def __init__(self, browser: Any, folder: str, root: str) -> None:
        """`browser` has the functions of static/worker.js; `root` is the site's own URL."""
        self._browser = browser
        back_end = BrowserPictures(browser)
        random.seed()  # Every launch from a snapshot would otherwise draw the same numbers.
        pictures.use(back_end)
        photo.use_decoder(back_end.decode)
        networks.use(self._run_network)
        self._root = urlsplit(root)
        app = phone_app(folder)
        got_request_exception.connect(self._note_failure, app)
        # Werkzeug's client makes WSGI calls and keeps the cookies, which a worker cannot set.
        self._client = Client(app)
        self._client.set_cookie(*_BROWSER_COOKIE, domain=self._root.hostname or "")
        gc.freeze()  # What exists now lasts, so the collector need never look through it.
        gc.enable()

    def _note_failure(self, _app: Flask, exception: Exception) -> None:
        """Ask for a new worker when memory runs out, since WebAssembly never gives any back."""
        if isinstance(exception, MemoryError) or str(exception).startswith("RangeError"):
            self._browser.outOfMemory()

    def _run_network(self, name: str, batch: Pixels) -> Floats:
        answer = self._browser.runNetwork(name, batch)
        output = np.empty(tuple(answer.shape), np.float32)
        answer.values.assign_to(output.reshape(-1))
        return output

    def answer(self, method: str, url: str, headers: Any, form: Any) -> dict[str, Any]:
        """Return the response, or a picture that the browser must decode before asking again."""
        address = urlsplit(url)
        try:
            response = self._client.open(
                "/" + address.path.removeprefix(self._root.path),
                base_url=self._root.geturl(),
                query_string=address.query,
                method=method,
                headers=headers.to_py(),
                data=_fields(form),
                content_type="multipart/form-data" if len(form) else None,
            )
        except NotDecodedYet as wanted:
            return {"ticket": wanted.ticket, "body": wanted.data}
        with response:
            return {
                "status": response.status_code,
                "headers": response.headers.to_wsgi_list(),
                "body": response.data,
            }
