"""All that reading and the page do to pixels. OpenCV does it, unless a host brings a back end.

As in OpenCV, a pixel's centre has whole coordinates, sizes are width by height, and
interpolation is bilinear. What lies outside a picture is black.
"""

import importlib
from collections.abc import Callable
from typing import NamedTuple, Protocol, cast

from scorer.vision.reading import Floats, Pixels

Size = tuple[int, int]


class ReducedCopy(NamedTuple):
    """A photo as it is stored: upright, and without EXIF, place or date."""

    jpeg: bytes
    size: Size


class DecodedFile(NamedTuple):
    size: Size
    """Upright."""
    pixels: Callable[[int], Pixels]
    """Gives the picture, reduced by at most the factor that it is passed."""
    copy: Callable[[], ReducedCopy] | None = None
    """For a back end that has one at hand, and so cannot `encode`."""


class PictureBackEnd(Protocol):
    def decode(self, data: bytes) -> DecodedFile: ...
    def encode(self, pixels: Pixels, long_side: int) -> ReducedCopy: ...
    def resize(self, pixels: Pixels, size: Size) -> Pixels: ...
    def affine_crops(self, pixels: Pixels, warps: Floats, side: int) -> Pixels: ...
    def warp_perspective(self, pixels: Pixels, homography: Floats, size: Size) -> Pixels: ...
    def grey(self, pixels: Pixels) -> Pixels: ...
    def fit_homography(self, source: Floats, target: Floats) -> Floats | None: ...


_chosen: PictureBackEnd | None = None


def use(back_end: PictureBackEnd | None) -> None:
    """`None` is OpenCV, which is imported only when it is first needed."""
    global _chosen
    _chosen = back_end


def back_end() -> PictureBackEnd:
    return _chosen or cast(PictureBackEnd, importlib.import_module("scorer.vision.backends.opencv"))


def resize(pixels: Pixels, size: Size) -> Pixels:
    """Below a half this aliases, so `halve` first."""
    return back_end().resize(pixels, size)


def halve(pixels: Pixels) -> Pixels:
    """The mean of each four pixels. An odd last row or column is dropped."""
    even = pixels[: max(1, pixels.shape[0] & ~1), : max(1, pixels.shape[1] & ~1)]
    return resize(even, (max(1, even.shape[1] // 2), max(1, even.shape[0] // 2)))


def affine_crops(pixels: Pixels, warps: Floats, side: int) -> Pixels:
    """A square crop for each 2 x 3 matrix, which leads from the crop to the picture."""
    return back_end().affine_crops(pixels, warps, side)


def warp_perspective(pixels: Pixels, homography: Floats, size: Size) -> Pixels:
    """`homography` leads from the new picture to the given one."""
    return back_end().warp_perspective(pixels, homography, size)


def grey(pixels: Pixels) -> Pixels:
    """The brightness of RGB pixels, in an array of any shape less its last axis."""
    return back_end().grey(pixels)


def fit_homography(source: Floats, target: Floats) -> Floats | None:
    """The least-squares fit of four points or more; `None` where they do not fix one."""
    return back_end().fit_homography(source, target) if len(source) >= 4 else None
