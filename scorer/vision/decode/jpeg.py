"""Decoding a JPEG at a reduced size, and catching the cuts that the decoder accepts."""

import io
import re

from PIL import ImageFile, JpegImagePlugin

_END = b"\xff\xd9"
_MAX_FACTOR = 8
_SCAN = re.compile(rb"\xff\xda\0[\x08\x0a\x0c\x0e]")
# Any bytes without a marker in them would do.
_FILLER = bytes(range(1, 128)) * 8


def load_reduced(
    image: ImageFile.ImageFile, data: bytes, factor: int, *, grey: bool = False
) -> None:
    """Load an image just opened from `data`, up to `factor` times smaller, and in grey if asked.

    Raises `OSError` for a truncated file. Pillow does so itself, unless an end marker follows
    the cut.
    """
    assert image.fp is not None
    first_scan = data.rfind(b"\xff\xda", 0, image.fp.tell())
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


def _wants_more(data: bytes, end: int) -> bool:
    """Tell a cut from a grey table: only a cut picture changes when data is added to its end."""
    decoded = []
    for version in (data, data[:end] + _FILLER + _END):
        image = JpegImagePlugin.JpegImageFile(io.BytesIO(version))
        _load(image, version, _MAX_FACTOR)
        decoded.append(image.tobytes())
    return decoded[0] != decoded[1]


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
