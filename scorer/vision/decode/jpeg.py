"""Decoding a JPEG at a reduced size, and telling a whole one from one that was cut short."""

import io
import re
import zlib

import numpy as np
from PIL import ImageFile, JpegImagePlugin

_END = b"\xff\xd9"
_START_OF_SCAN = b"\xff\xda"
_MAX_FACTOR = 8
_SCAN = re.compile(rb"\xff\xda\0[\x08\x0a\x0c\x0e]")
# Any bytes would do. A file with restart markers reads on only after the one it expects.
_FILLER = b"".join(bytes(range(1, 128)) * 8 + bytes([0xFF, 0xD0 + n]) for n in range(8)) * 2
_COMPARED_PIXELS = 13_000_000
_SEARCH_BYTES = 1 << 18


def with_end_marker(image: ImageFile.ImageFile, data: bytes) -> bytes:
    """`data`, mended if its picture is whole but lacks the end marker, as some panoramas do.

    Whatever then follows the picture is dropped. Raises `OSError` if the picture is cut short.
    """
    end, has_every_scan = _end_of_scans(image, data)
    if data.startswith(_END, end):
        return data
    # A download that stopped may be filled up with zeros, which would decode as a picture.
    end = min(end, len(data[:end].rstrip(b"\0")) + 8)
    # The last scan of a progressive file shows only in the finest detail.
    factor = next((n for n in (1, 2) if image.width * image.height <= _COMPARED_PIXELS * n * n), 4)
    if not has_every_scan or _wants_more(data, end, factor):
        raise OSError("the JPEG ends early")
    return data[:end] + _END


def load_reduced(
    image: ImageFile.ImageFile, data: bytes, factor: int, *, grey: bool = False
) -> None:
    """Load an image just opened from `data`, up to `factor` times smaller, and in grey if asked.

    Raises `OSError` for a truncated file. Pillow does so itself, unless an end marker follows
    the cut.
    """
    first_scan = _first_scan(image, data)
    _load(image, data, factor, "L" if grey else None)
    is_progressive = image.info.get("progressive")
    if is_progressive or _ends_in_grey(image):
        end = data.find(_END, first_scan)
        if _lacks_scans(data[first_scan:end]) if is_progressive else _wants_more(data, end):
            raise OSError("the JPEG ends early")


def _load(image: ImageFile.ImageFile, data: bytes, factor: int, mode: str | None = None) -> None:
    factor = min(factor, _MAX_FACTOR)
    image.draft(mode, (max(image.width // factor, 1), max(image.height // factor, 1)))
    image.decodermaxblock = len(data)
    image.load()


def _ends_in_grey(image: ImageFile.ImageFile) -> bool:
    """Whether the last pixel is the flat grey that the decoder leaves where data is missing."""
    last = image.crop((image.width - 1, image.height - 1, image.width, image.height))
    return all(126 <= value <= 129 for value in last.tobytes())


def _wants_more(data: bytes, end: int, factor: int = _MAX_FACTOR) -> bool:
    """Whether the picture is cut at `end`: only then does it change when data is added there."""
    checksums = set()
    for ending in (_END, _FILLER + _END):
        version = data[:end] + ending
        with JpegImagePlugin.JpegImageFile(io.BytesIO(version)) as image:
            _load(image, version, factor)
            checksums.add(zlib.crc32(image.tobytes()))
    return len(checksums) > 1


def _first_scan(image: ImageFile.ImageFile, data: bytes) -> int:
    assert image.fp is not None
    return data.rfind(_START_OF_SCAN, 0, image.fp.tell())


def _end_of_scans(image: ImageFile.ImageFile, data: bytes) -> tuple[int, bool]:
    """Where the picture's data stops, and whether every coefficient has had its last scan."""
    at = _first_scan(image, data)
    finished: set[tuple[int, int]] = set()
    while at < len(data) and not data.startswith(_END, at):
        after = at + 2 + int.from_bytes(data[at + 2 : at + 4])
        if _SCAN.match(data, at) and after <= len(data):
            components, (first, last, bits) = data[at + 5 : after - 3 : 2], data[after - 3 : after]
            if not image.info.get("progressive"):
                first, last, bits = 0, 63, 0
            if bits & 0x0F == 0:
                finished.update((one, n) for one in components for n in range(first, last + 1))
        at = _next_marker(data, after)
        if len(finished) >= 64 * len(image.getbands()):
            return at, True
    return at, False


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


def _lacks_scans(scans: bytes) -> bool:
    """Whether a progressive JPEG stops before some component has had its last refinement."""
    bits_to_come: dict[tuple[int, bool], int] = {}
    for match in _SCAN.finditer(scans):
        header = scans[match.end() : match.end() + match[0][-1] - 2]
        components, (first_frequency, _, bits) = header[1:-3:2], header[-3:]
        for component in components:
            bits_to_come.setdefault((component, True), 1)
            bits_to_come[component, first_frequency > 0] = bits & 0x0F
    return any(bits_to_come.values())
