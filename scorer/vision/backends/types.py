"""What a back end for pictures must do, and the values that it returns."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from scorer.vision.reading import Floats, Pixels

Size = tuple[int, int]


class ReducedCopy(NamedTuple):
    """A photo as it is stored: upright, and without EXIF, place or date."""

    jpeg: bytes
    size: Size


class DecodedFile(NamedTuple):
    size: Size
    """The width and height once the picture is upright."""
    pixels: Callable[[int], Pixels]
    """Gives the picture, reduced by at most the factor that it is passed."""
    copy: Callable[[], ReducedCopy] | None = None
    """Gives the copy to store, for a back end that cannot `encode` one."""


class PictureBackEnd(Protocol):
    def encode(self, pixels: Pixels, long_side: int) -> ReducedCopy: ...
    def resize(self, pixels: Pixels, size: Size) -> Pixels: ...
    def affine_crops(self, pixels: Pixels, warps: Floats, side: int) -> Pixels: ...
    def warp_perspective(self, pixels: Pixels, homography: Floats, size: Size) -> Pixels: ...
    def grey(self, pixels: Pixels) -> Pixels: ...
    def fit_homography(self, source: Floats, target: Floats) -> Floats | None: ...
