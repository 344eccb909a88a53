"""Every POST is one transaction, and one with an `Idempotency-Key` is safe to send again.

The receipt is written in the change's own transaction, so there is never one without the other.
A refusal changes nothing and gets no receipt.
"""

import hashlib

from flask import Flask, Response, flash, make_response, request, session
from flask.typing import ResponseReturnValue

from webapp.handling.context import author, store
from webapp.storage.receipts import Receipt

_NOTICES = "_flashes"


def init_app(app: Flask) -> None:
    dispatch = app.dispatch_request

    def dispatch_once() -> ResponseReturnValue:
        if request.method != "POST":
            return dispatch()
        key, earlier = _key(), _notices()
        if repeat := _replay(key):
            return repeat
        try:
            with store().one_request(author()):
                response = make_response(dispatch())
                if key and store().is_writing:
                    store().receipts.add(key, _receipt(response, _notices()[len(earlier) :]))
        except Exception:
            # The view's notices tell of a change that was not made.
            if _notices() != earlier:
                session[_NOTICES] = session[_NOTICES][: len(earlier)]
            # It may have failed because its twin was running too, and finished first.
            if repeat := _replay(key):
                return repeat
            raise
        return response

    app.dispatch_request = dispatch_once  # type: ignore[method-assign]


def _key() -> bytes | None:
    sent = request.headers.get("Idempotency-Key")
    return hashlib.sha256(f"{request.path} {sent}".encode()).digest()[:16] if sent else None


def _notices() -> list[str]:
    return [str(message) for _category, message in session.get(_NOTICES, ())]


def _receipt(response: Response, notices: list[str]) -> Receipt:
    body = b"" if response.location else response.get_data()
    content_type = response.content_type or ""
    return Receipt(response.status_code, response.location or "", content_type, body, notices)


def _replay(key: bytes | None) -> Response | None:
    receipt = store().receipts.find(key) if key else None
    if receipt is None:
        return None
    waiting = _notices()
    for notice in receipt.notices:
        if notice not in waiting:
            flash(notice)
    headers = {"Location": receipt.location} if receipt.location else {}
    return Response(receipt.body, receipt.status, headers, content_type=receipt.content_type)
