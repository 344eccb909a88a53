"""A form's guards, which say what the player saw."""

from flask import request

from scorer.table.refusals import Stale


def merged(current: str, sent: str, guard: str = "was") -> str:
    """The value to store for a field that now holds `current`, and was `sent`.

    A field that was left alone keeps another phone's change. Two different changes conflict.
    """
    if sent == request.form[guard]:
        return current
    as_seen(current, agreed=sent, guard=guard)
    return sent


def as_seen(current: str, *, agreed: str | None = None, guard: str = "was") -> None:
    """Refuse the form, unless a value is still as it showed, or is already what it asks for."""
    if current not in (request.form[guard], agreed):
        raise Stale
