"""Answering the page's script, which updates the page in place."""

from flask import Flask, Response, request


def _hand_redirects_to_script(response: Response) -> Response:
    """static/page.js chooses between updating in place and leaving, so it must see the target."""
    if "X-In-Place" in request.headers and response.status_code in (302, 303):
        response.status_code = 204
    return response


def init_app(app: Flask) -> None:
    app.after_request(_hand_redirects_to_script)
