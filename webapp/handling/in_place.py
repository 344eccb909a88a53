"""Answering the page's script, which updates the page in place."""

from flask import Flask, Response, request


def _hand_redirects_to_script(response: Response) -> Response:
    """Let the script follow a redirect itself, so that it learns the address's fragment too."""
    if "X-In-Place" in request.headers and response.status_code in (302, 303):
        response.status_code = 204
    return response


def init_app(app: Flask) -> None:
    app.after_request(_hand_redirects_to_script)
