"""What every view needs: the store, and which browser is asking."""

import re

from flask import Flask, Response, current_app, g, request

from webapp.storage.groups import new_id
from webapp.storage.store import Store

_COOKIE = "kingdomino_browser"
_COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow.


def store() -> Store:
    found: Store = current_app.extensions["store"]
    return found


def browser_id() -> str:
    """A random name for this browser, under which its own games are listed."""
    if "browser" not in g:
        g.browser = author() or new_id()
    return str(g.browser)


def author() -> str:
    """The id of the browser that sent this request, or "" if it keeps no cookie."""
    sent = request.cookies.get(_COOKIE, "")
    return sent if re.fullmatch(r"[\w-]{22}", sent, re.ASCII) else ""


def init_app(app: Flask, games: Store) -> None:
    app.extensions["store"] = games

    @app.after_request
    def renew_cookie(response: Response) -> Response:
        # Another site's POST comes without the cookie, and must not replace it.
        if "browser" in g and request.method == "GET":
            response.set_cookie(
                _COOKIE, g.browser, max_age=_COOKIE_SECONDS, httponly=True, samesite="Lax"
            )
        return response
