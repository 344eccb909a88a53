"""Lets the decoders take huge photos, and names the true cause when they fail."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from PIL import Image

from scorer.common.errors import ScorerError
from scorer.common.messages import Message
from scorer.vision.decode.limits import MAX_PIXELS

_HUGE_PIXELS = 40_000_000
_one_huge_decode = threading.Lock()


@contextmanager
def decoding(size: tuple[int, int], bytes_a_pixel: int) -> Iterator[None]:
    """Wraps a decoder's work on a picture, for which it holds up to `bytes_a_pixel`."""
    pixels = size[0] * size[1]
    try:
        with _room_for(pixels):
            yield
    except Exception as error:  # Each decoder has its own idea of which exception to raise.
        # Most report a failed allocation as damage, so the memory is asked for again here.
        lacks_memory = isinstance(error, MemoryError) or not _can_allocate(pixels * bytes_a_pixel)
        if lacks_memory or isinstance(error, Image.DecompressionBombError):
            raise ScorerError("too_large", Message("The photo is too large to decode.")) from None
        raise ScorerError(
            "unreadable", Message("The picture is damaged or truncated. Copy or send it again.")
        ) from error


@contextmanager
def _room_for(pixels: int) -> Iterator[None]:
    """Decode huge photos one at a time, lifting Pillow's own limit to ours for that long."""
    if pixels < _HUGE_PIXELS:
        yield
        return
    with _one_huge_decode:
        pillows_limit, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, MAX_PIXELS
        try:
            yield
        finally:
            Image.MAX_IMAGE_PIXELS = pillows_limit


def _can_allocate(length: int) -> bool:
    try:
        np.empty(length, np.uint8)  # Never written to, so it costs nothing.
    except MemoryError:
        return False
    return True
