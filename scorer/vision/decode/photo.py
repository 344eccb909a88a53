"""From a file's bytes to upright sRGB pixels, decoding no more than is asked for."""

import os
from collections.abc import Callable
from pathlib import Path

import numpy as np

from scorer.common.errors import ScorerError
from scorer.common.files import RAW_ADVICE, RAW_SUFFIXES, check_length, open_input
from scorer.common.messages import Message
from scorer.vision.backends import pictures
from scorer.vision.backends.types import DecodedFile, ReducedCopy, Size
from scorer.vision.decode.limits import COPY_AT_LEAST, COPY_LONG_SIDE, MAX_BYTES, least_factor
from scorer.vision.reading import Pixels

_JPEG_START = b"\xff\xd8"


class Photo:
    """A picture that hands out its pixels at the size needed. Make one with `open_photo`."""

    def __init__(
        self,
        size: Size,
        decode: Callable[[int], Pixels],
        copy: Callable[[], ReducedCopy] | None = None,
    ) -> None:
        """The arguments are the fields of a `DecodedFile`."""
        self.size = size
        """The full width and height, upright."""
        self._decode = decode
        self._copy = copy
        self._reduced: dict[int, Pixels] = {}

    @classmethod
    def from_pixels(cls, pixels: Pixels) -> "Photo":
        whole = np.ascontiguousarray(pixels)
        return cls((whole.shape[1], whole.shape[0]), lambda factor: whole)

    def pixels(self, long_side: int) -> Pixels:
        """Upright RGB with a long side from `long_side` to about twice that. Do not write to it.

        A smaller photo is never enlarged, and a huge one is reduced to 26 megapixels or fewer.
        Raises `ScorerError` if the file turns out to be damaged.
        """
        factor = least_factor(self.size)
        while max(self.size) >= long_side * factor * 2 and min(self.size) >= factor * 2:
            factor *= 2
        if factor not in self._reduced:
            finer = [known for known in self._reduced if known < factor]
            if not finer:
                self._reduced.clear()  # The decode is the peak of memory, and can replace these.
            pixels = self._reduced[max(finer)] if finer else self._decode(factor)
            while max(pixels.shape[:2]) * factor > max(self.size) * 1.5:
                pixels = _halved(pixels)
            self._reduced[factor] = pixels
        return self._reduced[factor]

    def reduced_copy(self) -> ReducedCopy:
        """A small JPEG of the pixels alone, so that no EXIF, place or date can come along."""
        if self._copy:
            return self._copy()
        return pictures.back_end().encode(self.pixels(COPY_AT_LEAST), COPY_LONG_SIDE)


def _decode_with_pillow(data: bytes) -> DecodedFile:
    from scorer.vision.decode import formats  # The phone has no Pillow.

    return formats.decode(data)


_decode: Callable[[bytes], DecodedFile] = _decode_with_pillow


def use_decoder(decode: Callable[[bytes], DecodedFile]) -> None:
    """Decode files with this instead of Pillow, as the phone does with its browser."""
    global _decode
    _decode = decode


def open_photo(source: str | os.PathLike[str] | bytes) -> Photo:
    """Open a path or a file's bytes. The content decides the format, whatever the name."""
    if isinstance(source, bytes | bytearray | memoryview):
        data = bytes(source)
    else:
        with open_input(source, MAX_BYTES, Message("A photo")) as file:
            data = file.read()
        if Path(source).suffix.lower() in RAW_SUFFIXES and not data.startswith(_JPEG_START):
            raise ScorerError("unreadable", RAW_ADVICE)
    check_length(len(data), MAX_BYTES, Message("A photo"))
    return Photo(*_decode(data))


def _halved(pixels: Pixels) -> Pixels:
    # For a half, linear interpolation is the mean of four pixels, and fast at odd sizes too.
    size = ((pixels.shape[1] + 1) // 2, (pixels.shape[0] + 1) // 2)
    return pictures.resize(pixels, size)
