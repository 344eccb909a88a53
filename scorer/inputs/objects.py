"""The Python values that the library takes for a photo or a typed file."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from scorer.common.errors import ScorerError
from scorer.common.files import PHOTO_SUFFIXES, TYPED_SUFFIXES, decode_typed, is_typed, read_typed
from scorer.game.found import Found
from scorer.inputs.found import failed, found_in, found_in_photo_file, found_in_text, found_total

if TYPE_CHECKING:
    from scorer.teaching.box import TaughtBox
    from scorer.vision.reading import Reading

_BYTES = (bytes, bytearray, memoryview)
_MOST_BYTES_KEPT = 1_000_000
"""A result keeps its photo to draw on. Of a larger file it keeps a reduced copy."""
_MOST_BYTES_READ = 100_000_001
"""One past the largest photo, so that an endless stream is refused too."""


def is_path(value: object) -> bool:
    """Whether it names a file or folder, where a string might also be a typed game."""
    if not isinstance(value, str):
        return isinstance(value, os.PathLike)
    known = Path(value).suffix.lower() in PHOTO_SUFFIXES | TYPED_SUFFIXES
    # Unlike Path.exists, this never raises.
    return "\n" not in value and (known or os.path.exists(value))  # noqa: PTH110


def is_pixels(value: object) -> bool:
    return hasattr(value, "__array__") or _is_pil_image(value)


def is_photo(value: Any) -> bool:
    """Of a value that `contents` has been through."""
    if isinstance(value, bytes):
        with suppress(ScorerError):
            decode_typed(value)
            return False
        return True
    return not is_typed(value) if is_path(value) else is_pixels(value)


def contents(value: Any) -> Any:
    """What is left to read in an open file. Any other value stays as it is."""
    if isinstance(value, _BYTES):
        return bytes(value)
    if is_pixels(value) or not hasattr(value, "read"):
        return value
    parts: list[Any] = []
    left = _MOST_BYTES_READ
    while left > 0 and (part := value.read(min(left, 1 << 24))):
        parts.append(part)
        left -= len(part)
    return parts[0][:0].join(parts) if parts else b""


def source_of(value: object, unnamed: str) -> str:
    name = value if isinstance(value, os.PathLike) else getattr(value, "name", None)
    return os.fspath(name) if isinstance(name, str | os.PathLike) else unnamed


def text_of(value: Any) -> str:
    """A string is the text itself, and a `Path` is its file."""
    value = contents(value)
    if isinstance(value, str):
        return value
    if isinstance(value, bytes):
        return decode_typed(value)
    if isinstance(value, os.PathLike):
        return read_typed(value)
    if isinstance(value, Sequence) and all(isinstance(row, Sequence) for row in value):
        return "\n".join(
            row if isinstance(row, str) else " ".join(str(square or ".") for square in row)
            for row in value
        )
    raise TypeError(f"Give text, a sequence of rows, or a file; got {type(value).__name__}.")


def read_era_photo(value: Any, bgr: bool, box: "TaughtBox | None" = None) -> "Reading":
    """One era of the solitaire. Pixels are taken in the order of channels that reads better."""
    from scorer.solitaire.inference.photos import read_era
    from scorer.vision.decode.photo import Photo, open_photo

    if not is_pixels(value):
        return read_era(open_photo(_file_of(value)), box)
    pixels, readings = _pixels_of(value, bgr), []
    for ordered in (pixels, pixels[..., ::-1]):
        with suppress(ScorerError):
            readings.append(read_era(Photo.from_pixels(ordered), box))
    if not readings:
        return read_era(Photo.from_pixels(pixels), box)  # Raises its error.
    return max(readings, key=lambda reading: reading.clear_squares)


def read_photo(value: Any, bgr: bool, box: "TaughtBox | None" = None) -> Found:
    """Raises `ScorerError`, and `TypeError` for what is no photo."""
    if is_pixels(value):
        from scorer.inputs.arrays import found_in_pixels

        return found_in_pixels(_pixels_of(value, bgr), "<photo>", box)
    file = _file_of(value)
    if isinstance(file, str):
        return found_in_photo_file(file, box)
    from scorer.vision.decode.photo import open_photo

    photo = open_photo(file)
    found = found_in(photo, source_of(value, "<photo>"), box=box)
    return replace(found, photo=photo.reduced_copy().jpeg if len(file) > _MOST_BYTES_KEPT else file)


def read_either(value: Any, bgr: bool, box: "TaughtBox | None" = None) -> Found:
    """A photo or a typed kingdom that is not a path, keeping any error as part of the answer."""
    content = contents(value)
    photo = is_photo(content)
    source = source_of(value, "<photo>" if photo else "<text>")
    try:
        if photo:
            return replace(read_photo(content, bgr, box), source=source)
        text = text_of(content)
        return found_total(text, source) or found_in_text(text, source)
    except ScorerError as error:
        return failed(source, error)
    except TypeError:
        if photo:
            raise
        kind = type(value).__name__
        raise TypeError(f"An input is a photo, a path or a typed kingdom; got {kind}.") from None


def _is_pil_image(value: object) -> bool:
    pillow = sys.modules.get("PIL.Image")  # Whoever has an image has loaded it.
    return pillow is not None and isinstance(value, pillow.Image)


def _pixels_of(value: Any, bgr: bool) -> Any:
    from scorer.inputs.arrays import pixels_of_array, pixels_of_image

    if _is_pil_image(value):
        return pixels_of_image(value)
    return pixels_of_array(value)[..., :: -1 if bgr else 1]


def _file_of(value: Any) -> str | bytes:
    if isinstance(value, str | os.PathLike):
        return os.fsdecode(value)
    if hasattr(value, "encoding") and hasattr(value, "read"):
        raise TypeError('A photo\'s file must be opened in binary mode, with "rb".')
    if isinstance(data := contents(value), bytes):
        return data
    hint = " OpenCV's imread gives None for a file that it cannot read." if value is None else ""
    raise TypeError(
        "A photo is a path, a file's bytes, an open file, a PIL image or an array; "
        f"got {type(value).__name__}.{hint}"
    )
