"""The HTTP API: photos and typed kingdoms in, the command line's JSON out, and nothing stored."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from flask import Blueprint, current_app, g, make_response, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import FileStorage
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from scorer import GameResult, ScorerError, ScoreResult
from scorer.common.files import decode_typed
from scorer.game.advising import with_advice
from scorer.game.found import Found
from scorer.game.hindsight import with_best
from scorer.game.results import Notice
from scorer.game.scoring import score_found, score_inputs
from scorer.inputs.found import failed, found_in, found_in_text
from scorer.rules.choices import RULE_OPTIONS, RuleOption, chosen_options
from scorer.rules.options import OptionError, Options
from webapp.handling.refusals import status_of
from webapp.handling.uploads import MAX_REQUEST_BYTES, open_upload
from webapp.serving.admission import RETRY_SECONDS, Busy, in_turn
from webapp.storage.database import is_disk_full

blueprint = Blueprint("api", __name__, url_prefix="/api")

MAX_INPUTS = 20
MAX_SQUARES = 200_000
"""The most places that one request's typed grids may have: five grids of the largest size."""
_VALUES = (*(option.name for option in RULE_OPTIONS.values()), "best")
_GAME_VALUES = ("finished", "advice", "offer")
_ON, _OFF = ("1", "true", "on"), ("0", "false", "off", "")

_Input = tuple[str, FileStorage | str]
"""A field's name and value."""


class BadField(Exception):
    """A field has a value that it cannot take. The message says what to send instead."""


@blueprint.post("/score")
def score() -> ResponseReturnValue:
    def answer(options: Options, inputs: list[_Input], notices: list[Notice]) -> ScoreResult:
        for field, value in inputs[1:]:
            ignored = f"Only one input is scored, so the {field} {_source(value)} was not."
            notices.append(Notice(f"{ignored} Send several to /api/game."))
        return replace(score_found(_read(*inputs[0]), options), notices=tuple(notices))

    return _respond(answer)


@blueprint.post("/game")
def game() -> ResponseReturnValue:
    def answer(options: Options, inputs: list[_Input], notices: list[Notice]) -> GameResult:
        if len(inputs) > MAX_INPUTS:
            raise BadField(f"A game takes {MAX_INPUTS} photos and texts; got {len(inputs)}.")
        finished, advice = _is_on("finished"), _is_on("advice")
        offered = options.dominoes_numbered(one for one in _values("offer") if one.strip())
        game = score_inputs(list(_read_all(inputs)), options, notices=notices, finished=finished)
        return with_advice(game, offered) if advice or offered else game

    return _respond(answer)


def _respond(
    answer: Callable[[Options, list[_Input], list[Notice]], ScoreResult | GameResult],
) -> ResponseReturnValue:
    request.max_content_length = MAX_REQUEST_BYTES
    g.api_notices = notices = list(_unknown_fields())
    options, inputs, best = _options(), _inputs(), _is_on("best")
    if not inputs:
        message = "Send the photo as a file in the multipart field photo, or a grid in text."
        return _refusal("unreadable", message), 422
    # Typed grids wait their turn too: a large one is as much work as a photo.
    body, error = in_turn(lambda: _finished(answer(options, inputs, notices), best))
    return body, status_of(error) if error else 200


@blueprint.errorhandler(Exception)
def _failed(error: Exception) -> ResponseReturnValue:
    """Answer every failure in JSON, where the rest of the app would draw a page."""
    if isinstance(error, BadField | OptionError):
        return _refusal("bad_request", str(error)), 400
    if isinstance(error, RequestEntityTooLarge):
        return _refusal("too_large", "A request may have 100 MB of photos, and a text 1 MB."), 413
    if isinstance(error, HTTPException):
        return _refusal("bad_request", error.description or error.name), error.code or 400
    if isinstance(error, Busy):
        busy = _refusal("busy", "The server is busy. Try again in a moment.")
        return busy, 503, {"Retry-After": str(RETRY_SECONDS)}
    if is_disk_full(error):
        return _refusal("disk_full", "The server's disk has no room to receive the request."), 507
    current_app.logger.error("%s failed.", request.path, exc_info=error)
    return _refusal("server_error", "The server failed. Its log has the details."), 500


@blueprint.before_app_request
def _refuse_unknown_routes() -> ResponseReturnValue | None:
    """A wrong address or method reaches no blueprint, so `_failed` would not hear of it."""
    if request.routing_exception and request.path.startswith("/api/"):
        answer = make_response(_failed(request.routing_exception))
        answer.allow.update(getattr(request.routing_exception, "valid_methods", ()))
        return answer
    return None


def _refusal(code: str, message: str) -> dict[str, Any]:
    """An answer with no kingdoms and with its `error` set, so that programs read one shape."""
    empty = score_inputs([], Options.of()) if request.path == "/api/game" else ScoreResult("")
    return empty.to_dict() | {
        "error": {"code": code, "message": message},
        "warnings": [notice.message for notice in g.get("api_notices", ())],
        "needs_review": True,
    }


def _finished(
    result: ScoreResult | GameResult, best: bool
) -> tuple[dict[str, Any], ScorerError | None]:
    return (with_best(result) if best else result).to_dict(), result.error


def _unknown_fields() -> Iterator[Notice]:
    fields = ("photo", "text", *_VALUES, *(_GAME_VALUES if request.path == "/api/game" else ()))
    known = ", ".join(fields)
    for name in dict.fromkeys([*request.args, *request.form, *request.files]):
        if name not in fields:
            yield Notice(f"The field {name[:60]!r} was ignored. The fields are {known}.")
    if any(_values("photo")):
        yield Notice("The field 'photo' was ignored where it was not a file.")


def _values(name: str) -> list[str]:
    """Every value of this field, from the form and from the query string."""
    return [*request.form.getlist(name), *request.args.getlist(name)]


def _options() -> Options:
    for name in filter(request.files.__contains__, (*_VALUES, *_GAME_VALUES)):
        raise BadField(f"{name} takes a value, not a file.")
    given = {keyword: _chosen(option) for keyword, option in RULE_OPTIONS.items()}
    return chosen_options(**given)


def _chosen(option: RuleOption) -> Any:
    if option.is_switch:
        return _is_on(option.name)
    values = [value.strip() for value in _values(option.name) if value.strip()]
    if option.repeats:
        return values
    if len(set(values)) > 1:
        raise BadField(f"Give one {option.name}.")
    return values[0] if values else None


def _is_on(name: str) -> bool:
    """Whether a switch is on. Its last value counts, since a form may send a hidden 0 first."""
    words = [value.strip().lower() for value in _values(name)]
    for word in words:
        if word not in _ON + _OFF:
            raise BadField(f"{name} is 1, true or on, or 0, false or off; got {word[:60]!r}.")
    return bool(words) and words[-1] in _ON


def _inputs() -> list[_Input]:
    """The photos and then the texts, without the empty values that unused form fields send."""
    files = [(name, file) for name in ("photo", "text") for file in request.files.getlist(name)]
    texts = [("text", text) for text in _values("text") if text.strip()]
    return [*((name, file) for name, file in files if not _is_left_alone(file)), *texts]


def _is_left_alone(file: FileStorage) -> bool:
    is_empty = not file.stream.read(1)
    file.stream.seek(0)
    return is_empty and not file.filename


def _source(value: FileStorage | str) -> str:
    return "<text>" if isinstance(value, str) else value.filename or ""


def _read_all(inputs: list[_Input]) -> Iterator[Found]:
    places = 0
    for one in inputs:
        found = _read(*one)
        places += found.typed.height * found.typed.width if found.typed else 0
        if places > MAX_SQUARES:
            raise BadField(f"The typed grids of one game may have {MAX_SQUARES:,} places in all.")
        yield found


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
