"""The file of a taught box: JSON with numbers and faces, and no name or photo."""

import os
from typing import Annotated, Literal

import msgspec
import numpy as np

from scorer.common.errors import ScorerError
from scorer.common.files import check_length, open_input
from scorer.common.messages import Message
from scorer.rules.rulesets import EVERY_RULESET
from scorer.teaching.box import TaughtBox, faces_of
from scorer.teaching.features import PATCH_LENGTH, PATTERN_LENGTH, unit
from scorer.vision.reading import Floats

_VERSION, MOST_BYTES, _MOST_FILTERS = 1, 1_000_000, 512
_HALF_FLOAT, _FLOAT, _LARGEST = "<f2", "<f4", 1e4
_Tone = Annotated[float, msgspec.Meta(ge=-_LARGEST, le=_LARGEST)] | None
_A_BOX = Message("A taught box")
_NO_BOX = Message("This is not a taught box, or it is damaged. Teach the box again.")
_NEWER = Message("This box was taught by a newer release. Upgrade to read with it.")


class _BoxHeading(msgspec.Struct):
    """What every version starts with."""

    format: Literal["kingdomino-box"]
    version: Annotated[int, msgspec.Meta(ge=1)]


class _StoredBox(_BoxHeading):
    """Each array is stored row by row, in base 64."""

    rules: str
    faces: list[str]
    """The columns of `weights`."""
    squares: list[Annotated[list[str], msgspec.Meta(min_length=1)]]
    """The faces that each row of `patterns` may be, the typed one first."""
    filters: bytes
    weights: bytes
    patterns: bytes
    colours: list[tuple[_Tone, _Tone, _Tone]] = []
    """One for each row of `patterns`. A box reads without them, but asks more."""


def box_file(box: TaughtBox) -> bytes:
    faces = np.array([str(face) for face in faces_of(box.ruleset)])
    steps = box.patterns / (np.abs(box.patterns).max(axis=1, keepdims=True) + 1e-9) * 127
    stored = _StoredBox(
        "kingdomino-box",
        _VERSION,
        box.ruleset.name,
        faces.tolist(),
        [
            list(dict.fromkeys([str(faces[typed]), *faces[own].tolist()]))
            for typed, own in zip(box.typed, box.may_be, strict=True)
        ],
        box.filters.astype(_HALF_FLOAT).tobytes(),
        box.weights.astype(_FLOAT).tobytes(),
        np.rint(steps).astype(np.int8).tobytes(),
        box.colours.astype(float).round(3).tolist(),
    )
    return msgspec.json.encode(stored)


def open_box(source: str | os.PathLike[str] | bytes) -> TaughtBox:
    """Open a path or a file's bytes. Raises `ScorerError` for anything but a sound box."""
    if not isinstance(source, bytes):
        with open_input(source, MOST_BYTES, _A_BOX) as file:
            source = file.read(MOST_BYTES + 1)
    check_length(len(source), MOST_BYTES, _A_BOX)
    try:
        if msgspec.json.decode(source, type=_BoxHeading).version <= _VERSION:
            return _checked(msgspec.json.decode(source, type=_StoredBox))
    except (msgspec.MsgspecError, KeyError, ValueError, RecursionError):
        raise ScorerError("unreadable", _NO_BOX) from None
    raise ScorerError("unreadable", _NEWER)


def _checked(stored: _StoredBox) -> TaughtBox:
    ruleset = EVERY_RULESET[stored.rules]
    faces = [str(face) for face in faces_of(ruleset)]
    filters = _array(stored.filters, _HALF_FLOAT, PATCH_LENGTH, -1)
    weights = _array(stored.weights, _FLOAT, 2 * filters.shape[1] + 1, len(faces))
    patterns = _array(stored.patterns, "i1", len(stored.squares), PATTERN_LENGTH)
    may_be = np.array([[face in own for face in faces] for own in stored.squares])
    if filters.shape[1] > _MOST_FILTERS or may_be.sum() != sum(map(len, stored.squares)):
        raise ValueError
    if sorted(stored.faces) != sorted(faces):
        raise ValueError
    weights = weights[:, [stored.faces.index(face) for face in faces]]
    typed = np.array([faces.index(own[0]) for own in stored.squares])
    colours = np.array(stored.colours or [(None,) * 3] * len(typed), float).reshape(len(typed), 3)
    return TaughtBox(ruleset, filters, weights, unit(patterns), typed, may_be, colours)


def _array(data: bytes, kind: str, rows: int, cols: int) -> Floats:
    values = np.frombuffer(data, kind).reshape(rows, cols).astype(np.float32)
    if not values.size or not (np.abs(values) < _LARGEST).all():
        raise ValueError
    return values
