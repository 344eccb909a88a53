"""Answering the page's script, which updates the page in place."""

from flask import Flask, Response, request


def _hand_redirects_to_script(response: Response) -> Response:
    """The script follows redirects itself, to learn the new address with its fragment."""
    if "X-In-Place" in request.headers and response.status_code in (302, 303):
        response.status_code = 204
    return response


def init_app(app: Flask) -> None:
    app.after_request(_hand_redirects_to_script)
