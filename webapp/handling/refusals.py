"""Saying no clearly: every failure becomes a short page in the reader's language."""

from flask import Flask, Response, make_response, render_template, request
from flask_babel import gettext as _
from werkzeug.exceptions import BadRequest, HTTPException

from scorer.common.errors import ScorerError
from scorer.table.refusals import Malformed, Refused, Reserved, Stale
from webapp.language.messages import translated
from webapp.serving.admission import RETRY_SECONDS, Busy


class Refusal(Exception):
    """A view refuses the request. The message is translated, and the page shows it as a notice."""

    def __init__(self, message: str, status: int = 422) -> None:
        super().__init__(message)
        self.message = message
        self.status = status


class UnusablePhotos(Refusal):
    """No file that was sent can be read. After any other refusal, the browser keeps its photos."""


def status_of(error: ScorerError) -> int:
    return 413 if error.code == "too_large" else 422


def photo_fault(error: ScorerError) -> str:
    """The scorer's complaint about a photo, in the reader's language."""
    if error.code == "too_large":
        return _too_large()
    if error.code == "no_kingdom":
        return _("No kingdom was found in this photo.")
    return _("This file is empty, cut short or not a picture. Take the photo again.")


def _too_large() -> str:
    return _("That is too large. A photo may have 100 MB and 250 megapixels.")


def refusal_page(message: str, status: int) -> Response:
    return make_response(render_template("refusal.html", message=message), status)


def init_app(app: Flask) -> None:
    @app.errorhandler(Refusal)
    def refused(error: Refusal) -> Response:
        response = refusal_page(error.message, error.status)
        if isinstance(error, UnusablePhotos):
            response.headers["X-Unusable-Photos"] = "1"
        return response

    @app.errorhandler(Refused)
    def not_done(error: Refused) -> Response:
        return refusal_page(translated(error.args[0]), 403 if isinstance(error, Reserved) else 422)

    @app.errorhandler(Stale)
    def stale(_error: Stale) -> Response:
        message = _("Someone else changed this just now, so your change was not made. Look again.")
        return refusal_page(message, 409)

    @app.errorhandler(Malformed)
    def malformed(_error: Malformed) -> Response:
        return failed(BadRequest())

    @app.errorhandler(ScorerError)
    def unscored(error: ScorerError) -> Response:
        is_about_text = error.code == "bad_grid" or not request.files
        message = translated(error.message) if is_about_text else photo_fault(error)
        return refusal_page(message, status_of(error))

    @app.errorhandler(Busy)
    def busy(_error: Busy) -> Response:
        response = refusal_page(
            _("The computer is busy with other photos. Try again in a moment."), 503
        )
        response.retry_after = RETRY_SECONDS
        return response

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> Response:
        status = error.code or 500
        messages = {
            400: _("The form was incomplete. Reload the page and try again."),
            404: _("There is no page here."),
            405: _("There is no page here."),
            413: _too_large(),
        }
        fallback = _("Something went wrong, and nothing was changed. Try again.")
        return refusal_page(messages.get(status, fallback), status)
