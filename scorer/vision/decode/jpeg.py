"""Tells a whole JPEG from one that was cut short, in the two cases where Pillow cannot.

Pillow refuses a whole picture that lacks its end marker, as some panoramas do. And it accepts a
cut picture if an end marker follows the cut, and fills in the rest with grey.
"""

import io
import re
import zlib

import numpy as np
from PIL import Image, ImageFile, JpegImagePlugin

from scorer.vision.decode.limits import least_factor

_END, _START_OF_SCAN = b"\xff\xd9", b"\xff\xda"
_SCAN_HEADER = re.compile(rb"\xff\xda\0[\x08\x0a\x0c\x0e]")
_COEFFICIENTS, _GREATEST_REDUCTION = 64, 8
# Any bytes would do. A file with restart markers reads on only after the one it expects.
_FILLER = b"".join(bytes(range(1, 128)) * 8 + bytes([0xFF, 0xD0 + n]) for n in range(8)) * 2
_SEARCH_BYTES = 1 << 18


def with_end_marker(data: bytes) -> bytes:
    """The picture in `data`, with an end marker. Raises `OSError` if it is cut short."""
    image = JpegImagePlugin.JpegImageFile(io.BytesIO(data))
    end, coefficients = _end_of_scans(image, data)
    if data.startswith(_END, end):
        # An encoder may leave out the finest detail, but never all of it.
        is_cut = coefficients < 2
    else:
        # A download that stopped may be filled up with zeros, which would decode as a picture.
        end = min(end, len(data[:end].rstrip(b"\0")) + 8)
        # The last scan of a progressive file shows only in the finest detail.
        is_cut = coefficients < _COEFFICIENTS or _wants_more(data[:end], least_factor(image.size))
    if is_cut:
        raise OSError("the JPEG ends early")
    # A slice of the whole file is not copied, as a joined one would be.
    return data[: end + len(_END)] if data.startswith(_END, end) else data[:end] + _END


def load_reduced(data: bytes, factor: int) -> Image.Image:
    """Decode a JPEG up to `factor` times smaller. Raises `OSError` if it is cut short."""
    image = _load(data, factor)
    last_pixel = image.crop((image.width - 1, image.height - 1, image.width, image.height))
    ends_in_grey = all(126 <= value <= 129 for value in last_pixel.tobytes())
    if ends_in_grey and _wants_more(data.removesuffix(_END), _GREATEST_REDUCTION):
        raise OSError("the JPEG ends early")
    return image


def _load(data: bytes, factor: int) -> Image.Image:
    image = JpegImagePlugin.JpegImageFile(io.BytesIO(data))
    factor = min(factor, _GREATEST_REDUCTION)
    image.draft(None, (max(image.width // factor, 1), max(image.height // factor, 1)))
    image.decodermaxblock = len(data)
    image.load()
    return image


def _wants_more(scans: bytes, factor: int) -> bool:
    """Whether the picture changes when data is added, which it does only if it was cut."""
    versions = (scans + ending + _END for ending in (b"", _FILLER))
    return len({zlib.crc32(_load(version, factor).tobytes()) for version in versions}) > 1


def _end_of_scans(image: ImageFile.ImageFile, data: bytes) -> tuple[int, int]:
    """Where the picture's data stops, and how many coefficients every channel has in full."""
    assert image.fp is not None
    at = data.rfind(_START_OF_SCAN, 0, image.fp.tell())
    finished: dict[int, set[int]] = {}
    coefficients = 0
    while at < len(data) and not data.startswith(_END, at) and coefficients < _COEFFICIENTS:
        after = at + 2 + int.from_bytes(data[at + 2 : at + 4])
        if _SCAN_HEADER.match(data, at) and after <= len(data):
            channels, (first, last, bits) = data[at + 5 : after - 3 : 2], data[after - 3 : after]
            if not image.info.get("progressive"):
                first, last, bits = 0, _COEFFICIENTS - 1, 0
            for channel in channels if bits & 0x0F == 0 else ():
                finished.setdefault(channel, set()).update(range(first, last + 1))
            if len(finished) >= len(image.getbands()):
                coefficients = min(map(len, finished.values()))
        at = _next_marker(data, after)
    return at, coefficients


def _next_marker(data: bytes, start: int) -> int:
    """The next marker that is not part of a scan, or the end. A regex takes five times as long."""
    for at in range(start, len(data), _SEARCH_BYTES):
        part = np.frombuffer(memoryview(data)[at : at + _SEARCH_BYTES + 1], np.uint8)
        places = np.flatnonzero(part[:-1] == 0xFF)
        codes = part[places + 1]
        markers = places[(codes != 0) & (codes != 0xFF) & (codes & 0xF8 != 0xD0)]
        if len(markers):
            return at + int(markers[0])
    return len(data)
