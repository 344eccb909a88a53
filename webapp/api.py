"""The HTTP API: photos and typed kingdoms in, the command line's JSON out, and nothing stored."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import FileStorage
from werkzeug.exceptions import RequestEntityTooLarge

from scorer import GameResult, ScorerError, ScoreResult
from scorer.common.files import decode_typed
from scorer.game.play import score_found, score_inputs
from scorer.game.results import Notice
from scorer.inputs.found import Found, failed, found_in, found_in_text
from scorer.rules.options import OptionError, Options
from webapp.handling.refusals import status_of
from webapp.handling.uploads import open_upload
from webapp.serving.admission import RETRY_SECONDS, Busy, in_turn

blueprint = Blueprint("api", __name__, url_prefix="/api")

MAX_INPUTS = 20
_SWITCHES = ("middle_kingdom", "harmony", "giants")
_VALUES = ("size", "quest", *_SWITCHES)
_ON, _OFF = ("1", "true", "on"), ("0", "false", "off", "")

_Input = tuple[str, FileStorage | str]
"""A field's name and value."""


class BadField(Exception):
    """Its argument says what to send instead."""


@blueprint.post("/score")
def score() -> ResponseReturnValue:
    def answer(options: Options, inputs: list[_Input], notices: list[Notice]) -> ScoreResult:
        for field, value in inputs[1:]:
            ignored = f"Only one input is scored, so the {field} {_source(value)} was not."
            notices.append(Notice(f"{ignored} Send several to /api/game."))
        return replace(score_found(_read(*inputs[0]), options), notices=tuple(notices))

    return _respond(answer, ScoreResult("").to_dict())


@blueprint.post("/game")
def game() -> ResponseReturnValue:
    def answer(options: Options, inputs: list[_Input], notices: list[Notice]) -> GameResult:
        if len(inputs) > MAX_INPUTS:
            raise BadField(f"A game takes {MAX_INPUTS} photos and texts; got {len(inputs)}.")
        return score_inputs([_read(*one) for one in inputs], options, notices=notices)

    return _respond(answer, score_inputs([], Options.of()).to_dict())


def _respond(
    answer: Callable[[Options, list[_Input], list[Notice]], ScoreResult | GameResult],
    empty: dict[str, Any],
) -> ResponseReturnValue:
    """A refusal has the shape of an answer, with its `error` set."""

    def refusal(code: str, message: str) -> dict[str, Any]:
        return empty | {"error": {"code": code, "message": message}, "needs_review": True}

    try:
        notices = list(_unknown_fields())
        empty["warnings"] = [notice.message for notice in notices]
        options, inputs = _options(), _inputs()
        if not inputs:
            message = "Send the photo as a file in the multipart field photo, or a grid in text."
            return refusal("unreadable", message), 422
        # Typed grids wait their turn too: a large one is as much work as a photo.
        body, error = in_turn(lambda: _finished(answer(options, inputs, notices)))
    except (BadField, OptionError) as fault:
        return refusal("bad_request", str(fault)), 400
    except RequestEntityTooLarge:
        return refusal("too_large", "A request may have 100 MB of photos, and a text 1 MB."), 413
    except Busy:
        busy = refusal("busy", "The server is busy. Try again in a moment.")
        return busy, 503, {"Retry-After": str(RETRY_SECONDS)}
    return body, status_of(error) if error else 200


def _finished(result: ScoreResult | GameResult) -> tuple[dict[str, Any], ScorerError | None]:
    return result.to_dict(), result.error


def _unknown_fields() -> Iterator[Notice]:
    known = ", ".join(("photo", "text", *_VALUES))
    for name in dict.fromkeys([*request.args, *request.form, *request.files]):
        if name not in ("photo", "text", *_VALUES):
            yield Notice(f"The field {name[:60]!r} was ignored. The fields are {known}.")
    if any(_values("photo")):
        yield Notice("The field 'photo' was ignored where it was not a file.")


def _values(name: str) -> list[str]:
    """From the form and from the query string alike."""
    return [*request.form.getlist(name), *request.args.getlist(name)]


def _options() -> Options:
    for name in filter(request.files.__contains__, _VALUES):
        raise BadField(f"{name} takes a value, not a file.")
    sizes = {size.strip() for size in _values("size")} - {""}
    if len(sizes) > 1:
        raise BadField("Give one size.")
    switches = {name: _is_on(name) for name in _SWITCHES}
    return Options.of(next(iter(sizes), None), filter(str.strip, _values("quest")), **switches)


def _is_on(name: str) -> bool:
    """The last value counts, as when a form has a hidden 0 before its checkbox."""
    words = [value.strip().lower() for value in _values(name)]
    for word in words:
        if word not in _ON + _OFF:
            raise BadField(f"{name} is 1, true or on, or 0, false or off; got {word[:60]!r}.")
    return bool(words) and words[-1] in _ON


def _inputs() -> list[_Input]:
    """Photos first. A form's inputs that were left alone send empty values, which are dropped."""
    files = [(name, file) for name in ("photo", "text") for file in request.files.getlist(name)]
    texts = [("text", text) for text in _values("text") if text.strip()]
    return [*((name, file) for name, file in files if not _is_left_alone(file)), *texts]


def _is_left_alone(file: FileStorage) -> bool:
    is_empty = not file.stream.read(1)
    file.stream.seek(0)
    return is_empty and not file.filename


def _source(value: FileStorage | str) -> str:
    return "<text>" if isinstance(value, str) else value.filename or ""


def _read(field: str, value: FileStorage | str) -> Found:
    source = _source(value)
    try:
        if isinstance(value, str):
            return found_in_text(value, source)
        if field == "text":
            return found_in_text(decode_typed(value.read()), source)
        return found_in(open_upload(value), source)
    except ScorerError as error:
        return failed(source, error)
