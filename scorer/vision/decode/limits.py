"""How large a photo may be, and how much of it is ever held."""

from scorer.common.errors import ScorerError
from scorer.common.messages import Message

MAX_BYTES = 100_000_000
MAX_PIXELS = 250_000_000

# The long side of the copy that is stored with a game. The least lets 12 megapixels decode at half.
COPY_AT_LEAST, COPY_LONG_SIDE = 1600, 2048

# No array is larger than this, which keeps a 200-megapixel JPEG within 400 MB.
MAX_ARRAY_PIXELS = 26_000_000
# Photos this large are decoded one at a time, so that their memory does not add up.
HUGE_PHOTO_PIXELS = 40_000_000
# What a decoder may hold: a progressive JPEG's coefficients, or two RGBA canvases.
WORKING_BYTES_A_PIXEL = 8


def check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise ScorerError(
            "too_large",
            Message(
                "A photo may have {most} megapixels; this is {width} x {height}.",
                most=MAX_PIXELS // 1_000_000,
                width=f"{width:,}",
                height=f"{height:,}",
            ),
        )


def least_factor(size: tuple[int, int]) -> int:
    """The power of two by which a photo of this size is always reduced."""
    factor = 1
    while size[0] * size[1] > MAX_ARRAY_PIXELS * factor**2:
        factor *= 2
    return factor
