"""Resizes, crops and warps pictures, with OpenCV unless the phone supplies its own back end.

As in OpenCV, a pixel's centre has whole coordinates, sizes are width by height, and
interpolation is bilinear. What lies outside a picture is black.
"""

from scorer.vision.backends.types import PictureBackEnd, Size
from scorer.vision.reading import Floats, Pixels

_chosen: PictureBackEnd | None = None


def use(back_end: PictureBackEnd | None) -> None:
    """Choose the back end. `None` chooses OpenCV."""
    global _chosen
    _chosen = back_end


def back_end() -> PictureBackEnd:
    """The back end in use. OpenCV is imported only now, because the phone does not have it."""
    if _chosen:
        return _chosen
    from scorer.vision.backends import opencv

    return opencv


def resize(pixels: Pixels, size: Size) -> Pixels:
    """Resize a picture. Shrinking to less than half leaves artefacts, so `halve` it first."""
    return back_end().resize(pixels, size)


def halve(pixels: Pixels) -> Pixels:
    """Halve a picture by averaging each four pixels. An odd last row or column is dropped."""
    even = pixels[: max(1, pixels.shape[0] & ~1), : max(1, pixels.shape[1] & ~1)]
    return resize(even, (max(1, even.shape[1] // 2), max(1, even.shape[0] // 2)))


def affine_crops(pixels: Pixels, warps: Floats, side: int) -> Pixels:
    """A square crop for each 2 x 3 matrix, which leads from the crop to the picture."""
    return back_end().affine_crops(pixels, warps, side)


def warp_perspective(pixels: Pixels, homography: Floats, size: Size) -> Pixels:
    """Warp a picture. `homography` leads from the new picture to the given one."""
    return back_end().warp_perspective(pixels, homography, size)


def grey(pixels: Pixels) -> Pixels:
    """The brightness of RGB pixels, which may come in an array of any shape."""
    return back_end().grey(pixels)


def fit_homography(source: Floats, target: Floats) -> Floats | None:
    """The least-squares fit of four points or more; `None` where they do not fix one."""
    return back_end().fit_homography(source, target) if len(source) >= 4 else None
