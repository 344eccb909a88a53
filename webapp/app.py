"""The app factory."""

import mimetypes
import pkgutil
from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

from flask import Flask

import webapp
from webapp import api, front, hooks
from webapp.games import startup
from webapp.handling import in_place, refusals, safety
from webapp.handling.uploads import MAX_PAGE_REQUEST_BYTES
from webapp.language import catalogues, messages, verdicts, words

TEMPLATE_WORDS = (
    messages.translated,
    words.terrain_name,
    words.colour_name,
    words.square_name,
    words.printed_symbol,
    words.cause_text,
    verdicts.winners_text,
)


def create_app(data: Path, *, network_url: str | None = None, alone: bool = False) -> Flask:
    """Build the app.

    `data` is the folder of the database, and `network_url` is where other phones reach this server.
    `alone` means that the app runs inside one phone's browser.
    """
    # Windows takes these from its registry, where a wrong entry would stop the page's scripts.
    for suffix, kind in ((".js", "text/javascript"), (".css", "text/css")):
        mimetypes.add_type(kind, suffix)
    app = Flask(__name__)
    app.config.update(
        DEBUG=False,  # Whatever FLASK_DEBUG says.
        MAX_CONTENT_LENGTH=MAX_PAGE_REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=4_000_000,  # A pasted file of 1 MB, percent-encoded.
        NETWORK_URL=network_url,
        SESSION_COOKIE_NAME="kingdomino_notices",
        SESSION_COOKIE_SAMESITE="Lax",
    )
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    for name in TEMPLATE_WORDS:
        app.add_template_global(name)
    catalogues.init_app(app)
    hooks.init_app(app)
    safety.init_app(app)
    refusals.init_app(app)
    in_place.init_app(app)
    app.add_url_rule("/", "front", front.show)
    for views in (api, *_views_of_features()):
        app.register_blueprint(views.blueprint)
        if hasattr(views, "init_app"):
            views.init_app(app)
    startup.init_app(app, data, alone=alone)
    return app


def _views_of_features() -> Iterator[ModuleType]:
    """The `views` module of each folder that has one. Each must define a `blueprint`."""
    for package in pkgutil.iter_modules(webapp.__path__, "webapp."):
        if package.ispkg and find_spec(views := f"{package.name}.views"):
            yield import_module(views)
