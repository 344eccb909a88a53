"""The app factory."""

import mimetypes
from pathlib import Path

from flask import Flask, Response, request

from webapp import api, context, front, games, history, languages, refusals, safety, words
from webapp.admission import ScoringQueue
from webapp.kingdomino import adding, managing, mending, page
from webapp.sheep import changing as sheep_changing
from webapp.sheep import page as sheep_page
from webapp.solitaire import changing as solitaire_changing
from webapp.solitaire import page as solitaire_page
from webapp.store import Store
from webapp.uploads import MAX_REQUEST_BYTES

BLUEPRINTS = (
    api.blueprint,
    games.blueprint,
    history.blueprint,
    page.blueprint,
    adding.blueprint,
    mending.blueprint,
    managing.blueprint,
    solitaire_page.blueprint,
    solitaire_changing.blueprint,
    sheep_page.blueprint,
    sheep_changing.blueprint,
)


def create_app(data: Path, *, network_url: str | None = None) -> Flask:
    """`data` holds the database. `network_url` is where other phones reach this server."""
    store = Store(data)
    # Windows takes these from its registry, where a wrong entry would stop the page's scripts.
    for suffix, kind in ((".js", "text/javascript"), (".css", "text/css")):
        mimetypes.add_type(kind, suffix)
    app = Flask(__name__)
    app.config.update(
        DEBUG=False,  # Whatever FLASK_DEBUG says.
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=4_000_000,  # A pasted file of 1 MB, percent-encoded.
        NETWORK_URL=network_url,
        SECRET_KEY=store.secret_key(),
        SESSION_COOKIE_NAME="kingdomino_notices",
        SESSION_COOKIE_SAMESITE="Lax",
    )
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    for name in (words.terrain_name, words.colour_name, words.square_name, words.cause_text):
        app.add_template_global(name)
    app.extensions["scoring"] = ScoringQueue()
    context.init_app(app, store)
    languages.init_app(app)
    safety.init_app(app)
    refusals.init_app(app)
    app.after_request(_hand_redirects_to_script)
    app.add_url_rule("/", "front", front.show)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    return app


def _hand_redirects_to_script(response: Response) -> Response:
    """static/page.js chooses between updating in place and leaving, so it must see the target."""
    if "X-In-Place" in request.headers and response.status_code in (302, 303):
        response.status_code = 204
    return response
