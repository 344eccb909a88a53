"""Keeping other sites out."""

from urllib.parse import urlsplit

from flask import Flask, Response, request
from flask_babel import gettext as _

from webapp.handling.refusals import Refusal

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    # A game's link is its key, so it must not leak. "no-referrer" would also blank Origin.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def _from_another_site() -> bool:
    """Whether the request names another origin. Plain HTTP has no Sec-Fetch-Site to ask."""
    source = request.headers.get("Origin") or request.headers.get("Referer")
    if source is None:
        return False
    try:
        return urlsplit(source).netloc.lower() != request.host.lower()
    except ValueError:
        return True


def init_app(app: Flask) -> None:
    @app.before_request
    def refuse_other_sites() -> None:
        # The API stores nothing, so there is nothing for another site to change through it.
        harmless = request.method in ("GET", "HEAD", "OPTIONS") or request.blueprint == "api"
        if not harmless and _from_another_site():
            raise Refusal(_("This request came from another site, so nothing was changed."), 403)

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response
