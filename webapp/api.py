"""`POST /api/score`: a photo in, the command line's JSON out, and nothing stored."""

from dataclasses import replace

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from scorer import ScorerError, ScoreResult, score_photo
from webapp.handling.refusals import status_of
from webapp.serving.admission import RETRY_SECONDS, Busy, in_turn

blueprint = Blueprint("api", __name__, url_prefix="/api")


@blueprint.post("/score")
def score() -> ResponseReturnValue:
    source = ""
    try:
        file = request.files.get("photo")
        if file is None:
            raise ScorerError(
                "unreadable", "Send the photo as a file in the multipart field photo."
            )
        source = file.filename or ""
        return replace(in_turn(lambda: score_photo(file.read())), source=source).to_dict()
    except RequestEntityTooLarge:
        return _failed(source, ScorerError("too_large", "A photo may have 100 MB."))
    except ScorerError as error:
        return _failed(source, error)
    except Busy:
        busy = {"code": "busy", "message": "The server is busy. Try again in a moment."}
        answer = ScoreResult(source).to_dict() | {"error": busy}
        return answer, 503, {"Retry-After": str(RETRY_SECONDS)}


def _failed(source: str, error: ScorerError) -> ResponseReturnValue:
    return ScoreResult(source, error=error).to_dict(), status_of(error)
