"""Lets the decoders take huge photos, and names the true cause when they fail."""

import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

import numpy as np
from PIL import Image

from scorer.common.errors import ScorerError
from scorer.common.messages import Message
from scorer.vision.decode import limits

_limit_is_ours = threading.RLock()


@contextmanager
def decoding(size: tuple[int, int], bytes_a_pixel: int) -> Iterator[None]:
    """Turn a decoder's failure into a `ScorerError`. It may need `bytes_a_pixel` of memory."""
    pixels = size[0] * size[1]
    try:
        with our_size_limit() if pixels >= limits.HUGE_PHOTO_PIXELS else nullcontext():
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
def our_size_limit() -> Iterator[None]:
    """Replace Pillow's size limit with ours, for one thread at a time, without its warnings."""
    with _limit_is_ours, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="PIL")
        pillows_limit, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, limits.MAX_PIXELS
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
